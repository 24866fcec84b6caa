package inbox

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"beleg/internal/office/form"
	"beleg/internal/office/invoice"
)

// Selection says which bills a register lists.
type Selection struct {
	// Period is a year, a quarter, a month or a day, as 2026, 2026-Q1, 2026-03 or 2026-03-31, or two of them with ".." between.
	// Without one, all are listed.
	Period string
	// States are those of the documents. Without any, all are listed.
	States []State
}

// Booking is an invoice or a credit note in the register. Its result has the names of package invoice, and is empty until it has been read.
type Booking struct {
	Document
	form.Result
}

// Day is the date of the bill or, where that is not known, the day of its arrival in UTC.
func (b Booking) Day() string {
	if day := b.Fields[invoice.Date].Value; isDay(day) {
		return day
	}
	return b.Arrived()
}

// Arrived is a day in UTC.
func (b Booking) Arrived() string {
	return time.UnixMilli(int64(b.CreatedAt)).UTC().Format(time.DateOnly)
}

// Register lists incoming invoices and credit notes by their day. It also counts those of the period that are left out for
// their state, and are neither final nor dismissed.
func (r Records) Register(ctx context.Context, s Selection) (bookings []Booking, waiting int, _ error) {
	from, until, err := bounds(s.Period)
	if err != nil {
		return nil, 0, err
	}
	documents, err := r.List(ctx, "", math.MaxInt32, 0)
	if err != nil {
		return nil, 0, err
	}
	for _, d := range documents {
		outside := d.Bill != nil && isDay(d.Bill.Date) && (d.Bill.Date < from || d.Bill.Date >= until)
		if !invoice.IsBill(d.Kind) || d.State == Purging || outside {
			continue
		}
		b := Booking{d, form.NewResult()}
		if a, err := r.storedAnalysis(ctx, d); err != nil {
			return nil, 0, err
		} else if a != nil {
			b.Result = a.ours()
		} else if d.State == Final {
			return nil, 0, fmt.Errorf("the record of the document %s is lost; see 'beleg fsck'", d.ID)
		}
		switch {
		case b.Day() < from || b.Day() >= until:
		case len(s.States) == 0 || slices.Contains(s.States, d.State):
			bookings = append(bookings, b)
		case !d.State.done():
			waiting++
		}
	}
	slices.SortFunc(bookings, func(a, b Booking) int {
		return cmp.Or(cmp.Compare(a.Day(), b.Day()), cmp.Compare(a.CreatedAt, b.CreatedAt), a.First-b.First, cmp.Compare(a.ID, b.ID))
	})
	return bookings, waiting, nil
}

// bounds gives a period's first day, and the day after its last.
func bounds(period string) (from, until string, _ error) {
	first, last, ranged := strings.Cut(period, "..")
	if !ranged {
		last = first
	}
	from, _, begins := span(first)
	_, until, ends := span(last)
	if !begins || !ends || from >= until {
		return "", "", refuse("%q is no period; write it like 2026, 2026-Q1, 2026-03 or 2026-03-01..2026-03-15", period)
	}
	return from, until, nil
}

func span(text string) (from, until string, ok bool) {
	if text = strings.ToUpper(strings.TrimSpace(text)); text == "" {
		return "0", "9", true
	}
	for _, form := range []struct {
		layout       string
		months, days int
	}{{"2006", 12, 0}, {"2006-Q1", 3, 0}, {"2006-1", 1, 0}, {"1.2006", 1, 0}, {"1/2006", 1, 0}, {"2006-1-2", 0, 1}, {"2.1.2006", 0, 1}} {
		start, err := time.Parse(form.layout, text)
		if err != nil {
			continue
		}
		if form.months == 3 { // The quarter has been read as a month.
			start, ok = start.AddDate(0, 2*int(start.Month()-1), 0), start.Month() <= 4
		} else {
			ok = true
		}
		return start.Format(time.DateOnly), start.AddDate(0, form.months, form.days).Format(time.DateOnly), ok
	}
	return "", "", false
}
