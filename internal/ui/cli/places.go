package cli

import (
	"cmp"
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"beleg/internal/ext/config"
	"beleg/internal/flow/pipeline"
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
func (p *places) settings() (config.Config, pipeline.Location, error) {
	c := config.Default()
	if name := cmp.Or(p.configFile, os.Getenv("BELEG_CONFIG")); name != "" {
		text, err := readFile(name)
		if err == nil {
			c, err = config.Parse(text)
		}
		if err != nil {
			return c, pipeline.Location{}, about(name, err)
		}
	}
	return c, pipeline.Location{
		Folder:   p.data,
		Database: cmp.Or(p.database, os.Getenv("BELEG_DATABASE_URL"), c.Database),
		Blobs:    cmp.Or(p.blobs, os.Getenv("BELEG_BLOBS"), c.Blobs),
	}, nil
}

// opener is [pipeline.Open] or [pipeline.Create].
type opener func(context.Context, pipeline.Location) (*pipeline.Data, error)

// withData opens the database and the blobs for the time of use.
func (p *places) withData(ctx context.Context, open opener, use func(*pipeline.Data) error) error {
	return p.withOptions(ctx, open, func(data *pipeline.Data, _ pipeline.Options) error { return use(data) })
}

// withOptions is withData for commands that compute.
func (p *places) withOptions(ctx context.Context, open opener, use func(*pipeline.Data, pipeline.Options) error) error {
	c, location, err := p.settings()
	if err != nil {
		return err
	}
	data, err := open(ctx, location)
	if err != nil {
		return err
	}
	data.Use(c)
	executable, _ := os.Executable() // If it cannot be found, starting a child process says so.
	options := pipeline.Options{Config: c, Version: version(), Executable: executable}
	options.Mend = repairByItself(options)
	return errors.Join(use(data, options), data.Close())
}

// drive makes this process a node for the time of use. A failure to stop outweighs an exit status.
func drive(ctx context.Context, data *pipeline.Data, options pipeline.Options, use func(*pipeline.Driver) error) error {
	driver, err := data.Start(ctx, options)
	if err != nil {
		return err
	}
	err = use(driver)
	return cmp.Or(driver.Stop(), err)
}
