package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"beleg/internal/budget/register"
	"beleg/internal/ext/config"
	"beleg/internal/flow/browse"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/inbox"
	"beleg/internal/job/runner"
	"beleg/internal/job/storage"
	"beleg/internal/testkit/budgetgen"
	"beleg/internal/testkit/drivertest"
	"beleg/internal/testkit/pdftest"
)

func TestMain(m *testing.M) { drivertest.Main(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// site is a server on loopback with an installation of its own.
type site struct {
	testing.TB
	*Server
	url string
}

func newSite(t testing.TB, database string, change ...func(*Options)) site {
	options := Options{Config: config.Default(), Version: "test"}
	options.Node.Poll.Duration, options.OCR.Enabled = 20*time.Millisecond, false
	for _, c := range change {
		c(&options)
	}
	data := must(driver.Create(t.Context(), storage.Location{Folder: t.TempDir(), Database: database}))
	driver := must(data.Start(t.Context(), driver.Options{Options: runner.Options{Config: options.Config}}))
	var watching sync.WaitGroup
	if options.Config.Inbox.Configured() {
		options.Inbox = must(inbox.Open(t.Context(), driver, options.Config.Inbox, nil))
		watching.Go(func() { must(0, options.Inbox.Watch(t.Context())) })
	}
	s := must(New(driver, options))
	server := httptest.NewServer(s)
	t.Cleanup(func() {
		server.Close()
		watching.Wait()
		must(0, driver.Stop())
		must(0, data.Close())
	})
	return site{t, s, server.URL}
}

// ask sends a request, with the token unless the headers have an Authorization. They come as name and value in turn.
func (s site) ask(method, path string, body []byte, headers ...string) (int, string) {
	r := must(http.NewRequestWithContext(s.Context(), method, s.url+path, bytes.NewReader(body)))
	r.Header.Set("Authorization", "Bearer "+s.token)
	for i := 0; i < len(headers); i += 2 {
		if r.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			r.Host = headers[i+1]
		}
	}
	response := must(http.DefaultClient.Do(r))
	defer response.Body.Close()
	return response.StatusCode, string(must(io.ReadAll(response.Body)))
}

func call[T any](s site, method, path string, body []byte) (found T) {
	s.Helper()
	status, text := s.ask(method, apiPrefix+path, body, "Content-Type", "application/json")
	if status/100 != 2 {
		s.Fatalf("%s %s: %d %s", method, path, status, text)
	}
	must(0, json.Unmarshal([]byte(text), &found))
	return found
}

// shown is the part of a document that tests look at.
type shown struct {
	Document, State string
	Key             string `json:"municipality_key"`
	Trouble         int64
}

// add uploads a PDF and waits until it is through.
func (s site) add(name string, pdf []byte, query ...string) shown {
	s.Helper()
	d := call[shown](s, "POST", "/documents?name="+url.QueryEscape(name)+strings.Join(query, ""), pdf)
	must(0, s.driver.WaitIdle(s.Context()))
	return call[shown](s, "GET", "/documents/"+d.Document, nil)
}

func (s site) register(csv string) {
	must(0, s.data.Registry.Import(s.Context(), must(register.Parse([]byte("ars,name,population\n"+csv), register.Options{}))))
}

func (s site) budgetOf(key, query string) browse.Budget {
	return call[browse.Budget](s, "GET", "/budgets/"+url.PathEscape(key)+"?"+query, nil)
}

func generated(spec budgetgen.Spec) []byte { return must(budgetgen.Generate(spec)).PDF }

const (
	markup  = `<x-evil onclick="a()">`
	formula = `=HYPERLINK("x")`
)

// hostile is a plan whose labels and prose hold markup and a formula, with one sum that fails.
func hostile() []byte {
	var content strings.Builder
	text := func(x, y int, s string) { fmt.Fprintf(&content, "BT /F 8 Tf %d %d Td (%s) Tj ET\n", x, y, s) }
	text(60, 760, "Haushaltsplan 2026")
	text(60, 720, "Gesamtergebnisplan")
	for i, row := range [][4]string{
		{"Nr.", "Ertrags- und Aufwandsarten", "Ansatz 2025", "Ansatz 2026"},
		{"1", "Steuern " + markup, "110.000", "120.000"}, {"2", formula + " Zuwendungen und allgemeine Umlagen", "230.500", "240.700"},
		{"3", "Privatrechtliche Leistungsentgelte", "101.300", "102.100"}, {"4", "Ordentliche Ertraege", "441.800", "462.800"},
		{"5", "Personalaufwendungen " + markup, "210.000", "220.000"}, {"6", "Transferaufwendungen", "111.100", "112.200"},
		{"7", "Ordentliche Aufwendungen " + markup, "321.900", "332.200"}, {"8", "Ordentliches Ergebnis", "120.700", "130.600"},
	} {
		for column, x := range []int{60, 90, 400, 480} {
			text(x, 695-16*i, row[column])
		}
	}
	text(60, 400, "Vorbericht")
	text(60, 385, "Die Feuerwehr bekommt ein neues Haus "+markup+" und ein Fahrzeug, das lange gefehlt hat.")
	return pdftest.OnePage(content.String())
}
