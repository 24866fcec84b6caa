package blob

import (
	"errors"
	"os"
	"testing"
)

func TestDamageIsNoticedAndMended(t *testing.T) {
	const content, digest = "abc", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
	folder := Folder(t.TempDir())
	for _, shelf := range []Shelf{Raw, Artifacts} {
		for range 2 {
			if got, err := folder.Put(t.Context(), shelf, []byte(content)); got != digest || err != nil {
				t.Fatalf("%s: put gave %s, %v", shelf, got, err)
			}
			if got, err := folder.Get(t.Context(), shelf, digest); string(got) != content || err != nil {
				t.Fatalf("%s: get gave %q, %v", shelf, got, err)
			}
			if err := os.WriteFile(folder.path(shelf, digest), []byte("abd"), 0o644); err != nil {
				t.Fatal(err)
			}
			if _, err := folder.Get(t.Context(), shelf, digest); !errors.Is(err, ErrDamaged) {
				t.Errorf("%s: damage gave %v", shelf, err)
			}
		}
	}
}
