package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/register"
	"beleg/internal/store"
)

// The lengths of an AGS.
const (
	kreisDigits    = 5
	gemeindeDigits = 8
)

// owners finds the bodies that a document's parts belong to.
type owners struct {
	index    *register.Register
	identity *budget.Identity
	document string
	notes    []string
}

// resolve gives each part its body. municipality, if given, replaces the document's main body,
// or else the printed name that it is one of the meanings of.
func (o *owners) resolve(parts []budget.Part, municipality string) ([]store.Body, error) {
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = cmp.Or(part.Body, o.identity.Body)
	}
	known := map[string]store.Body{}
	if municipality != "" {
		body, err := o.given(municipality)
		if err != nil {
			return nil, err
		}
		known[o.overridden(names, body)] = body
	}
	bodies := make([]store.Body, len(parts))
	for i, name := range names {
		if _, ok := known[name]; !ok {
			body, err := o.find(o.query(name))
			if err != nil {
				return nil, err
			}
			known[name] = body
		}
		bodies[i] = known[name]
	}
	return bodies, nil
}

func (o *owners) query(name string) register.Query {
	return register.Query{Text: name, Land: o.identity.Land, Postcodes: o.identity.Postcodes, Kreise: o.identity.Kreise}
}

// given finds the body that a person named. What the document says of its place only chooses among namesakes.
func (o *owners) given(text string) (store.Body, error) {
	query := o.query(text)
	if _, err := o.index.Resolve(query); isNotFound(err) {
		query = register.Query{Text: text}
	}
	return o.find(query)
}

func (o *owners) overridden(names []string, body store.Body) string {
	for _, name := range names {
		_, err := o.index.Resolve(o.query(name))
		ambiguous, ok := errors.AsType[*register.AmbiguousError](err)
		if ok && slices.ContainsFunc(ambiguous.Candidates, func(b register.Body) bool { return registered(b) == body }) {
			return name
		}
	}
	if len(names) > 0 && !slices.Contains(names, o.identity.Body) {
		return names[0]
	}
	return o.identity.Body
}

func (o *owners) find(query register.Query) (store.Body, error) {
	name := query.Text
	if name == "" {
		o.notes = append(o.notes, "The document names no municipality; give --municipality.")
		return store.Body{Key: "document:" + o.document}, nil
	}
	body, err := o.index.Resolve(query)
	switch {
	case err == nil:
		return registered(body), nil
	case !isNotFound(err):
		return store.Body{}, &StopError{fmt.Sprintf("not imported: %v; run it again with --municipality KEY", err)}
	case !isKey(name):
		o.notes = append(o.notes, fmt.Sprintf("%q is not in the register, so its values have no AGS; see 'beleg register import'.", name))
		return store.Body{Key: "name:" + lexicon.Fold(name), Name: name}, nil
	case len(name) == gemeindeDigits || len(name) == kreisDigits:
		o.notes = append(o.notes, fmt.Sprintf("The AGS %s is not in the register, and was taken as given.", name))
		return store.Body{Key: "ags:" + name, Name: o.identity.Body, AGS: name}, nil
	}
	return store.Body{}, &StopError{fmt.Sprintf("not imported: %v, and an AGS has 8 digits, or 5 for a Kreis", err)}
}

func registered(b register.Body) store.Body {
	return store.Body{Key: string(b.Level) + ":" + b.ARS, Name: b.Name, AGS: b.AGS, ARS: b.ARS}
}

func isNotFound(err error) bool {
	_, ok := errors.AsType[*register.NotFoundError](err)
	return ok
}

func isKey(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// Rename shows a reading under the municipality that a person named. The reading itself stays as it is.
func Rename(c budget.Checked, municipality string) budget.Checked {
	if municipality == "" {
		return c
	}
	r := *c.Reading
	r.Parts = slices.Clone(r.Parts)
	for i := range r.Parts {
		if r.Parts[i].Body == r.Identity.Body || r.Parts[i].Body == "" {
			r.Parts[i].Body = municipality
		}
	}
	r.Identity.Body = municipality
	return budget.Checked{Reading: &r, Proof: c.Proof}
}
