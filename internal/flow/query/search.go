package query

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"beleg/internal/budget"
	"beleg/internal/budget/fulltext"
	"beleg/internal/budget/section"
	"beleg/internal/ext/store"
	"beleg/internal/paper/page"
)

// Selection narrows the documents to look into. An empty list lets all pass.
type Selection struct {
	// Municipalities are names or keys, and Years the documents' budget years.
	Municipalities []string
	Years          []int
}

// Citation names the part of a document that something is taken from.
type Citation struct {
	Municipality string       `json:"municipality"`
	AGS          string       `json:"ags"`
	Scope        budget.Scope `json:"scope"`
	Document     string       `json:"document"`
	Years        string       `json:"document_years"`
	Edition      string       `json:"edition"`
}

func cite(t store.Text) Citation {
	return Citation{t.Body.Name, t.Body.AGS, t.Scope, t.Document, t.Years.String(), t.Edition.String()}
}

// textParts lists the selected parts of current documents, the latest years first.
func (d *Data) textParts(ctx context.Context, tx Tx, s Selection) (_ []store.TextPart, err error) {
	var bodies []store.Body
	if len(s.Municipalities) > 0 {
		if bodies, err = d.registry.ChooseAll(ctx, tx, s.Municipalities); err != nil {
			return nil, err
		}
	}
	return tx.TextParts(ctx, bodies, s.Years)
}

// eachText visits those parts in one state of the database.
func (d *Data) eachText(ctx context.Context, s Selection, visit func(Tx, store.Text) error) error {
	return d.db.View(ctx, func(tx Tx) error {
		parts, err := d.textParts(ctx, tx, s)
		for i := 0; err == nil && i < len(parts); i++ {
			var text store.Text
			if text, err = tx.Text(ctx, parts[i]); err == nil {
				err = visit(tx, text)
			}
		}
		return err
	})
}

// Search asks for the sections that have all of some words.
type Search struct {
	Selection
	Words string
	Kinds []section.Kind
	// Limit is the most hits to give, after Offset others.
	Limit, Offset int
}

// Hit is a section that has the words, or a measure whose name has them.
type Hit struct {
	Citation
	Kind     section.Kind `json:"kind"`
	Unit     string       `json:"unit"`
	UnitName string       `json:"unit_name"`
	// Page is that of the excerpt, and Box what the section covers of it.
	Page    int      `json:"page"`
	Box     page.Box `json:"box"`
	Excerpt string   `json:"excerpt"`
}

// Found is some of the Total hits. Unsearched counts the imported documents whose sections are not stored.
type Found struct {
	Hits       []Hit `json:"hits"`
	Total      int   `json:"total"`
	Unsearched int   `json:"unsearched"`
	// Rows are some of the RowsTotal amounts whose row has the words. RowsUnsearched counts the municipalities that were left out of that.
	Rows           []FoundRow `json:"rows"`
	RowsTotal      int        `json:"rows_total"`
	RowsUnsearched int        `json:"rows_unsearched"`
}

// excerptWidth is about two lines of a page.
const excerptWidth = 160

// Search finds sections of current documents: the latest years first, then by municipality, and in a document's own order.
func (d *Data) Search(ctx context.Context, s Search) (Found, error) {
	found := Found{Hits: []Hit{}, Rows: []FoundRow{}}
	query, err := fulltext.Parse(s.Words)
	if err != nil {
		return found, err
	}
	// Rows and sections are searched side by side. They need not come from one state of the database.
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		return d.db.View(ctx, func(tx Tx) error { return d.findSections(ctx, tx, s, query, &found) })
	})
	if s.Offset == 0 && (len(s.Kinds) == 0 || slices.Contains(s.Kinds, RowKind)) {
		group.Go(func() error {
			return d.db.View(ctx, func(tx Tx) error { return d.findRows(ctx, tx, s, query, &found) })
		})
	}
	err = group.Wait()
	return found, err
}

func (d *Data) findSections(ctx context.Context, tx Tx, s Search, query fulltext.Query, found *Found) error {
	parts, err := d.textParts(ctx, tx, s.Selection)
	if err != nil {
		return err
	}
	byText, err := tx.Matches(ctx, query, parts, s.Kinds)
	if err != nil {
		return err
	}
	selected := make(map[int64]int, len(parts))
	for _, p := range parts {
		selected[p.ID]++
	}
	for _, p := range parts {
		matches := byText[p.ID]
		// Beyond the page only the total matters, to which it is all the same which of a text's parts a match counts for.
		if len(found.Hits) >= s.Limit && selected[p.ID] == p.Parts {
			found.Total += len(matches)
			delete(byText, p.ID)
			continue
		}
		if p.Parts > 1 && len(matches) > 0 {
			if matches, err = tx.MatchesIn(ctx, p, matches); err != nil {
				return err
			}
			selected[p.ID] = 0
		}
		for _, m := range matches {
			if found.Total++; found.Total > s.Offset && len(found.Hits) < s.Limit {
				hit, err := hitOf(ctx, tx, p, m, query)
				if found.Hits = append(found.Hits, hit); err != nil {
					return err
				}
			}
		}
	}
	found.Unsearched, err = tx.WithoutText(ctx)
	return err
}

func hitOf(ctx context.Context, tx Tx, p store.TextPart, m store.Match, query fulltext.Query) (Hit, error) {
	text, err := tx.Text(ctx, p)
	if err != nil {
		return Hit{}, err
	}
	hit, err := tx.Section(ctx, m)
	if err != nil {
		return Hit{}, err
	}
	excerpt, at := query.Excerpt(hit.Text, excerptWidth)
	place := hit.PlaceAt(at)
	return Hit{cite(text), hit.Kind, hit.Unit, hit.UnitName, place.Page, place.Box, excerpt}, nil
}

// CitedSection is a section with its document.
type CitedSection struct {
	Citation
	section.Section
}

// Sections visits those of the selected documents in their order.
func (d *Data) Sections(ctx context.Context, s Selection, visit func(CitedSection) error) error {
	return d.eachText(ctx, s, func(tx Tx, text store.Text) error {
		sections, err := tx.Sections(ctx, text)
		for i := 0; err == nil && i < len(sections); i++ {
			if sections[i].Part == text.Part {
				err = visit(CitedSection{cite(text), sections[i]})
			}
		}
		return err
	})
}
