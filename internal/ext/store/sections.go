package store

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/edition"
	"beleg/internal/budget/fact"
	"beleg/internal/budget/fulltext"
	"beleg/internal/budget/section"
)

// sectionBits is how many of the lower bits of a section's id count within its text.
const sectionBits = 24

func sectionIDs(text int64) (first, last int64) {
	return text << sectionBits, (text+1)<<sectionBits - 1
}

// MeasureKind is that of the entries by which a search finds measures. They are facts, and no part of the text.
const MeasureKind section.Kind = "measure"

// TextKeys lists the keys under which a document's readings have their sections.
func (t Tx) TextKeys(ctx context.Context, document string) ([]string, error) {
	return all(ctx, t, "textKeys", func(key *string) []any { return []any{key} }, document)
}

// PutText stores the sections and facts of a reading, in place of earlier ones. key names what made them: a known one changes nothing.
func (t Tx) PutText(ctx context.Context, document, reading, key string, text *section.Document, facts []fact.Fact) error {
	if stored, err := t.TextKeys(ctx, document); err != nil || slices.Contains(stored, key) {
		return err
	}
	b := text.Balance
	id, err := one[int64](ctx, t, "putText", document, reading, key, len(text.Sections), b.Text, b.InSections, b.Units, b.Undescribed)
	if err != nil {
		return err
	}
	first, last := sectionIDs(id)
	for _, name := range []string{"dropSections", "dropSectionTexts", "dropSectionWords"} {
		if err := t.exec(ctx, name, first, last); err != nil {
			return err
		}
	}
	entries := slices.Clip(text.Sections)
	for _, f := range facts {
		if f.Kind == fact.Measure && len(f.Places) > 0 {
			entries = append(entries, section.Section{
				Kind: MeasureKind, Part: f.Part, Unit: f.Unit, UnitName: f.UnitName, Text: f.Code + " " + f.Name,
				Places: []section.Place{{Page: f.Places[0].Page, Box: f.Places[0].Box}},
			})
		}
	}
	if err := t.addSections(ctx, first, entries); err != nil {
		return err
	}
	if err := t.PutFacts(ctx, id, "", facts); err != nil {
		return err
	}
	return t.rankBodies(ctx, "bodiesOfAnyRun", document) // Some key figures are facts.
}

func (t Tx) addSections(ctx context.Context, first int64, list []section.Section) error {
	words, err := t.tx.PrepareContext(ctx, t.query("addWords"))
	if err != nil {
		return failure("addWords", err)
	}
	defer words.Close()
	sections, texts := t.bulk("sections", "id part kind unit unit_name"), t.bulk("section_texts", "section places content")
	for i := range list {
		s, id := &list[i], first+int64(i)
		places, err := json.Marshal(s.Places)
		if err != nil {
			return err
		}
		sections.add(ctx, id, int64(s.Part), string(s.Kind), s.Unit, s.UnitName)
		texts.add(ctx, id, string(places), s.Text)
		if _, err := words.ExecContext(ctx, id, strings.Join(fulltext.Terms(s.Text), " ")); err != nil {
			return failure("addWords", err)
		}
	}
	return errors.Join(sections.finish(ctx), texts.finish(ctx))
}

// PutFacts replaces a text's facts of one kind, or all if kind is empty.
func (t Tx) PutFacts(ctx context.Context, text int64, kind fact.Kind, facts []fact.Fact) error {
	if err := t.exec(ctx, "dropFacts", text, string(kind)); err != nil {
		return err
	}
	next, err := one[int64](ctx, t, "nextFact", text)
	if err != nil {
		return err
	}
	rows := t.bulk("facts", "text_id fact part kind content")
	for i, f := range facts {
		content, err := json.Marshal(f)
		if err != nil {
			return err
		}
		rows.add(ctx, text, next+int64(i), int64(f.Part), string(f.Kind), string(content))
	}
	return rows.finish(ctx)
}

// Text is one part of a current document whose sections are stored.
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

// Texts lists them by year, the latest first, and then by body.
func (t Tx) Texts(ctx context.Context) ([]Text, error) {
	return all(ctx, t, "currentTexts", func(x *Text) []any {
		return []any{
			&x.ID, &x.Part, &x.Document, &x.Name, &x.Body.Key, &x.Body.Name, &x.Body.AGS, &x.Body.ARS, &x.Years.First, &x.Years.Last,
			&x.Edition.Kind, &x.Edition.Number, &x.Edition.State, &x.Scope,
			&x.Sections, &x.Balance.Text, &x.Balance.InSections, &x.Balance.Units, &x.Balance.Undescribed,
		}
	})
}

// WithoutText counts the imported documents whose sections are not stored.
func (t Tx) WithoutText(ctx context.Context) (int, error) {
	return one[int](ctx, t, "documentsWithoutText")
}

// Match is a section that a search has found.
type Match struct {
	ID   int64
	Part int
	Kind section.Kind
}

// Text is the ID of the text that the section belongs to.
func (m Match) Text() int64 { return m.ID >> sectionBits }

// Matches finds the sections, of current texts or not, that have all stems of a query.
func (t Tx) Matches(ctx context.Context, q fulltext.Query) ([]Match, error) {
	// A stem has only letters and digits, so it cannot be taken for an operator.
	expression := `"` + strings.Join(q.Stems, `"* AND "`) + `"*`
	if t.store.postgres {
		expression = strings.Join(q.Stems, ":* & ") + ":*"
	}
	return all(ctx, t, "matchSections", func(m *Match) []any { return []any{&m.ID, &m.Part, &m.Kind} }, expression)
}

// Section loads what a search has found.
func (t Tx) Section(ctx context.Context, m Match) (section.Section, error) {
	found, err := t.sectionsBetween(ctx, m.ID, m.ID)
	if len(found) == 0 {
		return section.Section{}, errors.Join(err, ErrNotFound)
	}
	return found[0], err
}

// Sections loads those of a text, of all its parts.
func (t Tx) Sections(ctx context.Context, text Text) ([]section.Section, error) {
	first, _ := sectionIDs(text.ID)
	return t.sectionsBetween(ctx, first, first+int64(text.Sections)-1)
}

func (t Tx) sectionsBetween(ctx context.Context, first, last int64) (list []section.Section, err error) {
	var s section.Section
	var places []byte
	err = t.each(ctx, "sectionsBetween", []any{first, last}, []any{&s.Part, &s.Kind, &s.Unit, &s.UnitName, &places, &s.Text}, func() error {
		list = append(list, s)
		return json.Unmarshal(places, &list[len(list)-1].Places)
	})
	return list, err
}

// Facts lists those of a text's part.
func (t Tx) Facts(ctx context.Context, text Text) (facts []fact.Fact, err error) {
	var content []byte
	err = t.each(ctx, "factsOfPart", []any{text.ID, text.Part}, []any{&content}, func() error {
		facts = append(facts, fact.Fact{})
		return json.Unmarshal(content, &facts[len(facts)-1])
	})
	return facts, err
}
