// Package testenv skips the tests that are slow or lack an outside program, unless the environment asks for them.
package testenv

import (
	"os"
	"os/exec"
	"testing"
)

// Slow reports whether the slow tests are asked for.
func Slow() bool { return os.Getenv("BELEG_TEST_SLOW") == "1" }

// SkipUnlessSlow skips a slow test.
func SkipUnlessSlow(t testing.TB) {
	if t.Helper(); !Slow() {
		t.Skip("slow; set BELEG_TEST_SLOW=1")
	}
}

// SkipIfMissing skips a test with an error that names what this machine lacks. With BELEG_TEST_REQUIRE_TOOLS=1 it fails it.
func SkipIfMissing(t testing.TB, missing error) {
	if t.Helper(); missing != nil && os.Getenv("BELEG_TEST_REQUIRE_TOOLS") == "1" {
		t.Fatal(missing)
	} else if missing != nil {
		t.Skip(missing)
	}
}

// Program gives the path of an outside program.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	SkipIfMissing(t, err)
	return path
}
