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

// ranks orders the folders. An import may only go to a higher rank, or stay in its folder.
var ranks = map[string]int{
	"examples":      0,
	"cmd":           0,
	"scenarios":     1,
	"internal/tool": 1,
	"harness":       2,
	"internal/rig":  3,
	"runtime":       4,
	"faketmux":      4,
	"fakeengines":   4,
	"internal":      5,
}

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

func folder(path string) string {
	path = strings.TrimPrefix(path, module)
	for ranked := range ranks {
		if strings.Contains(ranked, "/") && strings.HasPrefix(path, ranked) {
			return ranked
		}
	}
	first, _, _ := strings.Cut(path, "/")
	return first
}

func TestImportsPointDown(t *testing.T) {
	for line := range strings.Lines(goCommand(t, "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		paths := strings.Fields(line)
		from := folder(paths[0])
		require.Contains(t, ranks, from)
		for _, path := range paths[1:] {
			if to := folder(path); strings.HasPrefix(path, module) && to != from {
				assert.Less(t, ranks[from], ranks[to], "%s imports %s", paths[0], path)
			}
		}
	}
}

func TestLibrariesLinkOnlyWhatTheyShould(t *testing.T) {
	for pkg, banned := range map[string][]string{
		"./runtime": {"net", "testing", "github.com/stretchr/", "github.com/google/go-cmp", "github.com/Netflix/", "github.com/rogpeppe/go-internal/testscript"},
		"./harness": {"net", "runtime/cgo"}, // net would bring cgo into every shim
		// Anything that waits for unicode starts after most of the program.
		"./faketmux/internal/early": {"unicode"},
	} {
		for _, dep := range strings.Fields(goCommand(t, "list", "-deps", pkg)) {
			isBanned := func(name string) bool {
				return dep == name || strings.Contains(name, ".") && strings.HasPrefix(dep, name)
			}
			assert.False(t, slices.ContainsFunc(banned, isBanned), "%s links %s", pkg, dep)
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
