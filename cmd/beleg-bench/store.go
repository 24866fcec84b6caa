package main

import (
	"context"
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// store sets 'beleg run' against 'beleg read', and tells what a value costs to import and to keep. It works with any release.
func store(args []string) (err error) {
	flags := flag.NewFlagSet("store", flag.ContinueOnError)
	beleg := flags.String("beleg", "beleg", "the `program` to measure")
	if flags.Parse(args) != nil || flags.NArg() == 0 {
		return errUsage
	}
	dir, err := os.MkdirTemp("", "beleg-bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	settings := filepath.Join(dir, "beleg.toml")
	if err := errors.Join(os.WriteFile(settings, []byte("[ocr]\nenabled = false\n"), 0o600), os.Setenv("BELEG_CONFIG", settings)); err != nil {
		return err
	}
	// The first run of a folder keeps the executable, which is not counted.
	together, inTurn := installation{beleg: *beleg, dir: filepath.Join(dir, "1")}, installation{beleg: *beleg, dir: filepath.Join(dir, "2")}
	for _, in := range []installation{together, inTurn} {
		if _, err := measure(in.beleg, in.args("work", "--until-idle")...); err != nil {
			return err
		}
	}
	empty := sizeOf(filepath.Join(inTurn.data(), "beleg.db"))
	var read time.Duration
	for _, file := range flags.Args() {
		u, err := measure(*beleg, "read", "--format", "csv", file)
		if read += u.cpu; err == nil {
			_, err = measure(*beleg, inTurn.args("run", file)...) // Alone, so that no import waits for another.
		}
		if err != nil {
			return err
		}
	}
	run, err := measure(*beleg, together.args(append([]string{"run"}, flags.Args()...)...)...)
	if err != nil {
		return err
	}
	fmt.Printf("read %.2f s of CPU, run %.2f s: %.2f times\n", read.Seconds(), run.cpu.Seconds(), run.cpu.Seconds()/read.Seconds())
	return printValueCost(filepath.Join(inTurn.data(), "beleg.db"), empty)
}

func printValueCost(path string, empty int64) error {
	db, err := sql.Open("sqlite", path)
	if err != nil {
		return err
	}
	defer db.Close()
	var values, millis, text float64
	err = db.QueryRowContext(context.Background(), `SELECT (SELECT COUNT(*) FROM current_values), (SELECT SUM(millis) FROM journal WHERE stage = 'import'),
		(SELECT SUM(pgsize) FROM dbstat WHERE name LIKE '%section%' OR name LIKE '%facts%')`).Scan(&values, &millis, &text)
	if err == nil {
		fmt.Printf("%.0f values; for each, the import takes %.1f µs and %.1f bytes, and the text %.1f bytes more\n",
			values, 1000*millis/values, (float64(sizeOf(path)-empty)-text)/values, text/values)
	}
	return err
}
