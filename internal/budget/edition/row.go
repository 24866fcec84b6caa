package edition

import (
	"beleg/internal/budget"
	"beleg/internal/budget/mapping"
)

// Row is a value with what the store knows of it.
type Row struct {
	budget.Value
	ID, Body, AGS, Document, DocumentYears, Edition, RowKey string
	Preferred                                               bool
	Mapping                                                 mapping.Mapping
}
