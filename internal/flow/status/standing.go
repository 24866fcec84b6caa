package status

import (
	"fmt"
	"slices"

	"beleg/internal/budget/register"
	"beleg/internal/ext/store"
	"beleg/internal/flow/ingest"
)

// State says whether a municipality has its budget for a year, or why not.
type State string

// The states.
const (
	Imported   State = "imported"
	PartlyRead State = "partly_read" // one of its documents for the year is
	Case       State = "case"        // a document is stopped or held, and waits for a person
	Pending    State = "pending"     // a source has not been synced, or its files not been read
	Gap        State = "gap"         // its sources or files have yielded none for the year
	NoSource   State = "no_source"
)

// States lists them as they are shown.
var States = []State{Imported, PartlyRead, Case, Pending, Gap, NoSource}

// precedence has first the state that counts where a municipality is in several. A whole volume does not make up for a partly read one.
var precedence = []State{PartlyRead, Imported, Case, Pending, Gap}

type standing struct {
	state State
	why   string
}

// standings are by AGS. A Gemeinde that is not in it has no source.
type standings map[string]standing

// note keeps the first reason for a state.
func (s standings) note(ags string, state State, why string) {
	if old, ok := s[ags]; !ok || slices.Index(precedence, state) < slices.Index(precedence, old.state) {
		s[ags] = standing{state, why}
	}
}

func (inv inventory) standingsIn(year int) standings {
	s := make(standings, len(inv.covered))
	for _, c := range inv.covered {
		if state := Imported; c.IsPlan && c.Years.First <= year && year <= max(c.Years.First, c.Years.Last) {
			if c.PartlyRead {
				state = PartlyRead
			}
			s.note(c.Body.AGS, state, "")
		}
	}
	for _, h := range inv.held {
		if h.year == year {
			s.note(h.body.AGS, Case, h.Name+": "+h.Why)
		}
	}
	// unowned are the year's cases that do not say whose they are. They count for their source's body.
	unowned := map[int64]string{}
	for _, t := range inv.troubles {
		if t.Year != year && t.Year != 0 || ingest.IsPartlyRead(t) {
			continue
		}
		state, why := Gap, t.Name+": "+t.Message
		if t.Class == store.Case {
			state = Case
		}
		if meant := inv.meanings(t.Body); len(meant) == 1 {
			s.note(meant[0].AGS, state, why)
		} else if t.Year == year {
			unowned[t.ID] = why
		}
	}
	inv.noteSources(s, year, unowned)
	return s
}

func (inv inventory) noteSources(s standings, year int, unowned map[int64]string) {
	none := fmt.Sprintf("its sources have yielded no budget of its own for %d", year)
	for _, source := range inv.sources {
		meant := inv.meanings(source.Body)
		if len(meant) != 1 || source.Year != year && source.Year != 0 {
			continue
		}
		owners := meant
		if meant[0].Level == register.Verband { // It publishes its members' budgets too.
			owners = inv.index.Members(meant[0])
		}
		for _, owner := range owners {
			if s.note(owner.AGS, Gap, none); source.Pending {
				s.note(owner.AGS, Pending, "")
			}
		}
		for _, id := range source.Cases {
			if why, ok := unowned[id]; ok {
				s.note(meant[0].AGS, Case, why)
			}
		}
	}
}
