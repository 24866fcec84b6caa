package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"beleg/internal/flow/driver"
	"beleg/internal/flow/status"
	"beleg/internal/ui/export"
)

const municipalityTitles = "AGS,Municipality,Residents,State,Why"

func municipalityRow(m status.Municipality) []string {
	return cells(m.AGS, m.Name, m.Residents, m.State, m.Why)
}

// printCoverage prints an area's smaller ones, and its municipalities if it is a Kreis or all rows are wanted.
func (a *app) printCoverage(ctx context.Context, data *driver.Data, where status.Where, format export.Format, limit int) error {
	r, err := data.Status.Regional(ctx, where)
	switch {
	case err != nil:
		return err
	case format == export.JSON:
		return export.Indented(a.stdout, r)
	case format == export.CSV:
		return printListing(a, format, municipalityTitles, r.Municipalities, municipalityRow)
	}
	tables := []statusTable{{rows: regionRows(r)}}
	if r.Total.IsKreis() || limit > listedRows {
		tables = append(tables, statusTable{rows: rowsOf(municipalityTitles, r.Municipalities, municipalityRow)})
	}
	tables = append(tables, statusTable{familyRows(r.Page(limit, 0).PartlyRead), len(r.PartlyRead)})
	return a.printLines(statusTables(tables...)[1:]...)
}

func regionRows(r status.Regional) [][]string {
	rows := [][]string{{fmt.Sprint("Budgets for ", r.Year), "Key", "Municipalities", "Imported", "Residents", "With a budget", "Partly read", "Case", "Pending", "Gap", "No source"}}
	for _, region := range append(slices.Clone(r.Regions), r.Total) {
		imported := region.Covered()
		row := cells(region.Name, region.Key, region.Municipalities, imported.Municipalities, region.Residents, fmt.Sprintf("%d (%d %%)", imported.Residents, region.Share()))
		for _, state := range status.States[1:] {
			row = append(row, fmt.Sprint(region.States[state].Municipalities))
		}
		rows = append(rows, row)
	}
	return rightAligned(rows, 2, 3, 4, 5, 6, 7, 8, 9, 10)
}

// touchedRegionRows leaves out the Länder in which nothing has been collected.
func touchedRegionRows(r status.Regional) [][]string {
	if r.Total.IsUntouched() {
		return nil
	}
	r.Regions = slices.DeleteFunc(slices.Clone(r.Regions), status.Region.IsUntouched)
	return regionRows(r)
}

func familyRows(families []status.Family) [][]string {
	return rowsOf("Partly read family,Municipalities,Residents,Documents", families, func(f status.Family) []string {
		var names []string
		for _, d := range f.Examples() {
			names = append(names, d.Name)
		}
		if more := f.Total - len(names); more > 0 {
			names = append(names, fmt.Sprintf("and %d more", more))
		}
		return cells(f.ID, f.Municipalities, f.Residents, strings.Join(names, ", "))
	})
}
