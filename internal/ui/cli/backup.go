package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"beleg/internal/budget/describe"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/upkeep"
	"beleg/internal/job/storage"
	"beleg/internal/ui/export"
)

// route picks the source and the target of a copy, given the place that the global flags name.
type route func(own storage.Location, args []string) (from, to storage.Location, err error)

// copier is [upkeep.Copy] or [upkeep.Move].
type copier func(ctx context.Context, from, to *driver.Data) (upkeep.Copied, error)

func (a *app) backupCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "backup FOLDER", Short: "Copy the database and the blobs into a new data folder", Args: takes("one folder", 1, 1)}
	return a.copying(cmd, driver.Open, upkeep.Copy, func(own storage.Location, args []string) (_, _ storage.Location, _ error) {
		return own, storage.Location{Folder: args[0]}, nil
	})
}

func (a *app) restoreCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "restore FOLDER", Short: "Fill a new data folder or database from a backup", Args: takes("one folder", 1, 1)}
	return a.copying(cmd, driver.OpenReadOnly, upkeep.Copy, func(own storage.Location, args []string) (_, _ storage.Location, _ error) {
		return storage.Location{Folder: args[0]}, own, nil
	})
}

func (a *app) copyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "copy", Short: "Copy the data folder's embedded database into a new Postgres database", Args: takes("only flags", 0, 0),
		Long: "Copy the data folder's embedded database into the new Postgres database that --database names.\n" +
			"With --blobs, the folder's blobs are copied there too. The embedded database stays as it is.",
	}
	return a.copying(cmd, driver.Open, upkeep.Move, func(own storage.Location, _ []string) (from, _ storage.Location, err error) {
		if own.Database == "" {
			err = usageError{errors.New("name the Postgres database with --database or BELEG_DATABASE_URL")}
		}
		if _, missing := os.Stat(filepath.Join(own.Folder, "blobs")); missing != nil { // They are at --blobs already.
			from.Blobs = own.Blobs
		}
		from.Folder = own.Folder
		return from, own, err
	})
}

func (a *app) copying(cmd *cobra.Command, open opener, transfer copier, pick route) *cobra.Command {
	var format export.Format
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		ctx := cmd.Context()
		_, own, err := a.settings()
		if err != nil {
			return err
		}
		source, target, err := pick(own, args)
		if err != nil {
			return err
		}
		from, err := open(ctx, source)
		if err != nil {
			return err
		}
		defer from.Close()
		to, err := driver.Create(ctx, target)
		if err != nil {
			return err
		}
		c, err := transfer(ctx, from, to)
		if err = errors.Join(err, to.Close()); err != nil {
			return err
		}
		return printDamage(a, format, c, c.Damage, fmt.Sprintf("%s and %s copied", describe.Count(c.Documents, "document"), describe.Count(c.Blobs, "blob")))
	}
	choiceFlag(cmd, &format, "format", "what to print", formatText, export.JSON)
	return cmd
}
