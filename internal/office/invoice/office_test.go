package invoice_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"beleg/internal/office/classify"
	"beleg/internal/office/form"
	"beleg/internal/office/invoice"
	"beleg/internal/testkit/invoicetest"
)

func TestOnlyWhatIsRightGoesThrough(t *testing.T) {
	t.Parallel()
	for _, f := range must(txtar.ParseFile("testdata/stacks.txt")).Files {
		name, want, _ := strings.Cut(f.Name, " | ")
		pages := pagesOf(t, invoicetest.PDF(string(f.Data)))
		var got []string
		for _, p := range classify.Split(pages, nil, nil) {
			part := strings.TrimSuffix(fmt.Sprint(p.First, "-", p.Last), fmt.Sprint("-", p.First)) + ":" + p.Kind
			d := invoice.Read(form.Lay(pages[p.First-1:p.Last]), nil).As(p.Kind)
			switch owed, _ := invoice.Cents(d.Fields[invoice.Total].Value); {
			case !invoice.IsBill(p.Kind):
			case len(d.Objections()) > 0 || p.Confidence < 0.6:
				part += "=waits"
			case p.Kind == invoice.CreditNote:
				part += "=" + (-owed).String()
			default:
				part += "=" + owed.String()
			}
			got = append(got, part)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func bookkeeping(r form.Result) string {
	var taxes []string
	for _, row := range r.Tables[invoice.Taxes] {
		taxes = append(taxes, row[invoice.Rate].Value+":"+row[invoice.Net].Value+":"+row[invoice.Tax].Value)
	}
	skonto := strings.TrimSuffix(r.Fields[invoice.SkontoPercent].Value+"@"+r.Fields[invoice.SkontoDate].Value, "@")
	return strings.Join([]string{r.Fields[invoice.Seller].Value, r.Fields[invoice.VATID].Value, r.Fields[invoice.DueDate].Value, skonto, strings.Join(taxes, " ")}, " | ")
}

func TestThePageGivesWhatBookkeepingNeeds(t *testing.T) {
	t.Parallel()
	for _, f := range must(txtar.ParseFile("testdata/bookkeeping.txt")).Files {
		if got := bookkeeping(read(t, string(f.Data)).Result); got != f.Name {
			t.Errorf("\n got %s\nwant %s", got, f.Name)
		}
	}
}
