package cli

import (
	"context"
	"errors"
	"math"

	"github.com/spf13/cobra"

	"beleg/internal/ext/store"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/ingest"
	"beleg/internal/paper/pdf"
	"beleg/internal/ui/export"
)

// batchFlags are shared by the commands that queue something and see it through.
type batchFlags struct {
	format export.Format
	noWait bool
	pdf    pdf.Options
}

func (b *batchFlags) add(cmd *cobra.Command) {
	choiceFlag(cmd, &b.format, "format", "what to print", formatText, export.JSON)
	cmd.Flags().BoolVar(&b.noWait, "no-wait", false, "only queue the work, for 'beleg work' to do")
}

func (a *app) runCommand() *cobra.Command {
	var (
		request   ingest.Request
		overrides overrideFlags
		flags     batchFlags
	)
	cmd := &cobra.Command{
		Use:   "run FILE|FOLDER|URL...",
		Short: "Fetch, read and check PDFs, and store their values",
		Long: "Fetch, read and check PDFs, and store their values. Running a file again computes nothing.\n" +
			"It also finishes what earlier runs have left, and returns when nothing is left to do.\n\n" +
			"--municipality, --edition and --profile apply to every file given, and stay with it in later runs.",
		Args: takes("files, folders or URLs", 1, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := overrides.options()
			if err != nil {
				return err
			}
			if flags.noWait && flags.pdf.Password != "" {
				return usageError{errors.New("a password is never stored, so --no-wait cannot pass it on")}
			}
			request.Engine = flags.pdf.Engine
			request.Overrides = store.Overrides{Municipality: overrides.municipality, Edition: overrides.edition}
			if overrides.profile != "" {
				text, err := options.Profile.TOML()
				if err != nil {
					return about(overrides.profile, err)
				}
				request.Overrides.Profile = string(text)
			}
			return a.withOptions(cmd.Context(), driver.Create, func(data *driver.Data, options driver.Options) error {
				return a.run(cmd.Context(), data, options, ingest.Files(args, a.data), request, flags)
			})
		},
	}
	flags.add(cmd)
	pdfFlags(cmd, &flags.pdf)
	overrides.add(cmd)
	cmd.Flags().BoolVar(&request.Forget, "forget-overrides", false, "drop the overrides that earlier runs gave these files")
	return cmd
}

func (a *app) run(ctx context.Context, data *driver.Data, options driver.Options, files []ingest.File, request ingest.Request, flags batchFlags) error {
	out := a.outcomes(flags.format)
	defer out.bar.clear()
	queued := func(done, total int) { out.bar.show("queued", done, total) }
	if flags.noWait {
		batch, err := data.Ingest.Submit(ctx, files, request, queued)
		if err != nil {
			return err
		}
		return out.unwaited(batch)
	}
	options.Password = flags.pdf.Password
	return drive(ctx, data, options, func(driver *driver.Driver) error {
		batch, err := driver.Ingest.Submit(ctx, files, request, queued)
		if err != nil {
			return err
		}
		defer a.askAfterwards(ctx, data, options)
		defer a.hintAtUpgrade(ctx, data)
		return out.await(ctx, driver, batch)
	})
}
