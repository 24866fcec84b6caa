package export

import (
	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// kind is a column's type, for the formats that declare one.
type kind int

const (
	kindText kind = iota
	kindInteger
	kindFlag
	kindAmount
	kindPoints
)

// kinds notes the type of each field that it is handed.
type kinds []kind

// storedKinds is taken from fill, so that a schema cannot drift from its rows.
func storedKinds() (k kinds) {
	fill(&k, StoredColumns, &Row{})
	return k
}

func (k *kinds) number(int)          { *k = append(*k, kindInteger) }
func (k *kinds) flag(bool)           { *k = append(*k, kindFlag) }
func (k *kinds) amount(amount.Cents) { *k = append(*k, kindAmount) }
func (k *kinds) points(page.Coord)   { *k = append(*k, kindPoints) }
func (k *kinds) text(string)         { *k = append(*k, kindText) }
func (k *kinds) word(s string)       { k.text(s) }
func (k *kinds) code(s string)       { k.text(s) }
func (k *kinds) exact(s string)      { k.text(s) }
