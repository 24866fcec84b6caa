package examine

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"beleg/internal/budget"
	"beleg/internal/budget/check"
	"beleg/internal/budget/read"
	"beleg/internal/ext/config"
	"beleg/internal/ext/llm"
	"beleg/internal/ext/ocr"
	"beleg/internal/ext/retry"
	"beleg/internal/job/fault"
	"beleg/internal/paper/pdf"
	"beleg/internal/paper/scan"
)

// Examiner reads a document, its scans too, by the same steps as the stages, and stores nothing.
type Examiner struct {
	Config  config.Config
	Options read.Options
	// Progress is told of each page of each step.
	Progress func(step string, done, total int)
}

// Examination is a document as read, with what a person should know of its scans.
type Examination struct {
	budget.Checked
	Notes []string
}

// examining is one document on its way.
type examining struct {
	Examiner
	Examination
	doc   *pdf.Document
	scans Scans
}

// Examine takes each step only for the pages that the one before left unproven.
func (e Examiner) Examine(ctx context.Context, doc *pdf.Document) (_ Examination, err error) {
	defer fault.Contain(&err)
	x := &examining{Examiner: e, doc: doc, scans: Scans{}}
	err = x.escalate(ctx)
	return x.Examination, err
}

func (x *examining) escalate(ctx context.Context) error {
	if err := x.read(ctx); err != nil {
		return err
	}
	pages := check.OpenOf(x.Checked).OCR
	if len(pages) == 0 {
		return nil
	}
	engine, err := ocr.Find(ctx, x.Config.OCR)
	if errors.Is(err, ocr.ErrUnavailable) {
		x.Notes = append(x.Notes, fmt.Sprintf("Scanned pages were not read: %v.", err))
		return nil
	}
	if err != nil {
		return err
	}
	err = x.step(ctx, "scan", pages, func(ctx context.Context, batch []int) ([]scan.Page, error) { return engine.Read(ctx, x.doc, batch) })
	if err != nil {
		return err
	}
	err = x.step(ctx, "second look", check.OpenOf(x.Checked).Look, func(ctx context.Context, batch []int) ([]scan.Page, error) {
		return RetryOCR(ctx, engine, x.doc, x.Checked, x.scans.Pick(batch))
	})
	if err != nil || !x.Config.Models.On() {
		return err
	}
	return x.askModels(ctx)
}

func (x *examining) read(ctx context.Context) (err error) {
	x.Checked, err = examine(ctx, x.doc, x.Options, x.scans, func(done, total int) { x.Progress("page", done, total) })
	return err
}

// step works on pages in batches, on all processors, and then reads the document again.
func (x *examining) step(ctx context.Context, name string, pages []int, work func(context.Context, []int) ([]scan.Page, error)) error {
	if len(pages) == 0 {
		return nil
	}
	processors := runtime.GOMAXPROCS(0)
	group, inner := errgroup.WithContext(ctx)
	group.SetLimit(processors)
	var mu sync.Mutex
	var done []scan.Page
	x.Progress(name, 0, len(pages))
	// Each processor gets as many batches as the others.
	rounds := (len(pages)-1)/(ScanBatch*processors) + 1
	for batch := range slices.Chunk(pages, (len(pages)-1)/(rounds*processors)+1) {
		group.Go(func() (err error) {
			defer fault.Contain(&err)
			made, err := work(inner, batch)
			mu.Lock()
			defer mu.Unlock()
			done = append(done, made...)
			x.Progress(name, len(done), len(pages))
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	x.scans.Add(done)
	return x.read(ctx)
}

// askModels gives up on a service that stays away, since what OCR has read is worth having without it.
func (x *examining) askModels(ctx context.Context) error {
	ledger := &llm.Memory{}
	client := llm.New(x.Config.Models, ledger)
	defer func() {
		if spend := ledger.Spend(); spend.Calls > 0 {
			x.Notes = append(x.Notes, fmt.Sprintf("Calls to models: %d, for %s.", spend.Calls, spend.Cost))
		}
	}()
	pages := check.OpenOf(x.Checked).Model
	for _, tier := range []llm.Tier{llm.Sonnet, llm.Opus} {
		if len(pages) == 0 {
			return nil
		}
		x.Progress("model", 0, len(pages))
		asked, err := Snippets(ctx, x.doc, x.Checked, x.scans.Pick(pages))
		if err != nil {
			return err
		}
		c, failure := x.consult(ctx, client, tier, asked)
		x.scans.Add(c.Pages)
		for _, p := range c.Pages {
			if p.Unanswered != "" {
				x.Notes = append(x.Notes, fmt.Sprintf("Page %d: %s.", p.Number, p.Unanswered))
			}
		}
		if err := x.read(ctx); err != nil {
			return err
		}
		if failure != nil {
			x.Notes = append(x.Notes, fmt.Sprintf("The models did not read all that they should: %v.", failure))
			break
		}
		pages = Intersect(check.OpenOf(x.Checked).Model, c.Figures)
	}
	return nil
}

// consult sits out the pauses that the settings have patience for. What was answered before a pause is replayed.
func (x *examining) consult(ctx context.Context, client *llm.Client, tier llm.Tier, asked []scan.Question) (ModelReading, error) {
	limits := x.Config.Retry
	for failures := 1; ; failures++ {
		c := ModelReading{Client: client, Document: "the one being read", Tier: tier}
		err := c.Ask(ctx, asked)
		temporary, ok := errors.AsType[*retry.Error](err)
		if !ok {
			return c, err
		}
		wait := max(retry.Backoff(limits.Backoff.Duration, failures), time.Until(temporary.NotBefore))
		if failures >= limits.Attempts || wait > limits.Patience.Duration || retry.Pause(ctx, wait) != nil {
			return c, err
		}
	}
}
