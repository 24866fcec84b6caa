// Package doctor finds out what is installed, configured and reachable, and leaves everything as it was.
package doctor

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"beleg/internal/ext/config"
)

// patience separates a slow server from one that will not answer.
const patience = 20 * time.Second

// Status is the outcome of a check.
type Status string

// The outcomes. Only Failed keeps beleg from working.
const (
	OK     Status = "ok"
	Note   Status = "note"
	Failed Status = "failed"
)

// Check is one finding.
type Check struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
	// Next is what to do about it. Every failed check has one.
	Next string `json:"next,omitempty"`
}

// Report is all findings, always the same checks in the same order, and then those of the inbox's mail folders and targets.
type Report struct {
	// OK is set if no check failed.
	OK     bool    `json:"ok"`
	Checks []Check `json:"checks"`
}

// Setup is what to examine. An empty Database or Blobs means the one in the Data folder.
type Setup struct {
	Version, Data, Database, Blobs string
	OCR                            config.OCR
	Models                         config.Models
	Inbox                          config.Inbox
}

// Examine runs every check, whatever the earlier ones found.
func Examine(ctx context.Context, setup Setup) Report {
	checks := []Check{
		{Name: "beleg", Status: OK, Detail: fmt.Sprintf("%s, %s, %s/%s", setup.Version, runtime.Version(), runtime.GOOS, runtime.GOARCH)},
		dataFolder(ctx, setup.Data),
	}
	checks = append(checks, database(ctx, setup)...)
	checks = append(checks, blobs(ctx, setup))
	checks = append(checks, engine(ctx)...)
	checks = append(checks, tesseract(ctx, setup.OCR), models(setup.Models))
	checks = append(checks, inbox(ctx, setup.Inbox)...)
	return Report{OK: !slices.ContainsFunc(checks, func(c Check) bool { return c.Status == Failed }), Checks: checks}
}
