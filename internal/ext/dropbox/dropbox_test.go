package dropbox_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"beleg/internal/ext/dropbox"
	"beleg/internal/ext/store"
	"beleg/internal/testkit/blobtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func folder(t *testing.T) dropbox.Box {
	db := must(store.Open(t.Context(), filepath.Join(t.TempDir(), "db")))
	t.Cleanup(func() { must(0, db.Close()) })
	alive := func(context.Context, store.Tx, string) (bool, error) { return false, nil }
	return must(dropbox.Open(t.TempDir(), dropbox.Options{Leases: dropbox.Registry{Store: db, Node: "test", Dead: alive}}))
}

func TestFolder(t *testing.T) { suite(t, folder(t), time.Second) }

func TestAzurite(t *testing.T) {
	server := blobtest.Azure(t)
	server.Setenv(t)
	container := must(dropbox.Open(strings.Replace(server.URL, "?", "/in?", 1), dropbox.Options{}))
	if dropbox.CheckTerm(container, 5*time.Second) == nil || must(dropbox.Open(container.Location(), dropbox.Options{})).Location() != container.Location() {
		t.Error("a term that Azure refuses is accepted, or the location opens another place")
	}
	suite(t, container, 15*time.Second)
}

func suite(t *testing.T, in dropbox.Box, term time.Duration) {
	const name = "a b/ä #?%+.pdf"
	ctx := t.Context()
	put := func(content string) dropbox.File {
		must(0, in.Write(ctx, name, []byte(content), nil))
		files := must(in.List(ctx))
		if len(files) != 1 || files[0].Name != name || files[0].Size != int64(len(content)) {
			t.Fatalf("listed %+v", files)
		}
		return files[0]
	}
	must(0, errors.Join(in.Probe(ctx), in.Write(ctx, "unfinished.part", nil, nil)))
	stale, file := put("1"), put("22")
	if _, err := in.Claim(ctx, stale, term); !errors.Is(err, dropbox.ErrChanged) {
		t.Errorf("claiming an earlier version: %v", err)
	}

	var group sync.WaitGroup
	winners := make(chan dropbox.Claim, 8)
	for range cap(winners) {
		group.Go(func() {
			if claim, err := in.Claim(ctx, file, term); err == nil {
				winners <- claim
			} else if !errors.Is(err, dropbox.ErrTaken) {
				t.Error(err)
			}
		})
	}
	if group.Wait(); len(winners) == 0 {
		t.Fatal("nobody has the file")
	} else if len(winners) > 1 {
		t.Fatalf("%d have the file", len(winners))
	}
	crashed := <-winners
	must(0, crashed.Renew(ctx))

	next, err := in.Claim(ctx, file, term)
	for ; errors.Is(err, dropbox.ErrTaken); next, err = in.Claim(ctx, file, term) {
		time.Sleep(term / 30)
	}
	must(0, err)
	if renewal, deletion := crashed.Renew(ctx), crashed.Delete(ctx); !errors.Is(renewal, dropbox.ErrLost) || !errors.Is(deletion, dropbox.ErrLost) {
		t.Errorf("the earlier holder renews with %v and deletes with %v", renewal, deletion)
	}
	if content, err := next.Read(ctx); string(content) != "22" || err != nil {
		t.Errorf("read %q, %v", content, err)
	}
	if must(0, next.Delete(ctx)); len(must(in.List(ctx))) != 0 {
		t.Error("the file is still there")
	}
}

func TestAFileThatChangesUnderItsLeaseIsNotDeleted(t *testing.T) {
	in := folder(t)
	path := filepath.Join(in.Location(), "scan.pdf")
	must(0, os.WriteFile(path, []byte("first"), 0o644))
	claim := must(in.Claim(t.Context(), must(in.List(t.Context()))[0], time.Minute))
	must(0, os.WriteFile(path, []byte("the next scan"), 0o644))
	if err := claim.Delete(t.Context()); !errors.Is(err, dropbox.ErrChanged) || len(must(in.List(t.Context()))) != 1 {
		t.Errorf("got %v", err)
	}
}

func TestAFileIsNotDeletedIfItsSizeAndTimeHideAWriter(t *testing.T) {
	for name, write := range map[string]func(*testing.T, string){
		"filled in place": func(_ *testing.T, path string) {
			before := must(os.Stat(path)).ModTime()
			must(0, errors.Join(os.WriteFile(path, []byte("other"), 0o644), os.Chtimes(path, before, before)))
		},
		"opened again": func(t *testing.T, path string) {
			if runtime.GOOS == "darwin" {
				t.Skip("macOS does not tell whether a file is open for writing")
			}
			file := must(os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0))
			t.Cleanup(func() { must(0, file.Close()) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			in := folder(t)
			path := filepath.Join(in.Location(), "scan.pdf")
			must(0, os.WriteFile(path, []byte("first"), 0o644))
			claim := must(in.Claim(t.Context(), must(in.List(t.Context()))[0], time.Minute))
			must(claim.Read(t.Context()))
			write(t, path)
			if err := claim.Delete(t.Context()); err == nil {
				t.Error("it was deleted")
			}
			must(os.Stat(path))
		})
	}
}

// fading is a lease that is lost at its fifth renewal.
type fading struct {
	renewals atomic.Int32
	released bool
}

func (f *fading) Renew(context.Context) error {
	if f.renewals.Add(1) == 5 {
		return dropbox.ErrLost
	}
	return nil
}

func (f *fading) Release(context.Context) error {
	f.released = true
	return nil
}

func TestHoldRenewsAndStopsTheWorkWhenTheLeaseIsLost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lease := &fading{}
		err := dropbox.Hold(t.Context(), lease, time.Minute, func(ctx context.Context) error {
			<-ctx.Done()
			return ctx.Err()
		})
		if !errors.Is(err, dropbox.ErrLost) || lease.renewals.Load() != 5 || !lease.released {
			t.Errorf("%v after %d renewals", err, lease.renewals.Load())
		}
	})
}
