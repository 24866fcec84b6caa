package budgetgen

import (
	"strconv"
	"strings"
)

// digits writes the size of an amount in cents down to step: "1.234,50".
func (s Spec) digits(cents, step int64) string {
	cents = abs(cents)
	separator := "."
	if s.SpaceGroups {
		separator = " "
	}
	text := strconv.FormatInt(cents/max(step, euro), 10)
	for i := len(text) - 3; i > 0; i -= 3 {
		text = text[:i] + separator + text[i:]
	}
	if step == cent {
		text += "," + strconv.FormatInt(100+cents%100, 10)[1:]
	}
	return text
}

// minusMarks holds what stands before and after the digits of a negative amount.
var minusMarks = map[Minus][2]string{
	MinusLeading: {"-", ""}, MinusTrailing: {"", "-"}, MinusHanging: {"", "-"}, MinusDetached: {"- ", ""},
	MinusAfterGap: {"", " -"}, MinusEnDash: {"–", ""}, MinusUnicode: {"−", ""}, MinusSoft: {"\u00ad", ""},
	MinusBrackets: {"(", ")"}, MinusDrawn: {"-", ""},
}

func (s Spec) signed(cents, step int64) string {
	if cents >= 0 {
		return s.digits(cents, step)
	}
	marks := minusMarks[s.Minus]
	return marks[0] + s.digits(cents, step) + marks[1]
}

// euros writes an amount for running text.
func (s Spec) euros(cents int64) string {
	text := s.digits(roundTo(cents, euro), euro) + " EUR"
	if cents < 0 {
		return "-" + text
	}
	return text
}

// cell is what one row prints in one column.
type cell struct {
	text string
	// suffix is the currency after the text.
	suffix string
	// amount is normalised, and meant only if isAmount.
	amount   int64
	isAmount bool
}

func (s Spec) cell(r *row, column int, c column) cell {
	values := r.values
	if c.spending {
		values = r.spending
	}
	switch {
	case r.texts != nil:
		return cell{text: r.texts[column]}
	case values == nil:
		return cell{}
	case c.text != nil && r.bracketed:
		return cell{}
	case c.text != nil:
		return cell{text: c.text(r)}
	}
	amount := roundTo(values[c.slot], c.step)
	switch {
	case r.bracketed && amount != 0:
		return cell{text: "(" + s.digits(amount, c.step) + ")"}
	case r.bracketed, amount == 0 && (s.Zero == ZeroBlank || c.half != 0), amount*c.half < 0:
		return cell{}
	}
	return s.amountCell(amount, r, c)
}

func (s Spec) amountCell(amount int64, r *row, c column) cell {
	if amount == 0 && s.Zero != ZeroDigit && s.Zero != ZeroBlank {
		return cell{text: string(s.Zero), isAmount: true}
	}
	printed := amount * r.factor
	if c.half != 0 {
		printed *= c.half
	}
	result := cell{text: s.signed(printed, c.step), amount: amount, isAmount: true}
	if s.Suffix && c.step != thousand {
		if result.suffix = " EUR"; strings.Contains(s.Currency, "€") {
			result.suffix = " €"
		}
	}
	return result
}

// factor returns the sign with which the print shows a normalised amount.
func (s Spec) factor(b book, d direction) int64 {
	sign := s.Sign
	if sign == SignLedger {
		sign = [...]Sign{SignIncomeNegative, SignSpendingNegative}[b]
	}
	if sign == SignIncomeNegative && d != out || sign == SignSpendingNegative && d == out {
		return -1
	}
	return 1
}
