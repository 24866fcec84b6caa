// Package blobtest starts real S3 and Azure Blob servers on loopback for tests.
package blobtest

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"beleg/internal/testkit/testenv"
)

const (
	loopback = "127.0.0.1"
	// startTime separates a server that starts on a busy machine from one that never will.
	startTime = 2 * time.Minute
)

// Server is a running server with one empty bucket or container. It stops when the test ends.
type Server struct {
	// URL is the location for blob.Open or --blobs.
	URL string
	// Env holds the credentials as NAME=VALUE, to be appended to the environment of a child process.
	Env []string
	// Stop kills the server and waits for its end. It may be called more than once.
	Stop func()
}

// Setenv puts the credentials into this process's environment until the test ends.
func (s Server) Setenv(t testing.TB) {
	for _, entry := range s.Env {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, value)
	}
}

// find finds a server's program. Starting one takes seconds, so that is left to the slow tests.
func find(t testing.TB, program, from string) string {
	t.Helper()
	testenv.SkipUnlessSlow(t)
	path, err := exec.LookPath(program)
	if err != nil {
		testenv.SkipIfMissing(t, fmt.Errorf("needs %s from %s: %w", program, from, err))
	}
	return path
}

// freePorts holds all its listeners open until it returns, so that the ports differ.
func freePorts(t testing.TB, count int) []string {
	t.Helper()
	var ports []string
	for range count {
		listener, err := net.Listen("tcp", loopback+":0")
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		ports = append(ports, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports
}

// start runs a server in a folder, and returns once ready succeeds.
func start(t testing.TB, folder string, ready func(context.Context) error, program string, args ...string) (stop func()) {
	t.Helper()
	log, err := os.Create(filepath.Join(folder, "server.log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = folder, log, log
	// The server must pick up neither the user's credentials nor their configuration.
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + folder, "TMPDIR=" + folder, "AWS_EC2_METADATA_DISABLED=true"}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	running, cancel := context.WithCancelCause(context.Background())
	go func() { cancel(cmd.Wait()) }()
	stop = func() {
		_ = cmd.Process.Kill() // fails only if it has ended
		<-running.Done()
	}
	t.Cleanup(stop)

	ctx, done := context.WithTimeout(running, startTime)
	defer done()
	for err = ready(ctx); err != nil; err = ready(ctx) {
		select {
		case <-time.After(100 * time.Millisecond):
		case <-ctx.Done():
			output, _ := os.ReadFile(log.Name())
			t.Fatalf("%s did not start (%v): %v\n%s", program, context.Cause(ctx), err, output)
		}
	}
	return stop
}
