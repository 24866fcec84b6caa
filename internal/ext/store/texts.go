package store

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/edition"
	"beleg/internal/budget/fulltext"
	"beleg/internal/budget/section"
)

// TextPart names one part of a current document whose sections are stored.
type TextPart struct {
	ID   int64
	Part int
	// Parts counts those of the whole document.
	Parts int
}

// listTexts brings a body's rows of text_parts up to date.
func (t Tx) listTexts(ctx context.Context, body Body) error {
	if err := t.exec(ctx, "dropTextParts", body.Key); err != nil {
		return err
	}
	return t.exec(ctx, "addTextParts", body.Key)
}

// TextParts lists those of some bodies and budget years, the latest year first, and then by body. An empty list lets all pass.
func (t Tx) TextParts(ctx context.Context, bodies []Body, years []int) (list []TextPart, _ error) {
	query, args := "textParts", []any(nil)
	if len(bodies) > 0 {
		keys := make([]string, len(bodies))
		for i, b := range bodies {
			keys[i] = b.Key
		}
		query, args = "textPartsOfBodies", []any{asJSON(&keys)}
	}
	var id, part, parts, first, last int64
	err := t.each(ctx, query, args, []any{&id, &part, &parts, &first, &last}, func() error {
		if len(years) == 0 || slices.ContainsFunc(years, func(y int) bool { return int(first) <= y && y <= int(last) }) {
			list = append(list, TextPart{id, int(part), int(parts)})
		}
		return nil
	})
	return list, err
}

// WithoutText counts the imported documents whose sections are not stored.
func (t Tx) WithoutText(ctx context.Context) (int, error) {
	return one[int](ctx, t, "documentsWithoutText")
}

// Text is a [TextPart] with its document and owner.
type Text struct {
	ID   int64
	Part int
	edition.Source
	Name  string
	Body  Body
	Scope budget.Scope
	// Sections and Balance speak of the whole document. Of the balance, the characters left out are not kept.
	Sections int
	Balance  section.Balance
}

func (x *Text) fields() []any {
	return []any{
		&x.ID, &x.Part, &x.Document, &x.Name, &x.Body.Key, &x.Body.Name, &x.Body.AGS, &x.Body.ARS, &x.Years.First, &x.Years.Last,
		&x.Edition.Kind, &x.Edition.Number, &x.Edition.State, &x.Scope,
		&x.Sections, &x.Balance.Text, &x.Balance.InSections, &x.Balance.Units, &x.Balance.Undescribed,
	}
}

// Text looks up a listed part.
func (t Tx) Text(ctx context.Context, p TextPart) (x Text, _ error) {
	return x, failure("text", t.tx.QueryRowContext(ctx, t.query("text"), p.ID, p.Part).Scan(x.fields()...))
}

// TextOf gives the first part of a document's current text, or returns [ErrNotFound].
func (t Tx) TextOf(ctx context.Context, document string) (Text, error) {
	id, err := only(ctx, t, "currentText", scalar[int64], document)
	if err != nil {
		return Text{}, err
	}
	return t.Text(ctx, TextPart{ID: id})
}

// Match is a section that a search has found.
type Match int64

// Matches finds the sections of some kinds, or of any, that have all stems of a query. It lists them in their order by the ID
// of their text, for these parts' texts and perhaps for others.
func (t Tx) Matches(ctx context.Context, q fulltext.Query, parts []TextPart, kinds []section.Kind) (map[int64][]Match, error) {
	// A stem has only letters and digits, so it cannot be taken for an operator.
	expression := `"` + strings.Join(q.Stems, `"* AND "`) + `"*`
	if t.store.postgres {
		expression = strings.Join(q.Stems, ":* & ") + ":*"
	}
	if len(parts) == 0 {
		return nil, nil
	}
	first, _ := sectionIDs(slices.MinFunc(parts, func(a, b TextPart) int { return int(a.ID - b.ID) }).ID)
	_, last := sectionIDs(slices.MaxFunc(parts, func(a, b TextPart) int { return int(a.ID - b.ID) }).ID)
	query, args := "matchSections", []any{expression, first, last}
	if len(kinds) > 0 {
		query, args = "matchSectionsOfKinds", append(args, asJSON(&kinds))
	}
	// One text of all ids, since a common word has a hundred thousand, and a row for each takes five times as long.
	ids, err := one[string](ctx, t, query, args...)
	if err != nil {
		return nil, err
	}
	matches := make([]Match, 0, strings.Count(ids, " ")+1)
	for field := range strings.FieldsSeq(ids) {
		id, err := strconv.ParseInt(field, 10, 64)
		if err != nil {
			return nil, failure(query, err)
		}
		matches = append(matches, Match(id))
	}
	slices.Sort(matches)
	byText := map[int64][]Match{}
	for len(matches) > 0 {
		text := int64(matches[0]) >> sectionBits
		count, _ := slices.BinarySearch(matches, Match((text+1)<<sectionBits))
		byText[text], matches = matches[:count], matches[count:]
	}
	return byText, nil
}

// MatchesIn keeps those of a text's matches that lie in one part.
func (t Tx) MatchesIn(ctx context.Context, p TextPart, matches []Match) ([]Match, error) {
	return column[Match](ctx, t, "sectionsOfPart", asJSON(&matches), p.Part)
}
