package rules

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/testenv"
)

const module = "github.com/tmuxsim/tmuxsim/"

// layers are the folders from the top down. A package may import its own folder, and any layer below its own.
var layers = []struct {
	// folders share a layer, and do not import one another.
	folders []string
	// job is why nothing beside or below may import them.
	job string
}{
	{[]string{"cmd", "examples"}, "is a program: flags and printing"},
	{[]string{"harness"}, "is the public face of the rig, which the rig and the tools must not depend on"},
	{[]string{"scenarios"}, "is the catalogue, which nothing may depend on for how it behaves"},
	{[]string{"internal/tool"}, "uses sandboxes, and no sandbox needs a tool"},
	{[]string{"internal/rig"}, "knows that this is a test, which the runtime and the fakes must not"},
	{[]string{"runtime", "faketmux", "fakeengines"}, "answers to the real programs, and shares no code with its peers"},
	{[]string{"internal/web"}, "is the pages' assets, which know the layers below and not the reverse"},
	{[]string{"internal/seam"}, "is the boundary with the machine, which tmux's language and text do not need"},
	{[]string{"internal/tmux"}, "knows tmux, which the text helpers do not"},
	{[]string{"internal/text", "internal/version"}, "stands alone"},
}

// testSupport is for tests, which may import anything. Its own imports are not ranked either.
const testSupport = "internal/testenv"

func goCommand(t *testing.T, args ...string) string {
	t.Helper()
	cmd := exec.Command(testenv.Program(t, "go"), args...)
	var stderr strings.Builder
	cmd.Dir = "../../.."
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	require.NoError(t, err, stderr.String())
	return string(out)
}

// place returns the layer and the folder of a package of ours.
func place(t *testing.T, path string) (layer int, folder string) {
	t.Helper()
	for layer, row := range layers {
		for _, folder := range row.folders {
			if strings.HasPrefix(path+"/", module+folder+"/") {
				return layer, folder
			}
		}
	}
	require.Failf(t, "no layer", "%s is in no folder of the table", path)
	return 0, ""
}

func TestImportsPointDown(t *testing.T) {
	for line := range strings.Lines(goCommand(t, "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		paths := strings.Fields(line)
		if strings.HasPrefix(paths[0], module+testSupport) {
			continue
		}
		ownLayer, ownFolder := place(t, paths[0])
		for _, path := range paths[1:] {
			if !strings.HasPrefix(path, module) || strings.HasPrefix(path, module+testSupport) {
				continue
			}
			if layer, folder := place(t, path); folder != ownFolder && layer <= ownLayer {
				t.Errorf("%s imports %s, but %s %s", paths[0], path, folder, layers[layer].job)
			}
		}
	}
}

func TestLibrariesLinkOnlyWhatTheyShould(t *testing.T) {
	const production = "the runtime is for production, where test code is dead weight"
	for _, ban := range []struct{ pkg, banned, reason string }{
		{"./runtime", "net", "net would bring cgo into its users' programs"},
		{"./runtime", "testing", production},
		{"./runtime", "github.com/stretchr/", production},
		{"./runtime", "github.com/google/go-cmp", production},
		{"./runtime", "github.com/Netflix/", production},
		{"./runtime", "github.com/rogpeppe/go-internal/testscript", production},
		{"./faketmux/internal/early", "unicode", "whatever waits for unicode starts after most of the program"},
	} {
		for dep := range strings.FieldsSeq(goCommand(t, "list", "-deps", ban.pkg)) {
			if dep == ban.banned || strings.Contains(ban.banned, ".") && strings.HasPrefix(dep, ban.banned) {
				t.Errorf("%s links %s, but %s", ban.pkg, dep, ban.reason)
			}
		}
	}
}

// The runtime must reach the world only through its host, or a simulation could not replay it.
func TestTheRuntimeUsesOnlyItsHost(t *testing.T) {
	bannedImports := []string{
		"os",
		"os/exec",
		"os/signal",
		"sync",
		"sync/atomic",
		"math/rand",
		"math/rand/v2",
		"crypto/rand",
		"golang.org/x/sys/unix",
	}
	bannedCalls := []string{
		"time.Now",
		"time.Since",
		"time.Until",
		"time.Sleep",
		"time.After",
		"time.AfterFunc",
		"time.NewTimer",
		"time.NewTicker",
		"time.Tick",
		"context.WithTimeout",
		"context.WithDeadline",
		"context.AfterFunc",
		"syscall.Kill",
		"filepath.Abs",
		"filepath.EvalSymlinks",
		"textfile.Read",
		"proc.OS",
	}
	top, _ := filepath.Glob("../../../runtime/*.go")
	inner, _ := filepath.Glob("../../../runtime/internal/*/*.go")
	files := slices.DeleteFunc(append(top, inner...),
		func(name string) bool { return strings.HasSuffix(name, "_test.go") })
	require.NotEmpty(t, files)
	positions := token.NewFileSet()
	for _, name := range files {
		file, err := parser.ParseFile(positions, name, nil, 0)
		require.NoError(t, err)
		ast.Inspect(file, func(node ast.Node) bool {
			switch n := node.(type) {
			case *ast.GoStmt, *ast.SelectStmt, *ast.ChanType:
				t.Errorf("%v: concurrency belongs to the host", positions.Position(n.Pos()))
			case *ast.ImportSpec:
				assert.NotContains(t, bannedImports, strings.Trim(n.Path.Value, `"`), positions.Position(n.Pos()))
			case *ast.SelectorExpr:
				if pkg, ok := n.X.(*ast.Ident); ok {
					assert.NotContains(t, bannedCalls, pkg.Name+"."+n.Sel.Name, positions.Position(n.Pos()))
				}
			}
			return true
		})
	}
}
