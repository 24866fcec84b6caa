package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"beleg/internal/budget/describe"
	"beleg/internal/ext/fetch/sourcelist"
	"beleg/internal/ext/store"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/ingest"
)

func (a *app) sourceCommand() *cobra.Command {
	return noun("source", "Keep a list of URLs with budgets, and fetch what is new there",
		a.sourceFindCommand(), a.sourceAddCommand(), a.sourceImportCommand(), a.sourceListCommand(), a.sourceSyncCommand(), a.sourceRemoveCommand())
}

func (a *app) sourceAddCommand() *cobra.Command {
	var given store.Source
	cmd := &cobra.Command{
		Use:   "add URL...",
		Short: "Add the URL of a PDF, a ZIP, a web page or an OParl endpoint",
		Args:  takes("URLs", 1, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			const deepest = 100
			switch err := checkYear(given.Year); {
			case err != nil:
				return err
			case given.Depth < 0 || given.Depth > deepest:
				return usageError{fmt.Errorf("--depth must be between 0 and %d", deepest)}
			case given.Depth == 0 && cmd.Flags().Changed("depth"):
				given.Depth = -1
			}
			given.Municipality = strings.TrimSpace(given.Municipality)
			var sources []store.Source
			for _, url := range args {
				source, err := ingest.NewSource(url)
				if err != nil {
					return usageError{about(ingest.Redacted(url), err)}
				}
				given.URL = source.URL
				sources = append(sources, given)
			}
			return a.addSources(cmd, sources)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&given.Municipality, "municipality", "", "whose budgets its files are, by `name` or AGS")
	flags.IntVar(&given.Year, "year", 0, "the budget `year` to show as a gap if it yields nothing")
	flags.IntVar(&given.Depth, "depth", 0, "follow links this many `pages` deep (default 5)")
	flags.BoolVar(&given.OtherSites, "other-sites", false, "follow links to other sites too")
	return cmd
}

func (a *app) addSources(cmd *cobra.Command, sources []store.Source) error {
	return a.withData(cmd.Context(), driver.Create, func(data *driver.Data) error {
		return a.storeSources(cmd.Context(), data, sources)
	})
}

func (a *app) storeSources(ctx context.Context, data *driver.Data, sources []store.Source) error {
	added, err := data.Sources.Add(ctx, sources)
	if err != nil {
		return err
	}
	return a.printLines(fmt.Sprintf("%s: %d added, %d known. 'beleg source sync' fetches them.",
		describe.Count(len(sources), "source"), added, len(sources)-added))
}

func (a *app) sourceImportCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "import FILE",
		Short: "Add the sources of a CSV with the column url, and perhaps municipality, ags and edition",
		Args:  takes("one file", 1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			content, err := readFile(args[0])
			if err != nil {
				return about(args[0], err)
			}
			entries, faults := sourcelist.Parse(content)
			if len(entries) == 0 {
				return about(args[0], cmp.Or(faults, errors.New("it lists no source")))
			}
			sources := make([]store.Source, len(entries))
			for i, e := range entries {
				sources[i] = store.Source{URL: e.URL, Municipality: cmp.Or(e.AGS, e.Municipality), Year: yearIn(e.Edition)}
			}
			if err := a.addSources(cmd, sources); err != nil || faults == nil {
				return err
			}
			for line := range strings.Lines(faults.Error()) {
				a.warn("%s: %s", args[0], strings.TrimSpace(line))
			}
			return exitStatus(exitPerson)
		},
	}
}

// checkYear accepts a --year that is a budget year, or was not given.
func checkYear(year int) error {
	if year != 0 && (year < firstYear || year > lastYear) {
		return usageError{fmt.Errorf("--year %d is no budget year; give four digits", year)}
	}
	return nil
}

// yearIn finds the first year in a text such as "1. Nachtrag 2025/26", or gives 0.
func yearIn(text string) int {
	for digits := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < '0' || r > '9' }) {
		if year, err := strconv.Atoi(digits); err == nil && year >= firstYear && year <= lastYear {
			return year
		}
	}
	return 0
}

func (a *app) sourceSyncCommand() *cobra.Command {
	var (
		flags   batchFlags
		request ingest.Request
	)
	cmd := &cobra.Command{
		Use:   "sync [ID|URL...]",
		Short: "Fetch what is new at these sources, or at all, and take it through every stage",
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.withOptions(cmd.Context(), driver.Open, func(data *driver.Data, options driver.Options) error {
				sources, err := data.Sources.List(cmd.Context(), args...)
				if err != nil {
					return err
				}
				if len(sources) == 0 {
					return errors.New("there are no sources; start with 'beleg source add URL'")
				}
				files := make([]ingest.File, len(sources))
				for i, source := range sources {
					files[i].Path = source.URL
				}
				return a.run(cmd.Context(), data, options, files, request, flags)
			})
		},
	}
	flags.add(cmd)
	cmd.Flags().BoolVar(&request.Refresh, "refresh", false, "download every file again, even if its server calls it unchanged")
	return cmd
}

func (a *app) sourceRemoveCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "remove ID|URL...",
		Short: "Stop following sources, and keep what they gave",
		Args:  takes("ids or URLs", 1, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.withData(cmd.Context(), driver.Open, func(data *driver.Data) error {
				return data.Sources.Remove(cmd.Context(), args[0], args[1:]...)
			})
		},
	}
}
