package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"time"
)

const (
	program         = "./cmd/beleg"
	versionVariable = "beleg/internal/ui/cli.releaseTag"
)

type platform struct{ os, arch string }

func (p platform) String() string { return p.os + "/" + p.arch }

// env also pins the instruction sets, so that a builder's own settings do not narrow where the program runs.
func (p platform) env() []string {
	return []string{"CGO_ENABLED=0", "GOOS=" + p.os, "GOARCH=" + p.arch, "GOAMD64=v1", "GOARM64=v8.0"}
}

type release struct {
	root, output, version string
	platforms             []platform
	time                  time.Time
	log                   io.Writer
}

// build writes the checksums last, so that a folder with them is complete.
func (r *release) build() error {
	if !regexp.MustCompile(`^\w[\w.+-]*$`).MatchString(r.version) {
		return fmt.Errorf("the version %q becomes part of file names: use only letters, digits and . + -", r.version)
	}
	if err := os.MkdirAll(r.output, 0o777); err != nil {
		return err
	}
	list := filepath.Join(r.output, "SHA256SUMS")
	if err := os.RemoveAll(list); err != nil {
		return err
	}
	var sums []byte
	for _, p := range r.platforms {
		name, content, err := r.archive(p)
		if err != nil {
			return fmt.Errorf("%s: %w", p, err)
		}
		if err := os.WriteFile(filepath.Join(r.output, name), content, 0o666); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), name)
		_, _ = fmt.Fprintf(r.log, "%s, %d MB\n", name, len(content)/1e6)
	}
	return os.WriteFile(list, sums, 0o666)
}

func (r *release) archive(p platform) (name string, content []byte, err error) {
	notices, err := r.notices(p)
	if err != nil {
		return "", nil, err
	}
	executable, err := r.compile(p)
	if err != nil {
		return "", nil, err
	}
	manual, err := r.manual()
	if err != nil {
		return "", nil, err
	}
	pack, ending, suffix := packTar, ".tar.gz", ""
	if p.os == "windows" {
		pack, ending, suffix = packZip, ".zip", ".exe"
	}
	folder := fmt.Sprintf("beleg-%s-%s-%s", r.version, p.os, p.arch)
	members := append([]member{{"beleg" + suffix, 0o755, executable}, {"NOTICES.txt", 0o644, notices}}, manual...)
	var out bytes.Buffer
	err = pack(&out, folder, r.time, members)
	return folder + ending, out.Bytes(), err
}

func (r *release) compile(p platform) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "beleg-release")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	file := filepath.Join(scratch, "beleg")
	if _, err := r.command(p.env(), "go", "build", "-trimpath", "-ldflags=-s -w -X "+versionVariable+"="+r.version, "-o", file, program); err != nil {
		return nil, err
	}
	return os.ReadFile(file)
}

// manual is what goes into an archive as it lies in the clone.
func (r *release) manual() (members []member, err error) {
	root := os.DirFS(r.root)
	for _, top := range []string{"LICENSE", "README.md", "CHANGELOG.md", "docs", "examples"} {
		err := fs.WalkDir(root, top, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			content, err := fs.ReadFile(root, name)
			members = append(members, member{name, 0o644, content})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return members, nil
}

func (r *release) command(env []string, name string, args ...string) ([]byte, error) {
	var said bytes.Buffer
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = r.root, append(os.Environ(), env...), &said
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w: %s", name, args[0], err, bytes.TrimSpace(said.Bytes()))
	}
	return out, nil
}
