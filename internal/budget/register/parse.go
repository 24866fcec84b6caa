package register

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"beleg/internal/paper/textfile"
)

// Options complete what a list leaves unsaid.
type Options struct {
	// Date is given to the bodies of a list that states no date itself.
	Date time.Time
}

// ErrFormat reports a file that is no list of municipalities.
var ErrFormat = errors.New("not a list of municipalities: expected Destatis's GV100AD text, or a CSV with the columns name and ars")

// maxUnpacked is far above the whole country's list (4 MB) and stops a compression bomb.
const maxUnpacked = 64 << 20

// Parse reads a list of municipalities: the fixed-width GV100AD file or a CSV,
// plain or in a gzip or zip archive, in UTF-8, UTF-16 or Windows-1252.
//
// It returns the bodies that keep a budget, ordered by Regionalschlüssel, and so
// leaves out Länder, gemeindefreie Gebiete, and the entries that only repeat a
// Gemeinde at a higher level. A Kreis or Verband without a population gets the
// sum of its members. The date in a GV100AD file is its Gebietsstand; the file
// does not say when its residents were counted.
func Parse(data []byte, opts Options) ([]Body, error) {
	entries, err := parseFile(data)
	if err != nil {
		return nil, err
	}
	return finish(entries, opts)
}

func parseFile(data []byte) ([]Body, error) {
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return parseZip(data)
	case bytes.HasPrefix(data, []byte{0x1f, 0x8b}):
		r, err := gzip.NewReader(bytes.NewReader(data))
		if err != nil {
			return nil, fmt.Errorf("unpack gzip: %w", err)
		}
		return parseStream(r)
	}
	return parseText(data)
}

// parseZip takes the first member that is a list: Destatis packs notes and a PDF beside it.
func parseZip(data []byte) ([]Body, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fmt.Errorf("unpack zip: %w", err)
	}
	for _, f := range archive.File {
		r, err := f.Open()
		if err != nil {
			return nil, fmt.Errorf("unpack %s: %w", f.Name, err)
		}
		entries, err := parseStream(r)
		if errors.Is(err, ErrFormat) {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
		return entries, nil
	}
	return nil, ErrFormat
}

func parseStream(r io.ReadCloser) ([]Body, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxUnpacked+1))
	if err = errors.Join(err, r.Close()); err != nil {
		return nil, fmt.Errorf("unpack: %w", err)
	}
	if len(data) > maxUnpacked {
		return nil, fmt.Errorf("unpack: more than %d MiB", maxUnpacked>>20)
	}
	return parseText(data)
}

func parseText(data []byte) ([]Body, error) {
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, err
	}
	if gvRecord.MatchString(strings.TrimLeft(text, "\n")) {
		return parseGV100(text)
	}
	return parseCSV(text)
}

func finish(entries []Body, opts Options) ([]Body, error) {
	residents := map[string]int{}
	seen := map[Key]Body{}
	var bodies []Body
	for _, b := range entries {
		if first, ok := seen[b.Key]; ok {
			if first != b {
				return nil, fmt.Errorf("key %s is listed twice with different contents (%s, %s): keep one", b.ARS, first.Name, b.Name)
			}
			continue
		}
		seen[b.Key] = b
		if b.Level == Gemeinde {
			residents[b.ARS[:kreisDigits]] += b.Population
			residents[b.ARS[:verbandDigits]] += b.Population
		}
		bodies = append(bodies, b)
	}
	bodies = slices.DeleteFunc(bodies, func(b Body) bool {
		// The key of a kreisfreie Stadt is that of its Kreis entry, filled up with zeros.
		_, city := seen[Key{Gemeinde, b.ARS + "0000000"}]
		return city || b.Type == typeNames["50"] || strings.HasPrefix(strings.ToLower(b.Type), "gemeindefrei")
	})
	if len(bodies) == 0 {
		return nil, errors.New("the list holds no municipality")
	}
	for i := range bodies {
		b := &bodies[i]
		b.deriveFromKey()
		b.Population = cmp.Or(b.Population, residents[b.ARS])
		if b.Date.IsZero() {
			b.Date = opts.Date
		}
	}
	slices.SortFunc(bodies, func(a, b Body) int { return cmp.Compare(a.ARS, b.ARS) })
	return bodies, nil
}

// validate checks what both formats must deliver.
func validate(b Body) error {
	if !isDigits(b.ARS) || len(b.ARS) != keyDigits[b.Level] || laender[b.ARS[:2]].code == "" {
		return fmt.Errorf("%q is no Regionalschlüssel of a %s: expected %d digits that begin with 01 to 16", b.ARS, b.Level, keyDigits[b.Level])
	}
	if b.Name == "" {
		return fmt.Errorf("%s has no name", b.ARS)
	}
	return nil
}

var keyDigits = map[Level]int{Kreis: kreisDigits, Verband: verbandDigits, Gemeinde: gemeindeDigits}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
