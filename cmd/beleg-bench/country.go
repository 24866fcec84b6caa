package main

import (
	"context"
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"
)

const (
	municipalities = 10_751
	// fewBudgets is the small store that the full one is set against.
	fewBudgets = 100
)

// installation is a data folder with the program that uses it.
type installation struct {
	beleg, dir, database string
	nodes                int
}

func (in installation) data() string { return filepath.Join(in.dir, "data") }

func (in installation) args(args ...string) []string {
	return append([]string{"--data", in.data(), "--database", in.database}, args...)
}

// country runs a generated budget of each municipality through beleg, and times questions to the small store and the full one.
func country(args []string) (err error) {
	var in installation
	flags := flag.NewFlagSet("country", flag.ContinueOnError)
	flags.StringVar(&in.beleg, "beleg", "beleg", "the `program` to measure")
	flags.StringVar(&in.database, "database", "", "the `URL` of an empty Postgres database (default SQLite)")
	flags.IntVar(&in.nodes, "nodes", 1, "processes that work the queue")
	count := flags.Int("budgets", municipalities, "how many to run; 0 only asks the questions again")
	products := flags.Int("products", 9, "of each budget; each adds about two pages")
	batch := flags.Int("batch", 1000, "budgets that are timed together")
	if flags.Parse(args) != nil || flags.NArg() != 1 || *batch < 1 || *count < 0 {
		return errUsage
	}
	in.dir = flags.Arg(0)
	specs := townBudgets(max(*count, fewBudgets), *products)
	town := specs[0].Title + " " + specs[0].Town
	if *count == 0 {
		return in.ask(town)
	}
	if err := os.Mkdir(in.dir, 0o755); err != nil {
		return err
	}
	for done := 0; err == nil && done < *count; {
		// The last batch is a whole one, and the one before it takes what is over.
		size := min(*batch, *count-done)
		if left := *count - done; done == 0 {
			size = min(size, fewBudgets)
		} else if left > *batch && left < 2**batch {
			size = left - *batch
		}
		err = in.runBatch(specs[done : done+size])
		if done += size; err == nil && (done == size || done == *count) {
			err = in.ask(town)
		}
	}
	if err != nil {
		return err
	}
	return in.checkOwners(specs[:*count])
}

func (in installation) openDatabase() (*sql.DB, error) {
	if in.database == "" {
		return sql.Open("sqlite", filepath.Join(in.data(), "beleg.db"))
	}
	return sql.Open("pgx", in.database)
}

// checkOwners fails if a budget is filed under another municipality.
func (in installation) checkOwners(specs []townBudget) error {
	db, err := in.openDatabase()
	if err != nil {
		return err
	}
	defer db.Close()
	rows, err := db.QueryContext(context.Background(), "SELECT DISTINCT file, ags FROM current_parts")
	if err != nil {
		return err
	}
	defer rows.Close()
	wanted, imported := map[string]string{}, 0
	for _, s := range specs {
		wanted[s.file()] = s.ags
	}
	for ; rows.Next(); imported++ {
		var file, ags string
		if err = errors.Join(err, rows.Scan(&file, &ags)); ags != wanted[file] && ags != "" {
			err = errors.Join(err, fmt.Errorf("%s is filed under %s, and is of %q", file, ags, wanted[file]))
		}
	}
	fmt.Printf("%d of %d budgets are imported\n", imported, len(specs))
	return errors.Join(err, rows.Err())
}

func (in installation) runBatch(specs []townBudget) (err error) {
	folder := filepath.Join(in.dir, "pdf")
	pages, err := writeBudgets(folder, specs)
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	if err != nil {
		return err
	}
	stopWorkers, err := in.startWorkers()
	if err != nil {
		return err
	}
	run, err := measure(in.beleg, in.args("run", folder)...)
	if run.cpu += stopWorkers(); err != nil {
		return err
	}
	stored, err := in.databaseSize()
	if err != nil {
		return err
	}
	first := int(specs[0].Seed)
	fmt.Printf("budgets %d to %d: %d pages, %.1f s of CPU, %.0f µs a page, %.1f s of wall time, peak %d MB; stored: database %d MB, artifacts %d MB, PDFs %d MB\n",
		first+1, first+len(specs), pages, run.cpu.Seconds(), float64(run.cpu.Microseconds())/float64(pages), run.wall.Seconds(), run.peak/1e6,
		stored/1e6, sizeOf(filepath.Join(in.data(), "blobs", "artifacts"))/1e6, sizeOf(filepath.Join(in.data(), "blobs", "raw"))/1e6)
	return nil
}

func (in installation) databaseSize() (bytes int64, err error) {
	if in.database == "" {
		return sizeOf(filepath.Join(in.data(), "beleg.db")), nil
	}
	db, err := in.openDatabase()
	if err != nil {
		return 0, err
	}
	defer db.Close()
	err = db.QueryRowContext(context.Background(), "SELECT pg_database_size(current_database())").Scan(&bytes)
	return bytes, err
}

// startWorkers starts all nodes but one. stop gives the CPU time that they took.
func (in installation) startWorkers() (stop func() time.Duration, err error) {
	ctx, cancel := context.WithCancel(context.Background())
	var workers []*exec.Cmd
	stop = func() (cpu time.Duration) {
		cancel()
		for _, w := range workers {
			_ = w.Wait() // It says only that the worker was told to stop.
			cpu += w.ProcessState.UserTime() + w.ProcessState.SystemTime()
		}
		return cpu
	}
	for i := 1; i < in.nodes; i++ {
		w := exec.CommandContext(ctx, in.beleg, "--data", in.data()+strconv.Itoa(i), "--database", in.database, "--blobs", filepath.Join(in.data(), "blobs"), "work")
		w.Cancel = func() error { return w.Process.Signal(os.Interrupt) }
		if err := w.Start(); err != nil {
			stop()
			return nil, err
		}
		workers = append(workers, w)
	}
	return stop, nil
}

// sizeOf counts the bytes of a file or folder, and none for what cannot be read.
func sizeOf(path string) (bytes int64) {
	_ = filepath.WalkDir(path, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			if info, err := entry.Info(); err == nil {
				bytes += info.Size()
			}
		}
		return nil
	})
	return bytes
}
