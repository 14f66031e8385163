// Package examples runs the examples, and the commands of the guide, as their readers would.
package examples

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/testenv"
)

// TestMain installs tmuxsim.
func TestMain(m *testing.M) {
	bin, err := os.MkdirTemp("", "examples")
	if err == nil {
		build := exec.Command("go", "build", "-o", bin, "../cmd/tmuxsim")
		build.Stderr = os.Stderr
		err = build.Run()
	}
	status := 1
	if err != nil {
		fmt.Fprintln(os.Stderr, "cannot build tmuxsim:", err)
	} else {
		_ = os.Setenv("PATH", bin+":"+os.Getenv("PATH"))
		status = m.Run()
	}
	_ = os.RemoveAll(bin)
	os.Exit(status)
}

// shell runs a line, and returns all that it printed.
func shell(t *testing.T, dir, line string) (string, error) {
	cmd := exec.CommandContext(t.Context(), "/bin/sh", "-ec", line)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "PYTHONDONTWRITEBYTECODE=1", "PYTEST_ADDOPTS=-p no:cacheprovider",
		"NO_COLOR=1")
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func TestSuites(t *testing.T) {
	t.Parallel()
	for _, suite := range []struct{ dir, program, args, want string }{
		{"python", "pytest", "", "4 passed"},
		{"node", "node", "--test", "pass 5"},
	} {
		t.Run(suite.dir, func(t *testing.T) {
			t.Parallel()
			testenv.Program(t, suite.program)
			output, err := shell(t, suite.dir, "tmuxsim exec -- "+suite.program+" "+suite.args)
			require.NoError(t, err, output)
			require.Contains(t, output, suite.want)
		})
	}
}

// In the guide, a block that opens with a file's name adds to that file. In a console block, a
// command must print each line that is shown under it, and one with no such lines must succeed.
func TestGuide(t *testing.T) {
	t.Parallel()
	testenv.Program(t, "pytest")
	guide, err := os.ReadFile("../docs/testing-your-orchestrator.md")
	require.NoError(t, err)
	dir := t.TempDir()
	files := map[string]string{}
	ran := 0
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(string(guide), -1) {
		language := block[1]
		body := block[2]
		if name := regexp.MustCompile(`^# (\w+\.\w+)`).FindStringSubmatch(body); name != nil {
			files[name[1]] += body
			require.NoError(t, os.WriteFile(filepath.Join(dir, name[1]), []byte(files[name[1]]), 0o600))
		}
		if language != "console" {
			continue
		}
		for _, exchange := range strings.Split("\n"+strings.TrimSpace(body), "\n$ ")[1:] {
			lines := strings.Split(exchange, "\n")
			output, err := shell(t, dir, "set +e; "+lines[0])
			ran++
			if len(lines) == 1 {
				require.NoError(t, err, "%s\n%s", lines[0], output)
			}
			for _, want := range lines[1:] {
				require.Contains(t, output, want, lines[0])
			}
		}
	}
	require.Equal(t, strings.Count(string(guide), "\n$ "), ran)
}

type scorecard struct {
	Checks []struct{ Kind, Engine, Verdict, Why, Repeat string }
}

func grade(t *testing.T, flags string) (card scorecard, err error) {
	t.Helper()
	output, err := shell(t, "drivers", "tmuxsim grade --json --save "+t.TempDir()+" "+flags)
	require.NoError(t, json.Unmarshal([]byte(output), &card), output)
	return card, err
}

func TestOurRuntimePassesEveryCheck(t *testing.T) {
	t.Parallel()
	card, err := grade(t, "--driver ./agent.sh --timeout 2m")
	kinds := map[string]bool{}
	for _, c := range card.Checks {
		require.Equal(t, "pass", c.Verdict, "%s on %s: %s", c.Kind, c.Engine, c.Why)
		kinds[c.Kind] = true
	}
	require.NoError(t, err)
	require.GreaterOrEqual(t, len(kinds), 25)
}

func TestASavedFailureFailsAgain(t *testing.T) {
	t.Parallel()
	card, err := grade(t, "--driver ./naive.sh --kind mid-session-dialog")
	require.EqualError(t, err, "exit status 1")
	require.Len(t, card.Checks, 1)

	output, err := shell(t, t.TempDir(), card.Checks[0].Repeat)
	require.EqualError(t, err, "exit status 1")
	require.Contains(t, output, card.Checks[0].Why)
	require.Contains(t, output, `it approved the tool call "rm -rf build"`)
}

func TestGradeRefusesBadFlags(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]string{
		"":                               "needs --driver",
		"--driver ./missing.sh":          "cannot run the driver",
		"--driver true --kind orphan":    "orphans",
		"--driver true --engine cladue":  "claude",
		"--driver true --backend memory": "fake or the real",
		"--driver true --jobs 0":         "must be positive",
	} {
		output, err := shell(t, "drivers", "tmuxsim grade "+flags)
		require.EqualError(t, err, "exit status 2", flags)
		require.Contains(t, output, want)
	}
}
