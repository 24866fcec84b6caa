package export

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"strconv"
	"time"

	"beleg/internal/budget/register"
)

// Register writes bodies with the columns that an import of the register reads.
func Register(out io.Writer, format Format, bodies []register.Body) error {
	type entry struct {
		Level      register.Level `json:"level"`
		ARS        string         `json:"ars"`
		AGS        string         `json:"ags"`
		Name       string         `json:"name"`
		Type       string         `json:"type"`
		Land       string         `json:"land"`
		Postcode   string         `json:"postcode"`
		Population int            `json:"population,omitempty"`
		Date       string         `json:"date,omitempty"`
	}
	entries := make([]entry, len(bodies))
	for i, b := range bodies {
		entries[i] = entry{b.Level, b.ARS, b.AGS, b.Name, b.Type, b.Land, b.Postcode, b.Population, ""}
		if !b.Date.IsZero() {
			entries[i].Date = b.Date.Format(time.DateOnly)
		}
	}
	if format == JSON {
		return Indented(out, entries)
	}
	rows := [][]string{{"level", "ars", "ags", "name", "type", "land", "postcode", "population", "date"}}
	for _, e := range entries {
		population := ""
		if e.Population > 0 {
			population = strconv.Itoa(e.Population)
		}
		rows = append(rows, []string{string(e.Level), e.ARS, e.AGS, e.Name, e.Type, e.Land, e.Postcode, population, e.Date})
	}
	return Table(out, rows)
}

// Indented writes a small result as JSON that a person can read too.
func Indented(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// IndentedList is [Indented] for a list that is not held in memory. If fill fails, the list is left open.
func IndentedList[T any](out io.Writer, fill func(add func(T) error) error) error {
	buffer, before, end := bufio.NewWriter(out), "[\n  ", "[]\n"
	err := fill(func(item T) error {
		text, err := json.MarshalIndent(item, "  ", "  ")
		if err == nil {
			_, err = buffer.Write(append([]byte(before), text...))
		}
		before, end = ",\n  ", "\n]\n"
		return err
	})
	if err == nil {
		_, err = buffer.WriteString(end)
	}
	return cmp.Or(err, buffer.Flush())
}
