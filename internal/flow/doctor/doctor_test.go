package doctor

import (
	"database/sql"
	"errors"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"beleg/internal/ext/store"
	"beleg/internal/paper/pdf/pdfium"
	"beleg/internal/testkit/blobtest"
	"beleg/internal/testkit/pgtest"
)

func expect(t *testing.T, got Check, status Status, text string) {
	t.Helper()
	if got.Status != status || !strings.Contains(got.Detail+" "+got.Next, text) || status == Failed && got.Next == "" {
		t.Errorf("got %+v, want %s with %q", got, status, text)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSchemaIsComparedAndNotMigrated(t *testing.T) {
	setup := Setup{Data: t.TempDir()}
	db, err := sql.Open("sqlite", filepath.Join(setup.Data, "beleg.db"))
	must(t, err)
	defer db.Close()
	must(t, db.Ping())
	expect(t, database(t.Context(), setup)[0], OK, "holds nothing yet")
	// This fails if the check has made the table.
	_, err = db.Exec("CREATE TABLE goose_db_version AS SELECT 9999 AS version_id")
	must(t, err)
	expect(t, database(t.Context(), setup)[0], Failed, "schema 9999, but this beleg knows only")
}

func TestPostgresFailuresKeepThePassword(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			conn.Close()
		}
	}()
	for address, want := range map[string]string{
		"postgres://amt:s3cret@" + listener.Addr().String() + "/plans": "Postgres at " + listener.Addr().String() + "/plans",
		"postgres://amt:s3cret@127.0.0.1:port/plans":                   "the URL is malformed",
	} {
		got := database(t.Context(), Setup{Database: address})[0]
		if expect(t, got, Failed, want); strings.Contains(got.Detail, "s3cret") {
			t.Errorf("the password shows in %q", got.Detail)
		}
	}
}

func TestBlobFolder(t *testing.T) {
	folder := t.TempDir()
	expect(t, blobs(t.Context(), Setup{Blobs: folder}), OK, "read it back")
	expect(t, blobs(t.Context(), Setup{Data: folder}), OK, "not there yet")
	if left, err := os.ReadDir(folder); len(left) > 0 || err != nil {
		t.Errorf("left %v, %v", left, err)
	}
	expect(t, blobs(t.Context(), Setup{Blobs: "ftp://plans"}), Failed, "unknown scheme")
}

func TestBlobServer(t *testing.T) {
	server := blobtest.Azure(t)
	server.Setenv(t)
	expect(t, blobs(t.Context(), Setup{Blobs: server.URL}), OK, "read it back")
	expect(t, blobs(t.Context(), Setup{Blobs: strings.Replace(server.URL, "?", "-typo?", 1)}), Failed, "no such container")
	server.Stop()
	expect(t, blobs(t.Context(), Setup{Blobs: server.URL}), Failed, "server is running")
}

func TestCache(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("moves the cache with XDG_CACHE_HOME")
	}
	home := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", home)
	expect(t, cache(t.Context(), pdfium.CacheEmpty), OK, "will be filled")
	expect(t, cache(t.Context(), pdfium.CacheDamaged), Note, "delete that folder")
	must(t, os.WriteFile(filepath.Join(home, "beleg"), nil, 0o600))
	expect(t, cache(t.Context(), pdfium.CacheEmpty), Note, "cannot be written to")
}

func TestPostgres(t *testing.T) {
	setup := Setup{Database: pgtest.Database(t)}
	expect(t, database(t.Context(), setup)[0], OK, "holds nothing yet")
	if _, err := store.Connect(t.Context(), setup.Database, false); !errors.Is(err, store.ErrEmpty) {
		t.Fatalf("the check has not left the database empty: %v", err)
	}
	created, err := store.Connect(t.Context(), setup.Database, true)
	must(t, err)
	must(t, created.Close())
	checks := database(t.Context(), setup)
	expect(t, checks[0], OK, ", schema ")
	expect(t, checks[1], OK, "built in")

	db, err := sql.Open("pgx", setup.Database)
	must(t, err)
	defer db.Close()
	_, err = db.Exec("DELETE FROM goose_db_version WHERE version_id > 1")
	must(t, err)
	expect(t, database(t.Context(), setup)[0], Note, "schema 1; the next command that opens it")
}
