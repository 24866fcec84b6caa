package blob

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"beleg/internal/testkit/blobtest"
)

// suite is what every kind of store must do. Each test gets the location of an empty one.
var suite = map[string]func(*testing.T, string){
	"round trip": roundTrip, "missing": missing, "damage": damage, "written once": writtenOnce, "racing writers": racingWriters,
	"large file": largeFile, "changing file": changingFile, "cancelled": cancelled, "probe": probe, "listed": listed,
	"executable": executable,
}

func TestFolder(t *testing.T) {
	for name, test := range suite {
		t.Run(name, func(t *testing.T) { test(t, filepath.Join(t.TempDir(), "blobs")) })
	}
}

func TestS3(t *testing.T) {
	server := blobtest.S3(t)
	server.Setenv(t)
	t.Run("region is asked for", func(t *testing.T) {
		t.Setenv("AWS_REGION", "")
		t.Setenv("AWS_DEFAULT_REGION", "")
		location, _, _ := strings.Cut(server.URL, "&region")
		roundTrip(t, location)
	})
	remoteSuite(t, server, "AWS_SECRET_ACCESS_KEY")
}

func TestAzure(t *testing.T) {
	server := blobtest.Azure(t)
	server.Setenv(t)
	t.Run("signature in a connection string", func(t *testing.T) {
		location, endpoint, _ := strings.Cut(server.URL, "?endpoint=")
		t.Setenv("AZURE_STORAGE_CONNECTION_STRING", "BlobEndpoint="+endpoint+"/;SharedAccessSignature="+blobtest.AzureSignature(t)+";")
		roundTrip(t, location)
	})
	remoteSuite(t, server, "AZURE_STORAGE_KEY")
}

func remoteSuite(t *testing.T, server blobtest.Server, secretVariable string) {
	for name, test := range suite {
		t.Run(name, func(t *testing.T) { test(t, strings.Replace(server.URL, "?", "/prüfung/"+name+"?", 1)) })
	}
	t.Run("wrong key", func(t *testing.T) {
		t.Setenv(secretVariable, "d3Jvbmc=")
		fails(t, mustOpen(t, server.URL), ErrRefused, "d3Jvbmc")
	})
	t.Run("no such bucket", func(t *testing.T) {
		_, err := mustOpen(t, strings.Replace(server.URL, "?", "-typo?", 1)).Get(t.Context(), Raw, Sum(nil))
		if !errors.Is(err, ErrRefused) || !strings.Contains(err.Error(), "there is no such") {
			t.Errorf("got %v", err)
		}
	})
	t.Run("server gone", func(t *testing.T) {
		server.Stop()
		fails(t, mustOpen(t, server.URL), ErrUnavailable, os.Getenv(secretVariable))
	})
}

