package driver_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"beleg/internal/budget"
	"beleg/internal/budget/edition"
	"beleg/internal/ext/config"
	"beleg/internal/ext/store"
	. "beleg/internal/flow/driver"
	"beleg/internal/flow/examine"
	"beleg/internal/flow/ingest"
	"beleg/internal/job/storage"
	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf"
	"beleg/internal/testkit/llmtest"
	"beleg/internal/testkit/ocrtest"
	"beleg/internal/testkit/pdftest"
	"beleg/internal/testkit/scantest"
	"beleg/internal/testkit/testenv"
)

// smallTable is a page with a plan that adds up if wages are 52.300.
func smallTable(title, wages string) string {
	rows := [][3]string{
		{title}, {}, {"Ertrags- und Aufwandsarten", "Ansatz", "Ansatz"}, {"", "2025", "2026"},
		{"Steuern und Abgaben", "61.200", "64.800"}, {"Zuwendungen und allgemeine Umlagen", "27.500", "29.100"},
		{"Summe ordentliche Ertr\\344ge", "88.700", "93.900"},
		{"Personalaufwendungen", "50.600", wages}, {"Transferaufwendungen", "24.900", "26.400"},
		{"Summe ordentliche Aufwendungen", "75.500", "78.700"}, {"Ordentliches Ergebnis", "13.200", "15.200"},
	}
	var content strings.Builder
	for i, row := range rows {
		for j, x := range []int{20, 230, 300} {
			fmt.Fprintf(&content, "BT /F 10 Tf %d %d Td (%s) Tj ET\n", x, 200-16*i, row[j])
		}
	}
	return content.String()
}

const smallPage = "/MediaBox[0 0 360 230]"

// mixedBudget has a cover and a Gesamtplan as text, and the one Teilplan as a scan that lies askew on its side.
func mixedBudget(t *testing.T, wages string) []byte {
	doc := must(pdf.Open(pdftest.New().Page(smallPage, smallTable("Teilergebnisplan Produkt 1110 Verwaltung", wages)).Bytes(), pdf.Options{}))
	defer doc.Close()
	file := pdftest.New().Page("", "BT /F 24 Tf 100 600 Td (Stadt Musterhausen) Tj 0 -40 Td (Haushaltsplan 2026) Tj ET")
	file.Page(smallPage, strings.NewReplacer("61.200", "161.200", "88.700", "188.700", "13.200", "113.200", "64.800", "164.800", "93.900", "193.900", "15.200", "115.200").
		Replace(smallTable("Gesamtergebnisplan", "52.300")))
	scanner := scantest.Scanner{DPI: 200, Slope: 120, Turns: 1, Noise: 10, Quality: 70}
	ok(t, scanner.Add(file, must(scanner.Picture(t.Context(), doc, 1))))
	return file.Bytes()
}

// scannedValues lists the third page's values as "printed status read_by".
func scannedValues(t *testing.T, data *Data) (values []string) {
	must(data.Query.Export(t.Context(), nil, store.Filter{}, func(row *edition.Row) error {
		if (row.Page == 3) == (row.ReadBy == page.FromText) {
			t.Errorf("page %d was read by %s", row.Page, row.ReadBy)
		}
		if row.Page == 3 {
			values = append(values, fmt.Sprint(row.Printed, " ", row.Status, " ", row.ReadBy))
		}
		return nil
	}))
	return values
}

func TestAScanThatAddsUpCostsNoModel(t *testing.T) {
	ocrtest.Engine(t)
	content := mixedBudget(t, "52.300")
	server, options := llmtest.Start(t, llmtest.Script()), brisk()
	options.Models = server.Settings()
	direct := must(examine.Examiner{Config: options.Config, Progress: func(string, int, int) {}}.Examine(t.Context(), must(pdf.Open(content, pdf.Options{}))))
	onBoth(t, func(t *testing.T, at storage.Location) {
		data := create(t, at)
		if got := run(t, data, options, writeFile(t, content), ingest.Request{}); got.State != ingest.Imported || got.Run.Reading != string(ingest.Digest(direct.Reading)) {
			t.Fatalf("got %+v, and the short cut the reading %s", got, ingest.Digest(direct.Reading))
		}
		values := scannedValues(t, data)
		if len(values) != 14 || slices.ContainsFunc(values, func(v string) bool { return !strings.HasSuffix(v, " verified ocr") }) {
			t.Errorf("the scan gave %q", values)
		}
		pages := 0
		for _, e := range must(data.Status.Journal(t.Context(), 100)) {
			if e.Stage == "ocr" {
				pages += e.Pages
			}
		}
		if pages != 1 || len(server.Requests()) > 0 {
			t.Errorf("%d pages went to OCR, and %d requests to a model", pages, len(server.Requests()))
		}
	})
}

