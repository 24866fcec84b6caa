package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"beleg/internal/budget/profile"
	"beleg/internal/budget/read"
	"beleg/internal/paper/bounded"
	"beleg/internal/paper/pdf"
	"beleg/internal/paper/textfile"
)

// choice is a flag that takes one of a few words.
type choice[T ~string] struct {
	value   *T
	allowed []T
}

// choiceFlag adds such a flag, with the first word as its default.
func choiceFlag[T ~string](cmd *cobra.Command, value *T, name, usage string, allowed ...T) {
	*value = allowed[0]
	cmd.Flags().Var(choice[T]{value, allowed}, name, usage)
}

func (c choice[T]) String() string { return string(*c.value) }
func (c choice[T]) Type() string   { return join(c.allowed, "|") }

func (c choice[T]) Set(text string) error {
	word := T(strings.ToLower(strings.TrimSpace(text)))
	if !slices.Contains(c.allowed, word) {
		return fmt.Errorf("give one of %s", join(c.allowed, ", "))
	}
	*c.value = word
	return nil
}

// choices is a flag that takes several of a few words, repeated or between commas.
type choices[T ~string] struct {
	values  *[]T
	allowed []T
}

func (c choices[T]) String() string { return join(*c.values, ",") }
func (c choices[T]) Type() string   { return join(c.allowed, "|") }

func (c choices[T]) Set(text string) error {
	for word := range strings.SplitSeq(text, ",") {
		var value T
		if err := (choice[T]{&value, c.allowed}).Set(word); err != nil {
			return err
		}
		*c.values = append(*c.values, value)
	}
	return nil
}

func join[T ~string](words []T, separator string) string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = string(word)
	}
	return strings.Join(texts, separator)
}

func passwordFlag(cmd *cobra.Command, options *pdf.Options) {
	cmd.Flags().StringVar(&options.Password, "password", "", "open a protected PDF with this `password`")
}

func pdfFlags(cmd *cobra.Command, options *pdf.Options) {
	passwordFlag(cmd, options)
	choiceFlag(cmd, &options.Engine, "engine", "what reads the pages", pdf.Auto, pdf.Native, pdf.PDFium)
}

// overrideFlags are what a person says of a document.
type overrideFlags struct{ profile, municipality, edition string }

func (o *overrideFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.municipality, "municipality", "", "override whose budget it is, by `name` or AGS")
	o.addForReader(cmd)
}

// addForReader adds those that change how tables are read.
func (o *overrideFlags) addForReader(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&o.profile, "profile", "", "override the inferred layout with this TOML `file`")
	flags.StringVar(&o.edition, "edition", "",
		"override the `edition`: plan, nachtrag-N or jahresabschluss; draft, adopted or unknown; or both, as in plan:draft")
}

// options loads the profile and checks all names, before any page is read.
func (o *overrideFlags) options() (read.Options, error) {
	o.municipality = strings.TrimSpace(o.municipality)
	options := read.Options{Edition: o.edition}
	if err := options.Validate(); err != nil {
		return options, usageError{err}
	}
	if o.profile == "" {
		return options, nil
	}
	var err error
	options.Profile, err = loadProfile(o.profile)
	return options, about(o.profile, err)
}

func loadProfile(name string) (profile.Profile, error) {
	data, err := readFile(name)
	if err != nil {
		return profile.Profile{}, err
	}
	if text, err := textfile.Decode(data); err == nil && strings.TrimSpace(text) == "" {
		return profile.Profile{}, errors.New("the profile is empty; 'beleg read FILE --format profile' prints one")
	}
	return profile.Parse(data, func(p profile.Profile) error { return read.Options{Profile: p}.Validate() })
}

// about puts a file's name before an error.
func about(name string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, pdf.ErrPasswordNeeded):
		return fmt.Errorf("%s: %w; give it with --password", name, err)
	}
	return fmt.Errorf("%s: %w", name, err)
}

// bare drops the system call and the path from an error, for about to name the file once.
func bare(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}

// maxListMiB bounds a file that a person hands in. The register of all Germany has 4 MiB.
const maxListMiB = 64

// readFile reads a list or a file of settings.
func readFile(name string) ([]byte, error) {
	data, err := bounded.ReadFile(name, maxListMiB)
	return data, bare(err)
}

// withPDF opens a file for the time of use.
func withPDF(name string, options pdf.Options, use func(data []byte, doc *pdf.Document) error) error {
	data, err := pdf.ReadFile(name)
	if err != nil {
		return about(name, bare(err))
	}
	doc, err := pdf.Open(data, options)
	if err != nil {
		return about(name, err)
	}
	return errors.Join(use(data, doc), doc.Close())
}
