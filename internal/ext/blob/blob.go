// Package blob keeps immutable files under the sha256 of their content: in a folder, in S3 or in Azure Blob Storage.
package blob

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"path"
	"strings"
	"time"
)

// Digest is the sha256 of a blob's content, in lower-case hexadecimal.
type Digest string

// Sum gives the digest of content.
func Sum(content []byte) Digest {
	sum := sha256.Sum256(content)
	return Digest(hex.EncodeToString(sum[:]))
}

func digestOf(h hash.Hash) Digest { return Digest(hex.EncodeToString(h.Sum(nil))) }

// Category sets apart what cannot be made again from what can.
type Category string

// The categories.
const (
	// Raw files are kept as they came, so that any viewer opens them.
	Raw Category = "raw"
	// Artifacts are compressed. Their digest is that of the plain bytes, so it outlives a change of compressor.
	Artifacts Category = "artifacts"
	// Executables are those of the cores, and compressed likewise.
	Executables Category = "executables"
	// Databases has a line of text for each database that keeps its blobs in the store.
	Databases Category = "databases"
)

func (c Category) compressed() bool { return c == Artifacts || c == Executables }

// Categories lists those that hold a database's content.
func Categories() []Category { return []Category{Raw, Artifacts, Executables} }

// Item is a blob as its store lists it.
type Item struct {
	Digest Digest
	// Size is that of the stored bytes.
	Size    int64
	Written time.Time
}

// What is known about one blob. The store itself works.
var (
	// ErrNotFound is a blob that the store says it does not have.
	ErrNotFound = errors.New("it is not there")
	// ErrDamaged is a blob whose content does not have its digest.
	ErrDamaged = errors.New("its content does not match its sha256")
)

// IsLost reports whether an error is one of those two.
func IsLost(err error) bool { return errors.Is(err, ErrNotFound) || errors.Is(err, ErrDamaged) }

// Faults of the infrastructure. They say nothing about the blob that was asked for.
var (
	// ErrUnavailable may pass by itself: no connection, a broken transfer, a busy server, a full disk.
	ErrUnavailable = errors.New("the store is unavailable")
	// ErrRefused lasts until the setup changes: wrong credentials, no permission, no such bucket.
	ErrRefused = errors.New("the store refuses")
)

// Store is a place for blobs. Its methods may be called concurrently, also by several machines.
type Store interface {
	// Put keeps content durably. A blob that is already there is not written again, unless it is damaged.
	Put(ctx context.Context, category Category, content []byte) (Digest, error)
	// Get returns content that has been checked against its digest.
	Get(ctx context.Context, category Category, digest Digest) ([]byte, error)
	// PutFile is Put of a file, without holding it in memory.
	PutFile(ctx context.Context, category Category, path string) (Digest, error)
	// GetFile is Get into a file, which appears only once it has been checked.
	GetFile(ctx context.Context, category Category, digest Digest, path string) error
	// Check is Get without the content.
	Check(ctx context.Context, category Category, digest Digest) error
	// Each visits a category's blobs in no particular order. It passes over files of other names.
	Each(ctx context.Context, category Category, visit func(Item)) error
	// Remove deletes a blob for good. One that is not there is no error.
	Remove(ctx context.Context, category Category, digest Digest) error
	// Probe writes a small object, reads it back and removes it.
	Probe(ctx context.Context) error
	// String names the place, without credentials.
	String() string
}

// List gathers what [Store.Each] visits.
func List(ctx context.Context, s Store, category Category) (items []Item, err error) {
	err = s.Each(ctx, category, func(item Item) { items = append(items, item) })
	return items, err
}

// IsBlob reports whether a path with slashes is that of a blob in some store.
func IsBlob(name string) bool {
	digest := Digest(strings.TrimSuffix(path.Base(name), path.Ext(name)))
	key, err := KeyOf(Category(path.Base(path.Dir(path.Dir(name)))), digest)
	return err == nil && strings.HasSuffix(name, key)
}

// KeyOf gives a blob's name, which is the same in every kind of store.
func KeyOf(category Category, digest Digest) (string, error) {
	if len(digest) != 2*sha256.Size || strings.Trim(string(digest), "0123456789abcdef") != "" {
		return "", fmt.Errorf("%q is no sha256", digest)
	}
	switch category {
	case Raw:
		return fmt.Sprintf("%s/%.2s/%s.pdf", category, digest, digest), nil
	case Executables:
		return fmt.Sprintf("%s/%.2s/%s.bin", category, digest, digest), nil
	case Databases:
		return fmt.Sprintf("%s/%.2s/%s.txt", category, digest, digest), nil
	case Artifacts:
		return fmt.Sprintf("%s/%.2s/%s.zst", category, digest, digest), nil
	}
	return "", fmt.Errorf("%q is no category for blobs", category)
}
