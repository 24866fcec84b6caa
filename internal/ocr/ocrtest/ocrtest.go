// Package ocrtest finds Tesseract for tests.
package ocrtest

import (
	"os"
	"testing"

	"beleg/internal/config"
	"beleg/internal/ocr"
)

// Engine skips the test if Tesseract or its German is not installed, or fails it if BELEG_TEST_REQUIRE_TOOLS is 1.
func Engine(t testing.TB) *ocr.Engine {
	t.Helper()
	engine, err := ocr.Find(t.Context(), config.Default().OCR)
	if err != nil && os.Getenv("BELEG_TEST_REQUIRE_TOOLS") == "1" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	return engine
}
