package fetch

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path"
	"strings"
	"unicode"
)

// kind is what a download's first bytes show it to be.
type kind string

const (
	kindPDF   kind = "pdf"
	kindZIP   kind = "zip"
	kindHTML  kind = "html"
	kindJSON  kind = "json"
	kindOther kind = "other"
)

const (
	// headSize is how far into a file PDF readers look for its header.
	headSize = 1024
	// maxPage and maxJSON bound what is parsed in memory. OParl lists may carry their files' full text.
	maxPage = 8 << 20
	maxJSON = 64 << 20
)

var errTooLarge = errors.New("too large")

// sniff reads the start of r and returns its kind and a reader of the whole.
func sniff(r io.Reader, contentType string) (kind, io.Reader, error) {
	head, err := io.ReadAll(io.LimitReader(r, headSize))
	start := bytes.ToLower(bytes.TrimLeft(head, "\ufeff \t\r\n"))
	before, _, isPDF := bytes.Cut(start, []byte("%pdf-"))
	k := kindOther
	switch {
	case bytes.HasPrefix(head, []byte("PK\x03\x04")), bytes.HasPrefix(head, []byte("PK\x05\x06")):
		k = kindZIP
	case bytes.HasPrefix(start, []byte("{")), bytes.HasPrefix(start, []byte("[")) && !isPDF:
		k = kindJSON
	case isPDF && !bytes.Contains(before, []byte("<html")):
		k = kindPDF
	case bytes.HasPrefix(start, []byte("<")), strings.Contains(strings.ToLower(contentType), "html"):
		k = kindHTML
	}
	return k, io.MultiReader(bytes.NewReader(head), r), err
}

// spooled is a temporary file.
type spooled struct {
	path, sha256 string
	size         int64
}

func (s spooled) remove() { _ = os.Remove(s.path) }

// spool streams at most limit bytes to a temporary file, and leaves none if it fails.
func (c *Client) spool(r io.Reader, limit int64) (spooled, error) {
	f, err := os.CreateTemp(c.opts.TempDir, "beleg-fetch-*")
	if err != nil {
		return spooled{}, err
	}
	hash := sha256.New()
	size, err := io.Copy(io.MultiWriter(f, hash), io.LimitReader(r, limit+1))
	s := spooled{f.Name(), hex.EncodeToString(hash.Sum(nil)), size}
	if err = errors.Join(err, f.Close()); err == nil && size > limit {
		err = errTooLarge
	}
	if err != nil {
		s.remove()
	}
	return s, err
}

func (c *Client) download(url string, resp *http.Response, k kind, body io.Reader) (spooled, error) {
	tooLarge := gapf(TooLarge, url, "the file is larger than the limit of %d bytes; raise the limit to fetch it", c.opts.MaxBytes)
	if resp.ContentLength > c.opts.MaxBytes {
		return spooled{}, tooLarge
	}
	end := &tail{}
	file, err := c.spool(io.TeeReader(body, end), c.opts.MaxBytes)
	if errors.Is(err, errTooLarge) {
		return file, tooLarge
	}
	if err != nil {
		return file, fmt.Errorf("download: %w", err)
	}
	// Without a length or chunks, a broken connection looks like the end of the file.
	unframed := resp.ContentLength < 0 && resp.ProtoMajor == 1 && len(resp.TransferEncoding) == 0 && !resp.Uncompressed
	mark := "%%EOF"
	if k == kindZIP {
		mark = "PK\x05\x06"
	}
	if unframed && !bytes.Contains(*end, []byte(mark)) {
		file.remove()
		return file, fmt.Errorf("download: %w", io.ErrUnexpectedEOF)
	}
	return file, nil
}

// tailSize covers the longest comment that may follow a ZIP's end mark.
const tailSize = 66 << 10

// tail keeps at least the last tailSize bytes written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	if len(*t) > 2*tailSize {
		*t = append((*t)[:0], (*t)[len(*t)-tailSize:]...)
	}
	*t = append(*t, p...)
	return len(p), nil
}

func readAll(url string, r io.Reader, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return nil, fmt.Errorf("download: %w", err)
	}
	if int64(len(data)) > limit {
		return nil, gapf(TooLarge, url, "the page is larger than %d MiB", limit>>20)
	}
	return data, nil
}

func fileName(resp *http.Response, u *url.URL) string {
	if _, params, err := mime.ParseMediaType(resp.Header.Get("Content-Disposition")); err == nil && params["filename"] != "" {
		return baseName(params["filename"])
	}
	return baseName(u.Path)
}

func baseName(name string) string {
	name = path.Base(printable(strings.ReplaceAll(name, `\`, "/")))
	if strings.Trim(name, "./") == "" {
		return "download.pdf"
	}
	return name
}

// printable makes a server's text fit for a database and a terminal.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, s)
}
