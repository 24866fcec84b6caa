package blob

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"strings"
	"time"

	"beleg/internal/ext/compress"
)

// objects is what a kind of store must be able to do. Its errors wrap ErrNotFound, ErrUnavailable or ErrRefused.
type objects interface {
	fmt.Stringer
	read(ctx context.Context, key string) (io.ReadCloser, error)
	// write makes the object appear whole or not at all. Of two writers either may win.
	write(ctx context.Context, key string, content io.ReadSeeker, size int64) error
	remove(ctx context.Context, key string) error
	// list visits the objects whose keys begin with a folder's name and a slash.
	list(ctx context.Context, folder string, visit func(key string, size int64, written time.Time)) error
}

// categories makes a Store of plain objects: it names, compresses and checks them.
type categories struct{ objects }

// cleanupTime is how long an interrupted probe may take to remove its object.
const cleanupTime = 5 * time.Second

func (s categories) Put(ctx context.Context, category Category, content []byte) (Digest, error) {
	digest := Sum(content)
	return s.ensure(ctx, category, digest, func(key string) error {
		stored := content
		if category.compressed() {
			stored = compress.Pack(content)
		}
		return s.write(ctx, key, bytes.NewReader(stored), int64(len(stored)))
	})
}

func (s categories) Remove(ctx context.Context, category Category, digest Digest) error {
	key, err := KeyOf(category, digest)
	if err == nil {
		err = s.remove(ctx, key)
	}
	if errors.Is(err, ErrNotFound) || errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return err
}

func (s categories) PutFile(ctx context.Context, category Category, path string) (Digest, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	source, err := newSteadyFile(file)
	if err != nil {
		return "", err
	}
	return s.ensure(ctx, category, source.digest, func(key string) error {
		err := s.writeFile(ctx, category, key, source)
		if source.changed.Load() {
			return fmt.Errorf("%s: %w", path, errChanged)
		}
		return err
	})
}

func (s categories) writeFile(ctx context.Context, category Category, key string, source *steadyFile) error {
	if !category.compressed() {
		return s.write(ctx, key, source, source.size)
	}
	packed := bytes.NewBuffer(make([]byte, 0, source.size/2)) // enough for an executable, so that it never grows
	if err := compress.PackStream(packed, source); err != nil {
		return err
	}
	return s.write(ctx, key, bytes.NewReader(packed.Bytes()), int64(packed.Len()))
}

// ensure calls write unless the blob is there and intact. It takes no lock, since all writers bring the same content.
func (s categories) ensure(ctx context.Context, category Category, digest Digest, write func(key string) error) (Digest, error) {
	key, err := KeyOf(category, digest)
	if err != nil {
		return "", err
	}
	if err = s.check(ctx, category, key, digest); IsLost(err) {
		// A write may fail for having lost a race, or with only its answer lost.
		if err = write(key); err != nil && s.check(ctx, category, key, digest) == nil {
			err = nil
		}
	}
	if err != nil {
		return "", s.failure(ctx, "write", key, err)
	}
	return digest, nil
}

func (s categories) check(ctx context.Context, category Category, key string, digest Digest) error {
	if category != Artifacts {
		return s.copyTo(ctx, io.Discard, category, key, digest)
	}
	_, err := s.unpack(ctx, category, key, digest)
	return err
}

func (s categories) Check(ctx context.Context, category Category, digest Digest) error {
	key, err := KeyOf(category, digest)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNotFound, err)
	}
	if err := s.check(ctx, category, key, digest); err != nil {
		return s.failure(ctx, "read", key, err)
	}
	return nil
}

func (s categories) Each(ctx context.Context, category Category, visit func(Item)) error {
	err := s.list(ctx, string(category), func(key string, size int64, written time.Time) {
		digest := Digest(strings.TrimSuffix(path.Base(key), path.Ext(key)))
		if own, _ := KeyOf(category, digest); own == key {
			visit(Item{digest, size, written})
		}
	})
	if err != nil {
		return s.failure(ctx, "list", string(category), err)
	}
	return nil
}

