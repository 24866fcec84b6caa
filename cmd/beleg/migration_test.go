package main

import (
	"bytes"
	"cmp"
	"database/sql"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"beleg/internal/testkit/pgtest"
	"beleg/internal/testkit/testenv"
)

// viewRows gives what the first release's view of all values has, but for what is ranked otherwise now.
func viewRows(t *testing.T, db *sql.DB) (list []string) {
	rows := must(db.QueryContext(t.Context(), `SELECT id, page, statement, unit, unit_name, measure, line, account, label, concept, direction, scope,
		year, phase, printed, cents, status, x0, y0, x1, y1, read_by, body, document, edition, parent, row_key FROM current_values`))
	defer rows.Close()
	var values, fields [27]any
	for i := range values {
		fields[i] = &values[i]
	}
	for rows.Next() {
		must(0, rows.Scan(fields[:]...))
		list = append(list, fmt.Sprintln(values[:]...))
	}
	must(0, rows.Err())
	slices.Sort(list)
	return list
}

// killWhen starts a command that migrates, and kills it once a query gives a number above 0, which it returns.
func killWhen(m machine, db *sql.DB, query string) (n int) {
	cmd, ended := m.command("status"), make(chan struct{})
	must(0, cmd.Start())
	go func() {
		_ = cmd.Wait() // It is killed.
		close(ended)
	}()
	for db.QueryRowContext(m.t.Context(), query).Scan(&n) != nil || n == 0 { // Its table may not be there yet.
		select {
		case <-ended:
			m.t.Fatalf("the migration has ended before %s", query)
		default:
		}
	}
	_ = cmd.Process.Kill() // It may just have ended.
	<-ended
	return n
}

func TestTheMigrationOfTheReleaseSurvivesKills(t *testing.T) {
	testenv.SkipUnlessSlow(t)
	const count = 12
	released := releasedBeleg(t)
	folder, _ := budgets(t, count)
	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) {
		url := database(t)
		m := newMachine(t, url)
		current := m.program
		m.program = released
		m.run("run", folder)
		m.run("run", "--edition", "nachtrag-1", filepath.Join(folder, "001.pdf"))
		sections, _ := m.run("sections")
		db := must(sql.Open(map[bool]string{true: "sqlite", false: "pgx"}[url == ""], cmp.Or(url, filepath.Join(m.data, "beleg.db")+"?_pragma=busy_timeout(60000)")))
		defer db.Close()
		if url != "" { // Without statistics, the first release's view takes Postgres minutes.
			must(db.ExecContext(t.Context(), "ANALYZE"))
		}
		before := viewRows(t, db)

		m.program = current
		if packed := killWhen(m, db, "SELECT COUNT(DISTINCT run) FROM cell_lists"); packed > count {
			t.Errorf("the kill came after all %d runs", packed)
		}
		if !slices.Equal(viewRows(t, db), before) {
			t.Error("the view has changed in the middle of the migration")
		}
		killWhen(m, db, "SELECT COUNT(*) FROM body_years")
		if after, _ := m.run("sections"); !bytes.Equal(after, sections) || !slices.Equal(viewRows(t, db), before) || len(before) < 1000 {
			t.Errorf("the sections or the %d values have changed", len(before))
		}
		if values, _ := m.run("export", "--all"); bytes.Count(values, []byte("\n")) != len(before)+1 {
			t.Error("the export has other values than the view")
		}
		m.run("fsck", "--dry-run")
	})
}
