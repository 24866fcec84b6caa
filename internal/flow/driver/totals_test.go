package driver_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/edition"
	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	. "beleg/internal/flow/driver"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/query"
	"beleg/internal/job/storage"
	"beleg/internal/paper/amount"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/testenv"
)

var collections = flag.Int("collections", 0, "how many random sets of files to import")

// side is income or spending in one column of a statement.
type side struct {
	statement, phase, direction string
	year                        int
}

// totalsOf adds up the lines of a Gesamtplan as they were drawn. A Nachtrag's units are only a part of them.
func totalsOf(b budgetgen.Budget) map[side]amount.Cents {
	totals, isItem := map[side]amount.Cents{}, map[[2]string]bool{}
	for _, r := range b.Truth {
		if r.Leaf && r.Line != "" {
			isItem[[2]string{r.Statement, r.Line}] = true
		}
	}
	for _, r := range b.Truth {
		s := side{r.Statement, r.Phase, r.Direction, r.Year}
		if r.Unit == "" && b.Spec.Kameral && r.Account == "" {
			totals[s] = amount.Cents(r.Amount)
		} else if r.Unit == "" && r.Account == "" && isItem[[2]string{r.Statement, r.Line}] {
			totals[s] += amount.Cents(r.Amount)
		}
	}
	return totals
}

// collection is files of one town, with the totals of the edition that each is from.
type collection struct {
	files  []ingest.File
	names  []string
	totals map[string]map[side]amount.Cents
}

func (c *collection) add(name string, file ingest.File, of budgetgen.Budget) {
	c.files, c.names = append(c.files, file), append(c.names, name)
	c.totals[string(blob.Sum(must(pdf.ReadFile(file.Path))))] = totalsOf(of)
}

// randomCollection has some editions, each as any of: the whole, a copy with a misprint, two volumes, and excerpts.
func randomCollection(t *testing.T, r *rand.Rand) *collection {
	c, kameral := &collection{totals: map[string]map[side]amount.Cents{}}, r.IntN(4) == 0
	editions := []func(*budgetgen.Spec){
		func(*budgetgen.Spec) {},
		func(s *budgetgen.Spec) { s.Draft = true },
		func(s *budgetgen.Spec) { s.Year++ },
		func(s *budgetgen.Spec) { s.Edition = budgetgen.Nachtrag },
		func(s *budgetgen.Spec) { s.Edition = budgetgen.Abschluss },
	}
	for _, e := range r.Perm(len(editions))[:1+r.IntN(2)] {
		spec := budgetgen.Plain()
		spec.Seed, spec.Products, spec.Kameral = r.Uint64(), 6, kameral
		editions[e](&spec)
		b := must(budgetgen.Generate(spec))
		cut := func(pages ...string) {
			c.add(fmt.Sprint("edition ", e, " pages ", pages), cutOut(t, b.PDF, pages...), b)
		}
		for _, kind := range r.Perm(5)[:1+r.IntN(3)] {
			switch at := 4 + r.IntN(b.Pages-5); kind {
			case 0:
				c.add(fmt.Sprint("edition ", e), writeFile(t, b.PDF), b)
			case 1:
				leaves := slices.DeleteFunc(r.Perm(len(b.Truth)), func(i int) bool { return !b.Truth[i].Leaf || b.Truth[i].Unit == "" })
				c.add(fmt.Sprint("edition ", e, " misprinted"), writeFile(t, must(budgetgen.Misprint(spec, leaves[0], 700_00)).PDF), b)
			case 2:
				cut(fmt.Sprint("1-", at))
				cut(fmt.Sprint(at+1, "-"))
			case 3:
				cut(fmt.Sprint("1-", at))
			case 4:
				cut("1", fmt.Sprint(at, "-", at+r.IntN(b.Pages-at)))
			}
		}
	}
	return c
}

