package upkeep

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"beleg/internal/ext/blob"
	"beleg/internal/flow/driver"
	"beleg/internal/job/storage"
	"beleg/internal/testkit/pgtest"
)

func (i installation) collect() error {
	_, err := Collect(i.Context(), i.Data, time.Now().Add(time.Hour), false)
	return err
}

func (i installation) mayNotCollect(because string) {
	i.Helper()
	if err := i.collect(); !strings.Contains(fmt.Sprint(err), because) {
		i.Errorf("gc ends with: %v", err)
	}
}

func TestNoDatabaseCollectsWhatAnotherNeeds(t *testing.T) {
	onBoth(t, func(first installation) {
		blobs := filepath.Join(first.at.Folder, "blobs")
		second := open(first.T, storage.Location{Folder: first.TempDir(), Blobs: blobs})
		second.run(budgetOf(first.T, "Aue"))
		first.mayNotCollect("another database")
		second.isWhole()

		must(0, os.RemoveAll(filepath.Join(blobs, "databases"))) // as in a store that an earlier version has filled
		first.mayNotCollect("an unknown database")
		second.isWhole()
	})
}

func TestAfterAMoveOnlyTheNewDatabaseCollects(t *testing.T) {
	t.Parallel()
	pgtest.Both(t, func(t *testing.T, database func(testing.TB) string) {
		old := install(t, "")
		old.run(budgetOf(t, "Aue"))
		moved := open(t, storage.Location{Folder: t.TempDir(), Database: database(t), Blobs: filepath.Join(old.at.Folder, "blobs")})
		must(Move(t.Context(), old.Data, moved.Data))
		old.mayNotCollect("another database")
		must(0, moved.collect())
		moved.isWhole()

		must(old.Blobs().Put(t.Context(), blob.Artifacts, []byte("it is still in use")))
		moved.mayNotCollect("the folder above the blobs")
	})
}

func TestAMovedDataFolderHasItsBlobsToItself(t *testing.T) {
	t.Parallel()
	before, after := filepath.Join(t.TempDir(), "data"), filepath.Join(t.TempDir(), "data")
	data := must(driver.Create(t.Context(), storage.Location{Folder: before}))
	must(data.Blobs().Put(t.Context(), blob.Artifacts, []byte("left by a crash")))
	must(0, data.Close())
	must(0, os.Rename(before, after))
	i := open(t, storage.Location{Folder: after})
	if must(0, i.collect()); len(i.blobFiles("artifacts")) > 0 {
		t.Error("nothing was collected")
	}
}
