package form

import (
	"fmt"
	"maps"
	"slices"
	"testing"
)

func TestAmountsAndDatesInAnySpelling(t *testing.T) {
	for printed, want := range map[string]string{
		"1.234,56 €": "1234.56", "$1,234.56": "1234.56", "1 234,56": "1234.56", "CHF 1'234.56": "1234.56", "450,- €": "450.00",
		"-8,79": "-8.79", "8,79-": "-8.79", "€ -8,79": "-8.79", "1.234": "1.234", "19,00 %": "19,00 %", "0,125": "0,125",
		"2.3.26": "2026-03-02", "2026/03/02": "2026-03-02", "03/20/2026": "2026-03-20", "1er mars 2026": "2026-03-01",
		"1,18,000.00": "118000.00", "12€50": "12.50", "€ 735,=": "735.00", "02MAY26": "2026-05-02", "9 apr. '26": "2026-04-09",
		"2026-Jan-05": "2026-01-05", "Jan-05-2026": "2026-01-05", "02 / 03 / 2026": "2026-03-02", "5TH JUNE 2026": "2026-06-05",
		"23 mrt. 2026": "2026-03-23", "March 2nd, 2026": "2026-03-02", "02-Dec-2026": "2026-12-02", "31.02.2026": "31.02.2026",
	} {
		if got := Canonical(printed); got != want {
			t.Errorf("%q gives %q, want %q", printed, got, want)
		}
	}
}

func TestRenamingLosesNoField(t *testing.T) {
	r := NewResult()
	r.Fields["net"], r.Fields["total"] = Field{Value: "1"}, Field{Value: "2"}
	got := r.Renamed(map[string]string{"net": "total"}).Fields
	if names := fmt.Sprint(slices.Sorted(maps.Keys(got))); names != "[total total_]" || got["total"].Value != "1" {
		t.Errorf("got %v", got)
	}
}
