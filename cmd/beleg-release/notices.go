package main

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// embedded credits the data that no module's licence file covers.
//
//go:embed embedded.txt
var embedded string

// texts has the verbatim licence for each name that embedded puts in brackets.
//
//go:embed licences
var texts embed.FS

// credits is embedded with those licences.
func credits() ([]byte, error) {
	out := []byte(embedded)
	files, err := fs.ReadDir(texts, "licences")
	for _, file := range files {
		text, err := texts.ReadFile("licences/" + file.Name())
		if err != nil {
			return nil, err
		}
		out = fmt.Appendf(out, "\n\n==== [%s]\n\n%s", strings.TrimSuffix(file.Name(), ".txt"), text)
	}
	return out, err
}

// linked is a package as go list prints it.
type linked struct {
	ImportPath, Dir string
	EmbedFiles      []string
	Module          *struct {
		Path, Version, Dir string
		Main               bool
	}
}

// notices joins the licence files of all that is linked into the program for a platform.
func (r *release) notices(p platform) ([]byte, error) {
	listing, err := r.command(p.env(), "go", "list", "-deps", "-json=ImportPath,Dir,EmbedFiles,Module", program)
	if err != nil {
		return nil, err
	}
	goroot, err := r.command(nil, "go", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	files := map[string]string{"Go: LICENSE": filepath.Join(strings.TrimSpace(string(goroot)), "LICENSE")}
	for decoder := json.NewDecoder(bytes.NewReader(listing)); decoder.More(); {
		var pkg linked
		if err := decoder.Decode(&pkg); err != nil {
			return nil, fmt.Errorf("read go list: %w", err)
		}
		if pkg.Module == nil || pkg.Module.Main {
			continue
		}
		if len(pkg.EmbedFiles) > 0 && !slices.Contains(strings.Fields(embedded), pkg.ImportPath) {
			return nil, fmt.Errorf("%s embeds %s: look up its licence, and name the package in embedded.txt", pkg.ImportPath, pkg.EmbedFiles[0])
		}
		found, err := pkg.licences()
		if err != nil {
			return nil, err
		}
		maps.Copy(files, found)
	}
	out, err := credits()
	if err != nil {
		return nil, err
	}
	for _, title := range slices.Sorted(maps.Keys(files)) {
		text, err := os.ReadFile(files[title])
		if err != nil {
			return nil, err
		}
		out = fmt.Appendf(out, "\n\n==== %s\n\n%s", title, text)
	}
	return out, nil
}

var licenceName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|copyright|notice|patents)([-_][-\w]+)?(\.(txt|md|golang))?$`)

// licences maps titles to the licence files in a package's folder and in those above it, up to its module's.
func (pkg linked) licences() (map[string]string, error) {
	found := map[string]string{}
	for folder := pkg.Dir; strings.HasPrefix(folder, pkg.Module.Dir); folder = filepath.Dir(folder) {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if file := filepath.Join(folder, entry.Name()); !entry.IsDir() && licenceName.MatchString(entry.Name()) {
				found[fmt.Sprintf("%s %s: %s", pkg.Module.Path, pkg.Module.Version, filepath.ToSlash(file[len(pkg.Module.Dir)+1:]))] = file
			}
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("%s has no licence file, so it cannot be handed on", pkg.Module.Path)
	}
	return found, nil
}
