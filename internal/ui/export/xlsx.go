package export

import (
	"archive/zip"
	"encoding/xml"
	"fmt"
	"html"
	"io"
	"strings"
)

// sheetRows is the most that Excel shows of a sheet, with its header.
const sheetRows = 1 << 20

// workbook writes xlsx by hand, because the libraries build the whole archive in memory. Rows may come with
// their tables mixed, so each sheet waits, compressed, in a temporary file.
type workbook struct {
	out    io.Writer
	limit  int
	sheets []*sheet
	// open has the last sheet of each table.
	open map[string]*sheet
	row  sheetRow
}

func newWorkbook(out io.Writer, limit int) *workbook {
	return &workbook{out: out, limit: limit, open: map[string]*sheet{}}
}

// startRow empties w.row for a table's next row, and gives the sheet to add it to.
func (w *workbook) startRow(table string, header []string) (s *sheet, err error) {
	if s = w.open[table]; s == nil || s.rows == w.limit {
		if s, err = w.nextSheet(table, header); err != nil {
			return nil, err
		}
	}
	w.row.start(s.rows + 1)
	return s, nil
}

func (w *workbook) nextSheet(table string, header []string) (*sheet, error) {
	number := 1
	if full := w.open[table]; full != nil {
		if err := full.finish(); err != nil {
			return nil, err
		}
		number = full.number + 1
	}
	s, err := newSheet(table, number, header)
	if err != nil {
		return nil, err
	}
	w.sheets, w.open[table] = append(w.sheets, s), s
	w.row.start(1)
	for _, name := range header {
		w.row.inline(styleHeader, name)
	}
	return s, s.add(w.row.end())
}

func (w *workbook) Close() error {
	defer w.Discard()
	for _, s := range w.open {
		if err := s.finish(); err != nil {
			return err
		}
	}
	archive := zip.NewWriter(w.out)
	for _, part := range w.parts() {
		file, err := archive.CreateHeader(member(part[0]))
		if err == nil {
			_, err = io.WriteString(file, xml.Header+part[1])
		}
		if err != nil {
			return err
		}
	}
	for i, s := range w.sheets {
		if err := s.copyTo(archive, "xl/"+sheetPath(i)); err != nil {
			return err
		}
	}
	return archive.Close()
}

func (w *workbook) Discard() {
	for _, s := range w.sheets {
		s.remove()
	}
	w.sheets = nil
}

func sheetPath(i int) string { return fmt.Sprintf("worksheets/sheet%d.xml", i+1) }

const (
	schemas     = "http://schemas.openxmlformats.org/"
	sheetSchema = schemas + "spreadsheetml/2006/main"
	relations   = schemas + "officeDocument/2006/relationships"
)

// styles has, in this order, the default, styleText, styleAmount and styleHeader.
// quotePrefix keeps a text that begins with "=" a text when its cell is edited.
const styles = `<styleSheet xmlns="` + sheetSchema + `">` +
	`<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>` +
	`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>` +
	`<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>` +
	`<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs><cellXfs count="4">` +
	`<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>` +
	`<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" quotePrefix="1"/>` +
	`<xf numFmtId="4" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>` +
	`<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>` +
	`</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`

// parts gives the name and content of each file but the sheets.
func (w *workbook) parts() [][2]string {
	override := func(path, kind string) string {
		return `<Override PartName="/xl/` + path + `" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.` + kind + `+xml"/>`
	}
	link := func(id int, kind, target string) string {
		return fmt.Sprintf(`<Relationship Id="rId%d" Type="%s/%s" Target="%s"/>`, id, relations, kind, target)
	}
	linked := func(links string) string {
		return `<Relationships xmlns="` + schemas + `package/2006/relationships">` + links + `</Relationships>`
	}
	var types, names, links strings.Builder
	for i, s := range w.sheets {
		types.WriteString(override(sheetPath(i), "worksheet"))
		links.WriteString(link(i+1, "worksheet", sheetPath(i)))
		fmt.Fprintf(&names, `<sheet name="%s" sheetId="%d" r:id="rId%[2]d"/>`, html.EscapeString(s.name()), i+1)
	}
	return [][2]string{
		{"[Content_Types].xml", `<Types xmlns="` + schemas + `package/2006/content-types">` +
			`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
			`<Default Extension="xml" ContentType="application/xml"/>` +
			override("workbook.xml", "sheet.main") + override("styles.xml", "styles") + types.String() + `</Types>`},
		{"_rels/.rels", linked(link(1, "officeDocument", "xl/workbook.xml"))},
		{"xl/workbook.xml", `<workbook xmlns="` + sheetSchema + `" xmlns:r="` + relations + `"><bookViews><workbookView/></bookViews>` +
			`<sheets>` + names.String() + `</sheets></workbook>`},
		{"xl/_rels/workbook.xml.rels", linked(links.String() + link(len(w.sheets)+1, "styles", "styles.xml"))},
		{"xl/styles.xml", styles},
	}
}
