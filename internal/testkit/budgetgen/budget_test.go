package budgetgen

import (
	"bytes"
	"encoding/csv"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestSameSpecSameBytes(t *testing.T) {
	for seed := range uint64(20) {
		seed += seed % 2 * FirstWideSeed
		first, second := mustGenerate(t, Random(seed)), mustGenerate(t, Random(seed))
		if !bytes.Equal(first.PDF, second.PDF) || !slices.Equal(first.Truth, second.Truth) {
			t.Errorf("seed %d gives two different budgets", seed)
		}
	}
}

func TestSampleIsCurrent(t *testing.T) {
	committed, err := os.ReadFile("../../../examples/musterhausen-2026.pdf")
	if err != nil {
		t.Fatal(err)
	}
	b := mustGenerate(t, Sample())
	if !bytes.Equal(committed, b.PDF) {
		t.Error("the sample is out of date: go run ./cmd/beleg-sample --truth=false examples/musterhausen-2026")
	}
	if faults := sumFaults(t, b); faults != nil {
		t.Error(faults)
	}
}

func TestTruthStandsOnItsPage(t *testing.T) {
	for seed := range uint64(40) {
		spec := Random(seed)
		// Each amount is then one literal string in its page's content.
		spec.Compress, spec.Fragments, spec.NoSpaces, spec.WrappedAmounts, spec.Suffix = false, false, false, false, false
		spec.Minus, spec.Zero = MinusTrailing, ZeroDigit
		b := mustGenerate(t, spec)
		pages := strings.Split(string(b.PDF), "/Type/Page/")
		printed := map[Row]int{}
		for _, r := range b.Truth {
			printed[Row{Page: r.Page, Printed: r.Printed}]++
		}
		for r, times := range printed {
			if found := strings.Count(pages[r.Page], "("+r.Printed+")"); found < times {
				t.Fatalf("%v: page %d shows %s %d times, not %d", spec, r.Page, r.Printed, found, times)
			}
		}
	}
}

func TestMisprintChangesOneAmount(t *testing.T) {
	for seed := range uint64(30) {
		clean := mustGenerate(t, Random(seed))
		i := newDice(seed, 9).IntN(len(clean.Truth))
		delta := 5800 * clean.Truth[i].Step
		faulty, err := Misprint(clean.Spec, i, delta)
		if err != nil {
			t.Fatal(err)
		}
		want := slices.Clone(clean.Truth)
		want[i].Amount, want[i].Printed, want[i].Planted = want[i].Amount+delta, faulty.Truth[i].Printed, true
		if !slices.Equal(faulty.Truth, want) || want[i].Printed == clean.Truth[i].Printed || bytes.Equal(faulty.PDF, clean.PDF) {
			t.Errorf("seed %d: misprinting row %d gives %+v", seed, i, faulty.Truth[i])
		}
	}
}

// This also shows that the checks of the sums can fail.
func TestMisprintBreaksASum(t *testing.T) {
	for _, kameral := range []bool{false, true} {
		spec := Plain()
		spec.Kameral = kameral
		for i := 0; i < len(mustGenerate(t, spec).Truth); i += 97 {
			b, err := Misprint(spec, i, euro)
			if err != nil || sumFaults(t, b) == nil {
				t.Errorf("kameral %t: row %d misprinted, and no sum fails (%v)", kameral, i, err)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, change := range map[string]func(*Spec){
		`"Atlantis"`: func(s *Spec) { s.Land = "Atlantis" },
		"Products":   func(s *Spec) { s.Products = 0 },
		"Minus":      func(s *Spec) { s.Minus = "red" },
	} {
		spec := Plain()
		change(&spec)
		if _, err := Generate(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
	for _, fault := range []misprint{{-1, euro}, {1 << 30, euro}, {1, 0}, {1, cent}} {
		if _, err := Misprint(Plain(), fault.row, fault.delta); err == nil {
			t.Errorf("misprint %+v was accepted", fault)
		}
	}
}

// A switch that Random never sets, or that changes nothing, is a trap that no reader is tested on.
func TestEverySwitchIsDrawnAndHasAnEffect(t *testing.T) {
	for field := range reflect.TypeFor[Spec]().Fields() {
		if field.Type.Kind() != reflect.Bool {
			continue
		}
		t.Run(field.Name, func(t *testing.T) {
			t.Parallel()
			for seed := range uint64(1000) {
				on := Random(FirstWideSeed + seed)
				off := on
				reflect.ValueOf(&off).Elem().FieldByName(field.Name).SetBool(false)
				if on != off && !bytes.Equal(mustGenerate(t, on).PDF, mustGenerate(t, off).PDF) {
					return
				}
			}
			t.Error("no seed shows it")
		})
	}
}

func TestScalesToManyPages(t *testing.T) {
	spec := Plain()
	spec.Products, spec.Tree, spec.FilledOnly = 300, TreeGroups, true
	b := mustGenerate(t, spec)
	names := map[string]string{}
	for _, r := range b.Truth {
		names[r.Unit] = r.UnitName
	}
	if b.Pages < spec.Products || len(names) < spec.Products {
		t.Errorf("%d products give %d pages and %d units", spec.Products, b.Pages, len(names))
	}
}

func TestWriteTruth(t *testing.T) {
	var buf bytes.Buffer
	b := Budget{Truth: []Row{{Page: 3, Statement: "investition", Label: "Saldo, gesamt", Phase: "total", Printed: "0,05-", Amount: -5, Covered: true}}}
	if err := b.WriteTruth(&buf); err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(&buf).ReadAll()
	if err != nil || len(records) != 2 {
		t.Fatal(records, err)
	}
	for column, want := range map[string]string{"page": "3", "label": "Saldo, gesamt", "year": "", "amount": "-0.05", "covered": "1", "planted": "0"} {
		if got := records[1][slices.Index(records[0], column)]; got != want {
			t.Errorf("%s is %q, want %q", column, got, want)
		}
	}
}

func BenchmarkGenerate(b *testing.B) {
	for seed := uint64(0); b.Loop(); seed++ {
		mustGenerate(b, Random(seed%100))
	}
}

func TestWhatIsTakenAwayChangesThePrintAndNoAmount(t *testing.T) {
	plain := Plain()
	plain.Thousands = true
	whole := mustGenerate(t, plain)
	for gone, change := range map[string]func(*Spec){
		"(Ertrags- und Aufwandsarten)": func(s *Spec) { s.Omit = OmitHeaders },
		"(Produkt 0":                   func(s *Spec) { s.Omit = OmitHeadings },
		"(TEUR)":                       func(s *Spec) { s.Omit = OmitScales },
		"(Personalaufwendungen)":       func(s *Spec) { s.UnknownLabels = 100 },
	} {
		spec := plain
		change(&spec)
		b := mustGenerate(t, spec)
		if !bytes.Contains(whole.PDF, []byte(gone)) || bytes.Contains(b.PDF, []byte(gone)) {
			t.Errorf("%v does not take %s away", spec, gone)
		}
		if !slices.EqualFunc(b.Truth, whole.Truth, func(a, b Row) bool { return placeOf(a) == placeOf(b) && a.Amount == b.Amount }) {
			t.Errorf("%v has other amounts", spec)
		}
	}
}