// wantClosedTotals sets the default export's leaves against the true totals of the file whose Gesamtplan it holds.
func (c *collection) wantClosedTotals(t *testing.T, data *Data, done []string) {
	t.Helper()
	leaves, holder := map[side]amount.Cents{}, map[side]string{}
	open := must(data.Query.Export(t.Context(), nil, store.Filter{}.WithDefaults(true), func(r *edition.Row) error {
		s := side{string(r.Statement), string(r.Phase), string(r.Direction), r.Year}
		if r.Leaf {
			leaves[s] += r.Amount
		}
		if r.Unit == "" && r.Statement != budget.Other && r.Statement != budget.Investition && (r.Direction == budget.In || r.Direction == budget.Out) {
			holder[s] = r.Document
		}
		return nil
	}))
	for s, document := range holder {
		if want := c.totals[document][s]; leaves[s] != want {
			t.Fatalf("%+v: the leaves give %s, and the Gesamtplan %s; %d are named as open\nafter %s", s, leaves[s], want, len(open), strings.Join(done, "\n"))
		}
	}
	for s, sum := range leaves {
		named := slices.ContainsFunc(open, func(o query.OpenTotal) bool {
			return o.NoGesamtplan && s == side{string(o.Statement), string(o.Phase), string(o.Direction), o.Year}
		})
		if holder[s] == "" && sum != 0 && !named && budget.Phase(s.phase).IsYearly() && s.statement != string(budget.Investition) && s.direction != string(budget.Net) {
			t.Fatalf("%+v has no Gesamtplan, and is not named\nafter %s", s, strings.Join(done, "\n"))
		}
	}
}

func TestLeavesEqualThePreferredGesamtplanWhateverIsImported(t *testing.T) {
	count := 2
	if testenv.Slow() {
		count = 16
	}
	for seed := range uint64(max(count, *collections)) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			r, data := rand.New(rand.NewPCG(seed, 16)), create(t, storage.Location{Folder: t.TempDir()})
			c, order := randomCollection(t, r), []string{}
			driver := must(data.Start(t.Context(), brisk()))
			defer func() { ok(t, driver.Stop()) }()
			for _, i := range r.Perm(len(c.files)) {
				o := await(t, driver, must(driver.Ingest.Submit(t.Context(), c.files[i:i+1], ingest.Request{}, quiet)))[0]
				order = append(order, fmt.Sprint(c.names[i], ": ", o.State, " ", o.Message))
				c.wantClosedTotals(t, data, order)
			}
			last := r.IntN(len(c.files))
			await(t, driver, must(data.Release.Withdraw(t.Context(), []string{c.files[last].Path}, decided("a test"))))
			c.wantClosedTotals(t, data, append(order, "withdrawing "+c.names[last]))
		})
	}
}

func TestWithdrawingAVolumeLeavesTheOtherAsIfAlone(t *testing.T) {
	spec := budgetgen.Plain()
	spec.Products = 6
	b := must(budgetgen.Generate(spec))
	first, second := cutOut(t, b.PDF, fmt.Sprint("1-", b.Pages/2)), cutOut(t, b.PDF, fmt.Sprint(b.Pages/2+1, "-"))
	onBoth(t, func(t *testing.T, at storage.Location) {
		data := create(t, at)
		run(t, data, brisk(), first, ingest.Request{})
		alone := amounts(t, data, store.Filter{})
		run(t, data, brisk(), second, ingest.Request{})
		both := amounts(t, data, store.Filter{})
		finish(t, data, brisk(), must(data.Release.Withdraw(t.Context(), []string{second.Path}, decided("a test"))))
		wantSameAmounts(t, amounts(t, data, store.Filter{}), alone)
		if got := run(t, data, brisk(), second, ingest.Request{}); got.State != ingest.Withdrawn {
			t.Errorf("given again, it is %s", got.State)
		}
		finish(t, data, brisk(), must(data.Release.Reinstate(t.Context(), []string{second.Path}, decided("a test"))))
		wantSameAmounts(t, amounts(t, data, store.Filter{}), both)
	})
}
