package ingest

import (
	"context"
	"fmt"
	"sync"
	"time"

	"beleg/internal/ext/config"
	"beleg/internal/ext/ocr"
)

// readers is what may read a document's scans. It is settled when the document is submitted
// and stored with it, so that all nodes plan alike.
type readers struct {
	// Tesseract is its version, or empty if there is none.
	Tesseract string `json:",omitempty"`
	Language  string `json:",omitempty"`
	// Sonnet and Opus are names, and Limits the most they may cost. All are empty while models are off.
	Sonnet string `json:",omitempty"`
	Opus   string `json:",omitempty"`
	Limits string `json:",omitempty"`
	// Agents says that a STOP goes to a model before it goes to a person.
	Agents bool `json:",omitempty"`
}

// Use says with which settings the scans of documents submitted from now on are read. A driver calls it when it starts.
func (d *Data) Use(c config.Config) {
	d.readers.Store(new(sync.OnceValue(func() (r readers) {
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
		defer cancel()
		r.Agents = c.Models.On()
		engine, err := ocr.Find(ctx, c.OCR)
		if err != nil {
			return r // The scans are then listed as not read, and 'beleg doctor' says why.
		}
		r.Tesseract, r.Language = engine.Version(), c.OCR.Language
		if m := c.Models; m.On() {
			r.Sonnet, r.Opus, r.Limits = m.Sonnet.Name, m.Opus.Name, fmt.Sprint(m.DocumentLimit, " ", m.DailyLimit)
		}
		return r
	})))
}
