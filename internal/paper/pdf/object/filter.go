package object

import (
	"bytes"
	"compress/lzw"
	"encoding/ascii85"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/flate"
	tifflzw "golang.org/x/image/tiff/lzw"
)

const (
	// MaxStream bounds a decoded stream. The content of a dense page is a hundredth of it.
	MaxStream = 64 << 20
	// maxFilters bounds the filters on one stream.
	maxFilters = 8
)

func errStreamLimit() error { return Limit(MaxStream, "bytes in a stream") }

// Decode appends the data of a stream to dst, with its filters undone.
func (r *Reader) Decode(dst []byte, stream Object) []byte {
	return r.Unfilter(dst, r.Raw(stream), List(r.Get(stream, "Filter")), List(r.Get(stream, "DecodeParms")))
}

// Unfilter appends data to dst, with filters undone.
func (r *Reader) Unfilter(dst, data []byte, filters, parameters []Object) []byte {
	if len(filters) > maxFilters {
		r.Fail(Limit(maxFilters, "filters on a stream"))
	}
	if r.Err != nil || len(data) == 0 {
		return dst
	}
	r.Spent += len(data)
	if len(filters) == 0 {
		return append(dst, data...)
	}
	for i, filter := range filters {
		var with Object
		if i < len(parameters) {
			with = r.Resolve(parameters[i])
		}
		var out []byte
		if i == len(filters)-1 {
			out = dst
		}
		var err error
		data, err = r.undo(out, data, r.Resolve(filter), with)
		if r.Spent += max(len(data)-len(out), 0); err != nil {
			r.Fail(err)
			return dst
		}
	}
	return data
}

// List is the elements of an array, or a lone value as the only one.
func List(o Object) []Object {
	if o.Kind == Array || o.Kind == Null {
		return o.Items
	}
	return []Object{o}
}

// Raw is a stream's data as it lies in the file.
func (r *Reader) Raw(stream Object) []byte {
	if stream.Kind != Stream || stream.Entry("F").Kind != Null {
		r.Failf("a stream is missing")
		return nil
	}
	rest := r.File.data[int(stream.Num):]
	if n := r.Get(stream, "Length").Int(); n >= 0 && n <= len(rest) {
		if bytes.HasPrefix(bytes.TrimLeft(rest[n:min(n+64, len(rest))], " \t\r\n\x00"), []byte("endstream")) {
			return rest[:n]
		}
	}
	if r.Lenient {
		data, _, _ := bytes.Cut(rest, []byte("endstream"))
		return data
	}
	r.Failf("a stream with a wrong length")
	return nil
}

func (r *Reader) undo(dst, src []byte, filter, with Object) (out []byte, err error) {
	switch string(filter.Bytes) {
	case "FlateDecode", "Fl":
		out, err = r.flate.inflate(dst, src)
	case "LZWDecode", "LZW":
		// PDF's default, to widen the codes one step early, is TIFF's variant of LZW.
		if early := r.Get(with, "EarlyChange"); early.Kind == Number && early.Num == 0 {
			out, err = drain(dst, lzw.NewReader(bytes.NewReader(src), lzw.MSB, 8))
		} else {
			out, err = drain(dst, tifflzw.NewReader(bytes.NewReader(src), tifflzw.MSB, 8))
		}
	case "ASCII85Decode", "A85":
		src, _, _ = bytes.Cut(src, []byte("~"))
		return drain(dst, ascii85.NewDecoder(bytes.NewReader(src)))
	case "ASCIIHexDecode", "AHx":
		out, n := appendHex(dst, src)
		if n < len(src) && src[n] != '>' {
			return nil, errors.New("malformed hexadecimal stream")
		}
		return out, nil
	case "RunLengthDecode", "RL":
		return appendRuns(dst, src)
	case "Crypt":
		if r.Lenient { // only the identity is left in a file that could be opened
			return append(dst, src...), nil
		}
		fallthrough
	default:
		return nil, fmt.Errorf("the filter %.40q", filter.Bytes)
	}
	if err != nil || with.Kind != Dict {
		return out, err
	}
	n, err := r.unpredict(out[len(dst):], with)
	if err != nil {
		return out, err
	}
	return out[:len(dst)+n], nil
}

// drain appends all that src yields.
func drain(dst []byte, src io.Reader) ([]byte, error) {
	for start := len(dst); len(dst)-start <= MaxStream; {
		if len(dst) == cap(dst) {
			dst = slices.Grow(dst, max(len(dst), 2048))
		}
		n, err := src.Read(dst[len(dst):cap(dst)])
		dst = dst[:len(dst)+n]
		if err == io.EOF && len(dst)-start <= MaxStream {
			return dst, nil
		}
		if err != nil && err != io.EOF {
			return dst, fmt.Errorf("decode a stream: %w", err)
		}
	}
	return dst, errStreamLimit()
}

// inflater keeps a decompressor's window and tables from stream to stream.
type inflater struct {
	source bytes.Reader
	reader io.ReadCloser
}

func (z *inflater) inflate(dst, src []byte) ([]byte, error) {
	// The zlib wrapper is skipped by hand: viewers ignore its checksum, so producers get it wrong.
	const deflate, wrapperTail = 8, 8
	if len(src) < 2 || src[0]&0x0F != deflate {
		return nil, errors.New("a compressed stream without a header")
	}
	z.source.Reset(src[2:])
	if z.reader == nil {
		z.reader = flate.NewReader(&z.source)
	} else if err := z.reader.(flate.Resetter).Reset(&z.source, nil); err != nil {
		return nil, err
	}
	out, err := drain(dst, z.reader)
	if err != nil && !errors.Is(err, ErrLimit) && z.source.Len() > wrapperTail {
		// A failure at the very end is only a stream that was never finished off.
		err = ErrCorrupt
	}
	return out, err
}

func appendRuns(dst, src []byte) ([]byte, error) {
	const end = 128
	for start := len(dst); len(src) > 0 && src[0] != end; {
		n := int(src[0])
		switch {
		case len(dst)-start > MaxStream:
			return dst, errStreamLimit()
		case n < end && n+2 <= len(src):
			dst, src = append(dst, src[1:n+2]...), src[n+2:]
		case n > end && len(src) >= 2:
			for range 257 - n {
				dst = append(dst, src[1])
			}
			src = src[2:]
		default:
			return dst, errors.New("malformed run-length stream")
		}
	}
	return dst, nil
}
