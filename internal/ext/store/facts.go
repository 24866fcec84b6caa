package store

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"

	"beleg/internal/ext/compress"

	"beleg/internal/budget/fact"
)

// factRow is one fact, or several of one part and kind that follow each other, with the JSON of each on a line.
type factRow struct {
	Fact, Part    int64
	Kind, Content string
}

func factRows(first int64, facts []fact.Fact) (rows []factRow, _ error) {
	var content bytes.Buffer
	for i, f := range facts {
		if err := json.NewEncoder(&content).Encode(f); err != nil {
			return nil, err
		}
		if i+1 == len(facts) || facts[i+1].Part != f.Part || facts[i+1].Kind != f.Kind {
			rows = append(rows, factRow{first + int64(len(rows)), int64(f.Part), string(f.Kind), content.String()})
			content.Reset()
		}
	}
	return rows, nil
}

// writeFacts compresses a row's content into its column packed, since measures repeat many values. The first release left it plain.
func (t Tx) writeFacts(ctx context.Context, text int64, facts []factRow) error {
	rows := t.bulk("facts", "text_id fact part kind content packed")
	for _, f := range facts {
		rows.add(ctx, text, f.Fact, f.Part, f.Kind, "", compress.Pack([]byte(f.Content)))
	}
	return rows.finish(ctx)
}

func (t Tx) readFactRows(ctx context.Context, query string, args ...any) (rows []factRow, _ error) {
	var (
		row    factRow
		packed []byte
	)
	err := t.each(ctx, query, args, []any{&row.Fact, &row.Part, &row.Kind, &row.Content, &packed}, func() error {
		content, err := compress.Unpack(packed)
		row.Content += string(content)
		rows = append(rows, row)
		return failure(query, err)
	})
	return rows, err
}

func (t Tx) readFacts(ctx context.Context, query string, args ...any) (facts []fact.Fact, _ error) {
	rows, err := t.readFactRows(ctx, query, args...)
	for _, row := range rows {
		for lines := json.NewDecoder(strings.NewReader(row.Content)); err == nil && lines.More(); {
			facts = append(facts, fact.Fact{})
			err = lines.Decode(&facts[len(facts)-1])
		}
	}
	return facts, err
}

// Facts lists those of a text's part.
func (t Tx) Facts(ctx context.Context, text Text) ([]fact.Fact, error) {
	return t.readFacts(ctx, "factsOfPart", text.ID, text.Part)
}

// PutFacts replaces a text's facts of one kind.
func (t Tx) PutFacts(ctx context.Context, text int64, kind fact.Kind, facts []fact.Fact) error {
	if err := t.exec(ctx, "dropFacts", text, string(kind)); err != nil {
		return err
	}
	next, err := one[int64](ctx, t, "nextFact", text)
	if err != nil {
		return err
	}
	rows, err := factRows(next, facts)
	if err != nil {
		return err
	}
	return t.writeFacts(ctx, text, rows)
}
