package compare

import (
	"testing"

	"beleg/internal/budget"
	"beleg/internal/paper/amount"
)

func TestARowIsNamedAndNotOnlyMentioned(t *testing.T) {
	for label, want := range map[string]bool{
		"Gewerbesteuer": true, "darunter: Gewerbesteuer (brutto)": true, "Erträge aus der Gewerbesteuer": true, "Realsteuer (Gewerbesteuer)": true, "Gewerbe- steuer": true,
		"Gewerbesteuerumlage": false, "Verzinsung der Gewerbesteuer": false, "Gewerbesteuer (netto)": false, "": false,
	} {
		if Named("gewerbesteuer")("4013", label) != want {
			t.Errorf("%q is taken: %v", label, !want)
		}
	}
	if !Named("401")("4013", "") || Named("401")("5401", "401") || Named("der")("", "die") {
		t.Error("an account is not found by its first digits alone")
	}
}

func TestRowsCountEachEuroOnce(t *testing.T) {
	row := func(unit, account string, cents amount.Cents, above ...string) Printed {
		return Printed{Value: budget.Value{Unit: unit, Account: account, Amount: cents, Status: budget.Verified}, Above: above}
	}
	for want, rows := range map[amount.Cents][]Printed{
		7:  {row("", "", 7), row("", "", 7), row("16", "5374", 7)},
		12: {row("16", "5374", 7), row("1601", "5374", 7, "16"), row("02", "5374", 5)},
		10: {row("16", "537", 10), row("16", "5374", 6), row("16", "5375", 4)},
		6:  {row("16", "5374", 3), row("16", "5375", 3)},
	} {
		if sum := AddRows(rows); sum.State != Complete || *sum.Amount != want {
			t.Errorf("got %+v, want %d", sum, want)
		}
	}
	if sum := AddRows([]Printed{row("16", "5374", 3), row("16", "5374", 4)}); sum.State != Partial {
		t.Errorf("two prints that differ give %+v", sum)
	}
}
