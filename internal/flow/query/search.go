package query

import (
	"context"
	"slices"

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

// texts lists the selected parts of current documents, the latest years first.
func (d *Data) texts(ctx context.Context, tx Tx, s Selection) ([]store.Text, error) {
	var bodies []store.Body
	texts, err := tx.Texts(ctx)
	if err == nil && len(s.Municipalities) > 0 {
		bodies, err = d.registry.ChooseAll(ctx, tx, s.Municipalities)
	}
	return slices.DeleteFunc(texts, func(t store.Text) bool {
		return bodies != nil && !slices.Contains(bodies, t.Body) ||
			len(s.Years) > 0 && !slices.ContainsFunc(s.Years, func(y int) bool { return t.Years.First <= y && y <= t.Years.Last })
	}), err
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
	err = d.db.View(ctx, func(tx Tx) error {
		texts, err := d.texts(ctx, tx, s.Selection)
		if err != nil {
			return err
		}
		matches, err := tx.Matches(ctx, query)
		if err != nil {
			return err
		}
		byText := map[int64][]store.Match{}
		for _, m := range matches {
			byText[m.Text()] = append(byText[m.Text()], m)
		}
		for _, t := range texts {
			for _, m := range byText[t.ID] {
				if m.Part != t.Part || len(s.Kinds) > 0 && !slices.Contains(s.Kinds, m.Kind) {
					continue
				}
				if found.Total++; found.Total <= s.Offset || len(found.Hits) >= s.Limit {
					continue
				}
				hit, err := tx.Section(ctx, m)
				if err != nil {
					return err
				}
				excerpt, at := query.Excerpt(hit.Text, excerptWidth)
				place := hit.PlaceAt(at)
				found.Hits = append(found.Hits, Hit{cite(t), hit.Kind, hit.Unit, hit.UnitName, place.Page, place.Box, excerpt})
			}
		}
		if s.Offset == 0 && (len(s.Kinds) == 0 || slices.Contains(s.Kinds, RowKind)) {
			if err := d.findRows(ctx, tx, s, query, &found); err != nil {
				return err
			}
		}
		found.Unsearched, err = tx.WithoutText(ctx)
		return err
	})
	return found, err
}

// CitedSection is a section with its document.
type CitedSection struct {
	Citation
	section.Section
}

// Sections lists those of the selected documents in their order.
func (d *Data) Sections(ctx context.Context, s Selection) ([]CitedSection, error) {
	return store.Get(ctx, d.db, func(tx Tx) ([]CitedSection, error) {
		list := []CitedSection{}
		texts, err := d.texts(ctx, tx, s)
		for i := 0; err == nil && i < len(texts); i++ {
			var sections []section.Section
			sections, err = tx.Sections(ctx, texts[i])
			for _, s := range sections {
				if s.Part == texts[i].Part {
					list = append(list, CitedSection{cite(texts[i]), s})
				}
			}
		}
		return list, err
	})
}
