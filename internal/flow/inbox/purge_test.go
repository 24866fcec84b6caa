package inbox_test

import (
	"bytes"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/inbox"
	"beleg/internal/flow/upkeep"
	"beleg/internal/job/runner"
	"beleg/internal/job/storage"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/invoicetest"
)

// wantNoTrace searches the bytes of all files, the embedded database's too, and wants no blob and no output.
func (o *office) wantNoTrace(words ...string) {
	o.t.Helper()
	o.wantFiles()
	for _, category := range []blob.Category{blob.Raw, blob.Artifacts} {
		if left := must(blob.List(o.t.Context(), o.data.Blobs(), category)); len(left) > 0 {
			o.t.Errorf("%d blobs are left in %s", len(left), category)
		}
	}
	for _, name := range filesIn(o.data.Folder()) {
		for _, word := range words {
			if bytes.Contains(must(os.ReadFile(filepath.Join(o.data.Folder(), name))), []byte(word)) {
				o.t.Errorf("%s still has %q", name, word)
			}
		}
	}
	if journal := must(o.data.Status.Journal(o.t.Context(), 10)); len(journal) > 0 {
		o.t.Errorf("the journal still has %+v", journal)
	}
}

func (o *office) wantWhole() {
	o.t.Helper()
	if r := must(upkeep.Check(o.t.Context(), o.data, driver.Options{Options: runner.Options{Config: o.Config}}, false)); len(r.Damage) > 0 {
		o.t.Errorf("fsck finds %+v", r.Damage)
	}
}

func TestPurgeLeavesNoBytesTextsOrNames(t *testing.T) {
	onBoth(t, func(t *testing.T, o *office) {
		o.Retry.Backoff.Duration = time.Hour
		o.receiver("books", true).status.Store(http.StatusBadGateway)
		o.Inbox.Targets[0].Kinds = []string{"invoice"}
		o.dropText("Privatsache 1.pdf", unsure, invoicetest.Invoice(0), letter)
		o.drop("Privatsache 2.pdf", []byte("Geheimnis"))
		documents := want(t, o.run(), "1 other review", "2 invoice undelivered", "3 other final", "failed")
		o.with(func(in *inbox.Inbox) { // The budget pipeline gets it, and finds none.
			must(in.Relabel(t.Context(), documents[0].ID, "budget", person))
			must(0, in.Release(t.Context(), documents[0].ID, person))
		})
		want(t, o.run(), "1 budget importing", "2 invoice undelivered")
		o.with(func(in *inbox.Inbox) {
			if _, err := in.Purge(t.Context(), false, documents[1].ID); !errors.As(err, new(inbox.Refusal)) {
				t.Errorf("one of three documents: %v", err)
			}
			if p := must(in.Purge(t.Context(), true, documents[1].ID, documents[3].ID)); p.Files != 2 || p.Documents != 4 || len(p.Budgets) != 0 {
				t.Errorf("purged %+v", p)
			}
		})
		o.wantNoTrace("Privatsache", "Geheimnis", "Blumen", "Sommerfest", invoicetest.Number(0))
		o.wantWhole()
		want(t, o.retry())
	})
}

func TestRetentionPurgesOnlyWhatIsFinalAndKeepsImportedBudgets(t *testing.T) {
	onBoth(t, func(t *testing.T, o *office) {
		o.Inbox.KeepDays = 30
		o.dropText("a old.pdf", invoicetest.Invoice(0), letter)
		o.drop("b old.pdf", must(budgetgen.Generate(budgetgen.Plain())).PDF)
		o.dropText("c old.pdf", unsure, invoicetest.Invoice(1))
		o.dropText("d new.pdf", letter)
		documents := o.run().Documents
		must(0, o.data.Store().Update(t.Context(), func(tx store.Tx) (err error) {
			for _, d := range documents[:5] {
				row := must(tx.InboxRow(t.Context(), d.ID))
				row.UpdatedAt = row.UpdatedAt.Add(-31 * 24 * time.Hour)
				err = errors.Join(err, tx.PutInboxRow(t.Context(), row))
			}
			return err
		}))
		o.run()
		left := must(inbox.RecordsOf(o.data.Storage).List(t.Context(), "", 10, 0))
		if len(left) != 3 || len(filesIn(o.Inbox.To)) != 6 || o.show(documents[5].ID).Record == nil {
			t.Errorf("left: %+v", left)
		}
		must(0, o.data.Blobs().Check(t.Context(), blob.Raw, blob.Digest(documents[2].Budget)))
		o.wantWhole()
	})
}

func TestUpkeepKeepsWhatTheInboxNeeds(t *testing.T) {
	onBoth(t, func(t *testing.T, o *office) {
		books := o.receiver("books", true)
		books.status.Store(http.StatusBadRequest)
		o.dropText("a.pdf", invoicetest.Invoice(0), invoicetest.Invoice(1))
		want(t, o.run(), "1 invoice undelivered", "2 invoice undelivered")
		if c := must(upkeep.Collect(t.Context(), o.data, time.Now().Add(time.Hour), false)); c.Files != 0 {
			t.Errorf("gc has removed %+v", c)
		}
		must(0, o.data.Store().Update(t.Context(), func(tx store.Tx) error {
			_, err := tx.TakeLease(t.Context(), store.Lease{Name: "live", Token: "t", Expires: store.Parked}, store.Lease{})
			return err
		}))
		copied := must(driver.Create(t.Context(), storage.Location{Folder: t.TempDir()}))
		must(upkeep.Copy(t.Context(), o.data, copied))
		must(0, o.data.Close())
		o.data = copied
		must(0, copied.Store().View(t.Context(), func(tx store.Tx) error {
			if _, err := tx.Lease(t.Context(), "live"); !errors.Is(err, store.ErrNotFound) {
				t.Errorf("the lease has been copied: %v", err)
			}
			return nil
		}))
		o.wantWhole()

		artifacts := must(blob.List(t.Context(), copied.Blobs(), blob.Artifacts))
		for _, item := range artifacts {
			must(0, copied.Blobs().Remove(t.Context(), blob.Artifacts, item.Digest))
		}
		if r := must(upkeep.Check(t.Context(), copied, driver.Options{Options: runner.Options{Config: o.Config}}, false)); len(r.Damage) != len(artifacts) {
			t.Errorf("fsck misses %d of the %d lost artifacts", len(artifacts)-len(r.Damage), len(artifacts))
		}
		books.status.Store(0)
		if want(t, o.retry(), "1 invoice final", "2 invoice final"); books.accepted[0].Fields["total"].Value == "" {
			t.Errorf("what was lost has not been made again: %+v", books.accepted)
		}
	})
}

func TestPurgeLeavesWhatAnotherDatabaseMayNeed(t *testing.T) {
	t.Parallel()
	o := newOffice(t, "")
	o.dropText("a.pdf", invoicetest.Invoice(0))
	d := want(t, o.run(), "1 invoice final")[0]
	other := must(driver.Create(t.Context(), storage.Location{Folder: t.TempDir(), Blobs: o.data.Blobs().String()}))
	defer other.Close()
	digest := must(other.Blobs().Put(t.Context(), blob.Raw, invoicetest.PDF(invoicetest.Invoice(0))))
	o.with(func(in *inbox.Inbox) {
		if _, err := in.Purge(t.Context(), false, d.ID); err == nil || string(digest) != d.Source {
			t.Errorf("the purge ends with %v", err)
		}
	})
	must(0, other.Blobs().Check(t.Context(), blob.Raw, digest))
}
