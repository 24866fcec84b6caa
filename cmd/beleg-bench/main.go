// Command beleg-bench measures the PDF layer, OCR and a full store. docs/measurements.md and docs/development.md explain the methods.
//
//	beleg-bench speed [-beleg PROGRAM] [-runs N] [-scale PAGES] FILE...
//	beleg-bench agree [-show N] FILE|FOLDER...
//	beleg-bench scans [-beleg PROGRAM] FILE...
//	beleg-bench store [-beleg PROGRAM] FILE...
//	beleg-bench country [-beleg PROGRAM] [-budgets N] [-products N] [-batch N] [-database URL -nodes N] FOLDER
package main

import (
	"errors"
	"fmt"
	"os"
)

var errUsage = errors.New(`usage:
  beleg-bench speed [-beleg PROGRAM] [-runs N] [-scale PAGES] FILE...   compare beleg read with pdftotext
  beleg-bench agree [-show N] FILE|FOLDER...                            compare the two engines
  beleg-bench scans [-beleg PROGRAM] FILE...                            compare beleg read with plain tesseract
  beleg-bench store [-beleg PROGRAM] FILE...                            compare beleg run with beleg read
  beleg-bench country [-beleg PROGRAM] [-budgets N] FOLDER              run a budget of each municipality`)

func main() {
	commands := map[string]func(args []string) error{"speed": speed, "agree": agree, "scans": scans, "store": store, "country": country}
	err := errUsage
	if len(os.Args) > 1 && commands[os.Args[1]] != nil {
		err = commands[os.Args[1]](os.Args[2:])
	}
	if errors.Is(err, errUsage) {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "beleg-bench:", err)
		os.Exit(1)
	}
}
