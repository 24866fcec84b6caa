// Package compress has the one zstd encoder and decoder that blobs and rows share.
package compress

import (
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
