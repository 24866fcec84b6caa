package web

import (
	"context"
	"net/http"
	"reflect"
	"regexp"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"beleg/internal/ext/store"
	"beleg/internal/flow/browse"
	"beleg/internal/ui/export"
)

const apiPrefix = "/api/v1"

// api is the server with its OpenAPI description, which is made of the handlers' own types.
type api struct {
	*Server
	huma.API
}

func (s *Server) routeAPI(mux *http.ServeMux) {
	c := huma.DefaultConfig("beleg", s.options.Version)
	// The viewer of the description would load its scripts from elsewhere.
	c.DocsPath, c.SchemasPath, c.CreateHooks = "", "", nil
	c.Info.Description = "Amounts are decimal strings in euros. Boxes and sizes are in hundredths of a point from the top left of the page."
	c.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	c.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[store.Time](), reflect.TypeFor[string]())
	c.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[export.Row](), reflect.TypeFor[valueSchema]())
	c.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	c.Security = []map[string][]string{{"token": {}}}
	a := api{s, humago.New(mux, c)}
	a.routeDocuments()
	a.routeFigures()
	a.routeAnswers()
	a.routeCoverage()
	a.routeExport()
	a.routeOperations()
	a.routeInbox()
	mux.HandleFunc("GET /api/", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/problem+json")
		w.WriteHeader(http.StatusNotFound)
		_ = export.Indented(w, huma.Error404NotFound("no such route; see /openapi.json")) // The reader has left.
	})
}

var folders = regexp.MustCompile(`\w+/`)

// schemaName puts the package before a type's name, since several have a Document or a Sum.
func schemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	var name strings.Builder
	for _, part := range strings.FieldsFunc(folders.ReplaceAllString(t.PkgPath()+"."+t.Name(), ""), func(r rune) bool { return strings.ContainsRune(".[]", r) }) {
		if part != "web" {
			name.WriteString(strings.ToUpper(part[:1]) + part[1:])
		}
	}
	if t.Name() == "" {
		return huma.DefaultSchemaNamer(t, hint)
	}
	return name.String()
}

type answer[T any] struct{ Body T }

func route[In, Out any](a api, op huma.Operation, handle func(context.Context, *In) (Out, error)) {
	op.OperationID = strings.ToLower(op.Method) + strings.NewReplacer("/{", "-by-", "}", "", "/", "-").Replace(strings.TrimPrefix(op.Path, apiPrefix))
	huma.Register(a.API, op, func(ctx context.Context, in *In) (*answer[Out], error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, huma.NewError(a.explain(err))
		}
		return &answer[Out]{out}, nil
	})
}

func get[In, Out any](a api, path, summary string, handle func(context.Context, *In) (Out, error)) {
	route(a, huma.Operation{Method: http.MethodGet, Path: apiPrefix + path, Summary: summary}, func(ctx context.Context, in *In) (Out, error) {
		return inTurn(ctx, a.Server, func() (Out, error) { return handle(ctx, in) })
	})
}

func post[In, Out any](a api, path, summary string, handle func(context.Context, *In) (Out, error)) {
	route(a, huma.Operation{Method: http.MethodPost, Path: apiPrefix + path, Summary: summary}, handle)
}

// Paging is part of each request for a list.
type Paging struct {
	Limit  int `query:"limit" default:"100" minimum:"1" maximum:"1000"`
	Offset int `query:"offset" minimum:"0" maximum:"1000000000"`
}

// List is some of Total items.
type List[T any] struct {
	Items []T `json:"items"`
	Total int `json:"total"`
}

func cut[T any](p Paging, all []T) List[T] {
	return List[T]{browse.Window(all, p.Limit, p.Offset), len(all)}
}

// list adds the route of a list that is small enough to be loaded whole.
func list[T any](a api, path, summary string, load func(context.Context) ([]T, error)) {
	get(a, path, summary, func(ctx context.Context, in *Paging) (List[T], error) {
		all, err := load(ctx)
		return cut(*in, all), err
	})
}

// Numbered names something by its number.
type Numbered struct {
	ID int64 `path:"id"`
}

// one adds the route of something that has a number.
func one[T any](a api, path, summary string, find func(context.Context, int64) (T, error)) {
	get(a, path, summary, func(ctx context.Context, in *Numbered) (T, error) { return find(ctx, in.ID) })
}
