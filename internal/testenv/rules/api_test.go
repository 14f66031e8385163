package rules

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/testenv"
)

// public lists the packages whose exported names are promises.
var public = []string{
	"fakeengines", "fakeengines/driver", "faketmux", "harness", "runtime", "runtime/console", "scenarios",
}

// api.txt has one line for each promise. Lines may be added; one that is gone or changed would break someone's program.
func TestTheAPIRecordIsCurrent(t *testing.T) {
	exports := map[string]string{}
	list := []string{"list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}"}
	for _, name := range public {
		list = append(list, "./"+name)
	}
	for line := range strings.Lines(goCommand(t, list...)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	loader := importer.ForCompiler(token.NewFileSet(), "gc",
		func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	var lines []string
	for _, name := range public {
		pkg, err := loader.Import(module + name)
		require.NoError(t, err)
		for _, member := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(member); object.Exported() {
				lines = append(lines, describe(name+"."+member, object)...)
			}
		}
	}
	recorded, _ := os.ReadFile("api.txt")
	for line := range strings.Lines(string(recorded)) {
		require.True(t, slices.Contains(lines, strings.TrimSpace(line)), "a breaking change: this no longer holds:\n%s", line)
	}
	testenv.Generated(t, "api.txt", strings.Join(lines, "\n")+"\n")
}

func describe(name string, object types.Object) []string {
	if constant, ok := object.(*types.Const); ok {
		return []string{name + " " + spell(object.Type()) + " = " + constant.Val().ExactString()}
	}
	if _, ok := object.(*types.TypeName); !ok {
		return []string{name + " " + spell(object.Type())}
	}
	lines := []string{name + " type " + spell(object.Type().Underlying())}
	if fields, ok := object.Type().Underlying().(*types.Struct); ok {
		lines = []string{name + " type struct"}
		for field := range fields.Fields() {
			if field.Exported() {
				lines = append(lines, name+"."+field.Name()+" "+spell(field.Type()))
			}
		}
	}
	for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		if method.Obj().Exported() {
			lines = append(lines, name+"."+method.Obj().Name()+" "+spell(method.Obj().Type()))
		}
	}
	return lines
}

// spell leaves out the names of parameters, which are no promise.
func spell(t types.Type) string {
	if signature, ok := t.(*types.Signature); ok {
		unnamed := func(tuple *types.Tuple) *types.Tuple {
			var list []*types.Var
			for v := range tuple.Variables() {
				list = append(list, types.NewParam(token.NoPos, nil, "", v.Type()))
			}
			return types.NewTuple(list...)
		}
		t = types.NewSignatureType(nil, nil, nil, unnamed(signature.Params()), unnamed(signature.Results()),
			signature.Variadic())
	}
	return types.TypeString(t, (*types.Package).Name)
}
