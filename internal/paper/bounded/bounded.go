// Package bounded reads files up to a limit, so that no input can take all memory.
package bounded

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
)

// ErrTooLarge is a file past its limit.
var ErrTooLarge = errors.New("the file is too large")

// Check refuses a size in bytes above a limit in MiB.
func Check(size, limitMiB int64) error {
	if size > limitMiB<<20 {
		return fmt.Errorf("%w: the limit is %d MiB", ErrTooLarge, limitMiB)
	}
	return nil
}

// ReadFile refuses a regular file by its size alone, and a pipe once it has given too much.
func ReadFile(name string, limitMiB int64) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if err := Check(info.Size(), limitMiB); err != nil {
		return nil, err
	}
	// A pipe has no size. It is read in pieces, since one growing buffer would take thrice the limit.
	const piece = 1 << 20
	var pieces [][]byte
	for total, next := int64(0), info.Size()+1; ; next = piece {
		buf := make([]byte, next)
		n, err := io.ReadFull(file, buf)
		pieces, total = append(pieces, buf[:n]), total+int64(n)
		switch tooLarge := Check(total, limitMiB); {
		case tooLarge != nil:
			return nil, tooLarge
		case err == nil:
		case !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
			return nil, err
		case len(pieces) == 1:
			return pieces[0], nil
		default:
			return bytes.Join(pieces, nil), nil
		}
	}
}
