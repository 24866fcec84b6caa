package upkeep

import (
	"bytes"
	"strings"
	"testing"

	"beleg/internal/ext/blob"
	"beleg/internal/flow/driver"
)

func TestANewerSchemaIsRefused(t *testing.T) {
	onBoth(t, func(i installation) {
		i.exec("INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)")
		if _, err := driver.Open(i.Context(), i.at); err == nil || !strings.Contains(err.Error(), "a newer beleg wrote it in schema 9999") {
			i.Errorf("opening it: %v", err)
		}
	})
}

func TestANewerArtifactIsRefusedAndKept(t *testing.T) {
	t.Parallel()
	i := install(t, "")
	i.run(budgetOf(t, "Aue"))
	before := i.export()
	_, body, _ := bytes.Cut(must(i.Blobs().Get(t.Context(), blob.Artifacts, blob.Digest(i.text("SELECT reading FROM runs")))), []byte("\n"))
	newer := string(must(i.Blobs().Put(t.Context(), blob.Artifacts, append([]byte("beleg reading 9999 00000000\n"), body...))))
	i.exec("UPDATE runs SET reading = '" + newer + "'")
	if r := i.check(true); len(r.Damage) != 1 || !strings.Contains(r.Damage[0].Problem, "a newer beleg wrote it in format 9999") || r.Damage[0].Next != "" {
		t.Errorf("fsck finds %+v", r.Damage)
	}
	if i.export() != before || i.text("SELECT reading FROM runs") != newer {
		t.Error("what the newer beleg wrote has been changed")
	}
}
