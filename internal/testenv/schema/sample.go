package schema

import (
	"maps"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"
)

// UsesEveryKey requires a sample file to have each key that T has, at any depth.
func UsesEveryKey[T any](t *testing.T, file string) {
	t.Helper()
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	var document any
	require.NoError(t, yaml.Unmarshal(data, &document))
	used := map[string]bool{}
	markKeys(reflect.TypeFor[T](), document, used)
	maps.DeleteFunc(used, func(_ string, seen bool) bool { return seen })
	require.Empty(t, slices.Sorted(maps.Keys(used)), "%s lacks these keys", file)
}

// markKeys notes, for each key of the structs that value reaches, whether it is given anywhere.
func markKeys(t reflect.Type, value any, used map[string]bool) {
	list, isList := value.([]any)
	mapping, _ := value.(map[string]any)
	switch t.Kind() {
	case reflect.Pointer:
		markKeys(t.Elem(), value, used)
	case reflect.Slice:
		if !isList {
			list = []any{value}
		}
		for _, item := range list {
			markKeys(t.Elem(), item, used)
		}
	case reflect.Map:
		for _, item := range mapping {
			markKeys(t.Elem(), item, used)
		}
	case reflect.Struct:
		for field := range t.Fields() {
			if key := Key(field); field.Anonymous {
				markKeys(field.Type, value, used)
			} else if key != "" && mapping != nil {
				item, given := mapping[key]
				used[t.Name()+"."+key] = used[t.Name()+"."+key] || given
				markKeys(field.Type, item, used)
			}
		}
	}
}
