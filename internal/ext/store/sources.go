package store

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"
)

// Source is a URL that is followed for budgets.
type Source struct {
	ID  int64  `json:"id"`
	URL string `json:"url"`
	// Municipality, a name or a key, says whose budgets to expect.
	Municipality string `json:"municipality,omitempty"`
	// FoundFor is the key of the body that the built-in table lists it for. That may be out of date, so it has no say in whose budgets the files are.
	FoundFor string `json:"found_for,omitempty"`
	// Year is the budget year that is missing if it yields nothing.
	Year int `json:"year,omitempty"`
	// Depth is how many pages deep links are followed: 0 for the default, negative for none.
	Depth      int  `json:"depth,omitempty"`
	OtherSites bool `json:"other_sites"`
	SyncedAt   Time `json:"synced_at"`
	Files      int  `json:"files"`
}

// Body names the one whose budget is missing if the source yields nothing.
func (s Source) Body() string { return cmp.Or(s.Municipality, s.FoundFor) }

func sourceFields(s *Source) []any {
	return []any{&s.ID, &s.URL, &s.Municipality, &s.FoundFor, &s.Year, &s.Depth, &s.OtherSites, &s.SyncedAt, &s.Files}
}

// AddSource adds a source and locks it. If the URL is known, only the fields that are set replace its own.
func (t Tx) AddSource(ctx context.Context, s Source) (Source, error) {
	added, err := all(ctx, t, "addSource", sourceFields, s.URL, s.Municipality, s.Year, s.Depth, s.OtherSites, s.FoundFor)
	if err != nil {
		return Source{}, err
	}
	return added[0], nil
}

// Sources lists all sources in the order of adding.
func (t Tx) Sources(ctx context.Context) ([]Source, error) {
	return all(ctx, t, "sources", sourceFields, 0, int64(math.MaxInt64))
}

// Source finds one source, or returns [ErrNotFound].
func (t Tx) Source(ctx context.Context, id int64) (Source, error) {
	found, err := all(ctx, t, "sources", sourceFields, id, id)
	if err != nil {
		return Source{}, err
	}
	if len(found) == 0 {
		return Source{}, fmt.Errorf("source %d is %w", id, ErrNotFound)
	}
	return found[0], nil
}

// QueuedSources has the ids of those whose sync has not ended.
func (t Tx) QueuedSources(ctx context.Context) (map[int64]bool, error) {
	queued, subject := map[int64]bool{}, ""
	return queued, t.each(ctx, "queuedSources", nil, []any{&subject}, func() error {
		id, _ := SourceOf(subject)
		queued[id] = true
		return nil
	})
}

// SkippedLink is a link to a file that a sync did not follow.
type SkippedLink struct {
	URL string `json:"url"`
	// Text is the link's, and Page the linking page or OParl paper.
	Text   string `json:"text"`
	Page   string `json:"page"`
	Reason string `json:"reason"`
}

// SetSkipped replaces a source's skipped links, unless it has been removed.
func (t Tx) SetSkipped(ctx context.Context, source int64, links []SkippedLink) error {
	return t.exec(ctx, "setSkipped", source, asJSON(&links))
}

// Skipped lists the links that a source's last sync left.
func (t Tx) Skipped(ctx context.Context, source int64) (links []SkippedLink, err error) {
	err = t.each(ctx, "skipped", []any{source}, []any{asJSON(&links)}, func() error { return nil })
	return links, err
}

// LockSource is [Tx.LockDocument] for a source.
func (t Tx) LockSource(ctx context.Context, id int64) error {
	if !t.store.postgres {
		return nil
	}
	return t.exec(ctx, "lockSource", id)
}

// DropSource forgets a source. Its documents and their origins stay.
func (t Tx) DropSource(ctx context.Context, id int64) error { return t.exec(ctx, "dropSource", id) }

// MarkSynced records when a source's last sync ended.
func (t Tx) MarkSynced(ctx context.Context, id int64, at Time) error {
	return t.exec(ctx, "markSynced", id, int64(at))
}

// Origin is one version of the file at a URL.
type Origin struct {
	URL string `json:"url"`
	// Member is the name inside a ZIP.
	Member string `json:"member,omitempty"`
	// Version counts the different files at URL and Member, from 1.
	Version  int    `json:"version"`
	Latest   bool   `json:"latest"`
	Document string `json:"document"`
	FinalURL string `json:"final_url"`
	// Page links to the file, with Title as the link's text.
	Page  string `json:"page,omitempty"`
	Title string `json:"title,omitempty"`
	// Way leads from the source to URL.
	Way       []string `json:"way"`
	FirstSeen Time     `json:"first_seen"`
	LastSeen  Time     `json:"last_seen"`
	// Withdrawn is set once an OParl endpoint has deleted the file.
	Withdrawn bool `json:"withdrawn"`
}

// AddOrigin records that a source offered a document at LastSeen. Another document than last time is a new version.
func (t Tx) AddOrigin(ctx context.Context, source int64, o Origin) error {
	if err := t.exec(ctx, "addOffer", source, o.URL, o.Member); err != nil {
		return err
	}
	same, err := t.affected(ctx, "seeOriginAgain", o.URL, o.Member, o.Document, int64(o.LastSeen))
	if err != nil || same > 0 {
		return err
	}
	earlier, err := t.affected(ctx, "outdateOrigins", o.URL, o.Member)
	if err != nil {
		return err
	}
	err = t.exec(ctx, "addOrigin", o.URL, o.Member, earlier+1, o.Document, o.FinalURL, o.Page, o.Title,
		strings.Join(o.Way, "\n"), int64(o.LastSeen))
	if err != nil {
		return err
	}
	return t.rankBodies(ctx, "bodiesAtOrigin", o.URL, o.Member)
}

// Withdraw marks the file at a URL as deleted by its publisher. Its values stay.
func (t Tx) Withdraw(ctx context.Context, url string) error { return t.exec(ctx, "withdraw", url) }

// Origins lists where a document was found.
func (t Tx) Origins(ctx context.Context, document string) ([]Origin, error) {
	return t.origins(ctx, "originsOfDocument", document)
}

// Offers lists the latest version of each file that a source has offered.
func (t Tx) Offers(ctx context.Context, source int64) ([]Origin, error) {
	return t.origins(ctx, "originsOfSource", source)
}

func (t Tx) origins(ctx context.Context, name string, of any) ([]Origin, error) {
	var (
		origins []Origin
		o       Origin
		way     string
	)
	fields := []any{&o.URL, &o.Member, &o.Version, &o.Latest, &o.Document, &o.FinalURL, &o.Page, &o.Title, &way, &o.FirstSeen, &o.LastSeen, &o.Withdrawn}
	err := t.each(ctx, name, []any{of}, fields, func() error {
		o.Way = strings.Split(way, "\n")
		origins = append(origins, o)
		return nil
	})
	return origins, err
}
