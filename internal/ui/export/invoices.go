package export

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"beleg/internal/flow/inbox"
	"beleg/internal/office/form"
	"beleg/internal/office/invoice"
	"beleg/internal/paper/amount"
)

// InvoiceFormats lists what [Invoices] writes, the default first.
func InvoiceFormats() []Format { return []Format{CSV, CSVExcel, XLSX} }

// Invoices writes the register of incoming invoices, with two columns for each rate of tax that occurs. A credit note's amounts
// are negative, so that a column adds up to what is owed.
func Invoices(out io.Writer, format Format, bookings []inbox.Booking) error {
	texts := []string{invoice.Number, invoice.Seller, invoice.VATID, invoice.Currency}
	sums := []string{invoice.Net, invoice.Tax, invoice.Total, invoice.AmountDue}
	terms := []string{invoice.DueDate, invoice.SkontoPercent, invoice.SkontoDate, invoice.IBAN}
	sheet := Sheet{Name: "invoices", Header: slices.Concat([]string{"date", "kind"}, texts, sums, []string{"total_status"}, terms)}
	rates := ratesIn(bookings)
	for _, rate := range rates {
		sheet.Header = append(sheet.Header, "net_"+rate, "tax_"+rate)
	}
	sheet.Header = append(sheet.Header, "corrected", "state", "reason", "arrived", "file", "pages", "id")
	for _, b := range bookings {
		row := []any{b.Fields[invoice.Date].Value, b.Kind}
		for _, name := range texts {
			row = append(row, b.Fields[name].Value)
		}
		for _, name := range sums {
			if name == invoice.Tax && b.Fields[name].Value == "" {
				row = append(row, owed(b, b.Tables[invoice.Taxes], name))
			} else {
				row = append(row, owed(b, []form.Row{b.Fields}, name))
			}
		}
		row = append(row, string(b.Fields[invoice.Total].Status))
		for _, name := range terms {
			row = append(row, b.Fields[name].Value)
		}
		for _, rate := range rates {
			own := slices.DeleteFunc(slices.Clone(b.Tables[invoice.Taxes]), func(r form.Row) bool { return rateOf(r) != rate })
			row = append(row, owed(b, own, invoice.Net), owed(b, own, invoice.Tax))
		}
		corrected := strings.Join(slices.Sorted(maps.Keys(b.Corrections)), " ")
		sheet.Rows = append(sheet.Rows, append(row, corrected, string(b.State), b.Reason, b.Arrived(), b.Name, b.Pages(), b.ID))
	}
	if format == XLSX {
		return Workbook(out, sheet)
	}
	return sheet.writeCSV(out, format == CSVExcel)
}

func rateOf(row form.Row) string { return cmp.Or(row[invoice.Rate].Value, "0") }

func ratesIn(bookings []inbox.Booking) (rates []string) {
	for _, b := range bookings {
		for _, row := range b.Tables[invoice.Taxes] {
			rates = append(rates, rateOf(row))
		}
	}
	slices.SortFunc(rates, func(a, b string) int {
		x, _ := invoice.Cents(a)
		y, _ := invoice.Cents(b)
		return cmp.Or(cmp.Compare(y, x), cmp.Compare(a, b))
	})
	return slices.Compact(rates)
}

// owed adds up a column. It is nil where no row has it, and the text where another engine has given something that is no amount.
func owed(b inbox.Booking, rows []form.Row, column string) (cell any) {
	var sum amount.Cents
	for _, row := range rows {
		cents, ok := invoice.Cents(row[column].Value)
		switch total, _ := invoice.Cents(b.Fields[invoice.Total].Value); {
		case row[column].Value == "":
			continue
		case !ok:
			return row[column].Value
		case b.Kind == invoice.CreditNote && total >= 0: // Another engine gives a printed minus as it is.
			cents = -cents
		}
		sum += cents
		cell = sum
	}
	return cell
}

// writeCSV takes cells of the types string and amount.Cents, and nil.
func (s Sheet) writeCSV(out io.Writer, excel bool) error {
	w := &Writer{out: out, excel: excel}
	if excel {
		w.buf = append(w.buf, "\ufeff"...)
	}
	header := make([]any, len(s.Header))
	for i, name := range s.Header {
		header[i] = name
	}
	for _, row := range append([][]any{header}, s.Rows...) {
		for i, cell := range row {
			switch v := cell.(type) {
			case amount.Cents:
				w.amount(v)
			case string:
				if s.Header[i] == invoice.Number && looksLikeNumber(v) && !looksLikeFormula(v) { // Excel would drop its zeros, or make a date of it.
					w.exact(v)
				} else if s.Header[i] == invoice.SkontoPercent && excel {
					w.text(strings.Replace(v, ".", ",", 1))
				} else {
					w.text(v)
				}
			case nil:
				w.text("")
			default:
				return fmt.Errorf("a cell of the type %T", v)
			}
		}
		w.buf, w.field = append(w.buf, '\r', '\n'), 0
	}
	return w.Close()
}
