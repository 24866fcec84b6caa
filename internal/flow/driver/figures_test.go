package driver_test

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"beleg/internal/budget/keyfigure"
	"beleg/internal/budget/register"
	"beleg/internal/budget/summary"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/query"
	"beleg/internal/job/storage"
	"beleg/internal/paper/amount"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/ui/sheets"
)

func TestKeyFiguresEqualTheGesamtplanAndTheView(t *testing.T) {
	onBoth(t, func(t *testing.T, at storage.Location) {
		ctx, data, spec := t.Context(), create(t, at), budgetgen.Plain()
		document := run(t, data, brisk(), writeBudget(t, spec), ingest.Request{})
		ok(t, data.Registry.Import(ctx, must(register.Parse([]byte("ars,name,population\n059980004004,"+spec.Town+",1000\n"), register.Options{}))))
		finish(t, data, brisk(), ingest.Batch{})
		years := must(data.Query.Figures(ctx, query.FigureQuestion{Years: []int{spec.Year}}))
		headlines := summary.Headlines(must(data.Ingest.CheckedOf(ctx, document.Run)))
		for i, key := range []keyfigure.Key{keyfigure.Income, keyfigure.Spending, keyfigure.Result} {
			if f := years[0].Figures[key]; len(years) != 1 || f.Value != headlines[i].Amount || f.PerResident == nil {
				t.Errorf("%s is %+v, and the Gesamtplan prints %+v", key, f, headlines[i])
			}
		}

		driverName, source := "sqlite", filepath.Join(at.Folder, "beleg.db")
		if at.Database != "" {
			driverName, source = "pgx", at.Database
		}
		db := must(sql.Open(driverName, source))
		defer db.Close()
		table := sheets.Figures(years)
		for i, column := range table.Header[3:] {
			var got sql.NullString
			ok(t, db.QueryRowContext(ctx, "SELECT "+column+" FROM key_figures WHERE ags = '05998004' AND year = 2026").Scan(&got))
			want := table.Rows[0][3+i]
			if cents, isAmount := want.(amount.Cents); isAmount {
				got.String, want = fmt.Sprintf("%.2f", must(strconv.ParseFloat(got.String, 64))), cents.String()
			}
			if words := func(text string) []string { return slices.Sorted(strings.FieldsSeq(text)) }; got.Valid != (want != nil) || got.Valid && !slices.Equal(words(got.String), words(fmt.Sprint(want))) {
				t.Errorf("the view has %s = %v, and the command %v", column, got, want)
			}
		}

		must(data.Release.Withdraw(ctx, []string{document.Document}, decided("a test")))
		var left int
		if ok(t, db.QueryRowContext(ctx, "SELECT COUNT(*) FROM key_figures").Scan(&left)); left != 0 {
			t.Errorf("%d years outlast their document", left)
		}
	})
}
