// Package drivertest serves the tests that start a driver.
package drivertest

import (
	"os"
	"testing"

	"beleg/internal/flow/driver"
	"beleg/internal/job/child"
)

// Main runs a package's tests, and lets their binary be the child process of the drivers that they start.
func Main(m *testing.M) {
	if len(os.Args) != 2 || os.Args[1] != child.Command {
		m.Run()
	} else if driver.ServeChild(os.Stdin, os.Stdout) != nil {
		os.Exit(1)
	}
}
