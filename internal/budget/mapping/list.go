package mapping

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"beleg/internal/budget"
	"beleg/internal/budget/register"
	"beleg/internal/paper/textfile"
)

const (
	nameTitles  = "name unitname bezeichnung produktname produktbezeichnung produkt"
	codeTitles  = "code localcode unit nummer nr produktnummer produktnr produktcode gliederung"
	ownerTitles = "municipality ags body place gemeinde kommune"
)

// MapList maps the rows of a CSV file, and returns them below their header with three columns added.
func MapList(data []byte) ([][]string, error) {
	t, err := textfile.ReadTable(data, textfile.Titles{
		"land": "land bundesland state", "name": nameTitles, "code": codeTitles,
		"parent": "parent parentname localparentname uebergeordnet", "municipality": ownerTitles,
	}, "land", "name")
	if err != nil {
		return nil, err
	}
	units, err := listedUnits(t)
	if err != nil {
		return nil, err
	}
	added := []string{"bereich", "gruppe", "method"}
	for i, title := range t.Header {
		if slices.Contains(added, textfile.Compact(title)) {
			t.Header[i] += "_given"
		}
	}
	rows := [][]string{append(t.Header, added...)}
	for i, m := range Map(units, nil) {
		rows = append(rows, append(t.Rows[i].Cells, m.Bereich, m.Gruppe, string(m.Method)))
	}
	return rows, nil
}

func listedUnits(t *textfile.Table) ([]Unit, error) {
	type coded struct{ land, owner, code string }
	units, names := make([]Unit, len(t.Rows)), map[coded]string{}
	for i, r := range t.Rows {
		land, ok := register.ParseLand(t.Cell(r, "land"))
		if !ok && t.Cell(r, "land") != "" {
			return nil, fmt.Errorf("line %d: %q is no Land: give its name or two letters, such as NW", r.Line, t.Cell(r, "land"))
		}
		u := Unit{Land: land, Owner: t.Cell(r, "municipality"), Code: t.Cell(r, "code"), Name: t.Cell(r, "name"), Parent: budget.None}
		units[i], names[coded{u.Land, u.Owner, u.Code}] = u, u.Name
	}
	for i, r := range t.Rows {
		u := &units[i]
		if u.ParentName = t.Cell(r, "parent"); u.ParentName != "" && !strings.ContainsFunc(u.ParentName, unicode.IsLetter) {
			u.ParentName = names[coded{u.Land, u.Owner, u.ParentName}]
		}
	}
	return units, nil
}

// ListedEntry is a row of a dictionary file.
type ListedEntry struct {
	Line int
	// Municipality is a name or key. It is empty if the file has no such column.
	Municipality string
	Entry
}

// ParseDictionary reads a dictionary file. Rows without Bereich and Gruppe are still to be filled in, and are
// only counted. An entry is a person's unless its row names another method.
func ParseDictionary(data []byte) (entries []ListedEntry, blank int, err error) {
	t, err := textfile.ReadTable(data, textfile.Titles{
		"municipality": ownerTitles, "code": codeTitles, "name": nameTitles,
		"bereich": "bereich produktbereich", "gruppe": "gruppe produktgruppe", "method": "method methode",
	}, "bereich")
	if err != nil {
		return nil, 0, err
	}
	var faults []error
	earlier := map[[2]string]ListedEntry{}
	for _, r := range t.Rows {
		e := ListedEntry{r.Line, t.Cell(r, "municipality"), Entry{Code: t.Cell(r, "code"), Name: t.Cell(r, "name"), Method: ByPerson}}
		if method := Method(strings.ToLower(t.Cell(r, "method"))); slices.Contains([]Method{ByModel, ByCode, ByName, ByParent, ByChildren}, method) {
			e.Method = method
		}
		bereich, gruppe := number(t.Cell(r, "bereich")), number(t.Cell(r, "gruppe"))
		if bereich+gruppe == "" {
			blank++
			continue
		}
		key := [2]string{e.Municipality, e.Key()}
		e.Class, err = NewClass(bereich, gruppe)
		switch twin, repeated := earlier[key]; {
		case err != nil:
		case e.Key() == (Entry{}).Key():
			err = errors.New("neither code nor name says which unit is meant")
		case repeated && twin.Class != e.Class:
			err = fmt.Errorf("line %d puts the same unit elsewhere", twin.Line)
		case !repeated:
			entries, earlier[key] = append(entries, e), e
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("line %d: %w", r.Line, err))
		}
	}
	return entries, blank, errors.Join(faults...)
}

// number takes off the ",00" that a spreadsheet appends.
func number(cell string) string {
	if digits, ok := textfile.Digits(cell); ok {
		return digits
	}
	return cell
}
