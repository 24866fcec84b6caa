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
	"beleg/internal/flow/pipeline"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/pgtest"
	"beleg/internal/testkit/pipelinetest"
	"beleg/internal/ui/export"
)

func TestMain(m *testing.M) { pipelinetest.Main(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// installation is open until its test ends. Its db reaches past the store, to do damage.
type installation struct {
	*testing.T
	*pipeline.Data
	at pipeline.Location
	db *sql.DB
}

func install(t *testing.T, database string) installation {
	return open(t, pipeline.Location{Folder: t.TempDir(), Database: database})
}

func open(t *testing.T, at pipeline.Location) installation {
	i := installation{t, must(pipeline.Create(t.Context(), at)), at, nil}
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

func brisk() pipeline.Options {
	c := config.Default()
	c.Node.Poll.Duration, c.Retry.Backoff.Duration, c.OCR.Enabled = 10*time.Millisecond, time.Millisecond, false
	c.Node.Heartbeat.Duration = 50 * time.Millisecond
	return pipeline.Options{Config: c}
}

func budgetOf(t *testing.T, town string) pipeline.File {
	spec := budgetgen.Plain()
	spec.Town, spec.Products, spec.Descriptions = town, 2, true
	path := filepath.Join(t.TempDir(), town+".pdf")
	must(0, os.WriteFile(path, must(budgetgen.Generate(spec)).PDF, 0o644))
	return pipeline.File{Path: path}
}

// try is 'beleg run'.
func (i installation) try(ctx context.Context, request pipeline.Request, files ...pipeline.File) error {
	driver, err := i.Start(ctx, brisk())
	if err != nil {
		return err
	}
	batch, err := driver.Submit(ctx, files, request, func(int, int) {})
	if err == nil {
		err = driver.Await(ctx, batch, func(o pipeline.Outcome) error {
			if o.State != pipeline.Imported && o.State != pipeline.Unchanged {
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

func (i installation) run(files ...pipeline.File) {
	i.Helper()
	if err := i.try(i.Context(), pipeline.Request{}, files...); err != nil {
		i.Fatal(err)
	}
}

func (i installation) export() string {
	var out bytes.Buffer
	w := export.NewWriter(&out, export.CSV, export.StoredColumns)
	must(i.Export(i.Context(), nil, store.Filter{}, w.Write))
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

func (i installation) blobFiles(shelf string) []string {
	return must(filepath.Glob(filepath.Join(i.at.Folder, "blobs", shelf, "*", "*")))
}
