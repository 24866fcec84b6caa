package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"beleg/internal/budget/register"
	"beleg/internal/testkit/budgetgen"
)

// layouts is how many kinds of print the generated budgets take turns in, so that any hundred cost about the same.
const layouts = 50

type townBudget struct {
	budgetgen.Spec
	// ags is empty for an invented name.
	ags string
}

func (b townBudget) file() string { return fmt.Sprintf("%05d.pdf", b.Seed) }

// townBudgets describes a plan for 2026 of each of so many municipalities, taken from all over the register.
// One that its name and the print's Land do not single out gets an invented name.
func townBudgets(count, products int) []townBudget {
	// stride shares no factor with the number of municipalities.
	const stride = 7919
	index := register.New(register.Builtin())
	towns := slices.DeleteFunc(slices.Clone(register.Builtin()), func(b register.Body) bool { return b.Level != register.Gemeinde })
	specs := make([]townBudget, count)
	for i := range specs {
		town, s := towns[i*stride%len(towns)], budgetgen.Random(uint64(i%layouts))
		s.Seed, s.Products, s.Year, s.Edition, s.Descriptions, s.Compress = uint64(i), products, 2026, budgetgen.Plan, true, true
		s.Title, s.Town = "Gemeinde", strings.Split(town.Name, ",")[0]
		if town.Type == "Stadt" {
			s.Title = town.Type
		}
		if slices.Contains(budgetgen.Laender(), town.Land) && !s.Kameral {
			s.Land = town.Land
		}
		if found, err := index.Resolve(register.Query{Text: s.Title + " " + s.Town}); err != nil || found.Key != town.Key || s.Land != town.Land || i >= len(towns) {
			s.Town = fmt.Sprintf("%c%c%cmusterau", 'A'+i/676%26, 'a'+i/26%26, 'a'+i%26)
			town.AGS = ""
		}
		specs[i] = townBudget{s, town.AGS}
	}
	return specs
}

// writeBudgets fills a new folder, and counts the pages.
func writeBudgets(folder string, specs []townBudget) (total int, _ error) {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return 0, err
	}
	pages := make([]int, len(specs))
	var group errgroup.Group
	group.SetLimit(runtime.NumCPU())
	for i, spec := range specs {
		group.Go(func() error {
			b, err := budgetgen.Generate(spec.Spec)
			if err != nil {
				return err
			}
			pages[i] = b.Pages
			return os.WriteFile(filepath.Join(folder, spec.file()), b.PDF, 0o644)
		})
	}
	err := group.Wait()
	for _, n := range pages {
		total += n
	}
	return total, err
}
