package invoice

import (
	"fmt"
	"slices"

	"beleg/internal/office/form"
	"beleg/internal/paper/amount"
)

// azureNames are those of Document Intelligence's model for invoices.
var azureNames = map[string]string{Total: "InvoiceTotal", Net: "SubTotal", Tax: "TotalTax"}

const azureAccounts = "PaymentDetails"

// Prove checks what another engine has read in an invoice. It finds the fields by our names, also where names maps them to those.
// Their own sum verifies nothing, since an engine may have computed a term: that takes the same amounts proven on the pages.
func Prove(r form.Result, names map[string]string, text form.Text) form.Result {
	nameOf := func(ours string) string {
		candidates := []string{ours, azureNames[ours]}
		for from, to := range names {
			if to == ours {
				candidates = slices.Insert(candidates, 0, from)
			}
		}
		for _, name := range candidates {
			if r.Fields[name].Value != "" {
				return name
			}
		}
		return ""
	}
	printed, cents := readPages(text), map[string]amount.Cents{}
	for _, ours := range []string{Total, Net, Tax} {
		name := nameOf(ours)
		c, ok := element{Text: r.Fields[name].Value}.cents()
		if !ok {
			continue
		}
		cents[ours] = c
		switch own := printed.Fields[ours]; {
		case own.Status == form.Verified && own.Value == c.String():
			mark(&r, form.Verified, name)
		case own.Status == form.Verified && unsigned(own.Value) != c.Abs().String() && ours == Total:
			fail(&r, fmt.Sprintf("it is given as %s, but the sums on page %d lead to %s", c, own.Page, own.Printed), name)
		case own.Status == form.Mismatch && own.Value == c.String():
			for _, f := range printed.Findings {
				fail(&r, "on the page, "+f.Message, name)
			}
		}
	}
	if got := cents[Net] + cents[Tax]; len(cents) == 3 && got != cents[Total] && r.Fields[nameOf(Total)].Status == form.Unchecked {
		fail(&r, fmt.Sprintf("net %s and tax %s add up to %s, but the total is %s", cents[Net], cents[Tax], got, cents[Total]), nameOf(Total))
	}
	check := func(name string, f form.Field) {
		if iban := compact(f.Value); iban != "" && !ValidIBAN(iban) {
			fail(&r, "the check digits of "+iban+" do not hold", name)
		}
	}
	check(nameOf(IBAN), r.Fields[nameOf(IBAN)])
	for _, row := range r.Tables[azureAccounts] {
		check(azureAccounts, row["IBAN"])
	}
	return r
}
