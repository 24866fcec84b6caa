package llm

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/invopop/jsonschema"
)

// schemaOf describes a struct in the part of JSON Schema that the service takes.
func schemaOf[T any]() map[string]any {
	reflector := jsonschema.Reflector{DoNotReference: true, Anonymous: true}
	described := reflector.Reflect(new(T))
	described.Version = ""
	var schema map[string]any
	text, err := json.Marshal(described)
	if err == nil {
		err = json.Unmarshal(text, &schema)
	}
	if err != nil {
		panic(fmt.Sprintf("llm: %T has no schema: %v", *new(T), err))
	}
	return anthropic.BetaJSONSchemaOutputFormat(schema).Schema.(map[string]any)
}

// decode refuses unknown fields and missing ones, which would otherwise pass as false or zero.
func decode[T any](schema map[string]any, text json.RawMessage) (T, error) {
	var value, none T
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(text, &fields); err != nil {
		return none, err
	}
	required, _ := schema["required"].([]any)
	for _, name := range required {
		if fields[fmt.Sprint(name)] == nil {
			return none, fmt.Errorf("the field %q is missing", name)
		}
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&value); err != nil {
		return none, err
	}
	return value, nil
}
