// Package ocrtest finds Tesseract for tests.
package ocrtest

import (
	"testing"

	"beleg/internal/config"
	"beleg/internal/need"
	"beleg/internal/ocr"
)

// Engine skips the test if Tesseract or its German is not installed, or fails it if BELEG_TEST_REQUIRE_TOOLS is 1.
func Engine(t testing.TB) *ocr.Engine {
	t.Helper()
	engine, err := ocr.Find(t.Context(), config.Default().OCR)
	need.Outside(t, err)
	return engine
}
