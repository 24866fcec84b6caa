// Package ocr reads scanned pages with the program Tesseract.
//
// [Engine.Read] gives any page of a PDF as a [scan.Page], whose Words are those of a text page.
// Tesseract sees one piece of a line at a time, and never lays out a page.
package ocr

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"beleg/internal/ext/config"
)

// ErrUnavailable is OCR that is turned off or not installed. The error that wraps it says what to do.
var ErrUnavailable = errors.New("no OCR")

// otherLanguage has a network of its own, and so gives second readings that owe nothing to the first.
const otherLanguage = "eng"

// Engine is an installed Tesseract. It is safe for concurrent use.
type Engine struct {
	program string
	// language reads text, and second gives the second readings.
	language, second string
	version          string
}

// Find looks for the program and its language.
func Find(ctx context.Context, settings config.OCR) (*Engine, error) {
	if !settings.Enabled {
		return nil, fmt.Errorf("%w: it is turned off; set ocr.enabled = true", ErrUnavailable)
	}
	missing := func(what string) error {
		return fmt.Errorf("%w: %s; install it with the language %s, on Debian by 'apt install tesseract-ocr tesseract-ocr-%[3]s'", ErrUnavailable, what, settings.Language)
	}
	program, err := exec.LookPath("tesseract")
	if err != nil {
		return nil, missing("the program tesseract is not in PATH")
	}
	e := &Engine{program: program, language: settings.Language, second: settings.Language}
	banner, err := e.run(ctx, nil, "--version")
	if err != nil {
		return nil, err
	}
	list, err := e.run(ctx, nil, "--list-langs")
	if err != nil {
		return nil, err
	}
	heading, rest, _ := strings.Cut(list, "\n")
	languages := strings.Fields(rest)
	if !slices.Contains(languages, e.language) {
		return nil, missing(fmt.Sprintf("%s lacks the language %q", e.program, e.language))
	}
	if slices.Contains(languages, otherLanguage) {
		e.second = otherLanguage
	}
	name, _, _ := strings.Cut(banner, "\n")
	e.version = fmt.Sprintf("%s, %s+%s%s", strings.TrimSpace(name), e.language, e.second, e.fingerprint(heading))
	return e, nil
}

// fingerprint tells apart the fast and the best data of a language. It is empty where Tesseract does not name their folder.
func (e *Engine) fingerprint(heading string) string {
	_, folder, _ := strings.Cut(heading, `"`)
	folder, _, _ = strings.Cut(folder, `"`)
	sum := sha256.New()
	for _, language := range []string{e.language, e.second} {
		data, err := os.ReadFile(filepath.Join(folder, language+".traineddata"))
		if err != nil {
			return ""
		}
		sum.Write(data)
	}
	return fmt.Sprintf(" %.4x", sum.Sum(nil))
}

// Version names the program and its data. Another version may read a page otherwise.
func (e *Engine) Version() string { return e.version }

func (e *Engine) run(ctx context.Context, input []byte, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, e.program, args...)
	// Pages are read side by side, and Tesseract's own threads only burn time.
	cmd.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1")
	cmd.Stdin = bytes.NewReader(input)
	var complaints strings.Builder
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err != nil {
		said := strings.TrimSpace(complaints.String())
		return "", fmt.Errorf("%s failed: %w: %q", e.program, err, said[strings.LastIndexByte(said, '\n')+1:])
	}
	return string(out), nil
}

// result is the reading of one strip.
type result struct {
	text string
	// confidence is the mean over its words, from 0 to 100.
	confidence int
}

// recognize reads each strip as one line, which Tesseract looks for in it unless raw is set. If alphabet is given, no other character is read.
func (e *Engine) recognize(ctx context.Context, strips []*image.Gray, raw bool, language, alphabet string) ([]result, error) {
	if len(strips) == 0 {
		return nil, nil
	}
	mode := "7"
	if raw {
		mode = "13"
	}
	args := []string{"stdin", "stdout", "-l", language, "--oem", "1", "--psm", mode, "--dpi", "300",
		"-c", "tessedit_create_tsv=1", "-c", "tessedit_do_invert=0", "-c", "tessedit_char_whitelist=" + alphabet}
	if language != e.language || alphabet != "" { // only the digits matter, and a word list takes time to load
		args = append(args, "-c", "load_system_dawg=0", "-c", "load_freq_dawg=0")
	}
	out, err := e.run(ctx, tiff(strips), args...)
	if err != nil {
		return nil, err
	}
	return parseTSV(out, len(strips))
}

func parseTSV(tsv string, strips int) ([]result, error) {
	const level, number, confidence, text, columns = 0, 1, 10, 11, 12
	results, words, seen := make([]result, strips), make([]int, strips), 0
	for line := range strings.Lines(tsv) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if len(fields) != columns {
			continue
		}
		n, err := strconv.Atoi(fields[number])
		if err != nil || n < 1 || n > strips {
			continue // the header
		}
		if word := strings.TrimSpace(fields[text]); fields[level] == "1" {
			seen++
		} else if r := &results[n-1]; word != "" {
			whole, _, _ := strings.Cut(fields[confidence], ".")
			sure, _ := strconv.Atoi(whole) // none counts as 0
			r.text = strings.TrimSpace(r.text + " " + word)
			r.confidence = (r.confidence*words[n-1] + sure) / (words[n-1] + 1)
			words[n-1]++
		}
	}
	if seen != strips {
		return nil, fmt.Errorf("tesseract answered for %d of %d pictures; it needs version 4.1 or later, built with TIFF", seen, strips)
	}
	return results, nil
}
