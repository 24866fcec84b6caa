package doctor

import (
	"context"
	"errors"
	"fmt"

	"beleg/internal/ext/config"
	"beleg/internal/ext/ocr"
)

// tesseract is a note if it is missing, since text pages are read without it.
func tesseract(ctx context.Context, settings config.OCR) Check {
	const name = "ocr"
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	engine, err := ocr.Find(ctx, settings)
	switch {
	case errors.Is(err, ocr.ErrUnavailable):
		return Check{name, Note, "scanned pages are listed, and not read", err.Error()}
	case err != nil:
		return Check{name, Failed, err.Error(), "reinstall Tesseract, or set ocr.enabled = false"}
	}
	return Check{name, OK, engine.Version() + " reads scanned pages", ""}
}

// models reports the settings and asks nobody.
func models(m config.Models) Check {
	const name = "models"
	switch {
	case !m.Enabled:
		return Check{name, OK, "off, so no page leaves this machine", ""}
	case m.Key == "":
		return Check{name, Note, "turned on, but without a key, so none is asked", "set " + config.KeyVariable}
	}
	return Check{name, OK, fmt.Sprintf("%s and %s at %s, for at most %s a day and %s a document; the key has not been tried",
		m.Sonnet.Name, m.Opus.Name, m.BaseURL, m.DailyLimit, m.DocumentLimit), ""}
}
