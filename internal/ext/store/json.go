package store

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
)

// jsonColumn reads and writes a value as a column of JSON text.
type jsonColumn[T any] struct{ value *T }

func asJSON[T any](value *T) jsonColumn[T] { return jsonColumn[T]{value} }

func (c jsonColumn[T]) Value() (driver.Value, error) {
	text, err := json.Marshal(c.value)
	return string(text), err
}

// Scan starts from the zero value, because the same fields take each row of a query.
func (c jsonColumn[T]) Scan(column any) error {
	*c.value = *new(T)
	return json.Unmarshal(fmt.Appendf(nil, "%s", column), c.value)
}
