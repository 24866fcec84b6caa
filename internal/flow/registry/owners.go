package registry

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/register"
	"beleg/internal/ext/store"
	"beleg/internal/job/fault"
)

// The lengths of an AGS.
const (
	kreisDigits    = 5
	gemeindeDigits = 8
)

// Owners finds the bodies that a document's parts belong to.
type Owners struct {
	Index    *register.Register
	Identity *budget.Identity
	Document string
	Notes    []string
}

// Resolve gives each part its body. What a person has given replaces the document's main body, or else the printed
// name that it is one of the meanings of. What a source has listed only names the nameless, and chooses among namesakes.
func (o *Owners) Resolve(parts []budget.Part, given, listed string) ([]store.Body, error) {
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = cmp.Or(part.Body, o.Identity.Body)
	}
	known := map[string]store.Body{}
	if said := cmp.Or(given, listed); said != "" {
		name, agrees := o.overridden(names, said)
		if !agrees && given == "" {
			return nil, fault.Stop("not imported: its source is that of %s, but the document names %q; run it again with --municipality to say whose it is", o.describeSubject(said), name)
		}
		body, err := o.Given(said)
		if err != nil && agrees && given == "" && name != "" {
			body, err = o.find(o.query(name)) // The document may be clearer than its source.
		}
		if known[name] = body; err != nil {
			return nil, err
		}
		if !agrees {
			o.Notes = append(o.Notes, fmt.Sprintf("The document names %q, which --municipality has overridden with %s.", name, o.describeSubject(said)))
		}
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

func (o *Owners) query(name string) register.Query {
	return register.Query{Text: name, Land: o.Identity.Land, Postcodes: o.Identity.Postcodes, Kreise: o.Identity.Kreise}
}

// Given finds the body that a person named. What the document says of its place only chooses among namesakes.
func (o *Owners) Given(text string) (store.Body, error) {
	query := o.query(text)
	if _, err := o.Index.Resolve(query); IsUnregistered(err) {
		query = register.Query{Text: text}
	}
	return o.find(query)
}

// overridden gives the printed name that a given municipality stands for, and reports whether the two agree.
func (o *Owners) overridden(names []string, given string) (name string, agrees bool) {
	if i := slices.IndexFunc(names, func(name string) bool { return name != "" && o.mayMean(name, given) }); i >= 0 {
		return names[i], true
	}
	if name = o.Identity.Body; len(names) > 0 && !slices.Contains(names, name) {
		name = names[0]
	}
	return name, name == ""
}

// mayMean reports whether a printed name and a given name or key may be of one body.
func (o *Owners) mayMean(printed, given string) bool {
	ours, theirs := o.Index.Meanings(o.query(printed)), o.Index.Meanings(register.Query{Text: given})
	switch {
	case len(ours) > 0 && len(theirs) > 0:
		return slices.ContainsFunc(ours, func(b register.Body) bool { return slices.Contains(theirs, b) })
	case len(theirs) > 0:
		// The document's Land rules out a namesake, but a spelling or a title that the register lacks does not.
		return len(o.Index.Meanings(register.Query{Text: printed})) == 0 && slices.ContainsFunc(theirs, func(b register.Body) bool { return sharePlace(printed, b.Name) })
	case isKey(given):
		return len(ours) == 0
	}
	return sharePlace(printed, given)
}

// sharePlace reports whether two names are of one place, whatever titles they have.
func sharePlace(a, b string) bool {
	place := register.Place(a)
	return place != "" && place == register.Place(b)
}

func (o *Owners) describeSubject(given string) string {
	if body, err := o.Index.Resolve(register.Query{Text: given}); err == nil {
		return body.String()
	}
	return strconv.Quote(given)
}

func (o *Owners) find(query register.Query) (store.Body, error) {
	name := query.Text
	if name == "" {
		o.Notes = append(o.Notes, "The document names no municipality; give --municipality.")
		return store.Body{Key: "document:" + o.Document}, nil
	}
	body, err := o.Index.Resolve(query)
	switch {
	case err == nil:
		return StoredBody(body), nil
	case !IsUnregistered(err):
		return store.Body{}, fault.Stop("not imported: %v; run it again with --municipality KEY", err)
	case !isKey(name):
		o.Notes = append(o.Notes, fmt.Sprintf("%q is not in the register, so its values have no AGS; give --municipality, or add it with 'beleg register import'.", name))
		return store.Body{Key: "name:" + lexicon.Fold(name), Name: name}, nil
	case len(name) == gemeindeDigits || len(name) == kreisDigits:
		o.Notes = append(o.Notes, fmt.Sprintf("The AGS %s is not in the register, and was taken as given.", name))
		return store.Body{Key: "ags:" + name, Name: o.Identity.Body, AGS: name}, nil
	}
	return store.Body{}, fault.Stop("not imported: %v, and an AGS has 8 digits, or 5 for a Kreis", err)
}

// StoredBody is a registered body as the store files it.
func StoredBody(b register.Body) store.Body {
	return store.Body{Key: string(b.Level) + ":" + b.ARS, Name: b.Name, AGS: b.AGS, ARS: b.ARS}
}

// IsUnregistered reports whether an error says that the register has no such body.
func IsUnregistered(err error) bool {
	_, ok := errors.AsType[*register.NotFoundError](err)
	return ok
}

func isKey(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// Overrides reports whether a given municipality contradicts the one that a document names.
func Overrides(identity budget.Identity, municipality string) bool {
	if municipality == "" || identity.Body == "" {
		return false
	}
	o := Owners{Index: register.New(register.Builtin()), Identity: &identity}
	return !o.mayMean(identity.Body, municipality)
}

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
