package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/testenv"
)

// block returns the fenced example of a page that starts with the given words.
func block(t *testing.T, page, opening string) string {
	text, err := os.ReadFile("../../" + page)
	require.NoError(t, err)
	match := regexp.MustCompile("(?s)```\\w+\n(" + regexp.QuoteMeta(opening) + ".*?)```").FindSubmatch(text)
	require.NotNil(t, match, "%s has no example that starts with %q", page, opening)
	return string(match[1])
}

func inFolder(t *testing.T, files map[string]string, argv ...string) string {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir = t.TempDir()
	for name, text := range files {
		require.NoError(t, os.WriteFile(filepath.Join(cmd.Dir, name), []byte(text), 0o600))
	}
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", out)
	return string(out)
}

func TestTheExamplesOfScenariosRun(t *testing.T) {
	t.Parallel()
	out := inFolder(t, map[string]string{
		"update.txtar":   block(t, "README.md", "# Codex opens"),
		"approval.txtar": block(t, "docs/scenarios.md", "# An approval"),
	}, "tmuxsim", "run", ".")
	assert.Contains(t, out, "3 passed, 0 failed, 0 skipped")
	assert.Contains(t, inFolder(t, nil, "sh", "-ec", block(t, "docs/scenarios.md", "tmuxsim run --list")), "100 passed")
	assert.Contains(t, inFolder(t, nil, "tmuxsim", "exec", "--", "sh", "-ec", block(t, "docs/runtime.md", "tmuxsim agent spawn")), "❯ fix the failing test")
}

func TestTheGoExamplesRunInAModuleOfTheirOwn(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles two programs")
	}
	t.Parallel()
	testenv.Program(t, "go")
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	const imports = `package main
import ("testing"; "github.com/stretchr/testify/require"; "github.com/tmuxsim/tmuxsim/harness"; "github.com/tmuxsim/tmuxsim/runtime")
`
	out := inFolder(t, map[string]string{
		"go.mod":       "module example.com/user\n\ngo 1.26.0\n",
		"main.go":      block(t, "docs/runtime.md", "package main"),
		"main_test.go": imports + block(t, "docs/scenarios.md", "func TestLostKillReply"),
	}, "sh", "-ec", `go work init . "$0"; mkdir testdata; tmuxsim show stages.update-gate >testdata/a.txtar; go test .; go build; tmuxsim exec -- ./user`, root)
	assert.Regexp(t, `ok +\texample.com/user.*\nready\n`, out)
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	top, _ := filepath.Glob("../../*.md")
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(top, pages...) {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		for _, link := range regexp.MustCompile(`\]\(([\w./-]+)(#[\w-]+)?\)`).FindAllStringSubmatch(string(text), -1) {
			_, err := os.Stat(filepath.Join(filepath.Dir(page), link[1]))
			assert.NoError(t, err, strings.TrimPrefix(page, "../../"))
		}
	}
}
