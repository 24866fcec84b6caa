package cli

import (
	"cmp"
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"beleg/internal/ext/config"
	"beleg/internal/flow/driver"
	"beleg/internal/job/runner"
	"beleg/internal/job/storage"
)

// places are the global flags, which say where things are.
type places struct{ data, database, blobs, configFile string }

// addFlags gives the URLs no default from the environment, because the help text would show their passwords.
func (p *places) addFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringVar(&p.data, "data", cmp.Or(os.Getenv("BELEG_DATA"), "beleg-data"), "keep files and database in this `folder`; also BELEG_DATA")
	flags.StringVar(&p.database, "database", "", "use the Postgres database at this `URL`; also BELEG_DATABASE_URL")
	flags.StringVar(&p.blobs, "blobs", "", "keep PDFs and artifacts at this `URL`, s3:// or azblob://; also BELEG_BLOBS")
	flags.StringVar(&p.configFile, "config", "", "read settings from this TOML `file`; also BELEG_CONFIG")
}

// settings ranks a flag before the environment, and that before the file.
func (p *places) settings() (config.Config, storage.Location, error) {
	c := config.Default()
	if name := cmp.Or(p.configFile, os.Getenv("BELEG_CONFIG")); name != "" {
		text, err := readFile(name)
		if err == nil {
			c, err = config.Parse(text)
		}
		if err != nil {
			return c, storage.Location{}, about(name, err)
		}
	}
	return c, storage.Location{
		Folder:   p.data,
		Database: cmp.Or(p.database, os.Getenv("BELEG_DATABASE_URL"), c.Database),
		Blobs:    cmp.Or(p.blobs, os.Getenv("BELEG_BLOBS"), c.Blobs),
	}, nil
}

// opener is [driver.Open] or [driver.Create].
type opener func(context.Context, storage.Location) (*driver.Data, error)

// withData opens the database and the blobs for the time of use.
func (p *places) withData(ctx context.Context, open opener, use func(*driver.Data) error) error {
	return p.withOptions(ctx, open, func(data *driver.Data, _ driver.Options) error { return use(data) })
}

// withOptions is withData for commands that compute.
func (p *places) withOptions(ctx context.Context, open opener, use func(*driver.Data, driver.Options) error) error {
	c, location, err := p.settings()
	if err != nil {
		return err
	}
	data, err := open(ctx, location)
	if err != nil {
		return err
	}
	data.Ingest.Use(c)
	executable, _ := os.Executable() // If it cannot be found, starting a child process says so.
	options := driver.Options{Options: runner.Options{Config: c, Version: version(), Executable: executable}}
	options.Mend = repairByItself(options)
	return errors.Join(use(data, options), data.Close())
}

// drive makes this process a node for the time of use. A failure to stop outweighs an exit status.
func drive(ctx context.Context, data *driver.Data, options driver.Options, use func(*driver.Driver) error) error {
	driver, err := data.Start(ctx, options)
	if err != nil {
		return err
	}
	err = use(driver)
	return cmp.Or(driver.Stop(), err)
}