func mustOpen(t *testing.T, location string) Store {
	t.Helper()
	store, err := Open(location)
	must(t, err)
	return store
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// objectsOf reaches below a store's checks.
func objectsOf(store Store) objects {
	if folder, ok := store.(Folder); ok {
		return folder
	}
	return store.(categories).objects
}

// fails expects reading, writing and probing to fail with one class of error, and to keep a secret.
func fails(t *testing.T, store Store, want error, secret string) {
	t.Helper()
	_, get := store.Get(t.Context(), Raw, Sum(nil))
	_, put := store.Put(t.Context(), Raw, nil)
	for _, err := range []error{get, put, store.Probe(t.Context())} {
		if !errors.Is(err, want) || errors.Is(err, ErrNotFound) || strings.Contains(err.Error(), secret) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func roundTrip(t *testing.T, location string) {
	for content, digest := range map[string]Digest{
		"abc": "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
		"":    "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
	} {
		for _, category := range []Category{Raw, Artifacts} {
			if got, err := mustOpen(t, location).Put(t.Context(), category, []byte(content)); got != digest || err != nil {
				t.Fatalf("%s: put of %q gave %s, %v", category, content, got, err)
			}
			if got, err := mustOpen(t, location).Get(t.Context(), category, digest); string(got) != content || err != nil {
				t.Fatalf("%s: get of %q gave %q, %v", category, content, got, err)
			}
		}
	}
}

func listed(t *testing.T, location string) {
	store := mustOpen(t, location)
	list := func(category Category) []Item {
		items, err := List(t.Context(), store, category)
		must(t, err)
		return items
	}
	if items := list(Raw); len(items) != 0 {
		t.Errorf("a new store lists %v", items)
	}
	digest, err := store.Put(t.Context(), Raw, []byte("four"))
	must(t, err)
	must(t, objectsOf(store).write(t.Context(), "raw/notes.txt", strings.NewReader("x"), 1))
	if items := list(Raw); len(items) != 1 || items[0].Digest != digest || items[0].Size != 4 || items[0].Written.Year() < 2020 || len(list(Artifacts)) != 0 {
		t.Errorf("one blob is listed as %v", items)
	}
	must(t, store.Check(t.Context(), Raw, digest))
	must(t, store.Remove(t.Context(), Raw, digest))
	if err := store.Check(t.Context(), Raw, digest); !errors.Is(err, ErrNotFound) || len(list(Raw)) != 0 {
		t.Errorf("a removed blob: %v, %v", err, list(Raw))
	}
}

func missing(t *testing.T, location string) {
	store := mustOpen(t, location)
	digest, err := store.Put(t.Context(), Artifacts, []byte("on the other category"))
	must(t, err)
	if _, err := store.Get(t.Context(), Raw, digest); !errors.Is(err, ErrNotFound) {
		t.Errorf("got %v", err)
	}
	for _, bad := range []Digest{"", "ab", "../" + digest[3:], Digest(strings.ToUpper(string(digest)))} {
		if _, err := store.Get(t.Context(), Raw, bad); err == nil || !strings.Contains(err.Error(), "is no sha256") {
			t.Errorf("%q gave %v", bad, err)
		}
	}
}

func damage(t *testing.T, location string) {
	store, content, target := mustOpen(t, location), []byte("abc"), t.TempDir()
	for _, category := range []Category{Raw, Artifacts} {
		key, err := KeyOf(category, Sum(content))
		must(t, err)
		must(t, objectsOf(store).write(t.Context(), key, strings.NewReader("abd"), 3))
		if _, err := store.Get(t.Context(), category, Sum(content)); !errors.Is(err, ErrDamaged) {
			t.Errorf("%s: damage gave %v", category, err)
		}
		if category == Raw {
			err := store.GetFile(t.Context(), Raw, Sum(content), filepath.Join(target, "a.pdf"))
			if left, _ := os.ReadDir(target); !errors.Is(err, ErrDamaged) || len(left) > 0 {
				t.Errorf("a damaged file gave %v and left %v", err, left)
			}
		}
		_, err = store.Put(t.Context(), category, content)
		must(t, err)
		if got, err := store.Get(t.Context(), category, Sum(content)); !bytes.Equal(got, content) {
			t.Errorf("%s: not mended: %q, %v", category, got, err)
		}
	}
}

// spy notes the keys that are written.
type spy struct {
	objects
	written []string
}

func (s *spy) write(ctx context.Context, key string, content io.ReadSeeker, size int64) error {
	s.written = append(s.written, key)
	return s.objects.write(ctx, key, content, size)
}

func writtenOnce(t *testing.T, location string) {
	seen := &spy{objects: objectsOf(mustOpen(t, location))}
	for _, category := range []Category{Raw, Artifacts, Raw, Artifacts} {
		_, err := categories{seen}.Put(t.Context(), category, []byte("abc"))
		must(t, err)
	}
	const name = "/ba/ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
	if got := strings.Join(seen.written, " "); got != "raw"+name+".pdf artifacts"+name+".zst" {
		t.Errorf("wrote %s", got)
	}
}

func noise(seed byte, size int64) io.Reader {
	return io.LimitReader(rand.NewChaCha8([32]byte{seed}), size)
}

func racingWriters(t *testing.T, location string) {
	for round, category := range []Category{Raw, Artifacts, Raw, Artifacts} {
		content, err := io.ReadAll(noise(byte(round), 1<<20))
		must(t, err)
		var writers sync.WaitGroup
		for range 6 {
			store := mustOpen(t, location)
			writers.Go(func() {
				digest, err := store.Put(t.Context(), category, content)
				got, failed := store.Get(t.Context(), category, digest)
				if err != nil || !bytes.Equal(got, content) {
					t.Errorf("%s: put gave %v, get %v", category, err, failed)
				}
			})
		}
		writers.Wait()
	}
}

func largeFile(t *testing.T, location string) {
	const size = 40 << 20
	store, from, to := mustOpen(t, location), filepath.Join(t.TempDir(), "from"), filepath.Join(t.TempDir(), "to")
	content, err := io.ReadAll(noise(0, size))
	must(t, err)
	must(t, os.WriteFile(from, content, 0o600))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	digest, err := store.PutFile(t.Context(), Raw, from)
	must(t, err)
	must(t, store.GetFile(t.Context(), Raw, digest, to))
	runtime.ReadMemStats(&after)
	if got, err := os.ReadFile(to); digest != Sum(content) || !bytes.Equal(got, content) {
		t.Errorf("got %d bytes as %s, %v", len(got), digest, err)
	}
	if used := after.TotalAlloc - before.TotalAlloc; used > size/4 {
		t.Errorf("allocated %d bytes for a file of %d", used, size)
	}
}

// An executable is compressed and unpacked as a stream, and the first release's plain ones still open.
func executable(t *testing.T, location string) {
	store, from, to := mustOpen(t, location), filepath.Join(t.TempDir(), "from"), filepath.Join(t.TempDir(), "to")
	content := bytes.Repeat([]byte("an instruction "), 100_000)
	must(t, os.WriteFile(from, content, 0o600))
	digest, err := store.PutFile(t.Context(), Executables, from)
	must(t, err)
	key, err := KeyOf(Executables, digest)
	must(t, err)
	packed, err := categories{objectsOf(store)}.readAll(t.Context(), key)
	if err != nil || len(packed) > len(content)/10 {
		t.Errorf("stored %d bytes, %v", len(packed), err)
	}
	for name, c := range map[string]struct {
		stored []byte
		want   error
	}{"packed": {packed, nil}, "plain": {content, nil}, "packed and cut": {packed[:len(packed)-5], ErrDamaged}, "plain and cut": {content[1:], ErrDamaged}} {
		must(t, errors.Join(os.RemoveAll(to), objectsOf(store).write(t.Context(), key, bytes.NewReader(c.stored), int64(len(c.stored)))))
		got, err := store.Get(t.Context(), Executables, digest)
		for _, err := range []error{err, store.Check(t.Context(), Executables, digest), store.GetFile(t.Context(), Executables, digest, to)} {
			if !errors.Is(err, c.want) {
				t.Errorf("%s: got %v, want %v", name, err, c.want)
			}
		}
		if file, _ := os.ReadFile(to); bytes.Equal(file, content) != (c.want == nil) || !bytes.Equal(file, got) {
			t.Errorf("%s: got %d bytes, and a file of %d", name, len(got), len(file))
		}
	}
}

// meddler changes a file between its hashing and its upload.
type meddler struct {
	objects
	path, content string
}

func (m meddler) write(ctx context.Context, key string, content io.ReadSeeker, size int64) error {
	return errors.Join(os.WriteFile(m.path, []byte(m.content), 0o600), m.objects.write(ctx, key, content, size))
}

func changingFile(t *testing.T, location string) {
	store, path := mustOpen(t, location), filepath.Join(t.TempDir(), "a.pdf")
	for _, changed := range []string{"abd", "a"} {
		must(t, os.WriteFile(path, []byte("abc"), 0o600))
		if _, err := (categories{meddler{objectsOf(store), path, changed}}).PutFile(t.Context(), Raw, path); !errors.Is(err, errChanged) {
			t.Errorf("put gave %v", err)
		}
		if _, err := store.Get(t.Context(), Raw, Sum([]byte("abc"))); !errors.Is(err, ErrNotFound) {
			t.Errorf("get gave %v", err)
		}
	}
}

func cancelled(t *testing.T, location string) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := mustOpen(t, location).Put(ctx, Raw, nil); !errors.Is(err, context.Canceled) || errors.Is(err, ErrUnavailable) {
		t.Errorf("got %v", err)
	}
}

func probe(t *testing.T, location string) {
	seen := &spy{objects: objectsOf(mustOpen(t, location))}
	must(t, categories{seen}.Probe(t.Context()))
	if _, err := seen.read(t.Context(), seen.written[0]); !errors.Is(err, ErrNotFound) {
		t.Errorf("the probe is still there: %v", err)
	}
}

func TestAnExecutableIsCompressedAndAPlainOneStillOpens(t *testing.T) {
	ctx, store, program := t.Context(), Folder(t.TempDir()), strings.Repeat("\x7fELF", 1000)
	digest, err := store.Put(ctx, Executables, []byte(program))
	must(t, err)
	if items, err := List(ctx, store, Executables); err != nil || items[0].Size > 100 {
		t.Errorf("it is stored as %v, %v", items, err)
	}
	key, err := KeyOf(Executables, digest)
	must(t, err)
	for _, stored := range []string{"", program, program + "x"} {
		if stored != "" {
			must(t, store.write(ctx, key, strings.NewReader(stored), 0))
		}
		got, err := store.Get(ctx, Executables, digest)
		if damaged := len(stored) > len(program); errors.Is(err, ErrDamaged) != damaged || !damaged && string(got) != program {
			t.Errorf("%d stored bytes give %d, %v", len(stored), len(got), err)
		}
	}
}
