package inbox_test

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"beleg/internal/ext/config"
	"beleg/internal/ext/mail"
	"beleg/internal/flow/inbox"
	"beleg/internal/office/form"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/invoicetest"
	"beleg/internal/testkit/mailtest"
	"beleg/internal/testkit/ocrtest"
	"beleg/internal/testkit/testenv"
)

func (o *office) final(d inbox.Document, extension string) []byte {
	return must(os.ReadFile(filepath.Join(o.Inbox.To, "final", d.ID+extension)))
}

func TestAnXRechnungGetsAReadablePDFBesideIt(t *testing.T) {
	t.Parallel()
	o, original := newOffice(t, ""), invoicetest.UBL(0)
	o.drop("a.xml", []byte(original))
	o.drop("b broken.xml", []byte(strings.Replace(original, "</b:ID>", "</b:Id>", 1)))
	o.drop("c arriving.xml", []byte(original[:600]))
	o.drop("d other.xml", []byte("<notes/>"))
	r := o.run()
	d := want(t, r, "1 invoice final", "failed")[0]
	text, _ := textOf(t, o.final(d, ".pdf"))
	fields := o.show(d.ID).Record.Fields
	if string(o.final(d, ".xml")) != original || !strings.Contains(text, "Gesamtbetrag\t119,00") || !strings.Contains(text, "Łódź") || len(r.Left) != 2 {
		t.Errorf("left: %v; the PDF says %s", r.Left, text)
	}
	if f := fields["invoice_number"]; f.Status != form.Unchecked || f.Page != 1 || fields["total"].Status != form.Verified {
		t.Errorf("our own pages are to place the fields, and to prove none: %+v", fields)
	}
	o.with(func(in *inbox.Inbox) { must(in.Purge(t.Context(), true, d.ID, r.Documents[1].ID)) })
	o.wantFiles()
}

func bill(n int) string {
	return mailtest.File("attachment", "r.pdf", invoicetest.PDF(invoicetest.Invoice(n)))
}

func TestAMailGivesItsDocumentsAndLosesNothing(t *testing.T) {
	t.Parallel()
	o := newOffice(t, "")
	var logo bytes.Buffer
	must(0, png.Encode(&logo, image.NewGray(image.Rect(0, 0, 200, 60))))
	forwarded := mailtest.Mail("Zur Kenntnis", mailtest.File("inline", "logo.png", logo.Bytes()), mailtest.Forwarded(mailtest.Mail("Anbei", bill(0))))
	o.drop("a.eml", forwarded)
	o.drop("b.eml", mailtest.Mail("Ihre Rechnung liegt im Portal."))
	o.drop("c.eml", mailtest.Mail("Anbei", bill(1), mailtest.File("attachment", "mehr.zip", []byte("PK\x03\x04"))))
	o.drop("d arriving.eml", forwarded[:len(forwarded)-200])
	r := o.run()
	documents := want(t, r, "1 invoice final", "1 other review", "1 other review", "1 invoice final")
	if !bytes.Equal(o.final(documents[0], ".eml"), forwarded) || !strings.Contains(documents[1].Reason, "no document") || !strings.Contains(documents[2].Reason, "mehr.zip") || len(r.Left) != 1 {
		t.Errorf("got %+v", r)
	}
}

func TestAPhotoIsReadByOCR(t *testing.T) {
	testenv.SkipUnlessSlow(t)
	ocrtest.Engine(t)
	t.Parallel()
	doc := must(pdf.Open(invoicetest.PDF(invoicetest.Invoice(0)), pdf.Options{}))
	defer doc.Close()
	var photo bytes.Buffer
	must(0, png.Encode(&photo, must(doc.Render(t.Context(), 1, 250))))
	o := newOffice(t, "")
	o.drop("IMG_1.png", photo.Bytes())
	d := want(t, o.run(), "1 invoice final")[0]
	if total := o.show(d.ID).Record.Fields["total"]; total.Value != "119.00" || !bytes.Equal(o.final(d, ".png"), photo.Bytes()) {
		t.Errorf("the total is %+v, or the photo has changed", total)
	}
}

func TestAMailIsMovedOnlyAfterItsDocumentsAreSafe(t *testing.T) {
	server, o := mailtest.Dovecot(t), newOffice(t, "")
	server.Deliver(mailtest.Mail("Anbei", bill(0)), mailtest.Mail("Anbei", mailtest.File("attachment", "x.xml", []byte(invoicetest.UBL(1)))))
	use := func(c config.Channel) { o.Inbox.From, o.Inbox.Channels = "", []config.Channel{c} }
	refused := func(c config.Channel, password, words string) {
		t.Setenv(mail.PasswordVariable, password)
		use(c)
		o.with(func(in *inbox.Inbox) {
			if err := in.Ready(t.Context()); err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), password) {
				t.Errorf("got %v, want %q", err, words)
			}
		})
	}
	refused(config.Channel{From: server.URL}, "falsch", "log in")
	refused(config.Channel{From: server.TLSURL}, mailtest.Password, "certificate")

	use(config.Channel{From: server.URL, CAFile: server.CAFile})
	o.Retry.Backoff.Duration, o.Retry.Patience.Duration = time.Hour, time.Millisecond
	obstacle := filepath.Join(o.Inbox.To, "local")
	must(0, errors.Join(os.MkdirAll(o.Inbox.To, 0o755), os.WriteFile(obstacle, nil, 0o644)))
	var r inbox.Report
	o.with(func(in *inbox.Inbox) { r, _ = in.Run(t.Context()) }) // Tidying fails on the obstacle too.
	if len(r.Left) != 2 || server.Count("INBOX") != 2 {
		t.Fatalf("%d mails are left, though no document could be written: %+v", server.Count("INBOX"), r)
	}

	must(0, os.Remove(obstacle))
	use(config.Channel{From: server.TLSURL, CAFile: server.CAFile, MoveTo: "Erledigt für März"})
	want(t, o.retry(r.Documents[0].ID, r.Documents[1].ID), "1 invoice final", "1 invoice final")
	if r := o.run(); r.Known != 2 || server.Count("INBOX") != 0 || server.Count("Erledigt für März") != 2 {
		t.Errorf("%d mails are left: %+v", server.Count("INBOX"), r)
	}
}
