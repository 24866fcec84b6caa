package mail_test

import (
	"slices"
	"strings"
	"testing"

	"beleg/internal/ext/mail"
	"beleg/internal/testkit/mailtest"
)

func TestWhatIsNotReadOfAMailIsAFault(t *testing.T) {
	plain := mailtest.Mail("Hallo", mailtest.File("attachment", "a.pdf", []byte("%PDF")))
	deep := plain
	for range 15 {
		deep = mailtest.Mail("Weitergeleitet", mailtest.Forwarded(deep))
	}
	many := mailtest.Mail("", slices.Repeat([]string{"\r\nText"}, 600)...)
	for want, content := range map[string][]byte{"depth": deep, "500 parts": many, "EOF": plain[:len(plain)-20]} {
		if m := mail.Parse(content); !strings.Contains(strings.Join(m.Faults, ""), want) || m.CutOff != (want == "EOF") {
			t.Errorf("%s: %q", want, m.Faults)
		}
	}
}

func TestAnAttachmentKeepsItsBytesAndATextIsDecoded(t *testing.T) {
	m := mail.Parse(mailtest.Mail("",
		"Content-Type: text/html; charset=iso-8859-1\r\n\r\n<style>p{}</style><p>Gr\xfc\xdfe &amp; Dank</p>",
		"Content-Type: text/xml; charset=iso-8859-1; name=\"=?utf-8?q?M=C3=A4rz.xml?=\"\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n<a>=FC</a>",
		"Content-Type: application/pkcs7-signature; name=smime.p7s\r\n\r\nx"))
	if !strings.Contains(m.Text, "Post für Sie") || !strings.HasSuffix(strings.TrimSpace(m.Text), "\nGrüße & Dank") || len(m.Faults) > 0 {
		t.Errorf("the text is %q, the faults %q", m.Text, m.Faults)
	}
	if len(m.Files) != 1 || m.Files[0].Name != "März.xml" || string(m.Files[0].Content) != "<a>\xfc</a>" {
		t.Errorf("the files are %+v", m.Files)
	}
}

func TestMixedLineEndsAreNoCut(t *testing.T) {
	whole := string(mailtest.Mail("Hallo", mailtest.File("attachment", "a.pdf", []byte("%PDF"))))
	half := strings.Index(whole, "Hallo")
	if m := mail.Parse([]byte(whole[:half] + strings.ReplaceAll(whole[half:], "\r", ""))); len(m.Faults) > 0 || len(m.Files) != 1 {
		t.Errorf("got %+v", m)
	}
}
