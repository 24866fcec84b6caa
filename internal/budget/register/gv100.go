package register

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// gvRecord matches the Satzart, the Gebietsstand and the Land that open every record.
var gvRecord = regexp.MustCompile(`^[1-6]0(19|20)\d{8}`)

// record is one line of a GV100AD file. Its positions count characters, not bytes.
type record []rune

// field cuts by the positions of the Datensatzbeschreibung: from 1, both ends included.
func (r record) field(from, to int) string {
	return strings.TrimSpace(string(r[min(from-1, len(r)):min(to, len(r))]))
}

func parseGV100(text string) ([]Body, error) {
	var entries []Body
	for i, line := range strings.Split(text, "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		if !gvRecord.MatchString(line) {
			return nil, fmt.Errorf("line %d: not a GV100AD record", i+1)
		}
		if line[0] < '4' { // Land, Regierungsbezirk, Region
			continue
		}
		b, err := record(line).body()
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		entries = append(entries, b)
	}
	return entries, nil
}

func (r record) body() (Body, error) {
	date, err := time.Parse("20060102", r.field(3, 10))
	if err != nil {
		return Body{}, fmt.Errorf("read Gebietsstand: %w", err)
	}
	b := Body{Name: strings.Join(strings.Fields(r.field(23, 72)), " "), Type: typeNames[r.field(123, 124)], Date: date}
	if b.Type == "" {
		return Body{}, fmt.Errorf("unknown Textkennzeichen %q: the record is cut off or shifted", r.field(123, 124))
	}
	kreis, gemeinde, verband := r.field(11, 15), r.field(16, 18), r.field(19, 22)
	switch r.field(1, 2) {
	case "40":
		b.Key = Key{Kreis, kreis}
	case "50":
		b.Key = Key{Verband, kreis + verband}
	default:
		b.Key = Key{Gemeinde, kreis + verband + gemeinde}
		b.Postcode = r.field(166, 170)
		residents := r.field(140, 150)
		if b.Population, err = strconv.Atoi(residents); err != nil || len(residents) != 11 {
			return Body{}, errors.New("no population in positions 140 to 150: the record is cut off or shifted")
		}
	}
	return b, validate(b)
}
