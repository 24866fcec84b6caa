package driver_test

import (
	"fmt"
	"strings"
	"testing"

	"beleg/internal/budget/guard"
	"beleg/internal/flow/ingest"
	"beleg/internal/job/storage"
	"beleg/internal/testkit/budgettest"
	"beleg/internal/testkit/llmtest"
)

// oddPlanColumns explains the last table of a plan with OddColumns.
const oddPlanColumns = `
[[column]]
title = "Rot EUR"
phase = "budget"
offset = -1
[[column]]
title = "Blau EUR"
phase = "budget"
`

func TestPartlyReadDocumentIsImportedAndHoldsUpNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, at storage.Location) {
		ctx, data, options := t.Context(), create(t, at), brisk()
		options.OCR.Enabled, options.Guard.MinBaseline = false, 2
		plan := func(town string, lost bool) ingest.File {
			return writeFile(t, budgettest.Plan{Town: town, LostPage: lost}.PDF())
		}
		family := runAll(t, data, options, []ingest.File{plan("Auenrott", false), plan("Bergenrott", false)}, ingest.Request{})[0].Run.Family
		partly := plan("Cellenrott", true)
		first := run(t, data, options, partly, ingest.Request{})
		if first.State != ingest.PartlyRead || first.Case == 0 || first.Preview.Added == 0 || !strings.Contains(exported(t, data, "Cellenrott"), "verified") {
			t.Fatalf("got %+v", first)
		}
		again := runAll(t, data, options, []ingest.File{partly, plan("Dorfenrott", false)}, ingest.Request{})
		wantStates(t, "again", again, map[ingest.State]int{ingest.PartlyRead: 1, ingest.Imported: 1})
		wantPackages(t, data, family, 0, "regular green 2", "regular yellow 1", "regular green 1")
		if again[0].Case != first.Case || *again[0].Preview != (guard.Preview{Unchanged: first.Preview.Added}) {
			t.Errorf("again it is case %d, with %s", again[0].Case, again[0].Preview)
		}

		status, f, c := must(data.Status.Get(ctx)), must(data.Release.Family(ctx, family)), must(data.Cases.Get(ctx, first.Case))
		var cells []string
		for _, m := range status.Municipalities {
			cells = append(cells, fmt.Sprint(m.Years[2026]))
		}
		if fmt.Sprint(cells) != "[[imported] [imported] [partly_read] [imported]]" || status.Sections.Missing != 0 || f.Imported != 3 || f.PartlyRead != 1 {
			t.Errorf("the status has %v and %+v, and the family %+v", cells, status.Sections, f.Family)
		}
		if got := status.Coverage.PartlyRead; len(got) != 1 || got[0].ID != family || got[0].Municipalities != 1 || got[0].Documents[0].SHA256 != first.Document {
			t.Errorf("the partly read families are %+v", got)
		}
		if fmt.Sprint(c.Account.LostPages) != "[3]" || !strings.Contains(c.Message, "page 3 gave no text") {
			t.Errorf("got %+v", c)
		}

		ok(t, data.Ingest.Dismiss(ctx, []int64{c.ID}))
		if got := run(t, data, options, partly, ingest.Request{}); got.State != ingest.PartlyRead || got.Case == 0 {
			t.Errorf("after its case was dismissed: %+v", got)
		}
	})
}

func TestAnAgentSeesTheFailedFormAndClosesItsCase(t *testing.T) {
	onBoth(t, func(t *testing.T, at storage.Location) {
		data := create(t, at)
		server := llmtest.Start(t, llmtest.Script(
			llmtest.ToolUse("list_findings", struct{}{}), llmtest.ToolUse("show_layout", map[string]int{"page": 9}),
			llmtest.ToolUse("propose", object{"profile": `levels = ["Bereich"]`}), llmtest.ToolUse("propose", object{"profile": oddPlanColumns}),
		))
		got := run(t, data, withModels(server), writeFile(t, budgettest.Plan{OddColumns: true}.PDF()), ingest.Request{})
		asked := server.Requests()
		if got.State != ingest.Imported || len(must(data.Cases.List(t.Context()))) != 0 || len(asked) != 4 {
			t.Fatalf("got %+v after %d requests", got, len(asked))
		}
		for i, want := range []string{"only partly read", `"failed_forms":[{`, "Fault", "does not count: only partly read"} {
			if !strings.Contains(asked[i].Text(), want) {
				t.Errorf("turn %d was told %q, want %q", i, asked[i].Text(), want)
			}
		}
	})
}

func TestAnEmptyAccountMakesTheAgentWait(t *testing.T) {
	t.Parallel()
	data := create(t, storage.Location{Folder: t.TempDir()})
	server := llmtest.Start(t, llmtest.Script(llmtest.Failure(400, "", "Your credit balance is too low.")))
	options := withModels(server)
	options.Retry.Attempts = 1
	got := run(t, data, options, writeFile(t, budgettest.Plan{OddColumns: true}.PDF()), ingest.Request{})
	waiting := must(data.Status.Get(t.Context())).Retrying
	if got.State != ingest.Waiting || len(server.Requests()) != 1 || len(waiting) != 1 || !strings.Contains(waiting[0].Error, "no credit") {
		t.Errorf("got %s after %d requests, and %+v", got.State, len(server.Requests()), waiting)
	}
}

func TestAWholeReadingClosesTheCase(t *testing.T) {
	t.Parallel()
	data := create(t, storage.Location{Folder: t.TempDir()})
	partly := run(t, data, brisk(), writeFile(t, budgettest.Plan{OddColumns: true}.PDF()), ingest.Request{})
	setProfile(t, data, partly.Run.Family, must(ingest.ParseProfile(oddPlanColumns)))
	if f := must(data.Release.Family(t.Context(), partly.Run.Family)); partly.Case == 0 || len(troubles(t, data)) != 0 || f.Imported != 1 {
		t.Fatalf("%+v has become %+v, with the troubles %+v", partly, f.Family, troubles(t, data))
	}
	must(data.Release.Rollback(t.Context(), partly.Run.Family, decided("a test")))
	if left := troubles(t, data); len(left) != 1 || !ingest.IsPartlyRead(left[0]) {
		t.Errorf("after a rollback the troubles are %+v", left)
	}
}
