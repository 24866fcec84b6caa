// Package sandboxtest skips the tests that cannot run on this machine.
package sandboxtest

import (
	"os/exec"
	"testing"

	"beleg/internal/ext/sandbox"
	"beleg/internal/testkit/testenv"
)

// Require skips a test unless a sandbox works and the programs are installed.
func Require(t testing.TB, programs ...string) {
	t.Helper()
	err := sandbox.Check(t.Context())
	for _, program := range programs {
		if err == nil {
			_, err = exec.LookPath(program)
		}
	}
	testenv.SkipIfMissing(t, err)
}
