// Package pipelinetest serves the tests that start a driver.
package pipelinetest

import (
	"os"
	"testing"

	"beleg/internal/flow/pipeline"
)

// Main runs a package's tests, and lets their binary be the child process of the drivers that they start.
func Main(m *testing.M) {
	if len(os.Args) != 2 || os.Args[1] != pipeline.CoreCommand {
		m.Run()
	} else if pipeline.ServeCore(os.Stdin, os.Stdout) != nil {
		os.Exit(1)
	}
}
