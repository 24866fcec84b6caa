package ingest

import (
	"context"
	"fmt"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/ext/store"
	"beleg/internal/paper/amount"
)

// YearFinding is a figure of a prior-year column that no edition of that year prints as its Ansatz.
type YearFinding struct {
	// Value is the id of the figure in the prior-year column, and Ansatz that of the preferred one of its year.
	Value      string       `json:"value"`
	Ansatz     string       `json:"ansatz"`
	Document   string       `json:"document"`
	Page       int          `json:"page"`
	Unit       string       `json:"unit"`
	Label      string       `json:"label"`
	Year       int          `json:"year"`
	Printed    amount.Cents `json:"printed"`
	Difference amount.Cents `json:"difference"`
	Message    string       `json:"message"`
}

// YearFindings compares a document with the year before it and the year after it. That is not stored,
// so it does not matter which came first.
func YearFindings(ctx context.Context, tx Tx, document string) ([]YearFinding, error) {
	findings := []YearFinding{}
	links, err := tx.YearLinks(ctx, document)
	for _, link := range links {
		var values []store.Value
		filter := store.Filter{Years: []int{link.Year}, Statuses: []budget.Status{budget.Verified}, Scopes: []budget.Scope{budget.Core}}
		err = tx.Values(ctx, link.Body, filter, func(v *store.Value) error {
			if v.Phase == budget.Budget && v.Statement != budget.Other && (v.Concept != "" || v.Account != "") {
				values = append(values, *v)
			}
			return nil
		})
		if err != nil {
			break
		}
		findings = append(findings, compareYear(values, link.Year, document)...)
	}
	return findings, err
}

// compareYear accepts any edition's Ansatz: the prior-year column may show the plan or its Nachtrag.
func compareYear(values []store.Value, year int, document string) (findings []YearFinding) {
	type row struct {
		statement budget.Statement
		key       string
	}
	own := map[row][]*store.Value{}
	for i := range values {
		if v := &values[i]; v.Years.First <= year && year <= v.Years.Last {
			own[row{v.Statement, v.RowKey}] = append(own[row{v.Statement, v.RowKey}], v)
		}
	}
	for _, v := range values {
		ansatz := own[row{v.Statement, v.RowKey}]
		if v.Years.First != year+1 || len(ansatz) == 0 || slices.ContainsFunc(ansatz, func(a *store.Value) bool { return (a.Amount - v.Amount).Abs() < amount.Euro }) {
			continue
		}
		a := ansatz[max(0, slices.IndexFunc(ansatz, func(a *store.Value) bool { return a.Preferred }))]
		if v.Document != document && a.Document != document {
			continue
		}
		subject := fmt.Sprintf("%q", v.Label)
		if v.Unit != "" {
			subject += " of unit " + v.Unit
		}
		findings = append(findings, YearFinding{
			Value: v.ID.String(), Ansatz: a.ID.String(), Document: v.Document, Page: v.Page,
			Unit: v.Unit, Label: v.Label, Year: year, Printed: v.Amount, Difference: v.Amount - a.Amount,
			Message: fmt.Sprintf("Page %d of %s, %s: the Ansatz %d is given as %s, but page %d of %s (%s) prints %s.",
				v.Page, v.Years, subject, year, v.Amount.German(), a.Page, a.Years, a.Edition, a.Amount.German()),
		})
	}
	return findings
}
