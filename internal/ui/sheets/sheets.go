// Package sheets lays answers out as tables, so that the command line and the web pages give the same files.
package sheets

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"beleg/internal/budget"
	"beleg/internal/budget/compare"
	"beleg/internal/budget/diff"
	"beleg/internal/budget/keyfigure"
	"beleg/internal/flow/query"
	"beleg/internal/ui/export"
)

func orNil[T any](value *T) any {
	if value == nil {
		return nil
	}
	return *value
}

func yearOrNil(year int) any {
	if year == 0 {
		return nil
	}
	return year
}

func residents(p *compare.Population) []any {
	if p == nil {
		return []any{nil, nil}
	}
	return []any{p.Residents, p.Date}
}

const yearTitles = "municipality ags year phase scope accounting edition residents residents_date"

func yearCells(y query.TownYear) []any {
	accounting := "doppik"
	if y.Kameral {
		accounting = "kameral"
	}
	return append([]any{y.Municipality, y.AGS, y.Year.Year, string(y.Phase), string(y.Scope), accounting, y.Edition}, residents(y.Population)...)
}

// Figures has a row for each municipality and year. A figure that is missing is blank.
func Figures(years []query.TownYear) export.Sheet {
	s := export.Sheet{Name: "figures", Header: strings.Fields(yearTitles)}
	for _, d := range keyfigure.Definitions {
		if s.Header = append(s.Header, string(d.Key)); d.Unit == keyfigure.Euros {
			s.Header = append(s.Header, string(d.Key)+"_per_resident")
		}
	}
	s.Header = append(s.Header, "unverified")
	for _, y := range years {
		row := yearCells(y)
		var unverified []string
		for _, d := range keyfigure.Definitions {
			var value, share any
			if f := y.Figures[d.Key]; f != nil {
				if value, share = f.Value, orNil(f.PerResident); f.Status != budget.Verified {
					unverified = append(unverified, string(d.Key))
				}
			}
			if row = append(row, value); d.Unit == keyfigure.Euros {
				row = append(row, share)
			}
		}
		s.Rows = append(s.Rows, append(row, strings.Join(unverified, " ")))
	}
	return s
}

// Sources has a row for each figure, with where it is printed.
func Sources(years []query.TownYear) export.Sheet {
	s := export.Sheet{Name: "sources", Header: strings.Fields(yearTitles + " figure value per_resident status document page value_ids")}
	for _, y := range years {
		for _, d := range keyfigure.Definitions {
			if f := y.Figures[d.Key]; f != nil {
				s.Rows = append(s.Rows, append(yearCells(y), string(d.Key), f.Value, orNil(f.PerResident), string(f.Status), f.Document, f.Page, strings.Join(f.Values, " ")))
			}
		}
	}
	return s
}

// Comparison has a row for each cell.
func Comparison(found []query.Cell) export.Sheet {
	s := export.Sheet{Name: "comparison", Header: strings.Fields("municipality ags year class phase state amount per_resident residents residents_date " +
		"unverified mixed unmapped unitemised source notes")}
	for _, c := range found {
		s.Rows = append(s.Rows, slices.Concat(
			[]any{c.Municipality, c.AGS, c.Year, c.Class, string(c.Phase), string(c.State), orNil(c.Amount), orNil(c.PerResident)}, residents(c.Population),
			[]any{c.Unverified, c.Mixed, c.Unmapped, c.Unitemised, Citations(c, math.MaxInt), strings.Join(c.Notes, "; ")}))
	}
	return s
}

// Citations names each document of a cell with at most so many pages.
func Citations(cell query.Cell, most int) string {
	var sources []string
	for _, s := range cell.Sources {
		text, separator := fmt.Sprintf("%s %s %.8s", s.Years, s.Edition, s.Document), " p. "
		for _, page := range s.Pages[:min(most, len(s.Pages))] {
			text, separator = text+separator+strconv.Itoa(page), ", "
		}
		if len(s.Pages) > most {
			text += " …"
		}
		sources = append(sources, text)
	}
	return strings.Join(sources, "; ")
}

// Changes has a row for each.
func Changes(changes []diff.Change) export.Sheet {
	s := export.Sheet{Name: "changes", Header: strings.Fields("change scope owner statement unit unit_name measure account label year phase leaf difference " +
		"a_amount a_page a_status b_amount b_page b_status")}
	for _, c := range changes {
		row := []any{
			string(c.Kind), string(c.Scope), c.Owner, string(c.Statement), c.Unit, c.UnitName, c.Measure, c.Account, c.Label, yearOrNil(c.Year), string(c.Phase), c.Leaf, c.Difference,
		}
		for _, p := range []*diff.Printed{c.A, c.B} {
			if p == nil {
				row = append(row, nil, nil, nil)
			} else {
				row = append(row, p.Amount, p.Page, string(p.Status))
			}
		}
		s.Rows = append(s.Rows, row)
	}
	return s
}

// Investments has a row for each.
func Investments(found query.Investments) export.Sheet {
	s := export.Sheet{Name: "investments", Header: strings.Fields("municipality year code name unit unit_name total total_printed first_year last_year in_year status document page")}
	for _, v := range found.List {
		s.Rows = append(s.Rows, []any{
			found.Municipality, found.Year, v.Code, v.Name, v.Unit, v.UnitName, v.Total, v.TotalPrinted, v.First, v.Last, orNil(v.InYear), string(v.Status), v.Document, v.Page,
		})
	}
	return s
}
