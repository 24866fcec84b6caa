package inbox

import (
	"context"
	"fmt"
	"math"
	"slices"

	"beleg/internal/ext/config"
	"beleg/internal/ext/store"
	"beleg/internal/office/classify"
	"beleg/internal/office/invoice"
)

// builtIn has the engines for the kinds of the built-in classifier.
var builtIn = map[string]config.Engine{
	invoice.Invoice: config.EngineInvoice, invoice.CreditNote: config.EngineInvoice, invoice.Order: config.EngineInvoice,
	classify.Budget: config.EngineBudget,
}

// model is how the documents of a kind are read. Its Engine is empty if there is none.
type model struct {
	config.RecognitionModel
	lesson classify.Lesson
}

// modelFor prefers the settings to learned fields, and those to what is built in.
func (op Operator) modelFor(ctx context.Context, classifier, kind string) (m model, _ error) {
	lessons, err := op.lessons(ctx, classifier)
	if i := slices.IndexFunc(lessons, func(l classify.Lesson) bool { return l.Kind == kind }); i >= 0 {
		m.lesson = lessons[i]
	}
	taught := len(m.lesson.Fields) > 0
	i := slices.IndexFunc(op.settings.Models, func(m config.RecognitionModel) bool {
		c, _ := op.settings.ClassifierNamed(m.Classifier)
		return c.Name == classifier && m.Kind == kind
	})
	switch {
	case i >= 0 && (op.settings.Models[i].Engine != config.EngineLearned || taught):
		m.RecognitionModel = op.settings.Models[i]
	case i >= 0:
	case taught:
		m.Engine = config.EngineLearned
	case kind == classify.Other, kind == invoice.Reminder:
		m.Engine = config.EngineNone
	case classifier == config.LocalClassifier:
		m.Engine = builtIn[kind]
	}
	return m, err
}

// begin sends a document to stage three.
func begin(ctx context.Context, tx Tx, d *Document) error {
	d.State, d.Reason, d.Stage = Analysing, "", ""
	return queue(ctx, tx, *d, stageModel)
}

func (in *Inbox) findModel(ctx context.Context, d Document) (effect, error) {
	m, err := in.modelFor(ctx, d.Classifier, d.Kind)
	if m.Engine == "" {
		return park, err
	}
	return func(tx Tx, d *Document) (store.Entry, error) {
		d.Reason = ""
		return store.Entry{Outcome: store.Done, Message: fmt.Sprintf("%s/%s is read by the engine %s", d.Classifier, d.Kind, m.Engine)}, queue(ctx, tx, *d, stageAnalyse)
	}, err
}

func park(_ Tx, d *Document) (store.Entry, error) {
	d.State = Parked
	d.Reason = fmt.Sprintf("there is no model for the classifier %s and the kind %s; add one to inbox.models, or train its fields", d.Classifier, d.Kind)
	return store.Entry{Outcome: store.Outcome(Parked), Message: d.Reason}, nil
}

// unparkOnce sends on the documents whose model is there by now, and reports whether there were any.
func (in *Inbox) unparkOnce(ctx context.Context) (resumed bool, err error) {
	var pairs []store.InboxPair
	err = in.view(ctx, func(tx Tx) error {
		pairs, err = tx.InboxPairs(ctx, in.area.Location(), string(Parked))
		return err
	})
	if err != nil {
		return false, err
	}
	for _, pair := range pairs {
		if m, err := in.modelFor(ctx, pair.Classifier, pair.Kind); err != nil {
			return resumed, err
		} else if m.Engine == "" {
			continue
		}
		parked, err := in.documentsIn(ctx, Parked, 0)
		for i := 0; err == nil && i < len(parked); i++ {
			resumed = true
			_, err = in.change(ctx, parked[i].ID, func(tx Tx, d *Document) (store.Entry, error) {
				if d.State != Parked || d.Classifier != pair.Classifier || d.Kind != pair.Kind {
					return store.Entry{}, nil
				}
				return store.Entry{Stage: stageModel, Outcome: "resumed"}, begin(ctx, tx, d)
			})
		}
		if err != nil {
			return resumed, err
		}
	}
	return resumed, nil
}

// documentsIn lists the area's documents in a state that have changed since a time.
func (in *Inbox) documentsIn(ctx context.Context, state State, since store.Time) (documents []Document, err error) {
	err = in.view(ctx, func(tx Tx) error {
		documents, err = documentsOf(tx.InboxRowsAt(ctx, in.area.Location(), string(state), since, math.MaxInt64))
		return err
	})
	return documents, err
}
