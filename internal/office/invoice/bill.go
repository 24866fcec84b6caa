package invoice

import (
	"strings"

	"beleg/internal/office/form"
)

// Bill tells one invoice or credit note from another.
type Bill struct {
	Number string `json:"number"`
	Seller string `json:"seller,omitempty"`
	VATID  string `json:"vat_id,omitempty"`
	IBAN   string `json:"iban,omitempty"`
	Date   string `json:"date,omitempty"`
	Total  string `json:"total,omitempty"`
}

// IsBill reports whether documents of a kind are booked.
func IsBill(kind string) bool { return kind == Invoice || kind == CreditNote }

// BillOf takes the fields by this package's names.
func BillOf(r form.Result) Bill {
	value := func(name string) string { return r.Fields[name].Value }
	return Bill{value(Number), value(Seller), value(VATID), value(IBAN), value(Date), value(Total)}
}

// lookalikes are what OCR and typists take for each other.
var lookalikes = strings.NewReplacer(" ", "", "o", "0", "i", "1", "l", "1")

// Key is the same for all spellings of a number.
func (b Bill) Key() string { return lookalikes.Replace(form.Fold(b.Number)) }

// Repeats reports whether two bills have the same number and, for all that is known, the same seller. A seller's name may be
// misread or missing, so an account, or the same day and total, will do as well.
func (b Bill) Repeats(other Bill) bool {
	same := func(a, b string) bool { return a != "" && a == b }
	one, two := lookalikes.Replace(form.Fold(b.Seller)), lookalikes.Replace(form.Fold(other.Seller))
	day, total := same(b.Date, other.Date), same(unsigned(b.Total), unsigned(other.Total))
	switch {
	case !same(b.Key(), other.Key()):
		return false
	case b.VATID != "" && other.VATID != "" && (!day || !total):
		return compact(b.VATID) == compact(other.VATID)
	case same(b.IBAN, other.IBAN), day && total, one == "" || two == "":
		return true
	}
	return strings.Contains(one, two) || strings.Contains(two, one)
}