// TestTheModelsComeLastAndInOrder prints a sum that fails as OCR reads it. What the models make of the figure is scripted.
func TestTheModelsComeLastAndInOrder(t *testing.T) {
	engine := ocrtest.Engine(t)
	t.Parallel()
	content := mixedBudget(t, "52.800")
	wages := -1
	for i, piece := range must(engine.Read(t.Context(), must(pdf.Open(content, pdf.Options{})), []int{3}))[0].Pieces {
		if piece.Readings[0].Text == "52.800" {
			wages = i
		}
	}
	reads := func(text string) llmtest.Reply {
		return llmtest.Text(fmt.Sprintf(`{"snippets":[{"number":%d,"text":%q},{"number":9999,"text":"1"}]}`, wages, text))
	}
	figures, none := llmtest.JSON(object{"carries_figures": true}), llmtest.JSON(object{"carries_figures": false})
	for name, c := range map[string]struct {
		replies       []llmtest.Reply
		asked, want   string
		slow, noMoney bool
	}{
		"Sonnet is right":  {replies: []llmtest.Reply{figures, llmtest.Error(529), reads("52.300")}, asked: "sonnet sonnet sonnet", want: "52.300 verified sonnet"},
		"both are wrong":   {replies: []llmtest.Reply{figures, reads("52.900"), reads("52.301")}, asked: "sonnet sonnet opus", want: "52.301 unchecked opus", slow: true},
		"Opus is right":    {replies: []llmtest.Reply{figures, reads("52.900"), reads("52.300")}, asked: "sonnet sonnet opus", want: "52.300 verified opus", slow: true},
		"neither answers":  {replies: []llmtest.Reply{figures, llmtest.Refusal(), llmtest.CutOff("{"), llmtest.CutOff("{")}, asked: "sonnet sonnet opus opus", want: "52.800 mismatch ocr", slow: true},
		"no figures":       {replies: []llmtest.Reply{none}, asked: "sonnet", want: "52.800 mismatch ocr", slow: true},
		"beyond the limit": {want: "52.800 mismatch ocr", slow: true, noMoney: true},
	} {
		t.Run(name, func(t *testing.T) {
			if c.slow {
				testenv.SkipUnlessSlow(t)
			}
			t.Parallel()
			settings := func() (*llmtest.Server, Options) {
				server, options := llmtest.Start(t, llmtest.Script(c.replies...)), brisk()
				options.Models = server.Settings()
				if options.Models.Sonnet.Name, options.Models.Opus.Name = "sonnet", "opus"; c.noMoney {
					options.Models.DocumentLimit.Dollars = config.Dollar / 100
				}
				return server, options
			}
			server, options := settings()
			data := create(t, storage.Location{Folder: t.TempDir()})
			got := run(t, data, options, writeFile(t, content), ingest.Request{})
			var asked []string
			for _, r := range server.Requests() {
				if asked = append(asked, r.Model); r.Text() != "" {
					t.Errorf("a model was told %q", r.Text())
				}
			}
			if strings.Join(asked, " ") != c.asked {
				t.Errorf("asked %q, want %q", asked, c.asked)
			}
			_, options = settings()
			direct := must(examine.Examiner{Config: options.Config, Progress: func(string, int, int) {}}.Examine(t.Context(), must(pdf.Open(content, pdf.Options{}))))
			at := slices.IndexFunc(direct.Reading.Cells, func(c budget.Cell) bool { return c.Page == 3 && strings.HasPrefix(c.Printed, "52.") })
			if v := direct.Value(at); fmt.Sprint(v.Printed, " ", v.Status, " ", v.ReadBy) != c.want {
				t.Errorf("got %+v, want %s", v, c.want)
			}
			steps := must(data.Ingest.Explain(t.Context(), writeFile(t, content).Path)).Steps
			if !c.noMoney && !slices.ContainsFunc(steps, func(s ingest.Step) bool { return s.Digest == ingest.Digest(direct.Reading) }) {
				t.Errorf("the stages did not come to the short cut's reading: %+v", got)
			}
			ok(t, data.Store().View(t.Context(), func(tx store.Tx) error {
				document := must(tx.FindDocument(t.Context(), ""))
				spend, triage := must(tx.SpendOf(t.Context(), document)), must(tx.TriageOf(t.Context(), document))
				if (spend.Cost == 0) != c.noMoney || triage.Scanned != 1 || triage.Asked != min(1, len(c.replies)) {
					t.Errorf("booked %+v and %+v", spend, triage)
				}
				return nil
			}))
		})
	}
}

func TestWithoutTesseractTheTextIsReadAndTheScansAreListed(t *testing.T) {
	content := mixedBudget(t, "52.300")
	t.Setenv("PATH", t.TempDir())
	got := run(t, create(t, storage.Location{Folder: t.TempDir()}), brisk(), writeFile(t, content), ingest.Request{})
	if said := fmt.Sprintf("%+v", got); got.State != ingest.PartlyRead || !strings.Contains(said, "1 page scanned: 3; to read scans, install Tesseract") {
		t.Errorf("got %s", said)
	}
	direct := must(examine.Examiner{Config: config.Default(), Progress: func(string, int, int) {}}.Examine(t.Context(), must(pdf.Open(content, pdf.Options{}))))
	if len(direct.Reading.Cells) != 14 || len(direct.Notes) != 1 || !strings.Contains(direct.Notes[0], "apt install tesseract-ocr tesseract-ocr-deu") {
		t.Errorf("got %d values and the notes %q", len(direct.Reading.Cells), direct.Notes)
	}
}
