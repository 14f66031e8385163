package harness_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/harness"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/testenv"
)

// foreignTypes are each Go type of an Event's fields in Python and in TypeScript.
var foreignTypes = map[string][2]string{
	"int":               {"int", "number"},
	"int64":             {"int", "number"},
	"*int":              {"int", "number"},
	"string":            {"str", "string"},
	"time.Time":         {"str", "string"},
	"harness.Kind":      {"Kind", "Kind"},
	"[]string":          {"list[str]", "string[]"},
	"map[string]string": {"dict[str, str]", "Record<string, string>"},
}

// fieldComments returns the comment of each of Event's fields, without the field's name.
func fieldComments(t *testing.T) map[string]string {
	file, err := parser.ParseFile(token.NewFileSet(), "event.go", nil, parser.ParseComments)
	require.NoError(t, err)
	comments := map[string]string{}
	for node := range ast.Preorder(file) {
		if field, ok := node.(*ast.Field); ok && field.Doc != nil {
			comment := strings.TrimPrefix(strings.TrimSpace(field.Doc.Text()), field.Names[0].Name+" ")
			comment = strings.NewReplacer("nil", "absent", ", by the virtual clock on Memory", "").Replace(comment)
			comment = strings.TrimPrefix(comment, "is ")
			comments[field.Names[0].Name] = strings.ToUpper(comment[:1]) + comment[1:]
		}
	}
	return comments
}

func TestThePackagesEventTypesAreCurrent(t *testing.T) {
	const generated = "Generated from harness/event.go by make generate."
	python := "# " + generated + "\n\nfrom typing import Literal, TypedDict\n\nKind = Literal[\n"
	script := "// " + generated + "\n\"use strict\";\n\n/**\n * @typedef {("
	for i, kind := range journal.Kinds {
		python += fmt.Sprintf("    %q,\n", kind.Kind)
		script += fmt.Sprintf("\n *   %s%q", strings.Repeat("| ", min(i, 1)), kind.Kind)
	}
	python += "]\n\n\nclass _Always(TypedDict):\n"
	script += "\n * )} Kind\n */\n\n/**\n * One line of the journal. Each kind sets only some of the fields.\n"
	script += " * @typedef {object} JournalEvent\n"
	optional := "\n\nclass Event(_Always, total=False):\n" +
		`    """One line of the journal. Each kind sets only some of the fields."""` + "\n\n"
	comments := fieldComments(t)
	for field := range reflect.TypeFor[harness.Event]().Fields() {
		name, _, omitted := strings.Cut(field.Tag.Get("json"), ",")
		types, known := foreignTypes[field.Type.String()]
		require.True(t, known, field.Type)
		line := fmt.Sprintf("    %s: %s\n    \"\"\"%s\"\"\"\n", name, types[0], comments[field.Name])
		if omitted {
			optional += line
			name = "[" + name + "]"
		} else {
			python += line
		}
		script += fmt.Sprintf(" * @property {%s} %s %s\n", types[1], name, comments[field.Name])
	}
	testenv.Generated(t, "python/tmuxsim/_events.py", python+optional)
	testenv.Generated(t, "node/src/events.cjs", script+" */\n\nmodule.exports = {};\n")
}
