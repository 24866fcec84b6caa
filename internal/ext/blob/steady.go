package blob

import (
	"crypto/sha256"
	"errors"
	"hash"
	"io"
	"sync"
	"sync/atomic"
)

var errChanged = errors.New("the file changed while it was being stored; try again once it is complete")

// steadyFile reads a file whose digest was taken beforehand. If the content has changed since, it withholds
// the last bytes, so that the upload fails and no blob appears under a wrong name.
type steadyFile struct {
	file    io.ReaderAt
	size    int64
	digest  Digest
	changed atomic.Bool

	// An HTTP client may rewind for a retry while its failed attempt is still reading.
	mu     sync.Mutex
	offset int64
	seen   hash.Hash
}

func newSteadyFile(file interface {
	io.Reader
	io.ReaderAt
}) (*steadyFile, error) {
	h := sha256.New()
	size, err := io.Copy(h, file)
	if err != nil {
		return nil, err
	}
	return &steadyFile{file: file, size: size, digest: digestOf(h), seen: sha256.New()}, nil
}

func (f *steadyFile) Read(p []byte) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.offset == f.size {
		return 0, io.EOF
	}
	p = p[:min(int64(len(p)), f.size-f.offset)]
	n, err := f.file.ReadAt(p, f.offset)
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, err
	}
	f.seen.Write(p[:n])
	if n < len(p) || f.offset+int64(n) == f.size && digestOf(f.seen) != f.digest {
		f.changed.Store(true)
		return 0, errChanged
	}
	f.offset += int64(n)
	return n, nil
}

// Seek does what uploaders need: tell the position, go to the end for the size, and start over.
func (f *steadyFile) Seek(offset int64, whence int) (int64, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case offset != 0:
		return 0, errors.New("seek into the middle of an upload")
	case whence == io.SeekStart:
		f.offset = 0
		f.seen.Reset()
	case whence == io.SeekEnd:
		f.offset = f.size
	}
	return f.offset, nil
}
