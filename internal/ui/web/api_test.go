package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"beleg/internal/flow/browse"
	"beleg/internal/paper/amount"
	"beleg/internal/testkit/budgetgen"
)

func TestRequestsAreChecked(t *testing.T) {
	t.Parallel()
	const token = "a-token-of-some-length"
	local := newSite(t, "", func(o *Options) { o.Serve.MaxUploadMiB = 1 })
	public := newSite(t, "", func(o *Options) { o.Token, o.Hosts = token, []string{"beleg.example"} })
	for name, c := range map[string]struct {
		site    site
		request string
		size    int
		headers []string
		want    int
	}{
		"localhost":          {local, "GET /", 0, []string{"Host", "localhost:8080"}, 200},
		"a rebound name":     {local, "GET /", 0, []string{"Host", "evil.example"}, 421},
		"another site":       {local, "POST /api/v1/documents", 9, []string{"Sec-Fetch-Site", "cross-site"}, 403},
		"an old browser":     {local, "POST /sources", 0, []string{"Origin", "http://evil.example"}, 403},
		"a change by a link": {local, "GET /troubles/1/dismiss", 0, nil, 404},
		"a large upload":     {local, "POST /api/v1/documents", 2<<20 + 1, nil, 413},
		"a path for a URL":   {local, "POST /sources?url=file:///etc/passwd", 0, nil, 400},
		"a path for a file":  {local, "POST /gold/..%2Fweb%2Fapi.go/add", 0, nil, 404},
		"no such value":      {local, "GET /v/0000000000000000-1-1-1", 0, nil, 404},
		"no token":           {public, "GET /metrics", 0, []string{"Authorization", ""}, 401},
		"a wrong token":      {public, "GET /api/v1/status", 0, []string{"Authorization", "Bearer " + token + "x"}, 401},
		"the token":          {public, "GET /api/v1/status", 0, []string{"Authorization", "Bearer " + token, "Host", "beleg.example"}, 200},
		"as a password":      {public, "GET /", 0, []string{"Authorization", "Basic OmEtdG9rZW4tb2Ytc29tZS1sZW5ndGg="}, 200},
		"health":             {public, "GET /healthz", 0, []string{"Authorization", ""}, 200},
	} {
		method, path, _ := strings.Cut(c.request, " ")
		if status, text := c.site.ask(method, path, make([]byte, c.size), c.headers...); status != c.want {
			t.Errorf("%s: got %d, want %d: %.300s", name, status, c.want, text)
		}
	}
	if stored := call[List[shown]](local, "GET", "/documents", nil); stored.Total != 0 {
		t.Errorf("a refused request has stored %+v", stored)
	}
}

// sumDown follows each share to its printed values, and checks each level against the one below.
func (s site) sumDown(key string, scope browse.Scope, side func(browse.Budget) browse.Side) (sum amount.Cents) {
	for _, share := range side(s.budgetOf(key, must(url.Parse(budgetURL(key, scope))).RawQuery)).Shares {
		below := share.Amount
		if share.Scope != nil {
			below = s.sumDown(key, *share.Scope, side)
		} else if sum == 0 {
			below = call[struct{ Amount amount.Cents }](s, "GET", "/values/"+share.Value, nil).Amount
		}
		if sum += below; below != share.Amount {
			s.Errorf("%s shows %s, and what it leads to %s", share.Name, share.Amount, below)
		}
	}
	return sum
}

func TestChartsAddUpToTheGesamtplan(t *testing.T) {
	t.Parallel()
	s, spec := newSite(t, ""), budgetgen.Plain()
	spec.Kameral = true // Its Gesamtplan prints one total for each side.
	for _, spec.Edition = range []budgetgen.Edition{spec.Edition, budgetgen.Nachtrag} {
		key := s.add("plan.pdf", generated(spec)).Key
		b := s.budgetOf(key, "")
		in := s.sumDown(key, b.Scope, func(b browse.Budget) browse.Side { return b.In })
		out := s.sumDown(key, b.Scope, func(b browse.Budget) browse.Side { return b.Out })
		if len(b.Totals) != 2 || in != b.Totals[0].Amount || out != b.Totals[1].Amount || in == 0 || strings.Contains(b.Edition, "nachtrag") != (spec.Edition == budgetgen.Nachtrag) {
			t.Errorf("%s: the charts add up to %s and %s, and the Gesamtplan prints %+v", b.Edition, in, out, b.Totals)
		}
	}
}

func TestAPI(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	s.register("059980004004,\"Musterhausen, Stadt\",12000\n")
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/plan.pdf" {
			must(w.Write(generated(budgetgen.Plain())))
		} else {
			http.NotFound(w, r)
		}
	}))
	defer web.Close()
	id := call[struct{ ID int }](s, "POST", "/sources", fmt.Appendf(nil, `{"url": %q}`, web.URL+"/plan.pdf")).ID
	must(0, s.driver.WaitIdle(t.Context()))
	d := call[struct{ Documents []shown }](s, "GET", fmt.Sprint("/sources/", id), nil).Documents[0]

	type values struct {
		Items []struct{ ID string }
		More  bool
	}
	seen, more := map[string]bool{}, true
	for offset := 0; more; offset += 500 {
		page := call[values](s, "GET", fmt.Sprint("/values?municipality=05998004&limit=500&offset=", offset), nil)
		for _, v := range page.Items {
			seen[v.ID] = true
		}
		more = page.More
	}
	if _, csv := s.ask("GET", apiPrefix+"/export?municipality=05998004", nil); len(seen) < 1000 || strings.Count(csv, "\n") != len(seen)+1 {
		t.Errorf("the pages have %d values, and the export %d lines", len(seen), strings.Count(csv, "\n"))
	}
	cell := call[[]struct {
		Amount      amount.Cents
		PerResident amount.Cents `json:"per_resident"`
	}](s, "GET", "/compare?municipality=05998004&concept=ordentliche_aufwendungen", nil)[0]
	if cell.Amount == 0 || (cell.Amount/12000-cell.PerResident).Abs() > 1 {
		t.Errorf("got %+v", cell)
	}

	var description struct {
		Paths map[string]map[string]json.RawMessage
	}
	_, text := s.ask("GET", "/openapi.json", nil)
	must(0, json.Unmarshal([]byte(text), &description))
	fill := strings.NewReplacer("{document}", d.Document, "{page}", "3", "{key}", d.Key, "{id}", "1")
	for path, methods := range description.Paths {
		// Where it gives 404 or 422, the route is there and wants another id or a parameter.
		if status, text := s.ask("GET", fill.Replace(path), nil); methods["get"] != nil && (status >= 500 || strings.Contains(text, "no such route")) {
			t.Errorf("%s: %d %s", path, status, text)
		}
	}
	if _, metrics := s.ask("GET", "/metrics", nil); len(description.Paths) < 35 || !strings.Contains(metrics, "\nbeleg_documents_imported 1\n") {
		t.Errorf("%d paths are described, and the metrics are:\n%s", len(description.Paths), metrics)
	}
}
