//go:build !linux && !windows

package tray

import "os"

func beingWritten(*os.File) bool { return false }