func (s categories) Get(ctx context.Context, category Category, digest Digest) ([]byte, error) {
	key, err := KeyOf(category, digest)
	if err != nil {
		return nil, fmt.Errorf("read blob: %w", err)
	}
	var content []byte
	if category.compressed() {
		content, err = s.unpack(ctx, category, key, digest)
	} else if content, err = s.readAll(ctx, key); err == nil && Sum(content) != digest {
		err = ErrDamaged
	}
	if err != nil {
		return nil, s.failure(ctx, "read", key, err)
	}
	return content, nil
}

func (s categories) GetFile(ctx context.Context, category Category, digest Digest, path string) error {
	key, err := KeyOf(category, digest)
	if err != nil {
		return fmt.Errorf("read blob: %w", err)
	}
	if err := writeDurably(path, func(w io.Writer) error { return s.copyTo(ctx, w, category, key, digest) }); err != nil {
		return s.failure(ctx, "read", key, err)
	}
	return nil
}

func (s categories) Probe(ctx context.Context) error {
	key, content := ".probe-"+rand.Text(), []byte(rand.Text())
	// Put depends on being told that an object is not there, which S3 does only with the permission to list.
	if _, err := s.readAll(ctx, key); err != nil && !errors.Is(err, ErrNotFound) {
		return s.failure(ctx, "look for", "a probe", err)
	}
	if err := s.write(ctx, key, bytes.NewReader(content), int64(len(content))); err != nil {
		return s.failure(ctx, "write", "a probe", err)
	}
	unread := s.copyTo(ctx, io.Discard, Raw, key, Sum(content))
	cleanup, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanupTime)
	defer cancel()
	unremoved := s.remove(cleanup, key)
	if unread != nil {
		return s.failure(ctx, "read", "a probe", unread)
	}
	if unremoved != nil {
		return s.failure(cleanup, "remove", key, unremoved)
	}
	return nil
}

// copyTo has written to w before it knows whether the content is right.
func (s categories) copyTo(ctx context.Context, w io.Writer, category Category, key string, digest Digest) error {
	body, err := s.read(ctx, key)
	if err != nil {
		return err
	}
	defer body.Close()
	h, t := sha256.New(), &transfer{from: body, to: w}
	// The first release stored executables as they came.
	if stored := bufio.NewReader(t); category.compressed() && compress.IsPacked(stored) {
		err = compress.UnpackStream(io.MultiWriter(h, t), stored)
	} else {
		_, err = io.Copy(io.MultiWriter(h, t), stored)
	}
	if t.fault != nil {
		return fmt.Errorf("%w: %w", ErrUnavailable, t.fault)
	}
	if err != nil || digestOf(h) != digest {
		return ErrDamaged
	}
	return nil
}

// transfer keeps the first fault of either end, so that a broken connection or a full disk is not taken for damage.
type transfer struct {
	from  io.Reader
	to    io.Writer
	fault error
}

func (t *transfer) Read(p []byte) (int, error) {
	n, err := t.from.Read(p)
	if err != io.EOF {
		t.fault = cmp.Or(t.fault, err)
	}
	return n, err
}

func (t *transfer) Write(p []byte) (int, error) {
	n, err := t.to.Write(p)
	t.fault = cmp.Or(t.fault, err)
	return n, err
}

// unpack is quicker than copyTo for small blobs.
func (s categories) unpack(ctx context.Context, category Category, key string, digest Digest) ([]byte, error) {
	packed, err := s.readAll(ctx, key)
	if err != nil {
		return nil, err
	}
	if category == Executables && Sum(packed) == digest { // as the first release stored it
		return packed, nil
	}
	content, err := compress.Unpack(packed)
	if err != nil || Sum(content) != digest {
		return nil, ErrDamaged
	}
	return content, nil
}

func (s categories) readAll(ctx context.Context, key string) ([]byte, error) {
	body, err := s.read(ctx, key)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	content, err := io.ReadAll(body)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return content, nil
}

// failure names the blob and the store. Once the caller has given up, that is the cause, whatever the client made of it.
func (s categories) failure(ctx context.Context, verb, what string, err error) error {
	if ctx.Err() != nil {
		err = ctx.Err()
	}
	return fmt.Errorf("%s %s in %s: %w", verb, what, s, err)
}
