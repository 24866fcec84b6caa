package config

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheInboxSettingsOfTheDocsAreValidAndMistakesAreNamed(t *testing.T) {
	page, err := os.ReadFile("../../../docs/inbox.md")
	if err != nil {
		t.Fatal(err)
	}
	text := string(regexp.MustCompile("(?s)```toml(.*?)```").FindSubmatch(page)[1])
	if c, err := Parse([]byte(text)); err != nil || len(c.Inbox.Targets) != 3 || c.Inbox.Classifiers[0].ID != "mail-v2" {
		t.Fatalf("%+v, %v", c.Inbox, err)
	}
	for _, c := range [][3]string{
		{`name = "paid"`, `name = "final"`, "the inbox's own folders"},
		{`kind = "permit"`, `kind = "../permit"`, "small letters"},
		{`name = "archive"`, `name = "dms"`, "given twice"},
		{`InvoiceId = "invoice_number"`, `InvoiceId = "total"`, "given twice"},
		{`pages = 3`, ``, "needs pages"},
		{`"$pdf"}`, `"$pdf"`, "must be JSON"},
	} {
		if _, err := Parse([]byte(strings.Replace(text, c[0], c[1], 1))); !strings.Contains(fmt.Sprint(err), c[2]) {
			t.Errorf("with %s: %v", c[1], err)
		}
	}
}
