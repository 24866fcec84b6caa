package web

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"beleg/internal/budget/edition"
	"beleg/internal/flow/query"
	"beleg/internal/ui/export"
)

// Exported says which values a download holds.
type Exported struct {
	Selection
	Municipality string `query:"municipality" doc:"A name or key; by default all"`
}

func (s *Server) openTotals(ctx context.Context, in *Exported) ([]query.OpenTotal, error) {
	return s.data.Query.Export(ctx, given(in.Municipality), in.filter(), func(*edition.Row) error { return nil })
}

type exportQuery struct {
	Exported
	Format export.Format `query:"format" default:"csv" enum:"csv,csv-excel,json,xlsx,parquet,fdp"`
}

func (a api) routeExport() {
	get(a, "/export/open-totals", "List the totals that a download's leaves do not add up to", a.openTotals)
	op := huma.Operation{OperationID: "export", Method: http.MethodGet, Path: apiPrefix + "/export", Summary: "Download values as a file"}
	huma.Register(a.API, op, func(ctx context.Context, in *exportQuery) (*huma.StreamResponse, error) {
		// A wrong name must be told before the first byte.
		if _, err := a.values(ctx, &valuesQuery{Selection: in.Selection, Municipality: in.Municipality}); err != nil {
			return nil, huma.NewError(a.explain(err))
		}
		return &huma.StreamResponse{Body: func(out huma.Context) {
			out.SetHeader("Content-Type", in.Format.MediaType())
			out.SetHeader("Content-Disposition", `attachment; filename="beleg`+in.Format.Extension()+`"`)
			w, err := export.New(out.BodyWriter(), in.Format)
			if err == nil {
				defer w.Discard()
				_, err = a.data.Query.Export(ctx, given(in.Municipality), in.filter(), export.Into(w))
			}
			if err == nil {
				err = w.Close()
			}
			if err != nil {
				a.options.Log.Warn("a download broke off", "error", err)
				panic(http.ErrAbortHandler) // It cuts the connection, so that half a file does not pass for a whole one.
			}
		}}, nil
	})
}
