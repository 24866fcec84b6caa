package upkeep

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"beleg/internal/ext/config"
	"beleg/internal/ext/store"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/ingest"
	"beleg/internal/job/runner"
	"beleg/internal/job/storage"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/drivertest"
	"beleg/internal/testkit/pgtest"
	"beleg/internal/ui/export"
)

func TestMain(m *testing.M) { drivertest.Main(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// installation is open until its test ends. Its db reaches past the store, to do damage.
type installation struct {
	*testing.T
	*driver.Data
	at storage.Location
	db *sql.DB
}

func install(t *testing.T, database string) installation {
	return open(t, storage.Location{Folder: t.TempDir(), Database: database})
}

func open(t *testing.T, at storage.Location) installation {
	i := installation{t, must(driver.Create(t.Context(), at)), at, nil}
	if at.Database == "" {
		i.db = must(sql.Open("sqlite", filepath.Join(at.Folder, "beleg.db")+"?_pragma=busy_timeout(60000)"))
	} else {
		i.db = must(sql.Open("pgx", at.Database))
	}
	t.Cleanup(func() { must(0, errors.Join(i.db.Close(), i.Close())) })
	return i
}

func onBoth(t *testing.T, test func(installation)) {
	t.Parallel()
	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) { test(install(t, database(t))) })
}

func brisk() driver.Options {
	c := config.Default()
	c.Node.Poll.Duration, c.Retry.Backoff.Duration, c.OCR.Enabled = 10*time.Millisecond, time.Millisecond, false
	c.Node.Heartbeat.Duration = 50 * time.Millisecond
	return driver.Options{Options: runner.Options{Config: c}}
}

func budgetOf(t *testing.T, town string) ingest.File {
	spec := budgetgen.Plain()
	spec.Town, spec.Products, spec.Descriptions = town, 2, true
	path := filepath.Join(t.TempDir(), town+".pdf")
	must(0, os.WriteFile(path, must(budgetgen.Generate(spec)).PDF, 0o644))
	return ingest.File{Path: path}
}

// try is 'beleg run'.
func (i installation) try(ctx context.Context, request ingest.Request, files ...ingest.File) error {
	driver, err := i.Start(ctx, brisk())
	if err != nil {
		return err
	}
	batch, err := driver.Ingest.Submit(ctx, files, request, func(int, int) {})
	if err == nil {
		err = driver.Ingest.Await(ctx, batch, func(o ingest.Outcome) error {
			if o.State != ingest.Imported && o.State != ingest.Unchanged {
				return errors.New(string(o.State) + ": " + o.Message)
			}
			return nil
		}, func(int, int) {})
	}
	if err == nil {
		err = driver.WaitIdle(ctx)
	}
	return errors.Join(err, driver.Stop())
}

func (i installation) run(files ...ingest.File) {
	i.Helper()
	if err := i.try(i.Context(), ingest.Request{}, files...); err != nil {
		i.Fatal(err)
	}
}

func (i installation) export() string {
	var out bytes.Buffer
	w := export.NewWriter(&out, export.CSV, export.StoredColumns)
	must(i.Query.Export(i.Context(), nil, store.Filter{}, export.Into(w)))
	must(0, w.Close())
	return out.String()
}

func (i installation) exec(statement string) { must(i.db.ExecContext(i.Context(), statement)) }

func (i installation) text(query string) (found string) {
	must(0, i.db.QueryRowContext(i.Context(), query).Scan(&found))
	return found
}

func (i installation) check(mend bool) Report { return must(Check(i.Context(), i.Data, brisk(), mend)) }

func (i installation) isWhole() {
	i.Helper()
	if r := i.check(false); len(r.Damage) > 0 {
		i.Fatalf("fsck finds %+v", r.Damage)
	}
}

func (i installation) blobFiles(category string) []string {
	return must(filepath.Glob(filepath.Join(i.at.Folder, "blobs", category, "*", "*")))
}
