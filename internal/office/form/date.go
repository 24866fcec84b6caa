package form

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"beleg/internal/paper/lazy"
)

// Date is a printed day.
type Date struct {
	Span
	// ISO reads the day before the month, where that is possible. Swapped is the other reading of a date like 03/04/2025.
	ISO, Swapped string
	// MonthFirst and DayFirst are set on a date with slashes that can be read only one way.
	MonthFirst, DayFirst bool
}

var (
	numericDate  = lazy.Regexp(`(?:^|[^\w./-]|[\pL.]\.|\d{5}/)(?:(\d{4})[-/.‐‑–](\d\d?)[-/.‐‑–](\d\d?)|(\d\d?) ?([-/.‐‑–]) ?(\d\d?) ?[-/.‐‑–] ?(\d{4}|\d\d))(?:$|[^\w/-]|T\d|[-/] )`)
	dayThenName  = lazy.Regexp(`\b(\d\d?)(?:\.| ?(?i:st|nd|rd|th|er|ste|de|e))??[ /-]?(?:(?:day )?of )?([\pL\pM]{3,10})\.?,?[ /-]?['’]?(\d{4}|\d\d)(?:$|[^\w:])`)
	nameThenDay  = lazy.Regexp(`([\pL\pM]{3,10})\.?[ /-]?(\d\d?) ?(?i:st|nd|rd|th)? ?[,/ -] ?(\d{4})\b`)
	yearThenName = lazy.Regexp(`\b(\d{4})[/-](\pL{3,9})[/-](\d\d?)\b`)
	monthNames   = [12]string{
		"januar january janvier januari janner", "februar february fevrier februari feber", "marz maerz march mars maart mrz mrt", "april avril",
		"mai may mei", "juni june juin", "juli july juillet", "august aout augustus", "september septembre",
		"oktober october octobre", "november novembre", "dezember december decembre",
	}
)

// monthOf takes a month's name or its abbreviation in German, English, French or Dutch.
func monthOf(name string) string {
	name = " " + Fold(name)
	for i, names := range monthNames {
		if strings.Contains(" "+names, name) {
			return strconv.Itoa(i + 1)
		}
	}
	return ""
}

// IsMonth reports whether a word is a month's name or its abbreviation.
func IsMonth(word string) bool { return len(word) >= len("Jan") && monthOf(word) != "" }

// isoDate is empty for a day that there is not.
func isoDate(year, month, day string) string {
	if len(year) == 2 {
		year = "20" + year
	}
	date, err := time.Parse("2006-1-2", year+"-"+month+"-"+day)
	if err != nil || date.Year() < 1900 || date.Year() > 2099 {
		return ""
	}
	return date.Format(time.DateOnly)
}

// BareDate reads a cell that is a date without any marks, as 20260302 or 02 03 2026. Only a label can tell that from a number.
func (c *Cell) BareDate() (Date, bool) {
	d := Date{Span: c.Whole()}
	for _, layout := range []string{"20060102", "02 01 2006", "02 01 06"} {
		if len(layout) != len(c.Text) {
			continue
		}
		if day, err := time.Parse(layout, c.Text); err == nil {
			d.ISO = day.Format(time.DateOnly)
		}
	}
	return d, d.ISO != ""
}

// digitRuns spares amounts the patterns of dates. short says that a run of digits may be a day, and shortWithin
// that one between two others may be a month.
func digitRuns(text string) (runs int, short, shortWithin bool) {
	lastShort := false
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < '0' || r > '9' }) {
		shortWithin = shortWithin || lastShort && runs > 1
		lastShort = len(run) <= 2
		runs, short = runs+1, short || lastShort
	}
	return runs, short, shortWithin
}

// Dates lists the dates in a cell.
func (c *Cell) Dates() (found []Date) {
	runs, short, shortWithin := digitRuns(c.Text)
	if len(c.Text) < len("1.1.25") || runs < 2 || !short || !shortWithin && !HasLetters(c.Text) {
		return nil
	}
	each := func(pattern *regexp.Regexp, read func(m []int, group func(int) string) Date) {
		for _, m := range pattern.FindAllStringSubmatchIndex(c.Text, -1) {
			if d := read(m, func(i int) string { return c.Text[max(0, m[2*i]):max(0, m[2*i+1])] }); d.ISO != "" {
				found = append(found, d)
			}
		}
	}
	each(numericDate(), func(m []int, group func(int) string) Date {
		if group(1) != "" {
			return Date{Span: Span{c, m[2], m[7]}, ISO: isoDate(group(1), group(2), group(3))}
		}
		d := Date{Span: Span{c, m[8], m[15]}, ISO: isoDate(group(7), group(6), group(4))}
		if other := isoDate(group(7), group(4), group(6)); group(5) != "." && other != d.ISO {
			if d.MonthFirst, d.DayFirst = d.ISO == "", other == ""; d.MonthFirst {
				d.ISO = other
			} else {
				d.Swapped = other
			}
		}
		return d
	})
	if !HasLetters(c.Text) {
		return found
	}
	each(yearThenName(), func(m []int, group func(int) string) Date {
		return Date{Span: Span{c, m[0], m[1]}, ISO: isoDate(group(1), monthOf(group(2)), group(3))}
	})
	each(dayThenName(), func(m []int, group func(int) string) Date {
		return Date{Span: Span{c, m[0], m[7]}, ISO: isoDate(group(3), monthOf(group(2)), group(1))}
	})
	each(nameThenDay(), func(m []int, group func(int) string) Date {
		return Date{Span: Span{c, m[0], m[1]}, ISO: isoDate(group(3), monthOf(group(1)), group(2))}
	})
	slices.SortFunc(found, func(a, b Date) int { return a.From - b.From })
	return found
}
