package ingest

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
	"beleg/internal/flow/registry"
	"beleg/internal/job/child"
	"beleg/internal/job/task"
	"beleg/internal/paper/page"
)

// bindVersion changes whenever the same files may be bound in another way.
const bindVersion = 3

// mostVolumes bounds the files that are read as one.
const mostVolumes = 12

// bindStage reads and checks a document together with the other volumes of its edition. Most have none, and so no task.
// The first task gives the document's share of the reading, or nothing if the files do not belong together, and
// the second that of the proof.
var bindStage = &Stage{
	Name: "bind", Pool: task.PoolCPU, Priority: task.PriorityLate,
	Version: func() string {
		return fmt.Sprint("bind ", bindVersion, " ", ReadStage.Version(), " ", checkStage.Version())
	},
	Plan:    planBind,
	Compute: computeBinding,
}

// boundFile tells the child which of the inputs are one file's.
type boundFile struct {
	SHA256   string
	Inputs   int
	Doubtful bool `json:",omitempty"`
}

const isBound = "bound"

func planBind(p *Plan) []task.Task {
	if len(p.partners) == 0 {
		return nil
	}
	inputs := p.readInputs()
	files := []boundFile{{SHA256: p.Document.SHA256, Inputs: len(inputs)}}
	for _, v := range p.partners {
		theirs := task.Parse[[]task.Input](v.Inputs)
		inputs, files = slices.Concat(inputs, theirs), append(files, boundFile{v.Document, len(theirs), !sameOwner(p.volume, v)})
	}
	part := func(name string) task.Task {
		o := p.Settings.Overrides
		return p.Task(inputs, map[string]string{"part": name, "files": task.JSON(files), "edition": o.Edition, "profile": o.Profile})
	}
	reading := part(ReadingKind.Name)
	if p.Results[reading.Key()].Facts != isBound {
		return []task.Task{reading}
	}
	return []task.Task{reading, part(ProofKind.Name)}
}

// Checked lists the reading and the proof that a document's values come from.
func (p *Plan) Checked() []task.Input {
	if bound := p.outputsOf("bind"); len(bound) == 2 {
		return bound
	}
	return slices.Concat(p.outputsOf(readName), p.outputsOf(checkName))
}

func computeBinding(_ context.Context, request child.Request) (child.Answer, error) {
	options, err := readOptions(request.Settings)
	if err != nil {
		return child.Answer{}, err
	}
	var files []volume.File
	inputs := request.Inputs
	for _, f := range task.Parse[[]boundFile](request.Settings["files"]) {
		file := volume.File{SHA256: f.SHA256, Doubtful: f.Doubtful}
		if err := eachPage(inputs[:f.Inputs], func(p *page.Page) { file.Pages = append(file.Pages, p) }); err != nil {
			return child.Answer{}, err
		}
		files, inputs = append(files, file), inputs[f.Inputs:]
	}
	c, bound, err := volume.Bind(files, options)
	switch {
	case err != nil || !bound:
		return child.Answer{}, err
	case request.Settings["part"] == ProofKind.Name:
		return child.Answer{Artifact: ProofKind.Encode(c.Proof)}, nil
	}
	return child.Answer{Artifact: ReadingKind.Encode(c.Reading), Facts: isBound, Pages: c.Reading.Pages}, nil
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
func partnersOf(ctx context.Context, tx Tx, document string) (own store.Volume, partners []store.Volume, err error) {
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
func (p *Plan) asVolume() (store.Volume, bool) {
	if _, reached := p.done["bind"]; !reached && p.Stage.Name != "bind" || len(p.done[checkName]) == 0 {
		return store.Volume{}, false
	}
	v := store.Volume{Number: p.volume.Number, Document: p.Document.SHA256, Given: registry.NameOrKey(cmp.Or(p.Overrides.Municipality, p.Settings.Listed))}
	v.Outline, v.Inputs = task.Parse[checkFacts](p.done[checkName][0].Facts).Outline, task.JSON(p.readInputs())
	// A profile's parts count the pages of one file.
	if own, err := ParseProfile(p.Overrides.Profile); err == nil && len(own.Parts) == 0 && v.Outline.Edition != "" && p.Document.Withdrawn == "" {
		v.Edition = fmt.Sprintf("%s %.12s", v.Outline.Edition, blob.Sum([]byte(p.Overrides.Profile)))
	}
	return v, true
}

// updateVolume brings a locked document's entry among the volumes up to date, and reports whether it had to.
// The documents that it was or now may be bound with are planned anew.
func (d *Data) updateVolume(ctx context.Context, tx Tx, p *Plan) (bool, error) {
	v, known := p.asVolume()
	if !known || reflect.DeepEqual(v, p.volume) {
		return false, nil
	}
	if err := tx.SetVolume(ctx, v); err != nil {
		return false, err
	}
	_, partners, err := partnersOf(ctx, tx, v.Document)
	for _, other := range slices.Concat(p.partners, partners) {
		if err == nil {
			err = d.replan(ctx, tx, other.Document)
		}
	}
	return true, err
}

// replan plans a volume anew. Alone it may have been a STOP.
func (d *Data) replan(ctx context.Context, tx Tx, document string) error {
	if err := tx.LockDocument(ctx, document); err != nil {
		return err
	}
	if err := ClearStop(ctx, tx, document); err != nil {
		return err
	}
	return d.Advance(ctx, tx, document, task.Queueing{})
}
