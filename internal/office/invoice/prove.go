package invoice

import (
	"fmt"
	"slices"
	"strings"

	"beleg/internal/office/form"
	"beleg/internal/paper/amount"
)

// azureNames are those of Document Intelligence's model for invoices.
var azureNames = map[string]string{
	Total: "InvoiceTotal", Net: "SubTotal", Tax: "TotalTax", Number: "InvoiceId", Date: "InvoiceDate", DueDate: "DueDate",
	Seller: "VendorName", VATID: "VendorTaxId", Currency: "InvoiceTotal_currency",
}

// NameIn finds one of this package's fields in another engine's result, also where names maps a field to it. It may be empty.
func NameIn(r form.Result, names map[string]string, ours string) string {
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

const azureAccounts = "PaymentDetails"

// Prove checks what another engine has read in an invoice. It finds the fields by our names, also where names maps them to those.
// Their own sum verifies nothing, since an engine may have computed a term: that takes the same amounts proven on the pages.
func Prove(r form.Result, names map[string]string, text form.Text) form.Result {
	nameOf := func(ours string) string { return NameIn(r, names, ours) }
	head := ReadHead(text)
	printed, cents := readPages(text, head), map[string]amount.Cents{}
	if holdForHead(&r, head); nameOf(Total) == "" {
		hold(&r, ruleMissing, Total, "it was not found")
	}
	for _, ours := range []string{Total, Net, Tax} {
		name := nameOf(ours)
		c, ok := centsIn(r.Fields, name)
		if !ok {
			continue
		}
		cents[ours] = c
		switch own := printed.Fields[ours]; {
		case own.Status == form.Verified && own.Value == c.String():
			mark(&r, form.Verified, name)
		case own.Status == form.Verified && unsigned(own.Value) != c.Abs().String() && ours == Total:
			fail(&r, rulePage, fmt.Sprintf("it is given as %s, but the sums on page %d lead to %s", c, own.Page, own.Printed), name)
		case own.Status == form.Verified && ours == Total && c > 0 && strings.HasPrefix(own.Value, "-"):
			fail(&r, ruleSign, fmt.Sprintf("it is given as %s, but page %d prints %s", c, own.Page, own.Printed), name)
		case own.Status == form.Mismatch && own.Value == c.String():
			for _, f := range printed.Findings {
				fail(&r, ruleSum, "on the page, "+f.Message, name)
			}
		}
	}
	if got := cents[Net] + cents[Tax]; len(cents) == 3 && got != cents[Total] && r.Fields[nameOf(Total)].Status == form.Unchecked {
		fail(&r, ruleSum, fmt.Sprintf("net %s and tax %s add up to %s, but the total is %s", cents[Net], cents[Tax], got, cents[Total]), nameOf(Total))
	}
	check := func(name string, f form.Field) {
		if iban := compact(f.Value); iban != "" && !ValidIBAN(iban) {
			fail(&r, ruleIBAN, "the check digits of "+iban+" do not hold", name)
		}
	}
	check(nameOf(IBAN), r.Fields[nameOf(IBAN)])
	for _, row := range r.Tables[azureAccounts] {
		check(azureAccounts, row["IBAN"])
	}
	return r
}
