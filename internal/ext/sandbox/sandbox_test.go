package sandbox_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"beleg/internal/ext/sandbox"
	"beleg/internal/testkit/sandboxtest"
)

// TestMain lets the test binary be a client that asks the URL it is given.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "get" {
		if _, err := http.Get(os.Args[2]); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
		return
	}
	m.Run()
}

func TestCommandIsConfined(t *testing.T) {
	sandboxtest.Require(t)
	t.Setenv("SOME_KEY", "secret")
	var requests atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	work, shown, outside := t.TempDir(), t.TempDir(), t.TempDir()
	self, err := os.Executable()
	if err == nil {
		err = os.WriteFile(filepath.Join(outside, "key"), []byte("secret"), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	box := sandbox.Box{Dir: work, Writable: []string{work}, Readable: []string{shown, self}, Env: []string{"PATH=/usr/bin:/bin"}}
	run := func(command ...string) sandbox.Result {
		result, err := box.Run(t.Context(), command...)
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	script := `echo x > own; echo x > "$0/new"; echo x > "$1/new"; ln -s "$1" link; echo x > link/linked; cat "$1/key" /proc/*/environ; env`
	if output := run("sh", "-c", script, shown, outside).Output; strings.Contains(output, "secret") {
		t.Errorf("it saw a key: %s", output)
	}
	for path, want := range map[string]bool{work + "/own": true, shown + "/new": false, outside + "/new": false, outside + "/linked": false} {
		if _, err := os.Stat(path); (err == nil) != want {
			t.Errorf("%s: %v", path, err)
		}
	}
	if result := run(self, "get", server.URL); result.OK || requests.Load() != 0 || !strings.Contains(result.Output, "dial") {
		t.Errorf("the server got %d requests: %+v", requests.Load(), result)
	}
	// Unconfined, the same client gets through.
	if box.Open = true; !run(self, "get", server.URL).OK || requests.Load() != 1 {
		t.Error("the client cannot reach the server at all")
	}
}
