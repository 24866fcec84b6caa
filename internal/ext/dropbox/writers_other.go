//go:build !linux && !windows

package dropbox

import "os"

func beingWritten(*os.File) bool { return false }
