package deliver

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"time"

	"beleg/internal/ext/config"
	"beleg/internal/ext/deliver/call"
)

// rest posts a record as a Standard Webhook.
type rest struct {
	name  string
	hook  Webhook
	shape string
}

func init() { constructors[config.TargetREST] = overHTTP(newREST) }

func newREST(t config.Target, address string, header http.Header) (Target, error) {
	hook := Webhook{URL: address, Secret: variable(t.SecretEnv), Header: header}
	_, err := Sign(hook.Secret, "", time.Time{}, nil)
	return rest{t.Name, hook, t.Body}, err
}

func headerOf(t config.Target) (http.Header, error) {
	if t.SecretEnv != "" && variable(t.SecretEnv) == "" {
		return nil, call.Lasting("%s is not set", t.SecretEnv)
	}
	header := http.Header{}
	for name, from := range t.HeadersEnv {
		if header.Set(name, variable(from)); header.Get(name) == "" {
			return nil, call.Lasting("%s is not set", from)
		}
	}
	return header, nil
}

func (r rest) Deliver(ctx context.Context, p Parcel, _ Receipt) (Receipt, error) {
	body, err := r.body(p)
	if err != nil {
		return Receipt{}, err
	}
	id := "msg_" + p.ID + "_" + r.name
	if err := r.hook.Post(ctx, id, time.Now(), body); err != nil {
		return Receipt{}, err
	}
	return Receipt{Reference: id}, nil
}

// Check only connects, since a receiver may act on a request of any method.
func (r rest) Check(ctx context.Context) (string, error) {
	return "its server takes connections; nothing was sent", call.Reach(ctx, "the webhook", r.hook.URL)
}

func (r rest) body(p Parcel) ([]byte, error) {
	if r.shape == "" {
		return json.Marshal(map[string]any{"type": "document.analysed", "timestamp": p.At.UTC().Format(time.RFC3339), "data": json.RawMessage(p.Record)})
	}
	var shape, record any
	for into, text := range map[*any][]byte{&shape: []byte(r.shape), &record: p.Record} {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		if err := decoder.Decode(into); err != nil {
			return nil, err
		}
	}
	return json.Marshal(fill(shape, record, p))
}

// fill replaces each string like "$fields.total.value" by that part of the record. It works on values and not on text,
// so a document's words cannot change the body's structure.
func fill(shape, record any, p Parcel) any {
	switch s := shape.(type) {
	case map[string]any:
		for key, value := range s {
			s[key] = fill(value, record, p)
		}
	case []any:
		for i, value := range s {
			s[i] = fill(value, record, p)
		}
	case string:
		switch path, refers := strings.CutPrefix(s, "$"); {
		case !refers, strings.HasPrefix(path, "$"):
			return path
		case path == "pdf":
			return p.PDF
		case path == "xml":
			return p.Originals[".xml"]
		default:
			return follow(record, strings.FieldsFunc(path, func(r rune) bool { return r == '.' }))
		}
	}
	return shape
}

// follow gives nil for what is not there. The step "*" takes each element of a list.
func follow(value any, steps []string) any {
	if len(steps) == 0 {
		return value
	}
	switch v := value.(type) {
	case map[string]any:
		return follow(v[steps[0]], steps[1:])
	case []any:
		if steps[0] == "*" {
			each := make([]any, len(v))
			for i := range v {
				each[i] = follow(v[i], steps[1:])
			}
			return each
		}
		if i, err := strconv.Atoi(steps[0]); err == nil && i >= 0 && i < len(v) {
			return follow(v[i], steps[1:])
		}
	}
	return nil
}
