package web

import (
	"context"
	"net/http"
	"net/url"
	"strconv"

	"beleg/internal/flow/status"
)

// coverage is an area's page. Only a Kreis lists its municipalities.
type coverage struct {
	status.Regional
	States   []status.State
	Families paged[status.Family]
}

// Link leads to the page of the area with a key, in the same year.
func (c coverage) Link(key string) string {
	query := url.Values{"year": {strconv.Itoa(c.Year)}}
	if name := areaParameter(key); name != "" {
		query.Set(name, key)
	}
	return "/coverage?" + query.Encode()
}

// Parameter is the name under which the page's own area is asked for.
func (c coverage) Parameter() string { return areaParameter(c.Total.Key) }

func areaParameter(key string) string { return map[int]string{2: "land", 5: "kreis"}[len(key)] }

func (s *Server) coverage(r *http.Request) (coverage, error) {
	regional, err := s.data.Status.Regional(r.Context(), status.Where{Land: r.FormValue("land"), Kreis: r.FormValue("kreis"), Year: number(r, "year")})
	if !regional.Total.IsKreis() {
		regional.Municipalities = nil
	}
	return coverage{regional, status.States, window(r, regional.PartlyRead)}, err
}

func (a api) routeCoverage() {
	get(a, "/coverage", "Count and list the municipalities of an area by whether they have a budget for a year", func(ctx context.Context, in *struct {
		Paging
		Land  string `query:"land"`
		Kreis string `query:"kreis"`
		Year  int    `query:"year" minimum:"0" maximum:"9999"`
	}) (status.Regional, error) {
		regional, err := a.data.Status.Regional(ctx, status.Where{Land: in.Land, Kreis: in.Kreis, Year: in.Year})
		return regional.Page(in.Limit, in.Offset), err
	})
}
