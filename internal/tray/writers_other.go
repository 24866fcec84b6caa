//go:build !linux

package tray

import "os"

func beingWritten(*os.File) (writing, known bool) { return false, false }
