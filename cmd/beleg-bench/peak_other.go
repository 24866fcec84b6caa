//go:build !unix

package main

import "os"

// peakMemory is 0, as this system does not report it for a finished process.
func peakMemory(*os.ProcessState) int64 { return 0 }
