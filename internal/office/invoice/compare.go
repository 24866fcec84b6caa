package invoice

import (
	"fmt"
	"slices"
	"strings"

	"beleg/internal/office/form"
)

// compare holds the XML against the pages. A value that both give is verified, and one that the pages contradict is a finding.
func compare(x Embedded, printed Document, head Head, text form.Text) Document {
	d := Document{x.Kind, x.Result}
	if len(text) == 0 {
		d.Notes = append(d.Notes, "The pages have no text to compare the XML with.")
		return d
	}
	if printed.Kind == CreditNote && x.Kind == Invoice && strings.HasPrefix(x.Fields[Total].Value, "-") { // Both give something back.
		flipSigns(&printed.Result)
	}
	for _, name := range []string{Seller, VATID, DueDate, SkontoPercent, SkontoDate, SkontoAmount} {
		if read, found := printed.Fields[name]; found && d.Fields[name].Value == "" {
			d.Fields[name] = read
		} else if found && read.Value == d.Fields[name].Value {
			d.Fields[name] = placedAs(d.Fields[name], read)
		}
	}
	for _, name := range []string{Number, Date, Currency, Total, Net, Tax, IBAN} {
		stated, given := d.Fields[name]
		read, found := printed.Fields[name]
		if !given {
			if found {
				d.Fields[name] = read
			}
			continue
		}
		found = found && read.Source != sourceCountry
		money := name == Total || name == Net || name == Tax
		agrees := found && (read.Value == stated.Value || money && x.Kind == CreditNote && unsigned(read.Value) == unsigned(stated.Value))
		at, shown := locate(text, name, stated.Value)
		switch {
		case agrees:
			if d.Fields[name] = placedAs(stated, read); !money && name != IBAN {
				mark(&d.Result, form.Verified, name)
			}
		case found && (name == Total && read.Status == form.Verified || !shown && name != Net && name != Tax):
			fail(&d.Result, rulePage, fmt.Sprintf("the XML gives %s, but page %d prints %s", stated.Value, read.Page, read.Printed), name)
		case shown:
			d.Fields[name] = at.Place(stated)
			if name == Total && found { // It is printed, but something else is called the total.
				mark(&d.Result, form.Unchecked, name)
			}
		case name == Total:
			fail(&d.Result, rulePage, fmt.Sprintf("the XML gives %s, which no page prints", stated.Value), name)
		}
	}
	if printed.Fields[Total].Status == form.Mismatch && d.Fields[Total].Page != 0 {
		for _, f := range printed.Findings {
			hold(&d.Result, f.Rule, f.Field, "on the page, "+f.Message)
		}
		mark(&d.Result, form.Unchecked, Total)
	}
	if d.Fields[Total].Source != "xml" {
		hold(&d.Result, ruleXML, Total, "the XML gives none")
	}
	compareSigns(&d, x, printed, head)
	return d
}

// compareSigns finds a page that gives back what the XML asks for, or the other way round.
func compareSigns(d *Document, x Embedded, printed Document, head Head) {
	credits := func(kind string, r form.Result) bool {
		return kind == CreditNote || strings.HasPrefix(r.Fields[Total].Value, "-")
	}
	stated, read := credits(x.Kind, x.Result), credits(printed.Kind, printed.Result)
	switch {
	case stated == read || !head.Titled || x.Kind == Order || printed.Fields[Total].Value == "":
	case stated && !head.amends:
		fail(&d.Result, rulePage, "the XML gives the amount back, but the page asks for it", Total)
	case read && x.code != selfBilledCode: // In German a self-billed invoice is a Gutschrift too.
		fail(&d.Result, rulePage, "the XML asks for the amount, but the page gives it back", Total)
	}
}

func placedAs(f, printed form.Field) form.Field {
	f.Page, f.Box, f.Printed = printed.Page, printed.Box, printed.Printed
	return f
}

func unsigned(value string) string { return strings.TrimPrefix(value, "-") }

// locate finds a value of the XML anywhere on the pages.
func locate(text form.Text, name, value string) (form.Span, bool) {
	for _, c := range text.Cells() {
		switch name {
		case Total, Net, Tax:
			for _, m := range c.Amounts() {
				if m.Cents.Abs().String() == unsigned(value) {
					return m.Span, true
				}
			}
		case Date:
			if dates := c.Dates(); slices.ContainsFunc(dates, func(d form.Date) bool { return d.ISO == value || d.Swapped == value }) {
				return c.Whole(), true
			}
		case Currency:
			if slices.ContainsFunc(c.Words(), func(w form.Span) bool { return form.Currency(w.String()) == value }) {
				return c.Whole(), true
			}
		default:
			if strings.Contains(strings.ReplaceAll(c.Text, " ", ""), strings.ReplaceAll(value, " ", "")) {
				return c.Whole(), true
			}
		}
	}
	return form.Span{}, false
}
