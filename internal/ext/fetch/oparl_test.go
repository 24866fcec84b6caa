package fetch

import (
	"slices"
	"testing"
)

func councilSystem(t *testing.T) *world {
	t.Helper()
	w := newWorld(t)
	w.serve("ris.test/", `{"type":"https://schema.oparl.org/1.1/System","body":"http://ris.test/bodies"}`)
	w.serve("ris.test/bodies", `{"data":[{"deleted":true},{"ags":1053090,"paper":"http://ris.test/papers?body=1"}],"links":[]}`)
	w.serve("ris.test/papers", `{"links":{"next":"http://ris.test/page2"},"data":[
		{"id":"http://ris.test/p1","name":"Haushaltssatzung 2026","mainFile":{"accessUrl":"http://files.test/1"},
		 "auxiliaryFile":[{"accessUrl":"http://files.test/2"},{"name":"Änderungsliste","accessUrl":"http://files.test/no"},
		                  {"deleted":true,"accessUrl":"http://files.test/no"}]},
		{"id":"http://ris.test/p2","name":"Antrag zum Haushalt 2026","mainFile":{"accessUrl":"http://files.test/no"}}]}`)
	w.serve("ris.test/page2", `{"data":[{"id":"http://ris.test/p3","name":"Vorlage 7",
		"auxiliaryFile":[{"fileName":"Haushaltsplan.pdf","accessUrl":"http://files.test/3"}]}]}`)
	w.serve("files.test/1", pdf)
	w.serve("files.test/3", pdf)
	return w
}

func TestOParlAsksOnlyForChanges(t *testing.T) {
	w := councilSystem(t)
	o := w.expect(w.fetch("http://ris.test/"), "2/0 ok not_found").files[0].Origin
	if o.AGS != "01053090" || o.Page != "http://ris.test/p1" || o.Way[0] != "http://ris.test/" || o.Title != "Haushaltssatzung 2026" {
		t.Errorf("origin %+v", o)
	}
	w.serve("ris.test/papers", `{"data":[{"id":"http://ris.test/p3","deleted":true}]}`)
	w.serve("files.test/2", pdf)
	r := w.expect(w.fetch("http://ris.test/"), "2/1 ok")
	if !slices.Equal(r.Withdrawn, []string{"http://files.test/3"}) {
		t.Errorf("withdrawn: %v", r.Withdrawn)
	}
	if w.requests("papers?body=1&modified_since=2026-03-01T12%3A00%3A02%2B00%3A00") != 1 || w.requests("files.test/1") != 1 {
		t.Errorf("asked for %q", w.asked)
	}
}

func TestOParlResumesAnInterruptedList(t *testing.T) {
	w := councilSystem(t)
	w.serve("files.test/2", pdf)
	w.answer("ris.test/page2", 500)
	w.expect(w.fetch("http://ris.test/"), "2/0 retry")
	w.serve("ris.test/page2", `{"data":[],"links":{"next":"http://ris.test/page2"}}`)
	w.expect(w.fetch("http://ris.test/"), "2/2 ok bad_oparl")
	if n := w.requests("/papers"); n != 1 {
		t.Errorf("the first page was read %d times", n)
	}
}
