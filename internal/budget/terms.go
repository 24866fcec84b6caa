package budget

// Statement is the kind of plan that a table belongs to.
type Statement string

// The statements.
const (
	Ergebnis    Statement = "ergebnis"
	Finanz      Statement = "finanz"
	Investition Statement = "investition"
	Verwaltung  Statement = "verwaltung"
	Vermoegen   Statement = "vermoegen"
	Other       Statement = "other"
)

// PlanStatements lists all statements but Other.
func PlanStatements() []Statement {
	return []Statement{Ergebnis, Finanz, Investition, Verwaltung, Vermoegen}
}

// Kameral reports whether the statement is one of cash accounting's two.
func (s Statement) Kameral() bool { return s == Verwaltung || s == Vermoegen }

// Phase says what kind of figure a column holds. It is empty where a column of an Other table does not say.
type Phase string

// The phases.
const (
	Actual             Phase = "actual"
	Budget             Phase = "budget"
	Forecast           Phase = "forecast"
	Commitment         Phase = "commitment"
	Previous           Phase = "previous"
	Change             Phase = "change"
	CommitmentPrevious Phase = "commitment_previous"
	CommitmentChange   Phase = "commitment_change"
	Adjusted           Phase = "adjusted"
	Variance           Phase = "variance"
	Carryover          Phase = "carryover"
	Total              Phase = "total"
	Provided           Phase = "provided"
)

// Phases lists every phase.
func Phases() []Phase {
	return []Phase{
		Actual, Budget, Forecast, Commitment, Previous, Change, CommitmentPrevious, CommitmentChange,
		Adjusted, Variance, Carryover, Total, Provided,
	}
}

// IsCommitment reports whether the phase speaks of Verpflichtungsermächtigungen.
func (p Phase) IsCommitment() bool {
	return p == Commitment || p == CommitmentPrevious || p == CommitmentChange
}

// IsYearly reports whether a column holds a year's own amounts, actual or planned.
func (p Phase) IsYearly() bool { return p == Actual || p == Budget || p == Forecast }

// Direction says which way the money of a row flows. It is empty where that is unknown.
type Direction string

// The directions.
const (
	In  Direction = "in"
	Out Direction = "out"
	Net Direction = "net"
)

// Sign is the row's effect on a result: -1 for spending, else 1.
func (d Direction) Sign() int8 {
	if d == Out {
		return -1
	}
	return 1
}

// Scope says whose plan a table is.
type Scope string

// The scopes.
const (
	Core         Scope = "core"
	Eigenbetrieb Scope = "eigenbetrieb"
	Beteiligung  Scope = "beteiligung"
	Consolidated Scope = "consolidated"
)

// Scopes lists every scope.
func Scopes() []Scope { return []Scope{Core, Eigenbetrieb, Beteiligung, Consolidated} }

// Status says how far the document's sums prove a value.
type Status string

// The statuses.
const (
	Verified  Status = "verified"
	Unchecked Status = "unchecked"
	Mismatch  Status = "mismatch"
)

// Concept is the statutory meaning of a row. Package lexicon holds the closed list.
type Concept string
