// Package schema keeps the JSON Schemas of the YAML files true to the structs that read them. Only tests use it.
package schema

import (
	"cmp"
	"encoding"
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"github.com/tmuxsim/tmuxsim/internal/testenv"
)

// Check requires the schema at path to be that of T, to accept each of files, and to refuse an unknown key.
// A field's `help` tag describes it, and a type with a Words method may only be one of them.
func Check[T any](t *testing.T, path, title string, files []string) {
	t.Helper()
	defs := map[string]*jsonschema.Schema{}
	root := object(reflect.TypeFor[T](), defs)
	root.Schema = "https://json-schema.org/draft/2020-12/schema"
	root.Title = title
	root.Defs = defs
	root.Required = []string{"format"}
	root.Properties["format"] = &jsonschema.Schema{Const: new(any(1))}
	text, err := json.MarshalIndent(root, "", "  ")
	require.NoError(t, err)
	testenv.Generated(t, path, string(text)+"\n")

	resolved, err := root.Resolve(nil)
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		var document map[string]any
		require.NoError(t, yaml.Unmarshal(data, &document))
		require.NoError(t, resolved.Validate(document), file)
		document["nonsense"] = true
		require.Error(t, resolved.Validate(document))
	}
}

// of follows the rules of yamlfile.Decode: any scalar is text, and a lone value is a list of one.
func of(t reflect.Type, defs map[string]*jsonschema.Schema) *jsonschema.Schema {
	value := reflect.New(t).Interface()
	if list, ok := value.(interface{ Words() []string }); ok {
		s := &jsonschema.Schema{}
		for _, word := range list.Words() {
			s.Enum = append(s.Enum, word)
		}
		return s
	}
	_, text := value.(encoding.TextUnmarshaler)
	switch kind := t.Kind(); {
	case text || kind == reflect.String:
		return &jsonschema.Schema{Types: []string{"string", "number", "boolean"}}
	case t == reflect.TypeFor[time.Duration]():
		return &jsonschema.Schema{Type: "string", Pattern: `^([0-9.]+(ns|us|ms|s|m|h))+$`}
	case kind == reflect.Bool:
		return &jsonschema.Schema{Type: "boolean"}
	case kind == reflect.Pointer:
		return of(t.Elem(), defs)
	case kind == reflect.Slice:
		return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{{Type: "array", Items: of(t.Elem(), defs)}, of(t.Elem(), defs)}}
	case kind == reflect.Map:
		return &jsonschema.Schema{Type: "object", AdditionalProperties: of(t.Elem(), defs)}
	case kind == reflect.Struct:
		defs[t.Name()] = object(t, defs)
		return &jsonschema.Schema{Ref: "#/$defs/" + t.Name()}
	}
	return &jsonschema.Schema{Type: "integer"}
}

func object(t reflect.Type, defs map[string]*jsonschema.Schema) *jsonschema.Schema {
	s := &jsonschema.Schema{
		Type:                 "object",
		Properties:           map[string]*jsonschema.Schema{},
		AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}
	for _, field := range reflect.VisibleFields(t) {
		if key := Key(field); key != "" {
			s.Properties[key] = of(field.Type, defs)
			s.Properties[key].Description = field.Tag.Get("help")
			s.PropertyOrder = append(s.PropertyOrder, key)
		}
	}
	return s
}

// Key is a field's name in YAML, or nothing if it has none of its own.
func Key(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
	if field.Anonymous || !field.IsExported() || name == "-" {
		return ""
	}
	return cmp.Or(name, strings.ToLower(field.Name))
}
