// Package blob keeps immutable files under the sha256 of their content.
package blob

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// Digest is the sha256 of a blob's content, in lower-case hexadecimal.
type Digest string

// Sum gives the digest of content.
func Sum(content []byte) Digest {
	sum := sha256.Sum256(content)
	return Digest(hex.EncodeToString(sum[:]))
}

// Shelf sets apart what cannot be made again from what can.
type Shelf string

// The shelves.
const (
	// Raw files are kept as they came, so that any viewer opens them.
	Raw Shelf = "raw"
	// Artifacts are compressed. Their digest is that of the plain bytes, so it outlives a change of compressor.
	Artifacts Shelf = "artifacts"
)

// ErrDamaged is a blob whose content does not have its digest.
var ErrDamaged = errors.New("its content does not match its sha256")

// Store is a place for blobs. Its methods may be called concurrently, also by several processes.
type Store interface {
	// Put keeps content durably. Content that is already there is not written again.
	Put(ctx context.Context, shelf Shelf, content []byte) (Digest, error)
	// Get returns content that has been checked against its digest.
	Get(ctx context.Context, shelf Shelf, digest Digest) ([]byte, error)
}

// Folder is a Store in the folder of that name.
type Folder string

var (
	compressor = sync.OnceValues(func() (*zstd.Encoder, error) {
		return zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
	})
	decompressor = sync.OnceValues(func() (*zstd.Decoder, error) { return zstd.NewReader(nil) })
)

func (f Folder) path(shelf Shelf, digest Digest) string {
	extension := ".pdf"
	if shelf == Artifacts {
		extension = ".zst"
	}
	return filepath.Join(string(f), string(shelf), string(digest[:2]), string(digest)+extension)
}

// Put implements Store. It mends a blob that has been damaged.
func (f Folder) Put(ctx context.Context, shelf Shelf, content []byte) (Digest, error) {
	if err := ctx.Err(); err != nil {
		return "", err
	}
	digest := Sum(content)
	if _, err := f.Get(ctx, shelf, digest); err == nil {
		return digest, nil
	}
	if shelf == Artifacts {
		encoder, err := compressor()
		if err != nil {
			return "", fmt.Errorf("compress blob: %w", err)
		}
		content = encoder.EncodeAll(content, nil)
	}
	if err := writeDurably(f.path(shelf, digest), content); err != nil {
		return "", fmt.Errorf("write blob: %w", err)
	}
	return digest, nil
}

// Get implements Store.
func (f Folder) Get(_ context.Context, shelf Shelf, digest Digest) ([]byte, error) {
	if raw, err := hex.DecodeString(string(digest)); err != nil || len(raw) != sha256.Size {
		return nil, fmt.Errorf("read blob: %q is no sha256", digest)
	}
	path := f.path(shelf, digest)
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("read blob: %w", err)
	}
	if shelf == Artifacts {
		decoder, failed := decompressor()
		if failed != nil {
			return nil, fmt.Errorf("decompress blob: %w", failed)
		}
		content, err = decoder.DecodeAll(content, nil)
	}
	if err != nil || Sum(content) != digest {
		return nil, fmt.Errorf("read blob %s: %w", path, ErrDamaged)
	}
	return content, nil
}
