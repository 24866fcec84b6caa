package browse

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/edition"
	"beleg/internal/budget/lexicon"
	"beleg/internal/budget/mapping"
	"beleg/internal/flow/query"
	"beleg/internal/paper/amount"
)

// None stands in a [Scope] for what has no Bereich, unit or concept.
const None = "-"

// Scope is a part of a budget. An empty field narrows nothing, and Year, Statement and Phase then take the likeliest.
type Scope struct {
	Year      int              `json:"year"`
	Statement budget.Statement `json:"statement"`
	Phase     budget.Phase     `json:"phase"`
	Bereich   string           `json:"bereich,omitempty"`
	Unit      string           `json:"unit,omitempty"`
	Concept   string           `json:"concept,omitempty"`
}

// Budget says where the money of a scope comes from and goes.
type Budget struct {
	Key          string `json:"municipality_key"`
	Municipality string `json:"municipality"`
	Scope
	// Edition is the one that all figures are from. Whole says that it has a Gesamtplan, to which they add up.
	Edition string `json:"edition"`
	Whole   bool   `json:"whole"`
	// Names are those of the scope's concept, Bereich and unit, as far as it has them.
	Names      Names              `json:"names"`
	Statements []budget.Statement `json:"statements"`
	// Totals are printed in the Gesamtplan. All other sums are added up from leaves.
	Totals []Share `json:"totals"`
	In     Side    `json:"in"`
	Out    Side    `json:"out"`
	Years  []Year  `json:"years"`
	// OpenTotals are those of the year that a download of the verified values does not add up to.
	OpenTotals []edition.OpenTotal `json:"open_totals"`
	// Files are all of the body's, also those that the figures above are not from.
	Files []File `json:"documents"`
}

// File is a document that has values of a body.
type File struct {
	Document   string       `json:"document"`
	Edition    string       `json:"edition"`
	Scope      budget.Scope `json:"scope"`
	PartlyRead bool         `json:"partly_read"`
}

// Names are the words for the parts of a [Scope].
type Names struct {
	Concept string `json:"concept,omitempty"`
	Bereich string `json:"bereich,omitempty"`
	Unit    string `json:"unit,omitempty"`
}

// Total is an amount, with how much of it, whatever the signs, no sum proves.
type Total struct {
	Amount     amount.Cents `json:"amount"`
	Unverified amount.Cents `json:"unverified"`
}

func (t *Total) add(f figure) {
	if t.Amount += f.amount; f.status != budget.Verified {
		t.Unverified += f.amount.Abs()
	}
}

// Side is the income or the spending, the largest share first.
type Side struct {
	Total
	Shares []Share `json:"shares"`
}

// Share is a narrower Scope, or one printed Value.
type Share struct {
	// Code is that of a Bereich, unit or account. Name is empty for [None] and "mixed".
	Code string `json:"code"`
	Name string `json:"name"`
	// Concept is set for a share that stands for one.
	Concept budget.Concept `json:"concept,omitempty"`
	Total
	Scope *Scope `json:"scope,omitempty"`
	Value string `json:"value,omitempty"`
	// Disputed says that a finding points at the Value.
	Disputed bool `json:"disputed,omitempty"`
}

// Year is the scope's income and spending in one year. A year with a Jahresabschluss comes twice: as planned, and as it was.
type Year struct {
	Year  int          `json:"year"`
	Phase budget.Phase `json:"phase"`
	In    Total        `json:"in"`
	Out   Total        `json:"out"`
}

var (
	statements = []budget.Statement{budget.Ergebnis, budget.Verwaltung, budget.Vermoegen, budget.Finanz}
	// phases are in the order in which one stands for a year.
	phases = []budget.Phase{budget.Budget, budget.Adjusted, budget.Actual, budget.Forecast}
)

// Budget breaks a body's own budget down by one level: from concept or Produktbereich to unit to printed value.
func (l *Library) Budget(ctx context.Context, key string, scope Scope) (Budget, error) {
	book, err := l.ledger(ctx, key)
	if err != nil {
		return Budget{}, err
	}
	b := Budget{Key: key, Municipality: book.body.Name, Scope: scope, Totals: []Share{}, OpenTotals: []edition.OpenTotal{}, Files: book.files}
	topics := b.settle(book)
	shown := book.charts[topic{b.Statement, b.Year, b.Phase}]
	if len(shown.figures) == 0 {
		b.Phase = "" // Its files may be of other years, or a Gesamtabschluss.
		return b, nil
	}
	b.Whole, b.Edition = shown.whole, shown.source.Years.String()+" "+shown.source.Edition.String()
	labels := b.readGesamtplan(shown.figures)
	b.In, b.Out = b.side(shown.figures, budget.In, labels), b.side(shown.figures, budget.Out, labels)
	for _, t := range topics {
		figures := book.charts[t].figures
		in, out := b.side(figures, budget.In, labels), b.side(figures, budget.Out, labels)
		// A scope that a year does not print is missing there, and not zero.
		if len(in.Shares)+len(out.Shares) > 0 {
			b.Years = append(b.Years, Year{t.year, t.phase, in.Total, out.Total})
		}
	}
	for _, o := range book.open {
		if o.Statement == b.Statement && o.Year == b.Year && o.Phase == b.Phase {
			b.OpenTotals = append(b.OpenTotals, o)
		}
	}
	return b, l.markDisputed(ctx, b.Totals, b.In.Shares, b.Out.Shares)
}

