package fetch

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// maxMembers is far above a budget split into one file for each product.
const maxMembers = 2000

// unpack hands over the PDFs of a ZIP. Sizes are counted while unpacking, since
// an archive may lie about them, and members' names never reach the file system.
func (r *run) unpack(s step, rec record, path string) (contents []content, err error) {
	url := s.url.String()
	archive, err := zip.OpenReader(path)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, archiveError(url, "the ZIP file", err)
	}
	defer func() { _ = archive.Close() }()
	if len(archive.File) > maxMembers {
		return nil, gapf(TooLarge, url, "the ZIP file has more than %d members", maxMembers)
	}
	left, gaps, names := r.opts.MaxUnpacked, len(r.report.Gaps), map[string]int{}
	for _, f := range archive.File {
		name := memberName(f)
		if !f.Mode().IsRegular() || strings.HasPrefix(name, "__MACOSX/") {
			continue
		}
		if left <= 0 {
			return nil, gapf(TooLarge, url, "the ZIP file unpacks to more than %d bytes; raise the limit to fetch the rest", r.opts.MaxUnpacked)
		}
		file, isPDF, err := r.extract(f, min(left, r.opts.MaxBytes))
		left -= file.size
		if err != nil {
			r.note(url, archiveError(url, fmt.Sprintf("the member %q", name), err))
		}
		if err != nil || !isPDF {
			continue
		}
		c := content{baseName(name), name, file.sha256, file.size}
		if names[name]++; names[name] > 1 {
			c.Member = fmt.Sprintf("%s (%d)", name, names[name])
		}
		err = r.hand(s, rec, c, file.path)
		file.remove()
		if err != nil {
			return nil, err
		}
		contents = append(contents, c)
	}
	if len(contents) == 0 && len(r.report.Gaps) == gaps && len(r.report.Retries) == 0 {
		return nil, gapf(NotPDF, url, "the ZIP file holds no PDF (archives inside it are not opened)")
	}
	return contents, nil
}

func (r *run) extract(f *zip.File, limit int64) (file spooled, isPDF bool, err error) {
	const encrypted = 1
	if f.Flags&encrypted != 0 {
		return file, false, errors.New("it needs a password")
	}
	member, err := f.Open()
	if err != nil {
		return file, false, err
	}
	defer func() { _ = member.Close() }()
	k, body, err := sniff(member, "")
	if err != nil || k != kindPDF {
		return file, false, err
	}
	file, err = r.spool(body, limit)
	return file, true, err
}

// archiveError tells our disk's failure from the archive's.
func archiveError(url, what string, err error) error {
	if disk, ok := errors.AsType[*fs.PathError](err); ok && disk.Op != "readat" { // that one is a negative offset
		return retryf(url, "%w", err)
	}
	if errors.Is(err, errTooLarge) {
		return gapf(TooLarge, url, "%s unpacks to more than the size limit; raise the limit to fetch it", what)
	}
	return gapf(BadArchive, url, "%s cannot be unpacked: %v", what, err)
}

func memberName(f *zip.File) string {
	name := f.Name
	if !utf8.ValidString(name) {
		// What German Windows writes; every byte has a character in it.
		name, _ = charmap.CodePage850.NewDecoder().String(name)
	}
	return printable(strings.ReplaceAll(name, `\`, "/"))
}
