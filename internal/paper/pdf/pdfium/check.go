package pdfium

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/tetratelabs/wazero"
)

// CacheFolder is where compiled PDFium is kept between processes. It need not exist.
func CacheFolder() (string, error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "beleg", "pdfium"), nil
}

// CacheState is what [Check] found in the [CacheFolder].
type CacheState int

// The states of the cache.
const (
	CacheEmpty CacheState = iota
	CacheFilled
	CacheDamaged
)

// Check starts PDFium and has it make a document. It does not fill an empty cache, and then takes seconds.
// Later calls repeat the first one's answer.
func Check() (CacheState, error) { return checked() }

var checked = sync.OnceValues(func() (CacheState, error) {
	state := CacheEmpty
	if folder, err := CacheFolder(); err == nil && isFilled(folder) {
		if cache, err := wazero.NewCompilationCacheWithDir(folder); err == nil && exercise(cache) == nil {
			return CacheFilled, nil
		}
		state = CacheDamaged
	}
	return state, exercise(wazero.NewCompilationCache())
})

// isFilled looks for code from this version of wazero, which tells the name of its subfolder only by making it.
func isFilled(folder string) bool {
	scratch, err := os.MkdirTemp("", "beleg-")
	if err != nil {
		return false
	}
	defer os.RemoveAll(scratch)
	if _, err := wazero.NewCompilationCacheWithDir(scratch); err != nil {
		return false
	}
	made, err := os.ReadDir(scratch)
	if err != nil || len(made) != 1 {
		return false
	}
	entries, err := os.ReadDir(filepath.Join(folder, made[0].Name()))
	return err == nil && len(entries) > 0
}

func exercise(cache wazero.CompilationCache) error {
	pool, err := compile(cache)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	defer pool.Close()
	m, err := moduleOf(pool)
	if err != nil {
		return err
	}
	if m.call("FPDF_CreateNewDocument") == 0 && m.err == nil {
		m.err = fmt.Errorf("%w: it makes no document", ErrUnavailable)
	}
	return errors.Join(m.err, m.instance.Close())
}
