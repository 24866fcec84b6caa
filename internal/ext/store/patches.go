package store

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/klauspost/compress/zstd"
)

// Only a document's current run must be in the tables. An earlier one is kept as a patch: its dump, compressed with
// the dump of a later run as the dictionary. So a re-read adds about as much as it changes.

type patch struct {
	run, base int64
	content   []byte
}

func (p *patch) fields() []any { return []any{&p.run, &p.base, &p.content} }

// patchWindow is how far back a patch can refer, which is enough for three million values.
const patchWindow = 1 << 27

// dump gives the form that patches are made of and against, so it must never change.
// Cells name their series and wording by the step from the cell before, which an added row leaves as it is.
func (v *runValues) dump() []byte {
	var text bytes.Buffer
	rows := json.NewEncoder(&text)
	_ = rows.Encode([]int{len(v.units), len(v.series), len(v.wordings)}) // Plain values always have a form.
	for _, row := range v.rows() {
		_ = rows.Encode(row)
	}
	var (
		list cellPacker
		last cell
	)
	for _, c := range v.cells {
		stepped := c
		stepped.series, stepped.wording, last = c.series-last.series, c.wording-last.wording, c
		list.add(&stepped)
	}
	return append(text.Bytes(), list.String()...)
}

// rows points at the fields of each unit, series and wording.
func (v *runValues) rows() (rows [][]any) {
	for i := range v.units {
		rows = append(rows, v.units[i].fields())
	}
	for i := range v.series {
		rows = append(rows, v.series[i].fields())
	}
	for i := range v.wordings {
		rows = append(rows, v.wordings[i].fields())
	}
	return rows
}

func parseDump(text []byte) (_ *runValues, whole bool) {
	var counts [3]uint32
	rows := json.NewDecoder(bytes.NewReader(text))
	if rows.Decode(&counts) != nil {
		return nil, false
	}
	v := &runValues{units: make([]unit, counts[0]), series: make([]series, counts[1]), wordings: make([]wording, counts[2])}
	for _, row := range v.rows() {
		if rows.Decode(&row) != nil {
			return nil, false
		}
	}
	v.cells, whole = unpackCells(nil, string(bytes.TrimSpace(text[rows.InputOffset():])))
	for i := 1; i < len(v.cells); i++ {
		v.cells[i].series += v.cells[i-1].series
		v.cells[i].wording += v.cells[i-1].wording
	}
	return v, whole && v.consistent()
}

func makePatch(dump, base []byte) ([]byte, error) {
	window := zstd.MinWindowSize
	for window < min(len(base)+len(dump), patchWindow) {
		window *= 2
	}
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderDictRaw(0, base), zstd.WithWindowSize(window),
		zstd.WithEncoderLevel(zstd.SpeedBetterCompression), zstd.WithEncoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	return encoder.EncodeAll(dump, nil), nil
}

// applyPatch fails by the patch's checksum if the base has changed.
func applyPatch(patch, base []byte) ([]byte, error) {
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderDictRaw(0, base), zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	return decoder.DecodeAll(patch, nil)
}

func (p *patch) apply(base *runValues) (*runValues, error) {
	if dump, err := applyPatch(p.content, base.dump()); err == nil {
		if v, whole := parseDump(dump); whole {
			return v, nil
		}
	}
	return nil, damagedRun(p.run)
}

// anyValues loads a run, current or not. The result must not be changed.
func (t Tx) anyValues(ctx context.Context, run int64) (*runValues, error) {
	var chain []patch
	for {
		p, err := only(ctx, t, "patch", (*patch).fields, run)
		if errors.Is(err, ErrNotFound) {
			break
		} else if err != nil {
			return nil, err
		} else if slices.ContainsFunc(chain, func(o patch) bool { return o.run == p.base }) {
			return nil, damagedRun(run)
		}
		chain, run = append(chain, p), p.base
	}
	v, err := t.readValues(ctx, run)
	for i := len(chain) - 1; err == nil && i >= 0; i-- {
		v, err = chain[i].apply(v)
	}
	return v, err
}

func (t Tx) storeAsPatch(ctx context.Context, run int64, v *runValues, base int64, baseValues *runValues) error {
	content, err := makePatch(v.dump(), baseValues.dump())
	if err == nil {
		err = t.dropValues(ctx, run)
	}
	if err != nil {
		return err
	}
	return t.exec(ctx, "addPatch", run, base, content)
}

// expand writes a document's run into the tables, and turns its other runs there into patches. They go first, so that their space is used again.
func (t Tx) expand(ctx context.Context, document string, run int64, v *runValues) error {
	if err := t.patchOthers(ctx, document, run, v); err != nil {
		return err
	}
	return t.writeValues(ctx, run, v)
}

func (t Tx) patchOthers(ctx context.Context, document string, run int64, v *runValues) error {
	others, err := column[int64](ctx, t, "expandedRuns", document, run)
	for i := 0; err == nil && i < len(others); i++ {
		var earlier *runValues
		if earlier, err = t.readValues(ctx, others[i]); errors.Is(err, errDamagedRun) {
			err = nil // It stays as it is, and must not keep a sound run out.
		} else if err == nil {
			err = t.storeAsPatch(ctx, others[i], earlier, run, v)
		}
	}
	return err
}

// expandPatched does nothing to a run that is in the tables.
func (t Tx) expandPatched(ctx context.Context, document string, run int64) error {
	if patched, err := one[bool](ctx, t, "isPatched", run); err != nil || !patched {
		return err
	}
	v, err := t.anyValues(ctx, run)
	if err == nil {
		err = t.expand(ctx, document, run, v)
	}
	if err != nil {
		return err
	}
	return t.exec(ctx, "dropPatch", run)
}

// rebase makes the patches against a run anew, against other values. One that is damaged stays, since mending its base may heal it.
func (t Tx) rebase(ctx context.Context, from, to int64, toValues *runValues) error {
	dependents, err := column[int64](ctx, t, "patchesAgainst", from)
	for i := 0; err == nil && i < len(dependents); i++ {
		var v *runValues
		if v, err = t.anyValues(ctx, dependents[i]); errors.Is(err, errDamagedRun) && from == to {
			err = nil
		} else if err == nil {
			err = t.storeAsPatch(ctx, dependents[i], v, to, toValues)
		}
	}
	return err
}
