// Package budgettest makes small budgets, as PDFs and as forms, for the tests of what follows the reader.
package budgettest

import (
	"cmp"
	"fmt"
	"slices"

	"beleg/internal/paper/amount"
	"beleg/internal/testkit/budgetgen/sheet"
)

// Products are those of each [Plan], in the order of their pages.
var Products = []struct{ Code, Name string }{
	{"11101", "Gemeinderat"}, {"12601", "Brandschutz"}, {"21101", "Grundschule"}, {"36501", "Kindergarten"}, {"54101", "Gemeindestraßen"}, {"55301", "Friedhof"},
}

// Plan is a cover, a Gesamtergebnisplan, a page with the Teilergebnisplan of each product, and a Gesamtfinanzplan.
type Plan struct {
	// Town is Musterhausen unless it is set. It also varies the amounts.
	Town string
	// UnitInFooter names each product only at the foot of its page.
	UnitInFooter bool
	// LostPage puts a page of garbled text after the Gesamtergebnisplan, as page 3.
	LostPage bool
	// OddColumns gives the Gesamtfinanzplan columns that name no year and no phase.
	OddColumns bool
	// NoGesamtplan leaves the Gesamtergebnisplan out.
	NoGesamtplan bool
}

var (
	ergebnis = [8]string{
		"Steuern und ähnliche Abgaben", "Zuwendungen und allgemeine Umlagen", "Privatrechtliche Leistungsentgelte", "Ordentliche Erträge",
		"Personalaufwendungen", "Transferaufwendungen", "Ordentliche Aufwendungen", "Ordentliches Ergebnis",
	}
	finanz = [8]string{
		"Steuern und ähnliche Abgaben", "Zuwendungen und allgemeine Umlagen", "Privatrechtliche Leistungsentgelte", "Einzahlungen aus laufender Verwaltungstätigkeit",
		"Personalauszahlungen", "Transferauszahlungen", "Auszahlungen aus laufender Verwaltungstätigkeit", "Saldo aus laufender Verwaltungstätigkeit",
	}
	years         = []string{"Ansatz 2025", "Ansatz 2026", "Planung 2027"}
	regular, bold = sheet.Face{Size: 9 * sheet.Pt}, sheet.Face{Size: 12 * sheet.Pt, Bold: true}
)

// PDF draws the plan.
func (p Plan) PDF() []byte {
	town := cmp.Or(p.Town, "Musterhausen")
	newPage := func(title string) *sheet.Page {
		page := &sheet.Page{Width: sheet.A4Short, Height: sheet.A4Long}
		page.Text(50*sheet.Pt, 40*sheet.Pt, regular, "Stadt "+town+" – Haushaltsplan 2026")
		page.Text(50*sheet.Pt, 90*sheet.Pt, bold, title)
		return page
	}
	whole := newPage("Gesamtergebnisplan")
	pages := []*sheet.Page{newPage("Haushaltsplan der Stadt " + town + " für das Haushaltsjahr 2026"), whole}
	if p.LostPage {
		garbled := &sheet.Page{Width: sheet.A4Short, Height: sheet.A4Long}
		garbled.Text(50*sheet.Pt, 90*sheet.Pt, regular, "\x01\x02\x03 \x04\x05 1\x06\x07")
		pages = append(pages, garbled)
	}
	var total [3][8]int
	for i, product := range Products {
		page, columns := newPage("Teilergebnisplan"), figures(int(town[0])+7*i)
		y := 110
		if p.UnitInFooter {
			y = 810
		}
		page.Text(50*sheet.Pt, y*sheet.Pt, regular, "Produkt "+product.Code+" – "+product.Name)
		drawTable(page, ergebnis, years, columns)
		for column := range columns {
			for row, value := range columns[column] {
				total[column][row] += value
			}
		}
		pages = append(pages, page)
	}
	if drawTable(whole, ergebnis, years, total); p.NoGesamtplan {
		pages = slices.Delete(pages, 1, 2)
	}
	last, titles := newPage("Gesamtfinanzplan"), years
	if p.OddColumns {
		titles = []string{"Rot", "Blau"}
	}
	drawTable(last, finanz, titles, figures(1))
	pdf, err := sheet.Write(append(pages, last), sheet.Options{})
	if err != nil {
		panic(err)
	}
	return pdf
}

// figures gives columns of euros that add up.
func figures(seed int) (columns [3][8]int) {
	for i := range columns {
		c := &columns[i]
		for row := range c {
			c[row] = 100 * (100 + (seed*seed*37+i*211+row*row*977)%1900)
		}
		c[3], c[6] = c[0]+c[1]+c[2], c[4]+c[5]
		c[7] = c[3] - c[6]
	}
	return columns
}

func drawTable(page *sheet.Page, labels [8]string, titles []string, columns [3][8]int) {
	line := func(row int, number, label string, cell func(column int) string) {
		y := (140 + 16*row) * sheet.Pt
		page.Text(50*sheet.Pt, y, regular, number)
		page.Text(75*sheet.Pt, y, regular, label)
		for column := range titles {
			page.Text((380+80*column)*sheet.Pt-regular.Width(cell(column)), y, regular, cell(column))
		}
	}
	line(0, "Nr.", "Bezeichnung", func(column int) string { return titles[column] })
	line(1, "", "", func(int) string { return "EUR" })
	for row, label := range labels {
		line(row+2, fmt.Sprint(row+1), label, func(column int) string { return (amount.Cents(columns[column][row]) * amount.Euro).German() })
	}
}
