package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"

	"beleg/internal/ext/blob"
	"beleg/internal/ext/store"
	"beleg/internal/flow/browse"
	"beleg/internal/flow/cases"
	"beleg/internal/flow/inbox"
	"beleg/internal/flow/ingest"
	"beleg/internal/flow/release"
	"beleg/internal/flow/repair"
	"beleg/internal/flow/status"
)

// operations is what may need a person, and the latest decisions.
type operations struct {
	status.Status
	Cases    []cases.Case
	Gaps     paged[store.Trouble]
	Families []release.Family
	Packages []release.Package
	Gold     []store.Gold
	Gates    []repair.Report
	Inbox    []tally
}

func latest[T any](list []T) []T {
	const shown = 10
	slices.Reverse(list)
	return browse.Window(list, shown, 0)
}

func (s *Server) operations(r *http.Request) (o operations, _ error) {
	ctx := r.Context()
	var errs [7]error
	o.Status, errs[0] = s.recentStatus(ctx)
	o.Cases, errs[1] = s.data.Cases.List(ctx)
	o.Families, errs[2] = s.data.Release.Families(ctx)
	o.Packages, errs[3] = s.allPackages(ctx)
	o.Gold, errs[4] = s.data.Release.Gold(ctx)
	o.Gates, errs[5] = repair.Reports(ctx, s.data)
	o.Inbox, errs[6] = s.tallies(ctx, inbox.State.NeedsPerson)
	o.Gaps = window(r, slices.DeleteFunc(slices.Clone(o.Troubles), ingest.IsCase))
	o.Packages, o.Gates = latest(o.Packages), latest(o.Gates)
	return o, errors.Join(errs[:]...)
}

func (s *Server) allPackages(ctx context.Context) ([]release.Package, error) {
	return s.data.Release.Packages(ctx, "")
}

func (s *Server) wholeLogbook(ctx context.Context) ([]store.Log, error) {
	return s.data.Release.Logbook(ctx, "")
}

type family struct {
	release.FamilyReport
	List paged[store.FamilyDocument]
}

func (s *Server) family(r *http.Request) (family, error) {
	f, err := s.data.Release.Family(r.Context(), r.PathValue("family"))
	f.Packages = latest(f.Packages)
	return family{f, window(r, f.Files)}, err
}

func (s *Server) gate(ctx context.Context, id int64) (repair.Report, error) {
	reports, err := repair.Reports(ctx, s.data)
	if i := slices.IndexFunc(reports, func(r repair.Report) bool { return r.ID == id }); err == nil && i >= 0 {
		return reports[i], nil
	} else if err == nil {
		err = fmt.Errorf("gate %d is %w", id, store.ErrNotFound)
	}
	return repair.Report{}, err
}

func (s *Server) gatePicture(w http.ResponseWriter, r *http.Request) {
	var png []byte
	report, err := byID(s.gate)(r)
	if n, wrong := strconv.Atoi(r.PathValue("n")); err == nil && (wrong != nil || n < 0 || n >= len(report.Samples)) {
		err = fmt.Errorf("that picture is %w", store.ErrNotFound)
	} else if err == nil {
		png, err = s.data.Blobs().Get(r.Context(), blob.Artifacts, report.Samples[n].Picture)
	}
	s.sendPicture(w, r, png, err)
}
