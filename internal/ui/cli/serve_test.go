package cli_test

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/http/cookiejar"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"beleg/internal/ext/config"
	"beleg/internal/ui/cli"
)

func TestServingUnderAHostNameNeedsAToken(t *testing.T) {
	t.Setenv(config.TokenVariable, "")
	settings := filepath.Join(t.TempDir(), "beleg.toml")
	if err := os.WriteFile(settings, []byte("[serve]\nhosts = ['beleg.example']\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, flag := range []string{"--host=beleg.example", "--config=" + settings} {
		ctx, stop := context.WithCancel(t.Context())
		var stderr strings.Builder
		status := cli.Main(ctx, []string{"serve", "--data", t.TempDir(), "--listen", "127.0.0.1:0", flag}, stopOnWrite(stop), &stderr)
		if stop(); status != 2 || !strings.Contains(stderr.String(), "as beleg.example needs a token") {
			t.Errorf("%s: exit status %d: %s", flag, status, &stderr)
		}
	}
}

// stopOnWrite ends a server that has started.
type stopOnWrite context.CancelFunc

func (stop stopOnWrite) Write(p []byte) (int, error) {
	stop()
	return len(p), nil
}

func TestOnLoopbackOnlyThePrintedLinkAllowsChanges(t *testing.T) {
	t.Setenv(config.TokenVariable, "")
	ctx, stop := context.WithCancel(t.Context())
	printed, stdout := io.Pipe()
	args := []string{"serve", "--data", t.TempDir(), "--listen", "127.0.0.1:0"}
	go func() {
		cli.Main(ctx, args, stdout, t.Output())
		stdout.Close()
	}()
	defer func() {
		stop()
		_, _ = io.Copy(io.Discard, printed) // It ends with the server.
	}()
	lines := bufio.NewScanner(printed)
	nextLink := func() string {
		lines.Scan()
		return regexp.MustCompile(`http://\S+`).FindString(lines.Text())
	}
	jar, _ := cookiejar.New(nil) // It never fails.
	expect := func(method, link string, want int) {
		t.Helper()
		request, err := http.NewRequestWithContext(ctx, method, link, nil)
		if err != nil {
			t.Fatal(err)
		}
		response, err := (&http.Client{Jar: jar}).Do(request)
		if err != nil {
			t.Fatal(err)
		}
		if response.Body.Close(); response.StatusCode != want || want == http.StatusOK && response.Request.URL.RawQuery != "" {
			t.Fatalf("%s %s: got %d at %s, want %d", method, link, response.StatusCode, response.Request.URL, want)
		}
	}
	address := nextLink()
	expect("GET", address+"/api/v1/documents", http.StatusOK)
	expect("GET", address+"/inbox?token=guessed", http.StatusUnauthorized)
	expect("POST", address+"/api/v1/packages/1/release", http.StatusUnauthorized)
	expect("POST", address+"/upload", http.StatusUnauthorized)
	expect("GET", nextLink(), http.StatusOK)
	expect("GET", address+"/inbox", http.StatusOK)
	expect("POST", address+"/api/v1/inbox/unknown/release", http.StatusNotFound)
}
