package web

import (
	"cmp"
	"context"
	"io"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"beleg/internal/ext/store"
	"beleg/internal/flow/browse"
	"beleg/internal/flow/ingest"
)

// OfDocument names a document.
type OfDocument struct {
	Document string `path:"document" pattern:"^[0-9a-f]{6,64}$" doc:"The sha256 of the PDF, or its first digits"`
}

type partOfDocument struct {
	OfDocument
	Paging
}

// upload is a request whose body is read as a stream.
type upload struct {
	Name         string `query:"name" doc:"The file's name"`
	Municipality string `query:"municipality" doc:"Overrides whose budget it is"`
	Password     string `header:"X-PDF-Password" doc:"Opens a protected PDF; it is not stored"`
	body         io.Reader
}

// Resolve takes the body.
func (u *upload) Resolve(ctx huma.Context) []error {
	u.body = ctx.BodyReader()
	return nil
}

func listOfDocument[T any](a api, path, summary string, load func(context.Context, string) ([]T, error)) {
	get(a, "/documents/{document}"+path, summary, func(ctx context.Context, in *partOfDocument) (List[T], error) {
		all, err := load(ctx, in.Document)
		return cut(in.Paging, all), err
	})
}

func (a api) routeDocuments() {
	get(a, "/documents", "List the documents, the newest first", func(ctx context.Context, in *Paging) (List[browse.Document], error) {
		documents, total, err := a.library.Documents(ctx, in.Limit, in.Offset)
		return List[browse.Document]{documents, total}, err
	})
	route(a, huma.Operation{
		Method: http.MethodPost, Path: apiPrefix + "/documents", Summary: "Queue a PDF", DefaultStatus: http.StatusAccepted,
		RequestBody: &huma.RequestBody{Content: map[string]*huma.MediaType{"application/pdf": {}}},
	}, func(ctx context.Context, in *upload) (browse.Dossier, error) {
		sha256, err := a.driver.Ingest.Upload(ctx, cmp.Or(in.Name, "upload.pdf"), in.Password, in.body, ingest.Request{Overrides: store.Overrides{Municipality: in.Municipality}})
		if err != nil {
			return browse.Dossier{}, err
		}
		return a.library.Dossier(ctx, sha256)
	})
	get(a, "/documents/{document}", "Show where a document stands", func(ctx context.Context, in *OfDocument) (browse.Dossier, error) {
		return a.library.Dossier(ctx, in.Document)
	})
	get(a, "/documents/{document}/pages/{page}", "Show a page's tables as they were read", func(ctx context.Context, in *struct {
		OfDocument
		Page int `path:"page" minimum:"1"`
	}) (browse.Sheet, error) {
		return a.library.Sheet(ctx, in.Document, in.Page)
	})
	get(a, "/documents/{document}/matrix", "List a document's statuses by unit and line", func(ctx context.Context, in *partOfDocument) (List[browse.MatrixRow], error) {
		rows, total, err := a.library.Matrix(ctx, in.Document, in.Limit, in.Offset)
		return List[browse.MatrixRow]{rows, total}, err
	})
	listOfDocument(a, "/findings", "List a document's findings", a.library.Findings)
	listOfDocument(a, "/sections", "List a document's sections", a.library.Sections)

	post(a, "/sources", "Queue a URL", func(ctx context.Context, in *struct {
		Body struct {
			URL          string `json:"url"`
			Municipality string `json:"municipality,omitempty"`
		}
	}) (browse.Source, error) {
		id, err := a.follow(ctx, in.Body.URL, in.Body.Municipality)
		if err != nil {
			return browse.Source{}, err
		}
		return a.library.Source(ctx, id)
	})
	one(a, "/sources/{id}", "Show what a URL has yielded", a.library.Source)
}
