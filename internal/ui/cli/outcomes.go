package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"beleg/internal/budget/describe"
	"beleg/internal/budget/guard"
	"beleg/internal/budget/summary"
	"beleg/internal/ext/store"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/ingest"
	"beleg/internal/job/fault"
	"beleg/internal/ui/export"
	"beleg/internal/ui/report"
)

// result is the JSON of what became of one file.
type result struct {
	File     string           `json:"file"`
	Outcome  ingest.State     `json:"outcome"`
	Reason   string           `json:"reason,omitempty"`
	Error    string           `json:"error,omitempty"`
	Case     int64            `json:"case,omitempty"`
	Account  *summary.Account `json:"account,omitempty"`
	Document string           `json:"document,omitempty"`
	Run      *store.Run       `json:"run,omitempty"`
	Counts   *summary.Totals  `json:"counts,omitempty"`
	Findings int              `json:"findings"`
	Notes    []string         `json:"notes,omitempty"`
	Preview  *guard.Preview   `json:"preview,omitempty"`
	Package  int64            `json:"package,omitempty"`
	Verdict  guard.Color      `json:"verdict,omitempty"`
}

// outcomes prints what becomes of a batch.
type outcomes struct {
	*app
	format  export.Format
	bar     *progress
	results []result
	count   map[ingest.State]int
}

func (a *app) outcomes(format export.Format) *outcomes {
	return &outcomes{app: a, format: format, bar: a.progress(""), results: []result{}, count: map[ingest.State]int{}}
}

func (p *outcomes) await(ctx context.Context, driver *driver.Driver, batch ingest.Batch) error {
	defer p.bar.clear()
	if err := driver.Ingest.Await(ctx, batch, p.add, func(done, total int) { p.bar.show("done", done, total) }); err != nil {
		return err
	}
	return p.finish()
}

func (p *outcomes) unwaited(batch ingest.Batch) error {
	for _, o := range batch.Outcomes() {
		if err := p.add(o); err != nil {
			return err
		}
	}
	return p.finish()
}

func (p *outcomes) add(o ingest.Outcome) error {
	p.bar.clear()
	s := o.Summary
	r := result{File: o.Name, Outcome: o.State, Reason: o.Reason, Error: o.Message, Case: o.Case, Account: s.Account, Document: o.Document, Findings: s.Findings, Notes: slices.Concat(s.Notes, o.Overlaps)}
	if o.Document != "" {
		r.Run, r.Counts, r.Preview = &o.Run, &s.Counts, o.Preview
	}
	if o.Package != nil {
		r.Package, r.Verdict = o.Package.ID, o.Package.Color
	}
	p.results = append(p.results, r)
	p.count[o.State]++
	p.warnOfIdleEntries(o.Name, s.IdleColumns, s.IdleForms)
	switch {
	case o.Reason == fault.PasswordNeeded:
		p.warn("%s: %s; give it with --password", o.Name, o.Message)
	case o.Message != "":
		p.warn("%s: %s", o.Name, o.Message)
	}
	if p.format == formatText && (o.Message == "" || o.State == ingest.PartlyRead) {
		return p.printLines(outcomeLines(o)...)
	}
	return nil
}

func stateText(s ingest.State) string { return strings.ReplaceAll(string(s), "_", " ") }

func outcomeLines(o ingest.Outcome) []string {
	lines := []string{o.Name + ": " + stateText(o.State)}
	for _, note := range o.Overlaps {
		lines = append(lines, "  "+note)
	}
	if o.State != ingest.Imported && o.State != ingest.PartlyRead {
		return lines
	}
	s := o.Summary
	if s.Account != nil {
		lines = append(lines, "  Read: "+describe.Share(*s.Account))
	}
	if o.Case != 0 {
		lines = append(lines, fmt.Sprintf("  What was read is stored; 'beleg case show %d' has what is missing", o.Case))
	}
	for _, title := range s.Titles {
		lines = append(lines, "  "+title)
	}
	lines = append(lines, fmt.Sprintf("  Plan values: %s; %s", report.Statuses(s.Counts.Plans), describe.Count(s.Findings, "finding")))
	lines = append(lines, "  Rows: "+o.Preview.String())
	if p := o.Package; p != nil && p.Color == guard.Yellow {
		lines = append(lines, fmt.Sprintf("  Package %d is yellow: %s", p.ID, strings.Join(p.Reasons(), "; ")))
	}
	for _, note := range s.Notes {
		lines = append(lines, "  "+note)
	}
	return lines
}

// finish prints the sum.
func (p *outcomes) finish() (err error) {
	p.bar.clear()
	count := p.count
	if p.format == export.JSON {
		err = export.Indented(p.stdout, p.results)
	} else if len(p.results) != 1 {
		line := fmt.Sprintf("%s: %d imported, %d unchanged, %d stopped, %d failed", describe.Count(len(p.results), "file"),
			count[ingest.Imported], count[ingest.Unchanged], count[ingest.Stopped], count[ingest.Failed])
		if n := count[ingest.Gap]; n > 0 {
			line += ", " + describe.Count(n, "gap")
		}
		for _, state := range []ingest.State{ingest.PartlyRead, ingest.Held, ingest.Withdrawn, ingest.Unpacked, ingest.Waiting, ingest.Queued} {
			if count[state] > 0 {
				line += fmt.Sprintf(", %d %s", count[state], stateText(state))
			}
		}
		err = p.printLines(line)
	}
	// A withdrawn file that a source offers again needs nobody. One that a person names does.
	if err = cmp.Or(err, exitOf(count)); err == nil && slices.ContainsFunc(p.results, func(r result) bool { return r.Outcome == ingest.Withdrawn && r.Error != "" }) {
		return exitStatus(exitPerson)
	}
	return err
}

// exitOf lets a failure outweigh what needs a person.
func exitOf(count map[ingest.State]int) error {
	switch {
	case count[ingest.Failed]+count[ingest.Waiting] > 0:
		return exitStatus(exitFailed)
	case count[ingest.Stopped]+count[ingest.Gap]+count[ingest.Held]+count[ingest.PartlyRead] > 0:
		return exitStatus(exitPerson)
	}
	return nil
}
