package budgetgen

// slot is one of the figures that a row can have. A table's columns show some of them.
type slot int

const (
	twoBack slot = iota // the Ergebnis of two years ago
	oneBack
	thisYear
	nextYear // and the three after it
	_
	_
	lastYear
	commitment
	commitmentNext
	previous
	change
	commitmentPrevious
	commitmentChange
	actualBefore
	adjusted
	actual
	variance
	carryover
	total
	provided
	slots
)

// figures holds a row's amounts in cents.
type figures [slots]int64

// Steps of printing, in cents.
const (
	cent     = 1
	euro     = 100
	thousand = 1000 * euro
)

func (f *figures) add(g *figures, factor int64) {
	if g != nil {
		for i := range f {
			f[i] += g[i] * factor
		}
	}
}

// derive fills the slots that are differences of others.
func (f *figures) derive(s Spec) {
	f[change] = f[thisYear] - f[previous]
	f[commitmentChange] = f[commitment] - f[commitmentPrevious]
	if f[variance] = f[actual] - f[adjusted]; s.PlanMinusIst {
		f[variance] = -f[variance]
	}
}

// firstForecast returns the slot after the budget years.
func (s Spec) firstForecast() slot {
	if s.Edition == Doppelhaushalt {
		return nextYear + 1
	}
	return nextYear
}

// planStep returns the step to which a planned amount of this size is rounded.
func (s Spec) planStep(at slot, amount int64) int64 {
	switch {
	case s.Thousands && at >= s.firstForecast() && at <= lastYear:
		return thousand
	case amount < 3*thousand:
		return 10 * euro
	}
	return 100 * euro
}

func (s Spec) actualStep() int64 {
	if s.Decimals == DecimalsNone {
		return euro
	}
	return cent
}

func abs(n int64) int64 { return max(n, -n) }

// roundTo rounds half away from zero.
func roundTo(n, step int64) int64 {
	if n < 0 {
		return -roundTo(-n, step)
	}
	return (n + step/2) / step * step
}
