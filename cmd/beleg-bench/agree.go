package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf"
)

// minAgreement is the share of a file's words, in percent, on which the engines must agree.
const minAgreement = 99.9

// agree reads every PDF with the automatic choice of engine and with PDFium alone, and compares
// the pages that the native engine read.
func agree(args []string) error {
	flags := flag.NewFlagSet("agree", flag.ContinueOnError)
	show := flags.Int("show", 3, "differences to print for each file")
	if flags.Parse(args) != nil || flags.NArg() == 0 {
		return errUsage
	}
	files, err := findPDFs(flags.Args())
	if err != nil {
		return err
	}
	folders, all, failed := map[string]tally{}, tally{}, 0
	for _, file := range files {
		t, err := compareFile(file)
		if err != nil {
			fmt.Printf("%s: not compared: %v\n", file, err)
			continue
		}
		if len(t.differences) > 0 || t.native < t.textPages {
			fmt.Printf("%s: %d of %d text pages native, %d of %d words differ\n", file, t.native, t.textPages, t.words.differ, t.words.all)
		}
		for _, d := range t.differences[:min(max(*show, 0), len(t.differences))] {
			fmt.Println("   ", d)
		}
		if t.words.agreement() < minAgreement || t.amounts.differ > 0 {
			failed++
		}
		folders[filepath.Dir(file)] = folders[filepath.Dir(file)].plus(t)
		all = all.plus(t)
	}
	fmt.Println("\n| folder | text pages | native | words | agree | amounts | differ | rules | agree |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|--:|--:|")
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		folders[folder].print(filepath.Base(folder))
	}
	all.print("all")
	if failed > 0 {
		return fmt.Errorf("%d files differ in an amount or agree on less than %v %% of their words", failed, minAgreement)
	}
	return nil
}

func (t tally) print(name string) {
	fmt.Printf("| %s | %d | %d | %d | %.3f %% | %d | %d | %d | %.3f %% |\n", name, t.textPages, t.native,
		t.words.all, t.words.agreement(), t.amounts.all, t.amounts.differ, t.rules.all, t.rules.agreement())
}

func findPDFs(roots []string) (files []string, err error) {
	for _, root := range roots {
		err = errors.Join(err, filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
			if err == nil && !d.IsDir() && strings.EqualFold(filepath.Ext(path), ".pdf") {
				files = append(files, path)
			}
			return err
		}))
	}
	if err == nil && len(files) == 0 {
		err = errors.New("no PDF found")
	}
	return files, err
}

func compareFile(file string) (t tally, err error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return t, err
	}
	auto, err := readPages(data, pdf.Auto)
	if err != nil {
		return t, err
	}
	reference, err := readPages(data, pdf.PDFium)
	if err != nil {
		return t, err
	}
	// A page that only one engine finds differs in all its words.
	n := max(len(auto), len(reference))
	auto, reference = append(auto, make([]page.Page, n-len(auto))...), append(reference, make([]page.Page, n-len(reference))...)
	for i := range n {
		t.add(auto[i], reference[i])
	}
	return t, nil
}

func readPages(data []byte, engine pdf.Engine) (pages []page.Page, err error) {
	d, err := pdf.Open(data, pdf.Options{Engine: engine})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, d.Close()) }()
	for p, err := range d.Pages(context.Background()) {
		if err != nil {
			return nil, err
		}
		pages = append(pages, p)
	}
	return pages, nil
}
