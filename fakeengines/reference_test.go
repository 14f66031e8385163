package fakeengines_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/layout"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/machine"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
	"github.com/tmuxsim/tmuxsim/internal/testenv"
	"github.com/tmuxsim/tmuxsim/internal/testenv/schema"
)

func TestSchema(t *testing.T) {
	schema.Check[spec.Spec](t, "../schemas/fake.schema.json", "A tmuxsim fake engine",
		must(filepath.Glob("builtin/*.yaml")))
	schema.UsesEveryKey[spec.Spec](t, "../testdata/formats/fake-1.yaml")
}

// The reference page is written by hand down to this heading, and from the interpreter's tables below it.
const generatedFrom = "## Keys\n"

func TestReferencePage(t *testing.T) {
	const page = "../docs/fake-format.md"
	head, _, _ := strings.Cut(string(must(os.ReadFile(page))), generatedFrom)
	b := &strings.Builder{}
	b.WriteString(head + generatedFrom)
	describeKeys(b, reflect.TypeFor[spec.Spec](), map[reflect.Type]bool{})
	var filters []machine.Word
	for _, f := range layout.Filters {
		filters = append(filters, machine.Word{Name: f.Name, Help: f.Help})
	}
	for _, table := range []struct {
		title string
		words []machine.Word
	}{{"Moments", machine.Moments}, {"Verbs", machine.Verbs()}, {"Variables", machine.Variables()}, {"Filters", filters}} {
		fmt.Fprintf(b, "\n## %s\n\n| Name | Meaning |\n|---|---|\n", table.title)
		for _, w := range table.words {
			fmt.Fprintf(b, "| `%s` | %s |\n", w.Name, w.Help)
		}
	}
	testenv.Generated(t, page, b.String())
}

func describeKeys(b *strings.Builder, t reflect.Type, done map[reflect.Type]bool) {
	if done[t] {
		return
	}
	done[t] = true
	fmt.Fprintf(b, "\n### %s\n\n| Key | Value | Meaning |\n|---|---|---|\n", t.Name())
	var inner []reflect.Type
	for field := range t.Fields() {
		if field.Anonymous {
			fmt.Fprintf(b, "| … | | The keys of %s. |\n", valueName(field.Type, &inner))
		} else if key := schema.Key(field); key != "" {
			fmt.Fprintf(b, "| `%s` | %s | %s |\n",
				key, valueName(field.Type, &inner), strings.ReplaceAll(field.Tag.Get("help"), "<", `\<`))
		}
	}
	for _, t := range inner {
		describeKeys(b, t, done)
	}
}

func valueName(t reflect.Type, inner *[]reflect.Type) string {
	switch value := reflect.New(t).Interface().(type) {
	case interface{ Words() []string }:
		return "`" + strings.Join(value.Words(), "`, `") + "`"
	case *spec.Cond:
		return "condition"
	case *time.Duration, *spec.Template, *spec.Pattern, *spec.Style, *spec.Key, *spec.Verb:
		return strings.ToLower(t.Name())
	}
	switch t.Kind() {
	case reflect.Pointer:
		return valueName(t.Elem(), inner)
	case reflect.Slice:
		return "list of " + valueName(t.Elem(), inner)
	case reflect.Map:
		return "map to " + valueName(t.Elem(), inner)
	case reflect.Struct:
		*inner = append(*inner, t)
		return fmt.Sprintf("[%s](#%s)", t.Name(), strings.ToLower(t.Name()))
	}
	return map[reflect.Kind]string{reflect.String: "text", reflect.Bool: "true or false", reflect.Int: "number"}[t.Kind()]
}
