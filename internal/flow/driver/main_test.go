package driver_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"beleg/internal/ext/config"
	"beleg/internal/ext/store"
	. "beleg/internal/flow/driver"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/release"
	"beleg/internal/job/child"
	"beleg/internal/job/runner"
	"beleg/internal/job/storage"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/pgtest"
)

// raisedCheck is the argument for a child whose check stage has the next version.
const raisedCheck = "raised-check"

// TestMain lets the test binary be the child process of the drivers that it runs.
func TestMain(m *testing.M) {
	if len(os.Args) == 2 && slices.Contains([]string{child.Command, raisedCheck, misreading}, os.Args[1]) {
		if os.Args[1] == misreading {
			misread()
		}
		if os.Args[1] == raisedCheck {
			ingest.ProofKind.Version++
		}
		if ServeChild(os.Stdin, os.Stdout) != nil {
			os.Exit(1)
		}
		return
	}
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func quiet(int, int) {}

// onBoth runs a test on each kind of database, beside other tests.
func onBoth(t *testing.T, test func(*testing.T, storage.Location)) {
	t.Parallel()
	aloneOnBoth(t, test)
}

func aloneOnBoth(t *testing.T, test func(*testing.T, storage.Location)) {
	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) {
		test(t, storage.Location{Folder: filepath.Join(t.TempDir(), "a #%b"), Database: database(t)})
	})
}

func create(t *testing.T, at storage.Location) *Data {
	data := must(Create(t.Context(), at))
	t.Cleanup(func() { ok(t, data.Close()) })
	return data
}

func brisk() Options {
	c := config.Default()
	c.Node.Poll.Duration, c.Retry.Backoff.Duration = 20*time.Millisecond, time.Millisecond
	return Options{Options: runner.Options{Config: c}}
}

// longBudget has more than one range of pages.
func longBudget() budgetgen.Spec {
	spec := budgetgen.Plain()
	spec.Products = 60
	return spec
}

func writeFile(t *testing.T, content []byte) ingest.File {
	path := filepath.Join(t.TempDir(), "plan.pdf")
	ok(t, os.WriteFile(path, content, 0o644))
	return ingest.File{Path: path}
}

func writeBudget(t *testing.T, spec budgetgen.Spec) ingest.File {
	return writeFile(t, must(budgetgen.Generate(spec)).PDF)
}

func await(t *testing.T, driver *Driver, batch ingest.Batch) (outcomes []ingest.Outcome) {
	must(0, driver.Ingest.Await(t.Context(), batch, func(o ingest.Outcome) error {
		outcomes = append(outcomes, o)
		return nil
	}, quiet))
	return outcomes
}

// run is 'beleg run' on one file.
func run(t *testing.T, data *Data, options Options, file ingest.File, request ingest.Request) ingest.Outcome {
	driver := must(data.Start(t.Context(), options))
	outcomes := await(t, driver, must(driver.Ingest.Submit(t.Context(), []ingest.File{file}, request, quiet)))
	must(0, driver.Stop())
	return outcomes[0]
}

// finish works off a batch that has been queued, and whatever else there is.
func finish(t *testing.T, data *Data, options Options, batch ingest.Batch) []ingest.Outcome {
	driver := must(data.Start(t.Context(), options))
	defer func() { ok(t, driver.Stop()) }()
	return await(t, driver, batch)
}

func decided(reason string) release.Decision {
	return release.Decision{By: "tester", Reason: reason, Settings: config.Default().Guard}
}

// tally counts the journal's entries by stage and outcome, as in "read done".
func tally(t *testing.T, data *Data) map[string]int {
	count := map[string]int{}
	for _, e := range must(data.Status.Journal(t.Context(), 10000)) {
		count[e.Stage+" "+string(e.Outcome)]++
	}
	return count
}

func troubles(t *testing.T, data *Data) []store.Trouble {
	return must(data.Status.Get(t.Context())).Troubles
}

// object is what a model answers or gives to a tool.
type object = map[string]any
