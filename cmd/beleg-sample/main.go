// Command beleg-sample writes budgets of invented towns as NAME.pdf, with the
// truth about their amounts as NAME.truth.csv.
//
//	beleg-sample --truth=false examples/musterhausen-2026   the sample
//	beleg-sample --seed 7 out/seven                         a random layout
//	beleg-sample --seed 1 --count 200 out/s                 out/s-1 to out/s-200
//	beleg-sample --seed 7 --products 1000 out/large         some 2,000 pages
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"beleg/internal/testkit/budgetgen"
)

func main() {
	seed := flag.Uint64("seed", 0, "draw the layout from this seed (default: the sample budget)")
	count := flag.Uint64("count", 1, "write this many budgets, of consecutive seeds, as NAME-SEED")
	products := flag.Int("products", 0, "number of products, about two pages each")
	truth := flag.Bool("truth", true, "write NAME.truth.csv too")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: beleg-sample [flags] NAME")
		flag.PrintDefaults()
	}
	if flag.Parse(); flag.NArg() != 1 {
		flag.Usage()
		os.Exit(2)
	}
	random := *count > 1
	flag.Visit(func(f *flag.Flag) { random = random || f.Name == "seed" })
	for i := range *count {
		spec, name := budgetgen.Sample(), strings.TrimSuffix(flag.Arg(0), ".pdf")
		if random {
			spec = budgetgen.Random(*seed + i)
		}
		if *count > 1 {
			name = fmt.Sprintf("%s-%d", name, *seed+i)
		}
		if *products != 0 {
			spec.Products = *products
		}
		if err := write(spec, name, *truth); err != nil {
			fmt.Fprintln(os.Stderr, "beleg-sample:", err)
			os.Exit(1)
		}
	}
}

func write(spec budgetgen.Spec, name string, withTruth bool) error {
	b, err := budgetgen.Generate(spec)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(name+".pdf", b.PDF, 0o666); err != nil {
		return err
	}
	fmt.Printf("%s.pdf: %d pages, %d amounts: %v\n", name, b.Pages, len(b.Truth), b.Spec)
	if !withTruth {
		return nil
	}
	var truth bytes.Buffer
	return errors.Join(b.WriteTruth(&truth), os.WriteFile(name+".truth.csv", truth.Bytes(), 0o666))
}
