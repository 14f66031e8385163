package rules

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// A styleRule is one that no linter of ours has.
type styleRule struct {
	// advice is printed for each node that breaks the rule.
	advice string
	// brokenBy reports whether a node breaks it.
	brokenBy func(ast.Node) bool
	// sourceOnly exempts tests.
	sourceOnly bool
}

var styleRules = []styleRule{
	{advice: "move this effect out of the header, to a statement of its own", brokenBy: hasEffectInHeader},
	{advice: "assign these values one at a time", brokenBy: assignsManyValues},
	{advice: "declare one field on each line", brokenBy: sharesAFieldLine, sourceOnly: true},
}

func hasEffectInHeader(node ast.Node) bool {
	var header ast.Stmt
	switch n := node.(type) {
	case *ast.IfStmt:
		header = n.Init
	case *ast.SwitchStmt:
		header = n.Init
	}
	assignment, assigns := header.(*ast.AssignStmt)
	declares := assigns && assignment.Tok == token.DEFINE
	return header != nil && !declares
}

func assignsManyValues(node ast.Node) bool {
	assignment, assigns := node.(*ast.AssignStmt)
	return assigns && len(assignment.Rhs) > 2
}

func sharesAFieldLine(node ast.Node) bool {
	structure, isStruct := node.(*ast.StructType)
	if !isStruct {
		return false
	}
	for _, field := range structure.Fields.List {
		if len(field.Names) > 1 {
			return true
		}
	}
	return false
}

func TestStyle(t *testing.T) {
	const listFiles = `{{range .GoFiles}}{{$.Dir}}/{{.}}
{{end}}{{range .IgnoredGoFiles}}{{$.Dir}}/{{.}}
{{end}}{{range .TestGoFiles}}{{$.Dir}}/{{.}}
{{end}}{{range .XTestGoFiles}}{{$.Dir}}/{{.}}
{{end}}`
	positions := token.NewFileSet()
	for line := range strings.Lines(goCommand(t, "list", "-f", listFiles, "./...")) {
		name := filepath.Clean(strings.TrimSpace(line))
		file, err := parser.ParseFile(positions, name, nil, parser.SkipObjectResolution)
		require.NoError(t, err)
		isTest := strings.HasSuffix(name, "_test.go")
		for node := range ast.Preorder(file) {
			for _, rule := range styleRules {
				if rule.brokenBy(node) && (!isTest || !rule.sourceOnly) {
					t.Errorf("%v: %s", positions.Position(node.Pos()), rule.advice)
				}
			}
		}
	}
}
