// Command beleg-release builds the release archives. Run it in the root of a clone.
//
//	beleg-release                                       six archives and SHA256SUMS in dist
//	beleg-release --version v1.0.0 --only linux/amd64   one of them
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

var platforms = []platform{
	{"linux", "amd64"}, {"linux", "arm64"}, {"darwin", "amd64"}, {"darwin", "arm64"}, {"windows", "amd64"}, {"windows", "arm64"},
}

func main() {
	r := release{root: ".", platforms: platforms, log: os.Stderr}
	flag.StringVar(&r.version, "version", "", "the `name` of the release (default what git describe says)")
	flag.StringVar(&r.output, "output", "dist", "write into this `folder`")
	flag.Func("only", "build only for this `platform`, such as linux/amd64", func(name string) error {
		at := slices.IndexFunc(platforms, func(p platform) bool { return p.String() == name })
		if at < 0 {
			return fmt.Errorf("give one of %v", platforms)
		}
		r.platforms = platforms[at : at+1]
		return nil
	})
	if flag.Parse(); flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	err := r.askGit()
	if err == nil {
		err = r.build()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "beleg-release:", err)
		os.Exit(1)
	}
}

// askGit dates the files by the last commit, so that one commit gives the same archives each time.
func (r *release) askGit() error {
	r.time = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	if out, err := r.command(nil, "git", "log", "-1", "--format=%ct"); err == nil {
		if seconds, err := strconv.ParseInt(strings.TrimSpace(string(out)), 10, 64); err == nil {
			r.time = time.Unix(seconds, 0).UTC()
		}
	}
	if r.version != "" {
		return nil
	}
	out, err := r.command(nil, "git", "describe", "--tags", "--always", "--dirty")
	if err != nil {
		return errors.Join(errors.New("git cannot name the version, so give --version"), err)
	}
	r.version = strings.TrimSpace(string(out))
	return nil
}
