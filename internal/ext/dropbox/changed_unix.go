//go:build linux || darwin

package dropbox

import (
	"io/fs"
	"time"

	"golang.org/x/sys/unix"
)

func lastChange(path string, info fs.FileInfo) time.Time {
	var stat unix.Stat_t
	if unix.Lstat(path, &stat) == nil {
		if changed := time.Unix(stat.Ctim.Unix()); changed.After(info.ModTime()) {
			return changed
		}
	}
	return info.ModTime()
}
