package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"beleg/internal/budget/describe"
	"beleg/internal/budget/profile"
	"beleg/internal/ext/store"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/release"
	"beleg/internal/ui/export"
)

func (a *app) familyCommand() *cobra.Command {
	one := takes("a family's id", 1, 1)
	list := lists(a, &cobra.Command{Use: "list", Short: "List the families with their cores and locks"},
		func(ctx context.Context, data *driver.Data) ([]release.Family, error) {
			return data.Release.Families(ctx)
		}, familyTitles, familyRow)
	show := shows(a, &cobra.Command{Use: "show FAMILY", Short: "Show a family's cores, packages, gold set and documents", Args: one},
		func(ctx context.Context, data *driver.Data, args []string) (release.FamilyReport, error) {
			return data.Release.Family(ctx, args[0])
		}, familyLines)
	lock := a.records(&cobra.Command{Use: "lock FAMILY --reason TEXT", Short: "Hold a family's imports until it is unlocked", Args: one}, "", "locked",
		func(ctx context.Context, data *driver.Data, args []string, decision release.Decision) error {
			return data.Release.LockFamily(ctx, args[0], decision)
		})
	unlock := a.steers(&cobra.Command{Use: "unlock FAMILY --reason TEXT", Short: "Lift a family's lock and import what it held", Args: one}, "",
		func(ctx context.Context, data *driver.Data, args []string, decision release.Decision) (ingest.Batch, error) {
			return data.Release.UnlockFamily(ctx, args[0], decision)
		})
	return noun("family", "See and steer the families of documents with one layout", list, show, lock, unlock, a.profileCommand(), a.rollbackCommand())
}

const familyTitles = "Family,Core,On trial,Documents,Imported,Held,Lock,Partly read"

func familyRow(f release.Family) []string {
	return cells(f.ID, f.Core, cmp.Or(f.Candidate, "-"), f.Documents, f.Imported, f.Held, cmp.Or(f.Locked, "-"), f.PartlyRead)
}

func familyLines(r release.FamilyReport) []string {
	return paragraphs(tabulate(familyTitles, []release.Family{r.Family}, familyRow),
		tabulate("Core,State,Since,Profile,Versions", r.Cores, func(c release.CoreTerm) []string {
			return cells(c.Core, c.State, c.At, map[bool]string{true: "none", false: "yes"}[c.Profile == ""],
				strings.Join(slices.Sorted(maps.Values(c.Build.Versions)), ", "))
		}),
		tabulate(packageTitles, r.Packages, packageRow),
		tabulate(goldTitles, r.Gold, goldRow),
		tabulate("Document,File,State", r.Files, func(k store.FamilyDocument) []string {
			state := cmp.Or(string(k.State), "-")
			if k.PartlyRead && k.State == store.Imported {
				state = string(ingest.PartlyRead)
			}
			return cells(k.Document[:shortDigest], k.Name, state)
		}))
}

func (a *app) profileCommand() *cobra.Command {
	var (
		decision decisionFlags
		flags    batchFlags
		none     bool
	)
	cmd := &cobra.Command{
		Use:   "profile FAMILY FILE|--none",
		Short: "Give a family a profile, which must pass shadow and canary first",
		Long: "Give a family a profile, which must pass shadow and canary first. If it does, the guard's lock falls\n" +
			"and all the family's documents are read with it. If not, the exit status is 3.",
		Args: takes("a family's id and a profile", 1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if none == (len(args) == 2) {
				return usageError{errors.New("give either a profile or --none")}
			}
			var given profile.Profile
			if !none {
				options, err := (&overrideFlags{profile: args[1]}).options()
				if err != nil {
					return err
				}
				if given = options.Profile; len(given.Years)+len(given.Parts) > 0 {
					a.warn("%s: years and parts belong to one document, and are left out", args[1])
				}
			}
			ctx := cmd.Context()
			return a.decide(ctx, decision, func(data *driver.Data, options driver.Options, decision release.Decision) error {
				return a.reportPackages(ctx, data, args[0], flags.format, func() error {
					if err := data.Release.SetProfile(ctx, args[0], given, decision); err != nil || flags.noWait {
						return err
					}
					return drive(ctx, data, options, func(driver *driver.Driver) error { return driver.WaitIdle(ctx) })
				})
			})
		},
	}
	decision.add(cmd, "a new profile")
	flags.add(cmd)
	cmd.Flags().BoolVar(&none, "none", false, "go back to inferring everything")
	return cmd
}

// reportPackages prints the packages that some work has brought a family.
func (a *app) reportPackages(ctx context.Context, data *driver.Data, family string, format export.Format, work func() error) error {
	before, err := data.Release.Packages(ctx, family)
	if err == nil {
		err = work()
	}
	if err != nil {
		return err
	}
	packages, err := data.Release.Packages(ctx, family)
	if err != nil {
		return err
	}
	packages = packages[len(before):]
	if format == export.JSON {
		err = export.Indented(a.stdout, packages)
	} else {
		err = a.printLines(tabulate(packageTitles, packages, packageRow)...)
	}
	for _, p := range packages {
		if err == nil && (p.Color != "" && !p.Passed() || p.Held > 0) {
			a.warn("package %d is %s: %s; see 'beleg package show %[1]d'", p.ID, p.Color, cmp.Or(strings.Join(p.Reasons(), "; "), "it holds imports"))
			return exitStatus(exitPerson)
		}
	}
	return err
}

func (a *app) rollbackCommand() *cobra.Command {
	var (
		decision decisionFlags
		format   export.Format
	)
	cmd := &cobra.Command{
		Use:   "rollback FAMILY",
		Short: "Return a family to its previous core and the values it had then, computing nothing",
		Args:  takes("a family's id", 1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.decide(cmd.Context(), decision, func(data *driver.Data, _ driver.Options, decision release.Decision) error {
				r, err := data.Release.Rollback(cmd.Context(), args[0], decision)
				if err != nil {
					return err
				}
				if format == export.JSON {
					return export.Indented(a.stdout, r)
				}
				return a.printLines(rollbackLines(r)...)
			})
		},
	}
	decision.add(cmd, "asked for")
	choiceFlag(cmd, &format, "format", "what to print", formatText, export.JSON)
	return cmd
}

func rollbackLines(r release.Rollback) []string {
	lines := []string{fmt.Sprintf("%s is back from the core %s to %s, with %s restored", r.Family, r.From, r.To, describe.Count(r.Restored, "document"))}
	if r.From == r.To {
		lines = []string{r.Family + " has had no older core"}
	}
	for _, name := range r.Withdrawn {
		lines = append(lines, fmt.Sprintf("  %s has no values from before; 'beleg retry' reads it under %s", name, r.To))
	}
	return lines
}
