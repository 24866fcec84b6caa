package repair

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/guard"
	"beleg/internal/ext/store"
	"beleg/internal/paper/textfile"
)

// ExpectationFile lies at the top of a branch, and is left out of the merge.
const ExpectationFile = "expectation.toml"

// expectation is what a branch declares before its shadow runs.
type expectation struct {
	Package int64 `toml:"package"`
	// Nothing declares that no stored document shows the fault.
	Nothing bool       `toml:"nothing"`
	Changes []expected `toml:"change"`
}

// kind is the way in which a value changes.
type kind string

const (
	added   kind = "added"
	lost    kind = "lost"
	figure  kind = "figure"  // its amount, year, phase, unit, statement or scope
	status  kind = "status"  // only its status
	meaning kind = "meaning" // its concept or account, and perhaps its status
)

func kindOf(c guard.Change) kind {
	switch {
	case c.Before == nil:
		return added
	case c.After == nil:
		return lost
	case c.Before.Claim != c.After.Claim:
		return figure
	case c.Before.RowKey != c.After.RowKey:
		return meaning
	}
	return status
}

// expected selects changes. What it leaves out may be anything.
type expected struct {
	Family    string   `toml:"family"`
	Documents []string `toml:"documents"`
	Kind      kind     `toml:"kind"`

	Pages     []int            `toml:"pages"`
	Statement budget.Statement `toml:"statement"`
	Unit      *string          `toml:"unit"`
	Label     string           `toml:"label"`
	Year      int              `toml:"year"`
	Phase     budget.Phase     `toml:"phase"`
	// Status is the one that the values have afterwards.
	Status budget.Status `toml:"status"`
	Count  int           `toml:"count"`
}

func parseExpectation(text []byte) (expectation, error) {
	return textfile.ReadTOML(text, func() expectation { return expectation{} }, (*expectation).check)
}

// check also puts the words of closed lists into small letters.
func (e *expectation) check() error {
	if e.Nothing == (len(e.Changes) > 0) {
		return errors.New("it must have either some [[change]] or nothing = true")
	}
	for i := range e.Changes {
		x := &e.Changes[i]
		x.Kind, x.Statement, x.Phase, x.Status = lower(x.Kind), lower(x.Statement), lower(x.Phase), lower(x.Status)
		if err := x.validate(); err != nil {
			return fmt.Errorf("change %d: %w", i+1, err)
		}
	}
	return nil
}

func lower[T ~string](word T) T { return T(strings.ToLower(string(word))) }

func (x expected) validate() error {
	const fewestDigits = 6
	switch {
	case !slices.Contains([]kind{added, lost, figure, status, meaning}, x.Kind):
		return fmt.Errorf("kind is %q; give added, lost, figure, status or meaning", x.Kind)
	case x.Family == "" && len(x.Documents) == 0:
		return errors.New("give family or documents")
	case slices.ContainsFunc(x.Documents, func(d string) bool { return len(d) < fewestDigits }):
		return fmt.Errorf("give %d or more digits of each document's sha256", fewestDigits)
	case len(x.Pages) == 0 && x.Statement == "" && x.Unit == nil && x.Label == "" && x.Year == 0 && x.Phase == "" && x.Count <= 0:
		return errors.New("it would cover any value; give pages, statement, unit, label, year, phase or count")
	}
	return nil
}

// covers reports whether a change was declared. One to a verified figure must be declared by document and count.
func (x expected) covers(d store.Document, c guard.Change) bool {
	f := subject(c)
	inDocument := slices.ContainsFunc(x.Documents, func(prefix string) bool { return strings.HasPrefix(d.SHA256, strings.ToLower(prefix)) })
	if c.Breaks() && kindOf(c) == figure && (!inDocument || x.Count <= 0) {
		return false
	}
	return x.Kind == kindOf(c) && (inDocument || len(x.Documents) == 0) && given(x.Family, d.Family) &&
		(len(x.Pages) == 0 || slices.Contains(x.Pages, f.Page)) && (x.Unit == nil || *x.Unit == f.Unit) &&
		strings.Contains(strings.ToLower(f.Label), strings.ToLower(x.Label)) &&
		given(x.Statement, f.Statement) && given(x.Year, f.Year) && given(x.Phase, f.Phase) && given(x.Status, f.Status)
}

func given[T comparable](declared, actual T) bool { return declared == *new(T) || declared == actual }

// subject is the value as it will be, or as it was if it is lost.
func subject(c guard.Change) *guard.Figure {
	if c.After != nil {
		return c.After
	}
	return c.Before
}

func describe(d store.Document, c guard.Change) string {
	state := func(f *guard.Figure) string {
		if f == nil {
			return "nothing"
		}
		return fmt.Sprintf("%s %s %s %d, unit %q, %s", f.Amount.German(), f.Statement, f.Phase, f.Year, f.Unit, f.Status)
	}
	f := subject(c)
	return fmt.Sprintf("%s in %.12s (%s) page %d, %q: from %s to %s", kindOf(c), d.SHA256, d.Name, f.Page, f.Label, state(c.Before), state(c.After))
}
