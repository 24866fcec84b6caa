package summary

import (
	"slices"

	"beleg/internal/budget"
)

// Layout is what the reader learned of a document's forms, or of those on one page.
type Layout struct {
	// Page is zero for the whole document. The account is always the whole document's.
	Page    int          `json:"page,omitempty"`
	Account Account      `json:"account"`
	Forms   []LayoutForm `json:"forms"`
}

// LayoutForm is a form with its regions on the layout's page.
type LayoutForm struct {
	Form
	Regions []Region `json:"regions,omitempty"`
}

// Region adds the name of a region's unit.
type Region struct {
	budget.Region
	UnitName string `json:"unit_name,omitempty"`
}

// LayoutOf gives the forms on a page, or for page 0 all forms without their regions.
func LayoutOf(r *budget.Reading, page int) Layout {
	l := Layout{Page: page, Account: AccountOf(r), Forms: []LayoutForm{}}
	for i := range r.Forms {
		f := LayoutForm{Form: FormOf(&r.Forms[i])}
		for _, region := range r.Forms[i].Regions {
			if region.Page == page {
				f.Regions = append(f.Regions, Region{region, unitName(r, region)})
			}
		}
		if page == 0 || len(f.Regions) > 0 {
			l.Forms = append(l.Forms, f)
		}
	}
	return l
}

// unitName asks the tables on the region's page, since two parts of a document may use the same code.
func unitName(r *budget.Reading, region budget.Region) string {
	for i := range r.Tables {
		t := &r.Tables[i]
		if u := r.UnitOf(t); u.Code == region.Unit && slices.ContainsFunc(t.Rows, func(row budget.Row) bool { return row.Page == region.Page }) {
			return u.Name
		}
	}
	return ""
}

// FirstPlanPage is the first page with a plan's form, else the first with any form, else 1.
func FirstPlanPage(r *budget.Reading) int {
	i := max(0, slices.IndexFunc(r.Forms, func(f budget.Form) bool { return f.Statement != budget.Other }))
	if len(r.Forms) == 0 || len(r.Forms[i].Regions) == 0 {
		return 1
	}
	return r.Forms[i].Regions[0].Page
}
