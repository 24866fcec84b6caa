package ingest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// File is a path or URL to run, or one that cannot be run and why.
type File struct {
	Path string
	Err  error
}

// isURL lets a file that is there win over a URL that is spelled the same.
func isURL(text string) bool {
	if _, err := os.Stat(text); err == nil {
		return false
	}
	return strings.Contains(text, "://") || strings.HasPrefix(strings.ToLower(strings.TrimSpace(text)), "www.")
}

var errNoPDF = errors.New("the folder holds no file named *.pdf")

// Files lists the files and URLs among sources, and the PDFs below the folders among them, in lexical order.
// It leaves out hidden files and the data folder, whose raw files are PDFs too.
func Files(sources []string, dataFolder string) []File {
	data, _ := os.Stat(dataFolder) // If it is not there, nothing is the same file.
	var files []File
	for _, source := range sources {
		if isURL(source) {
			files = append(files, File{source, nil})
			continue
		}
		if info, err := os.Stat(source); err != nil || !info.IsDir() {
			files = append(files, File{source, err})
			continue
		}
		before := len(files)
		if files = appendFolder(files, source, data); len(files) == before {
			files = append(files, File{source, errNoPDF})
		}
	}
	return files
}

func appendFolder(files []File, folder string, data fs.FileInfo) []File {
	entries, err := os.ReadDir(folder)
	if err != nil {
		files = append(files, File{folder, err})
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		info, err := os.Stat(path)
		switch {
		case strings.HasPrefix(entry.Name(), "."):
		case entry.IsDir() && err == nil: // not a link to one, which could lead in a circle
			if !os.SameFile(info, data) {
				files = appendFolder(files, path, data)
			}
		case entry.IsDir(), IsPDFName(path) && (err != nil || info.Mode().IsRegular()):
			files = append(files, File{path, err})
		}
	}
	return files
}

// IsPDFName reports whether a name ends in .pdf, in any case.
func IsPDFName(name string) bool { return strings.EqualFold(filepath.Ext(name), ".pdf") }

// Redacted drops the user and password from a URL, also from one that does not parse, so that it can be shown.
func Redacted(name string) string {
	scheme, rest, ok := strings.Cut(name, "://")
	host, _, _ := strings.Cut(rest, "/")
	if at := strings.LastIndex(host, "@"); ok && at >= 0 {
		return scheme + "://***" + rest[at:]
	}
	return name
}
