package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"beleg/internal/budget/guard"
	"beleg/internal/ext/store"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/release"
)

func packageIDs(args []string) ([]int64, error) {
	return numbers(args, "a package in 'beleg package list'")
}

func (a *app) packageCommand() *cobra.Command {
	var family string
	list := lists(a, &cobra.Command{Use: "list", Short: "List the packages with their verdicts"},
		func(ctx context.Context, data *driver.Data) ([]release.Package, error) {
			return data.Release.Packages(ctx, family)
		}, packageTitles, packageRow)
	list.Flags().StringVar(&family, "family", "", "only those of the family with this `id`")
	show := shows(a, &cobra.Command{Use: "show PACKAGE", Short: "Show a package's fourteen rules and its documents", Args: takes("a package's number", 1, 1)},
		func(ctx context.Context, data *driver.Data, args []string) (release.PackageReport, error) {
			ids, err := packageIDs(args)
			if err != nil {
				return release.PackageReport{}, err
			}
			return data.Release.Package(ctx, ids[0])
		}, packageLines)
	rerun := a.steers(&cobra.Command{Use: "rerun [PACKAGE...]", Short: "Compute the documents of packages again; by default what the red ones hold"}, "asked for",
		func(ctx context.Context, data *driver.Data, args []string, decision release.Decision) (ingest.Batch, error) {
			ids, err := packageIDs(args)
			if err != nil {
				return ingest.Batch{}, err
			}
			return data.Release.Rerun(ctx, ids, decision)
		})
	release := a.steers(&cobra.Command{
		Use: "release PACKAGE [FILE|SHA256...] --reason TEXT", Short: "Import what a package holds, or let a core past its red shadow or canary",
		Args: takes("a package's number, and optionally documents", 1, math.MaxInt),
	}, "", func(ctx context.Context, data *driver.Data, args []string, decision release.Decision) (ingest.Batch, error) {
		ids, err := packageIDs(args[:1])
		if err != nil {
			return ingest.Batch{}, err
		}
		return data.Release.Release(ctx, ids[0], args[1:], decision)
	})
	return noun("package", "See what the guard has judged, and overrule it", list, show, rerun, release)
}

const packageTitles = "Package,Family,Kind,Core,Verdict,Documents,Held,Judged"

func packageRow(p release.Package) []string {
	return cells(p.ID, p.Family, p.Kind, p.Core, verdictOf(p.Package), p.Documents, p.Held, p.JudgedAt)
}

func verdictOf(p store.Package) string {
	switch {
	case p.JudgedAt == 0:
		return "waiting"
	case p.Released:
		return string(p.Color) + ", released"
	}
	return cmp.Or(string(p.Color), "called off")
}

func packageLines(r release.PackageReport) []string {
	rules := []string{"Rules"}
	for _, rule := range r.Rules {
		rules = append(rules, fmt.Sprintf("%-4s %-15s %s: %s", rule.ID, strings.ReplaceAll(string(rule.Verdict), "_", " "), rule.Name, rule.Measure))
		if rule.Verdict != guard.NotApplicable {
			rules = append(rules, fmt.Sprintf("%20s (%s)", "", rule.Threshold))
		}
	}
	documents := tabulate("Document,File,State,Preview,Rules,Note", r.Members, func(m release.Member) []string {
		var fired []guard.RuleID
		for _, rule := range r.Rules {
			if m.Role != store.ForComparison && rule.Verdict.Fired() && slices.Contains(rule.Documents, m.SHA256) {
				fired = append(fired, rule.ID)
			}
		}
		return cells(m.SHA256[:shortDigest], m.Name, m.State, m.Preview, cmp.Or(join(fired, " "), "-"), memberNote(m))
	})
	head := fmt.Sprintf("Package %d (%s) of the family %s under the core %s: %s", r.ID, r.Kind, r.Family, r.Core, verdictOf(r.Package.Package))
	return paragraphs([]string{head}, rules, documents)
}

// shortDigest is how many digits of a sha256 a table shows.
const shortDigest = 12

func memberNote(m release.Member) string {
	notes := []string{cmp.Or(m.Why, m.Unimportable, m.Faults.PartlyRead)}
	if m.Role == store.ForComparison {
		notes = append(notes, "as the previous core reads it")
	}
	if m.Gold != nil {
		notes = append(notes, map[bool]string{true: "gold", false: "gold, unconfirmed"}[m.Gold.Confirmed])
	}
	return strings.Join(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), "; ")
}

func numbers(args []string, of string) ([]int64, error) {
	ids := make([]int64, len(args))
	for i, arg := range args {
		var err error
		if ids[i], err = strconv.ParseInt(arg, 10, 64); err != nil {
			return nil, usageError{fmt.Errorf("%q is not the number of %s", arg, of)}
		}
	}
	return ids, nil
}
