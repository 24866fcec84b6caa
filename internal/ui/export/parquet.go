package export

import (
	"io"
	"reflect"
	"strconv"
	"strings"

	"github.com/parquet-go/parquet-go"

	"beleg/internal/paper/amount"
	"beleg/internal/paper/page"
)

// groupRows is the size of a row group, which is all that is held in memory.
const groupRows = 1 << 17

type parquetStream struct {
	out   *parquet.GenericWriter[any]
	row   parquet.Row
	bytes []byte // what the row's strings point into
}

func newParquet(out io.Writer) *parquetStream {
	return &parquetStream{out: parquet.NewGenericWriter[any](out, parquetSchema(), parquet.MaxRowsPerRowGroup(groupRows),
		parquet.Compression(&parquet.Snappy), parquet.PageBufferSize(flushSize))}
}

// parquetSchema goes by way of a struct type, because a parquet.Group would sort the columns by name.
func parquetSchema() *parquet.Schema {
	types := map[kind]struct {
		of      any
		options string
	}{
		kindText: {"", ",dict"}, kindInteger: {int32(0), ",optional"}, kindFlag: {false, ""},
		kindAmount: {int64(0), ",decimal(2:18)"}, kindPoints: {int32(0), ",decimal(2:9)"},
	}
	names := StoredColumns.Names()
	columns := make([]reflect.StructField, len(names))
	for i, k := range storedKinds() {
		tag := names[i] + types[k].options
		if names[i] == "id" { // no two are alike, so a dictionary would only add to them
			tag = names[i]
		}
		columns[i] = reflect.StructField{Name: "F" + strconv.Itoa(i), Type: reflect.TypeOf(types[k].of), Tag: reflect.StructTag(`parquet:"` + tag + `"`)}
	}
	return parquet.NewSchema("values", parquet.SchemaOf(reflect.New(reflect.StructOf(columns)).Interface()))
}

func (p *parquetStream) Write(r *Row) error {
	p.row, p.bytes = p.row[:0], p.bytes[:0]
	fill(p, StoredColumns, r)
	_, err := p.out.WriteRows([]parquet.Row{p.row})
	return err
}

func (p *parquetStream) Close() error { return p.out.Close() }
func (*parquetStream) Discard()       {}

// add takes a field. defined is 1 for a value of an optional column, else 0.
func (p *parquetStream) add(v parquet.Value, defined int) {
	p.row = append(p.row, v.Level(0, defined, len(p.row)))
}

func (p *parquetStream) number(n int) {
	if n == 0 {
		p.add(parquet.NullValue(), 0)
	} else {
		p.add(parquet.Int32Value(int32(n)), 1)
	}
}

func (p *parquetStream) text(s string) {
	start := len(p.bytes)
	// Readers refuse a whole file for one string that is no UTF-8.
	p.bytes = append(p.bytes, strings.ToValidUTF8(s, "\ufffd")...)
	p.add(parquet.ByteArrayValue(p.bytes[start:]), 0)
}

func (p *parquetStream) flag(b bool)           { p.add(parquet.BooleanValue(b), 0) }
func (p *parquetStream) amount(c amount.Cents) { p.add(parquet.Int64Value(int64(c)), 0) }
func (p *parquetStream) points(c page.Coord)   { p.add(parquet.Int32Value(int32(c)), 0) }
func (p *parquetStream) word(s string)         { p.text(s) }
func (p *parquetStream) code(s string)         { p.text(s) }
func (p *parquetStream) exact(s string)        { p.text(s) }
