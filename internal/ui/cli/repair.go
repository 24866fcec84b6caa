package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"

	"github.com/spf13/cobra"

	"beleg/internal/ext/store"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/repair"
	"beleg/internal/job/fault"
	"beleg/internal/ui/export"
)

// workshopFlags are shared by gate and repair.
type workshopFlags struct {
	repo      string
	noSandbox bool
	format    export.Format
}

func (f *workshopFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.repo, "repo", "", "the checkout of beleg in this `folder`; also repair.repo")
	cmd.Flags().BoolVar(&f.noSandbox, "no-sandbox", false, "run a branch's code unconfined")
	choiceFlag(cmd, &f.format, "format", "what to print", formatText, export.JSON)
}

// inWorkshop does some work as a node. If that has released something, it stays until the documents are through.
func (a *app) inWorkshop(ctx context.Context, open opener, flags workshopFlags, work func(*repair.Workshop) (released bool, err error)) error {
	return a.withOptions(ctx, open, func(data *driver.Data, options driver.Options) error {
		settings := &options.Repair
		settings.Repo, settings.Sandbox = cmp.Or(flags.repo, settings.Repo), settings.Sandbox && !flags.noSandbox
		if settings.Repo == "" {
			return usageError{errors.New("name a checkout of beleg with --repo or repair.repo")}
		}
		options.Pools.Case = 0 // A queued repair would wait for this very workshop.
		return drive(ctx, data, options, func(driver *driver.Driver) error {
			w, err := repair.Open(ctx, driver, options.Config, slog.New(slog.NewTextHandler(a.stderr, nil)))
			if err != nil {
				return err
			}
			released, err := work(w)
			if err = cmp.Or(w.Close(), err); err != nil || !released {
				return err
			}
			return driver.Release.WaitImported(ctx)
		})
	})
}

// repairByItself is what a node does with a red package if repair.auto is set.
func repairByItself(options driver.Options) func(context.Context, *driver.Driver, int64) error {
	return func(ctx context.Context, driver *driver.Driver, id int64) error {
		w, err := repair.Open(ctx, driver, options.Config, nil)
		if err != nil {
			return err
		}
		_, err = w.Repair(ctx, id)
		return errors.Join(err, w.Close())
	}
}

func (a *app) gateCommand() *cobra.Command {
	var (
		flags    workshopFlags
		request  repair.Request
		approval string
		release  bool
	)
	cmd := &cobra.Command{
		Use:   "gate BRANCH --repo DIR",
		Short: "Judge a branch that changes the reader, in nine steps",
		Long:  "Judge a branch that changes the reader, in nine steps. A rejection exits with 3.\nNothing is merged without --release, and nothing is ever pushed.",
		Args:  takes("a branch", 1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			if request.Branch = args[0]; strings.TrimSpace(approval) != "" {
				request.Approval = userName() + ": " + approval
			}
			return a.inWorkshop(ctx, driver.Create, flags, func(w *repair.Workshop) (_ bool, err error) {
				report, err := w.Judge(ctx, request, release)
				if err == nil {
					err = a.printTextOrJSON(flags.format, report, reportLines(report))
				}
				if err == nil && (!report.Passed || report.State == store.GateWithdrawn) {
					err = exitStatus(exitPerson)
				}
				return report.State == store.GateReleased, err
			})
		},
	}
	flags.add(cmd)
	cmd.Flags().Int64Var(&request.Package, "package", 0, "the `number` of the red package that the branch is to mend")
	cmd.Flags().StringVar(&approval, "approve", "", "let the branch change the gate, the guard, the checker or tests, for this `reason`")
	cmd.Flags().BoolVar(&release, "release", false, "if it passes, merge it locally and put its core on trial")
	return cmd
}

func (a *app) printTextOrJSON(format export.Format, value any, lines []string) error {
	if format == export.JSON {
		return export.Indented(a.stdout, value)
	}
	return a.printLines(lines...)
}

func reportLines(r repair.Report) []string {
	lines := []string{fmt.Sprintf("Gate %d, %s at %.12s: %s", r.ID, r.Branch, r.Commit, r.Summary())}
	for _, s := range r.Steps {
		if !s.Ran {
			continue
		}
		for i, line := range strings.Split(strings.TrimSpace(s.Reason), "\n") {
			head := fmt.Sprintf("%d %-12s %s", s.Number, s.Name, map[bool]string{true: "passed", false: "FAILED"}[s.Passed])
			if i > 0 {
				head = ""
			}
			lines = append(lines, fmt.Sprintf("  %-22s %s", head, line))
		}
	}
	if r.State != store.GatePassed && r.State != store.GateRejected {
		lines = append(lines, "Release: "+strings.ReplaceAll(string(r.State), "_", " "))
	}
	return append(lines, "Report: "+r.File)
}

func (a *app) repairCommand() *cobra.Command {
	var flags workshopFlags
	cmd := &cobra.Command{
		Use:   "repair PACKAGE",
		Short: "Have an agent mend the reader after a red package, under the gate",
		Long: "Have an agent mend the reader after a red package. What passes the gate is merged locally and put on trial.\n" +
			"Nothing is ever pushed. If it was broken off, the same command goes on. If nothing is released, the exit status is 3.",
		Args: takes("a package's number", 1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ids, err := packageIDs(args)
			if err != nil {
				return err
			}
			return a.inWorkshop(cmd.Context(), driver.Open, flags, func(w *repair.Workshop) (bool, error) {
				o, err := w.Repair(cmd.Context(), ids[0])
				if err != nil {
					return false, err
				}
				var lines []string
				for _, r := range o.Gates {
					lines = append(lines, reportLines(r)...)
				}
				if err := a.printTextOrJSON(flags.format, o, lines); err != nil || o.Released {
					return o.Released, err
				}
				return false, &fault.StopError{Reason: fmt.Sprintf("package %d is not repaired: %s", o.Package, o.Reason)}
			})
		},
	}
	flags.add(cmd)
	return cmd
}
