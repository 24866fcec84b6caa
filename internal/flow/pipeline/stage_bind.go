package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"beleg/internal/budget/volume"
	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/job/core"
	"beleg/internal/paper/page"
)

// bindVersion changes whenever the same files may be bound in another way.
const bindVersion = 2

// mostVolumes bounds the files that are read as one.
const mostVolumes = 12

// bindStage reads and checks a document together with the other volumes of its edition. Most have none, and so no task.
// The first task gives the document's share of the reading, or nothing if the files do not belong together, and
// the second that of the proof.
var bindStage = &stage{
	name: "bind", pool: poolCPU, priority: priorityLate,
	version: func() string {
		return fmt.Sprint("bind ", bindVersion, " ", readStage.version(), " ", checkStage.version())
	},
	plan:    planBind,
	compute: computeBinding,
}

// boundFile tells the child which of the inputs are one file's.
type boundFile struct {
	SHA256   string
	Inputs   int
	Doubtful bool `json:",omitempty"`
}

const isBound = "bound"

func planBind(p *plan) []task {
	if len(p.partners) == 0 {
		return nil
	}
	inputs := p.readInputs()
	files := []boundFile{{SHA256: p.document.SHA256, Inputs: len(inputs)}}
	for _, v := range p.partners {
		theirs := factsOf[[]input](v.Inputs)
		inputs, files = slices.Concat(inputs, theirs), append(files, boundFile{v.Document, len(theirs), !sameOwner(p.shelved, v)})
	}
	part := func(name string) task {
		o := p.wish.Overrides
		return p.task(inputs, map[string]string{"part": name, "files": toJSON(files), "edition": o.Edition, "profile": o.Profile})
	}
	reading := part(readingKind.Name)
	if p.results[reading.key()].Facts != isBound {
		return []task{reading}
	}
	return []task{reading, part(proofKind.Name)}
}

// checked lists the reading and the proof that a document's values come from.
func (p *plan) checked() []input {
	if bound := p.outputsOf("bind"); len(bound) == 2 {
		return bound
	}
	return slices.Concat(p.outputsOf(readName), p.outputsOf(checkName))
}

func computeBinding(_ context.Context, request core.Request) (core.Answer, error) {
	options, err := readOptions(request.Settings)
	if err != nil {
		return core.Answer{}, err
	}
	var files []volume.File
	inputs := request.Inputs
	for _, f := range factsOf[[]boundFile](request.Settings["files"]) {
		file := volume.File{SHA256: f.SHA256, Doubtful: f.Doubtful}
		if err := eachPage(inputs[:f.Inputs], func(p *page.Page) { file.Pages = append(file.Pages, p) }); err != nil {
			return core.Answer{}, err
		}
		files, inputs = append(files, file), inputs[f.Inputs:]
	}
	c, bound, err := volume.Bind(files, options)
	switch {
	case err != nil || !bound:
		return core.Answer{}, err
	case request.Settings["part"] == proofKind.Name:
		return core.Answer{Artifact: proofKind.Encode(c.Proof)}, nil
	}
	return core.Answer{Artifact: readingKind.Encode(c.Reading), Facts: isBound, Pages: c.Reading.Pages}, nil
}

// sameOwner leaves it to the sums where two files print different names, whatever their source says.
func sameOwner(a, b store.Volume) bool {
	if a.Outline.Body == "" || b.Outline.Body == "" {
		return sameGiven(a, b)
	}
	return a.Outline.Body == b.Outline.Body && (a.Given == "" || b.Given == "" || sameGiven(a, b))
}

func sameGiven(a, b store.Volume) bool { return a.Given != "" && a.Given == b.Given }

// partnersOf gives a document's entry among the volumes, and those that it may have to be bound with:
// the newest first, and an excerpt of another after the rest.
func partnersOf(ctx context.Context, tx store.Tx, document string) (own store.Volume, partners []store.Volume, err error) {
	if own, err = tx.Volume(ctx, document); errors.Is(err, store.ErrNotFound) || err == nil && own.Edition == "" {
		return own, nil, nil
	} else if err != nil {
		return own, nil, err
	}
	near, err := tx.VolumesNear(ctx, own)
	doubtful := 0
	for _, v := range near {
		sure := sameOwner(own, v)
		if !own.Outline.Complements(v.Outline) || len(partners) == mostVolumes-1 || !sure && (!own.Nameless() && !v.Nameless() && !sameGiven(own, v) || doubtful == volume.MostDoubtful) {
			continue
		}
		if partners = append(partners, v); !sure {
			doubtful++
		}
	}
	excerpts := map[int64]int{}
	for _, v := range partners {
		if slices.ContainsFunc(partners, func(o store.Volume) bool { return v.Outline.IsExcerptOf(o.Outline) }) {
			excerpts[v.Number] = 1
		}
	}
	slices.SortFunc(partners, func(a, b store.Volume) int {
		return cmp.Or(excerpts[a.Number]-excerpts[b.Number], cmp.Compare(b.Number, a.Number))
	})
	return own, partners, err
}

// asVolume describes a document that has been read and checked alone. It reports false before that.
func (p *plan) asVolume() (store.Volume, bool) {
	if _, reached := p.done["bind"]; !reached && p.stage.name != "bind" || len(p.done[checkName]) == 0 {
		return store.Volume{}, false
	}
	v := store.Volume{Number: p.shelved.Number, Document: p.document.SHA256, Given: nameOrKey(cmp.Or(p.overrides.Municipality, p.wish.Listed))}
	v.Outline, v.Inputs = factsOf[checkFacts](p.done[checkName][0].Facts).Outline, toJSON(p.readInputs())
	// A profile's parts count the pages of one file.
	if own, err := parseProfile(p.overrides.Profile); err == nil && len(own.Parts) == 0 && v.Outline.Edition != "" && p.document.Withdrawn == "" {
		v.Edition = fmt.Sprintf("%s %.12s", v.Outline.Edition, blob.Sum([]byte(p.overrides.Profile)))
	}
	return v, true
}

// shelve brings a locked document's entry among the volumes up to date, and reports whether it had to.
// The documents that it was or now may be bound with are planned anew.
func (d *Data) shelve(ctx context.Context, tx store.Tx, p *plan) (bool, error) {
	v, known := p.asVolume()
	if !known || reflect.DeepEqual(v, p.shelved) {
		return false, nil
	}
	if err := tx.SetVolume(ctx, v); err != nil {
		return false, err
	}
	_, partners, err := partnersOf(ctx, tx, v.Document)
	for _, other := range slices.Concat(p.partners, partners) {
		if err == nil {
			err = d.rejoin(ctx, tx, other.Document)
		}
	}
	return true, err
}

// rejoin plans a volume anew. Alone it may have been a STOP.
func (d *Data) rejoin(ctx context.Context, tx store.Tx, document string) error {
	if err := tx.LockDocument(ctx, document); err != nil {
		return err
	}
	if err := clearStop(ctx, tx, document); err != nil {
		return err
	}
	return d.advance(ctx, tx, document, queueing{})
}
