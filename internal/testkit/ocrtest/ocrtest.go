// Package ocrtest finds Tesseract for tests.
package ocrtest

import (
	"testing"

	"beleg/internal/ext/config"
	"beleg/internal/ext/ocr"
	"beleg/internal/testkit/testenv"
)

// Engine skips the test if Tesseract or its German is not installed, or fails it if BELEG_TEST_REQUIRE_TOOLS is 1.
func Engine(t testing.TB) *ocr.Engine {
	t.Helper()
	engine, err := ocr.Find(t.Context(), config.Default().OCR)
	testenv.SkipIfMissing(t, err)
	return engine
}
