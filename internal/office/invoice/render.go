package invoice

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"time"

	"beleg/internal/office/form"
	"beleg/internal/office/typeset"
	"beleg/internal/paper/pdf"
)

type caption struct{ field, text string }

// The fields of a rendered invoice in their order. Its words are German, as XRechnung is.
var (
	headCaptions = []caption{{Number, "Nummer"}, {Date, "Datum"}, {Seller, "Verkäufer"}, {VATID, "USt-IdNr."}, {Buyer, "Käufer"}, {BuyerReference, "Käuferreferenz"}, {Currency, "Währung"}}
	sumCaptions  = []caption{{Net, "Nettobetrag"}, {Tax, "Umsatzsteuer"}, {Total, "Gesamtbetrag"}, {Prepaid, "Bereits gezahlt"}, {Rounding, "Rundung"}, {ThirdParties, "Fremdforderungen"}, {AmountDue, "Fälliger Betrag"}}
	payCaptions  = []caption{{DueDate, "Fällig am"}, {SkontoPercent, "Skonto in Prozent"}, {SkontoDate, "Skonto bis"}, {IBAN, "IBAN"}}
	kindTitles   = map[string]string{Invoice: "Rechnung", CreditNote: "Gutschrift", Order: "Bestellung"}
)

// Render sets an electronic invoice as a PDF: first as an invoice is printed, and then each element, so that nothing is left out.
// The XML and the files within it are attached.
func Render(content []byte) ([]byte, error) {
	root, err := parseTree(content)
	if err != nil {
		return nil, err
	}
	s := syntaxes[root.XMLName.Local](root)
	x, err := s.read()
	if err != nil {
		return nil, err
	}
	doc := typeset.New()
	doc.Title(kindTitles[x.Kind])
	doc.Paragraph("Lesbare Darstellung einer elektronischen Rechnung. Verbindlich ist die beigefügte XML-Datei.")
	labelled := []typeset.Column{{Share: 25}, {Share: 75}}
	doc.Heading("Kopf")
	for _, c := range headCaptions {
		if value := x.Fields[c.field].Value; value != "" {
			doc.Row(labelled, c.text, german(c.field, value))
		}
		if address := map[string]element{Seller: s.sellerAddress, Buyer: s.buyerAddress}[c.field]; len(address.Children) > 0 {
			doc.Row(labelled, "Anschrift", addressOf(address))
		}
	}
	s.renderAmounts(doc, x)
	doc.Heading("Zahlung und Hinweise")
	for _, c := range payCaptions {
		if value := x.Fields[c.field].Value; value != "" {
			doc.Row(labelled, c.text, german(c.field, value))
		}
	}
	for _, e := range slices.Concat(s.terms, s.notes) {
		doc.Paragraph(e.value())
	}
	doc.Heading("Alle Angaben der XML-Datei")
	root.renderAll(doc, 0)
	files := []pdf.Attachment{{Name: "invoice.xml", Content: content}}
	for i, e := range s.files {
		if file, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(e.Text), "")); err == nil {
			files = append(files, pdf.Attachment{Name: fmt.Sprint(i+1, "-", cmp.Or(e.attribute("filename"), "Anlage")), Content: file})
		}
	}
	return doc.Bytes(files...)
}

// renderAmounts prints them with the signs that the XML has.
func (s statement) renderAmounts(doc *typeset.Document, x Embedded) {
	columns := []typeset.Column{{Share: 55}, {Share: 13, Right: true}, {Share: 16, Right: true}, {Share: 16, Right: true}}
	decimal := func(e element) string { return strings.Replace(e.value(), ".", ",", 1) }
	doc.Heading("Positionen")
	doc.Row(columns, "Bezeichnung", "Menge", "Preis", "Betrag")
	for _, line := range s.lines {
		doc.Row(columns, line.description.value(), decimal(line.quantity), decimal(line.price), german(Total, line.amount.value()))
	}
	if s.adjustment != 0 {
		doc.Row(columns, "Zuschläge abzüglich Nachlässe", "", "", german(Total, s.adjustment.String()))
	}
	doc.Heading("Summen")
	for _, t := range s.taxes {
		doc.Row(columns, fmt.Sprintf("Steuer zu %s %% auf %s", cmp.Or(decimal(t.rate), "0"), german(Net, t.net.value())), "", "", german(Tax, t.tax.value()))
	}
	for _, c := range sumCaptions {
		if value := cmp.Or(s.amounts[c.field].value(), x.Fields[c.field].Value); value != "" {
			doc.Row(columns, c.text, "", "", german(c.field, value))
		}
	}
}

func addressOf(e element) string {
	var parts []string
	for _, names := range [][]string{{"StreetName", "LineOne", "BuildingNumber"}, {"AdditionalStreetName", "LineTwo"}, {"PostalZone", "PostcodeCode", "CityName"}, {"Country/IdentificationCode", "CountryID"}} {
		part := ""
		for _, name := range names {
			part = strings.TrimSpace(part + " " + e.at(name).value())
		}
		if part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, ", ")
}

func (e element) renderAll(doc *typeset.Document, depth int) {
	const deepest = 12
	value := e.value()
	if strings.HasSuffix(e.XMLName.Local, "BinaryObject") {
		value = "der PDF-Datei beigefügt"
	}
	for _, a := range e.Attributes {
		if depth > 0 && a.Name.Space == "" && a.Name.Local != "xmlns" {
			value += fmt.Sprintf(" (%s: %s)", a.Name.Local, a.Value)
		}
	}
	indent := min(depth, deepest)
	doc.Fine([]typeset.Column{{Share: indent}, {Share: 45 - indent}, {Share: 55}}, "", e.XMLName.Local, value)
	for _, child := range e.Children {
		child.renderAll(doc, depth+1)
	}
}

func german(field, value string) string {
	if cents, ok := Cents(value); ok && slices.Contains(amountFields, field) {
		whole, decimals, _ := strings.Cut(cents.German(), ",")
		return whole + "," + cmp.Or(decimals, "00")
	}
	if day, err := time.Parse(time.DateOnly, value); err == nil && field != Number {
		return day.Format("02.01.2006")
	}
	return value
}

// locateRendered finds where [Render] has set a field.
func locateRendered(text form.Text, field string) (form.Span, bool) {
	for _, c := range slices.Concat(headCaptions, sumCaptions, payCaptions) {
		for _, line := range text {
			if c.field == field && len(line.Cells) == 2 && line.Cells[0].Text == c.text {
				return line.Cells[1].Whole(), true
			}
		}
	}
	return form.Span{}, false
}
