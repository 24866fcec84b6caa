package browse

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"beleg/internal/budget/describe"
	"beleg/internal/budget/section"
	"beleg/internal/budget/summary"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/sources"
)

// Document is a file with where it stands.
type Document struct {
	SHA256 string `json:"document"`
	Name   string `json:"name"`
	// State is "open" while it is on its way, else "imported", "unpacked", "partly_read", "held", "case", "gap", "failed" or "withdrawn".
	State string `json:"state"`
	// Stage is the one that an open document is at, and Why explains the last six states.
	Stage   string `json:"stage,omitempty"`
	Why     string `json:"why,omitempty"`
	Trouble int64  `json:"trouble,omitempty"`
	Package int64  `json:"package,omitempty"`
	// Account says how much of the tables was read. An import from before accounts were kept has none.
	Account *summary.Account `json:"account,omitempty"`
	// Current says that it has current values, whatever has happened since.
	Current  bool           `json:"current"`
	Titles   []string       `json:"titles"`
	Body     string         `json:"municipality_key,omitempty"`
	Year     int            `json:"year,omitempty"`
	Counts   summary.Totals `json:"counts"`
	Findings int            `json:"findings"`
	Notes    []string       `json:"notes"`
}

// Open is the state of a document that is on its way.
const Open = "open"

func documentOf(ctx context.Context, tx Tx, l store.Listed) (Document, error) {
	var s ingest.Summary
	if l.Summary != "" {
		if err := json.Unmarshal([]byte(l.Summary), &s); err != nil {
			return Document{}, err
		}
	}
	d := Document{
		SHA256: l.SHA256, Name: l.Name, State: string(l.State), Stage: l.Stage, Why: l.Why, Trouble: l.Trouble, Package: l.Package, Current: l.Run != 0,
		Titles: append([]string{}, s.Titles...), Body: s.Body.Key, Year: s.Year, Counts: s.Counts, Findings: s.Findings, Notes: append([]string{}, s.Notes...),
	}
	d.Account = s.Account
	if l.Trouble != 0 {
		troubles, err := tx.TroublesOf(ctx, l.SHA256)
		if err != nil {
			return d, err
		}
		if i := slices.IndexFunc(troubles, func(t store.Trouble) bool { return t.Reason != string(ingest.PartlyRead) }); i >= 0 {
			d.State, d.Why = string(troubles[i].Class), troubles[i].Message
			return d, nil
		}
	}
	switch {
	case l.Withdrawn != "":
		d.State, d.Why = string(ingest.Withdrawn), l.Withdrawn
	case l.Stage != "":
		d.State = Open
	case l.State == store.Imported && s.Account != nil && s.Account.PartlyRead:
		d.State, d.Why = string(ingest.PartlyRead), describe.PartlyRead(*s.Account)
	case l.State == store.Waiting:
		d.State, d.Stage = Open, "guard"
	case l.State == "" && l.Unpacked:
		d.State = string(ingest.Unpacked)
	case l.State != store.Imported && l.State != store.Held:
		d.State, d.Why = string(store.Gap), "its trouble has been dismissed"
	}
	return d, nil
}

func listed(ctx context.Context, tx Tx, prefix string, limit, offset int) ([]Document, error) {
	rows, err := tx.ListDocuments(ctx, prefix, limit, offset)
	documents := make([]Document, len(rows))
	for i := 0; err == nil && i < len(rows); i++ {
		documents[i], err = documentOf(ctx, tx, rows[i])
	}
	return documents, err
}

// Documents lists some of them, the newest first, and counts all.
func (l *Library) Documents(ctx context.Context, limit, offset int) (documents []Document, total int, err error) {
	documents, err = view(ctx, l, func(tx Tx) (_ []Document, err error) {
		if total, err = tx.CountDocuments(ctx); err != nil {
			return nil, err
		}
		return listed(ctx, tx, "", limit, offset)
	})
	return documents, total, err
}

// Dossier is a document with its way so far.
type Dossier struct {
	Document
	Journal []store.Entry `json:"journal"`
	Gold    *store.Gold   `json:"gold,omitempty"`
}

// Dossier takes a sha256 or its first digits.
func (l *Library) Dossier(ctx context.Context, prefix string) (Dossier, error) {
	const entries = 60
	return view(ctx, l, func(tx Tx) (d Dossier, err error) {
		sha256, err := tx.FindDocument(ctx, prefix)
		if err != nil {
			return d, err
		}
		documents, err := listed(ctx, tx, sha256, 1, 0)
		if err != nil {
			return d, err
		}
		journal, err := tx.JournalOf(ctx, sha256, entries)
		if err != nil {
			return d, err
		}
		d = Dossier{Document: documents[0], Journal: append([]store.Entry{}, journal...)}
		overlaps, err := ingest.OverlapNotes(ctx, tx, sha256)
		if err != nil {
			return d, err
		}
		attached, err := ingest.AttachmentNotes(ctx, tx, sha256)
		if d.Notes = slices.Insert(d.Notes, 0, slices.Concat(overlaps, attached)...); err != nil {
			return d, err
		}
		gold, err := tx.GoldOf(ctx, sha256)
		if gold.Run != 0 {
			d.Gold = &gold
		}
		return d, err
	})
}

// Source is a URL with what it has yielded.
type Source struct {
	sources.State
	Documents []Document `json:"documents"`
}

// Source finds one by its id.
func (l *Library) Source(ctx context.Context, id int64) (Source, error) {
	documents, err := view(ctx, l, func(tx Tx) ([]Document, error) {
		if _, err := tx.Source(ctx, id); err != nil {
			return nil, err
		}
		documents := []Document{}
		offers, err := tx.Offers(ctx, id)
		for i := 0; err == nil && i < len(offers); i++ {
			var one []Document
			one, err = listed(ctx, tx, offers[i].Document, 1, 0)
			documents = append(documents, one...)
		}
		return documents, err
	})
	if err != nil {
		return Source{}, err
	}
	states, err := l.sources.List(ctx, strconv.FormatInt(id, 10))
	if err != nil {
		return Source{}, err
	}
	return Source{states[0], documents}, nil
}

// Sections lists those of a document's current reading.
func (l *Library) Sections(ctx context.Context, prefix string) ([]section.Section, error) {
	return view(ctx, l, func(tx Tx) ([]section.Section, error) {
		sha256, err := tx.FindDocument(ctx, prefix)
		if err != nil {
			return nil, err
		}
		text, err := tx.TextOf(ctx, sha256)
		if errors.Is(err, store.ErrNotFound) {
			return []section.Section{}, nil
		} else if err != nil {
			return nil, err
		}
		return tx.Sections(ctx, text)
	})
}

func notFound(format string, args ...any) error {
	return fmt.Errorf("%s is %w", fmt.Sprintf(format, args...), store.ErrNotFound)
}
