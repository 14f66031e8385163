package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/testenv"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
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
		"steps.txtar":    block(t, "docs/scripts.md", "engine claude gates=none on='task"),
		"scripted.txtar": block(t, "docs/engines.md", "engine claude gates=none reply"),
	}, "tmuxsim", "run", ".")
	assert.Contains(t, out, "5 passed, 0 failed, 0 skipped")
	assert.Contains(t, inFolder(t, nil, "sh", "-ec", block(t, "docs/scenarios.md", "tmuxsim run --list")), "100 passed")
	assert.Contains(t,
		inFolder(t, nil, "tmuxsim", "exec", "--", "sh", "-ec", block(t, "docs/runtime.md", "tmuxsim agent spawn")),
		"coder: ready\nDone.\n")
}

func TestTheExamplesThatDriveOtherProgramsRun(t *testing.T) {
	t.Parallel()
	testenv.Program(t, "python3")
	drivers, err := filepath.Abs("../../examples/drivers")
	require.NoError(t, err)
	ours := strings.NewReplacer("/src/app", words.Line(drivers), "./driver.sh", "./agent.sh")
	out := inFolder(t, map[string]string{
		"python.txtar": block(t, "docs/engines.md", "[!exec:python3]"),
		"check.txtar":  ours.Replace(block(t, "docs/grading.md", "env ENGINE=claude")),
	}, "tmuxsim", "run", ".")
	assert.Contains(t, out, "2 passed, 0 failed, 0 skipped")
}

func TestTheGoExamplesRunInAModuleOfTheirOwn(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles two programs")
	}
	t.Parallel()
	testenv.Program(t, "go")
	testenv.Program(t, "make")
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	const mountTest = `package main
import ("net/http"; "net/http/httptest"; "testing"; "time")
import ("github.com/stretchr/testify/require"; "github.com/tmuxsim/tmuxsim/runtime/console")
func TestMount(t *testing.T) {
	mux, reply := http.NewServeMux(), httptest.NewRecorder()
	service, err := mount(mux, t.TempDir(), "T")
	require.NoError(t, err)
	defer service.Close()
	mux.ServeHTTP(reply, httptest.NewRequest("GET", "/console/terminals?token=T", nil))
	require.Contains(t, reply.Body.String(), "build")
}
`
	out := inFolder(t, map[string]string{
		"go.mod":        "module example.com/user\n\ngo 1.26.0\n",
		"main.go":       block(t, "docs/runtime.md", "package main"),
		"main_test.go":  block(t, "docs/scenarios.md", "package main_test"),
		"mount_test.go": mountTest + block(t, "docs/watching.md", "// mount serves"),
	}, "sh", "-ec", `go work init . "$0"; mkdir testdata; tmuxsim show stages.update-gate >testdata/a.txtar
go test .; go build; tmuxsim exec -- ./user`, root)
	assert.Regexp(t, `ok +\texample.com/user.*\nDone\.\n`, out)
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	top, _ := filepath.Glob("../../*.md")
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(top, pages...) {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		for _, link := range regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`).FindAllStringSubmatch(string(text), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(link[1], filepath.Base(page)))
			if _, err := os.Stat(target); assert.NoError(t, err, page) && link[2] != "" {
				assert.Contains(t, anchors(t, target), link[2], "%s links to %s", page, link[0])
			}
		}
	}
}

// anchors returns the names that GitHub gives to a page's headings.
func anchors(t *testing.T, page string) (names []string) {
	text, err := os.ReadFile(page)
	require.NoError(t, err)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(strings.ToLower(string(text)), -1) {
		names = append(names, strings.ReplaceAll(regexp.MustCompile(`[^\w -]`).ReplaceAllString(heading[1], ""), " ", "-"))
	}
	return names
}
