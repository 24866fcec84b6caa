package store

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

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
	return column[string](ctx, t, "textKeys", document)
}

// PutText stores the sections and facts of a reading, in place of earlier ones. key names what made them: a known one changes nothing.
func (t Tx) PutText(ctx context.Context, document, reading, key string, text *section.Document, facts []fact.Fact) error {
	if stored, err := t.TextKeys(ctx, document); err != nil || slices.Contains(stored, key) {
		return err
	}
	earlier, err := t.textsOf(ctx, document)
	if err != nil {
		return err
	}
	b := text.Balance
	id, err := one[int64](ctx, t, "putText", document, reading, key, len(text.Sections), b.Text, b.InSections, b.Units, b.Undescribed)
	if err != nil {
		return err
	}
	rows, err := rowsOfText(text, facts)
	if err == nil {
		err = t.exec(ctx, "dropFacts", id, "")
	}
	if err == nil {
		err = t.switchText(ctx, id, rows, earlier)
	}
	if err == nil {
		err = t.expandText(ctx, document) // The reading need not be the current one.
	}
	if err != nil {
		return err
	}
	return t.eachLocked(ctx, func(t Tx, body Body) error {
		return errors.Join(t.listTexts(ctx, body), t.storeKeyFigures(ctx, body)) // Some key figures are facts.
	}, "bodiesOfAnyRun", document)
}

func rowsOfText(text *section.Document, facts []fact.Fact) (x textRows, err error) {
	if x.Facts, err = factRows(0, facts); err != nil {
		return x, err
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
	for _, s := range entries {
		places, err := json.Marshal(s.Places)
		if err != nil {
			return x, err
		}
		x.Sections = append(x.Sections, sectionRow{int64(s.Part), string(s.Kind), storableText(s.Unit), storableText(s.UnitName), string(places), storableText(s.Text)})
	}
	return x, nil
}

func (t Tx) dropSections(ctx context.Context, first, last int64) (err error) {
	for _, name := range []string{"dropSections", "dropSectionTexts", "dropSectionWords"} {
		if err == nil {
			err = t.exec(ctx, name, first, last)
		}
	}
	return err
}

func (t Tx) dropText(ctx context.Context, text int64) error {
	first, last := sectionIDs(text)
	return errors.Join(t.dropSections(ctx, first, last), t.exec(ctx, "dropFacts", text, ""), t.exec(ctx, "dropText", text))
}

func (t Tx) writeText(ctx context.Context, text int64, x textRows) error {
	first, _ := sectionIDs(text)
	sections, texts := t.bulk("sections", "id part kind unit unit_name"), t.bulk("section_texts", "section places content")
	for i, s := range x.Sections {
		sections.add(ctx, first+int64(i), s.Part, s.Kind, s.Unit, s.UnitName)
		texts.add(ctx, first+int64(i), s.Places, s.Content)
	}
	err := errors.Join(sections.finish(ctx), texts.finish(ctx), t.writeFacts(ctx, text, x.Facts))
	// These come last, since SQLite writes out its index of words whenever another statement comes between.
	var index fulltext.Index
	for i := 0; err == nil && i < len(x.Sections); i++ {
		err = t.exec(context.WithoutCancel(ctx), "addWords", first+int64(i), strings.Join(index.Terms(x.Sections[i].Content), " "))
	}
	return err
}

// Section loads what a search has found.
func (t Tx) Section(ctx context.Context, m Match) (section.Section, error) {
	found, err := t.sectionsBetween(ctx, int64(m), int64(m))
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
