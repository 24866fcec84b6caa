// Package compress packs blobs and rows with zstd.
package compress

import (
	"bufio"
	"errors"
	"io"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// They are made on first use, since 'beleg read' needs neither. Only a wrong option could fail that.
var (
	encoder = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(2))
		return e
	})
	decoder = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil)
		return d
	})
)

// Pack compresses for speed rather than size.
func Pack(content []byte) []byte { return encoder().EncodeAll(content, nil) }

// Unpack gives nothing for nothing.
func Unpack(packed []byte) ([]byte, error) { return decoder().DecodeAll(packed, nil) }

// PackStream is [Pack] for what is too large to hold.
func PackStream(w io.Writer, r io.Reader) error {
	e, err := zstd.NewWriter(w, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
	if err != nil {
		return err
	}
	_, err = io.Copy(e, r)
	return errors.Join(err, e.Close())
}

// UnpackStream is [Unpack] for what is too large to hold.
func UnpackStream(w io.Writer, r io.Reader) error {
	d, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(false))
	if err != nil {
		return err
	}
	defer d.Close()
	_, err = io.Copy(w, d)
	return err
}

// IsPacked looks at the first bytes, and leaves them to be read.
func IsPacked(r *bufio.Reader) bool {
	start, _ := r.Peek(zstd.HeaderMaxSize) // What is cut short is no header.
	return new(zstd.Header).Decode(start) == nil
}
