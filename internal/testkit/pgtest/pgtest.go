// Package pgtest starts a real Postgres server on loopback for tests.
package pgtest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"beleg/internal/testkit/testenv"

	"github.com/jackc/pgx/v5"
)

// Server is a cluster. It ends with its test, or at the latest with the process.
type Server struct {
	programs, folder string
	port             int
	databases        atomic.Int64
	// alive is the input of a shell that stops and removes the cluster once that input closes.
	alive    io.Closer
	watchdog *exec.Cmd
}

// Start gives a test a cluster of its own. It skips the test if Postgres is not installed, or fails it if BELEG_TEST_REQUIRE_TOOLS is 1.
func Start(t testing.TB) *Server {
	t.Helper()
	s, err := newServer(find(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = s.alive.Close(), s.watchdog.Wait() }) // The test's result does not depend on it.
	return s
}

var shared struct {
	sync.Once
	server *Server
	err    error
}

// Database makes an empty database in a cluster that the tests of a package share, and returns its URL.
func Database(t testing.TB) string {
	t.Helper()
	programs := find(t)
	if shared.Do(func() { shared.server, shared.err = newServer(programs) }); shared.err != nil {
		t.Fatal(shared.err)
	}
	return shared.server.Database(t)
}

func newServer(programs string) (*Server, error) {
	// Not a test's TempDir, which the server's own user could not enter.
	folder, err := os.MkdirTemp("", "beleg-postgres-")
	if err != nil {
		return nil, err
	}
	s := &Server{programs: programs, folder: folder}
	s.watchdog = exec.Command("sh", "-c", `read _; "$0" stop -m immediate -D data; rm -rf "$1"`, filepath.Join(programs, "pg_ctl"), folder)
	s.watchdog.Dir = folder
	if s.alive, err = s.watchdog.StdinPipe(); err == nil {
		err = cmp.Or(dropRoot(s.watchdog), s.watchdog.Start())
	}
	if err == nil {
		err = s.run("initdb", "-U", "beleg", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
	}
	if err != nil {
		return nil, err
	}
	// Another process may take the port between the look and the start.
	for range 3 {
		if s.port, err = freePort(); err == nil {
			err = s.start()
		}
		if err == nil {
			break
		}
	}
	return s, err
}

func find(t testing.TB) string {
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // where Debian hides it
	if path, err := exec.LookPath("initdb"); err == nil {
		found = append(found, path)
	}
	if len(found) > 0 {
		return filepath.Dir(found[len(found)-1])
	}
	testenv.SkipIfMissing(t, errors.New("initdb of Postgres is not installed"))
	return ""
}

func freePort() (int, error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return 0, err
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}

func (s *Server) run(program string, args ...string) error {
	cmd := exec.Command(filepath.Join(s.programs, program), append(args, "-D", filepath.Join(s.folder, "data"))...)
	cmd.Dir = s.folder
	if err := dropRoot(cmd); err != nil {
		return err
	}
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}

func (s *Server) start() error {
	// Tests kill processes and never the machine, so nothing need reach the disk. Autovacuum would visit the databases of ended tests.
	options := fmt.Sprintf("-p %d -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off -c full_page_writes=off -c autovacuum=off -c max_connections=300", s.port)
	return s.run("pg_ctl", "start", "-w", "-t", "300", "-l", filepath.Join(s.folder, "log"), "-o", options)
}

// Crash ends the server without a shutdown, calls meanwhile, and starts it again.
func (s *Server) Crash(t testing.TB, meanwhile func()) {
	t.Helper()
	if err := s.run("pg_ctl", "stop", "-m", "immediate"); err != nil {
		t.Fatal(err)
	}
	meanwhile()
	if err := s.start(); err != nil {
		t.Fatal(err)
	}
}

func (s *Server) url(database string) string {
	return fmt.Sprintf("postgres://beleg@127.0.0.1:%d/%s?sslmode=disable", s.port, database)
}

// Database makes an empty database and returns its URL.
func (s *Server) Database(t testing.TB) string {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), s.url("postgres"))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(context.WithoutCancel(t.Context()))
	name := fmt.Sprint("test", s.databases.Add(1))
	if _, err := conn.Exec(t.Context(), "CREATE DATABASE "+name); err != nil {
		t.Fatal(err)
	}
	return s.url(name)
}

// Count counts the rows of a table.
func Count(t testing.TB, url, table string) (count int) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(context.WithoutCancel(t.Context()))
	if err := conn.QueryRow(t.Context(), "SELECT COUNT(*) FROM "+pgx.Identifier{table}.Sanitize()).Scan(&count); err != nil {
		t.Fatal(err)
	}
	return count
}

// Both runs a test on the embedded database and, among the slow tests, on Postgres. Each call of database gives
// the URL of a new one, which for the embedded kind is empty.
func Both(t *testing.T, test func(t *testing.T, database func(testing.TB) string)) {
	t.Run("sqlite", func(t *testing.T) { test(t, func(testing.TB) string { return "" }) })
	t.Run("postgres", func(t *testing.T) {
		find(t)
		testenv.SkipUnlessSlow(t)
		test(t, Database)
	})
}
