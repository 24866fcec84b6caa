package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// scans runs beleg on each scanned file, and plain Tesseract on pictures of its pages, once each.
func scans(args []string) error {
	flags := flag.NewFlagSet("scans", flag.ContinueOnError)
	beleg := flags.String("beleg", "beleg", "the program to measure")
	if flags.Parse(args) != nil || flags.NArg() == 0 {
		return errUsage
	}
	// With its own threads Tesseract would use more CPU time, and flatter beleg.
	if err := os.Setenv("OMP_THREAD_LIMIT", "1"); err != nil {
		return err
	}
	fmt.Println("| file | pages | beleg CPU | wall | peak | tesseract CPU | wall | peak | CPU ÷ tesseract's |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|--:|--:|")
	for _, file := range flags.Args() {
		ours, err := measure(*beleg, "read", "--format", "csv", file)
		if err != nil {
			return err
		}
		theirs, pages, err := plainTesseract(file)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %d | %v | %v | %.2f |\n", filepath.Base(file), pages, ours, theirs, ours.cpu.Seconds()/theirs.cpu.Seconds())
	}
	return nil
}

// plainTesseract measures one process that reads all pages. Drawing them is not counted.
func plainTesseract(file string) (_ usage, pages int, err error) {
	dir, err := os.MkdirTemp("", "beleg-bench")
	if err != nil {
		return usage{}, 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if _, err := output(exec.Command("pdftoppm", "-r", "300", "-gray", file, filepath.Join(dir, "page"))); err != nil {
		return usage{}, 0, err
	}
	pictures, err := filepath.Glob(filepath.Join(dir, "page*"))
	list := filepath.Join(dir, "list")
	if err = errors.Join(err, os.WriteFile(list, []byte(strings.Join(pictures, "\n")+"\n"), 0o644)); err != nil {
		return usage{}, 0, err
	}
	cost, err := measure("tesseract", list, "stdout", "-l", "deu", "--psm", "3", "--dpi", "300", "tsv")
	return cost, len(pictures), err
}