// settle fills in statement, year and phase, and lists the topics that stand for the years, in order.
// What a Jahresabschluss says of its year stands beside the plan, and is shown before it.
func (b *Budget) settle(book *ledger) (topics []topic) {
	printed := slices.SortedFunc(maps.Keys(book.charts), func(x, y topic) int {
		return cmp.Or(x.year-y.year, slices.Index(phases, x.phase)-slices.Index(phases, y.phase))
	})
	for _, statement := range statements {
		if slices.ContainsFunc(printed, func(t topic) bool { return t.statement == statement }) {
			b.Statements, b.Statement = append(b.Statements, statement), cmp.Or(b.Statement, statement)
		}
	}
	b.Year = cmp.Or(b.Year, book.latest)
	_, asked := book.charts[topic{b.Statement, b.Year, b.Phase}]
	for _, t := range printed {
		first := len(topics) == 0 || topics[len(topics)-1].year != t.year
		if t.statement != b.Statement || !first && (t.phase != budget.Actual || !book.charts[t].source.IsAbschlussOf(t.year)) {
			continue
		}
		if topics = append(topics, t); t.year == b.Year && !asked {
			b.Phase = t.phase
		}
	}
	return topics
}

// readGesamtplan takes the printed totals, and returns the label of each concept.
func (b *Budget) readGesamtplan(figures []figure) map[budget.Concept]string {
	labels := map[budget.Concept]string{}
	for _, f := range figures {
		r := f.row.Value()
		if f.series.Value().unit != "" || r.account != "" || r.concept == "" || labels[r.concept] != "" {
			continue
		}
		if labels[r.concept] = r.label; slices.Contains(query.Totals, r.concept) {
			share := Share{Name: r.label, Concept: r.concept, Value: f.id.String()}
			share.add(f)
			b.Totals = append(b.Totals, share)
		}
	}
	return labels
}

func (b *Budget) side(figures []figure, direction budget.Direction, labels map[budget.Concept]string) Side {
	side, at := Side{Shares: []Share{}}, map[Scope]int{}
	for _, f := range figures {
		if !f.leaf || f.amount == 0 || f.row.Value().direction != direction {
			continue
		}
		s, r := f.series.Value(), f.row.Value()
		own := Scope{Bereich: cmp.Or(s.bereich, None), Unit: cmp.Or(s.unit, None), Concept: cmp.Or(string(r.concept), None)}
		if cmp.Or(b.Bereich, own.Bereich) != own.Bereich || cmp.Or(b.Unit, own.Unit) != own.Unit || cmp.Or(b.Concept, own.Concept) != own.Concept {
			continue
		}
		share, narrower := Share{}, b.Scope
		if labels[r.concept] == "" {
			labels[r.concept] = lexicon.NameOf(r.concept).German
		}
		names := Names{labels[r.concept], mapping.Class{Bereich: s.bereich}.Name(), s.unitName}
		switch b.Names = b.Names.within(b.Scope, names); {
		case b.Unit != "":
			share = Share{Code: r.account, Name: r.label, Value: f.id.String()}
		case b.Bereich != "":
			share.Code, share.Name, narrower.Unit = own.Unit, names.Unit, own.Unit
		case b.Concept != "" || direction == budget.Out:
			share.Code, share.Name, narrower.Bereich = own.Bereich, names.Bereich, own.Bereich
		default:
			share.Name, share.Concept, narrower.Concept = names.Concept, r.concept, own.Concept
		}
		i, known := at[narrower]
		if share.Value == "" {
			share.Scope = new(narrower)
		}
		if !known || share.Value != "" {
			i, at[narrower], side.Shares = len(side.Shares), len(side.Shares), append(side.Shares, share)
		}
		side.Shares[i].add(f)
		side.add(f)
	}
	slices.SortStableFunc(side.Shares, func(x, y Share) int { return cmp.Compare(y.Amount, x.Amount) })
	return side
}

// within takes a figure's names for those parts of a scope that are set and have none yet.
func (n Names) within(scope Scope, names Names) Names {
	pick := func(set, has, offered string) string {
		if set == "" {
			return ""
		}
		return cmp.Or(has, offered)
	}
	return Names{pick(scope.Concept, n.Concept, names.Concept), pick(scope.Bereich, n.Bereich, names.Bereich), pick(scope.Unit, n.Unit, names.Unit)}
}
