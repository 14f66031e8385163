package web_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/testenv"
	"github.com/tmuxsim/tmuxsim/internal/web/webtest"
)

// build puts the command first in PATH.
func build(t testing.TB) {
	dir := t.TempDir()
	out, err := exec.Command("go", "build", "-o", dir, "github.com/tmuxsim/tmuxsim/cmd/tmuxsim").CombinedOutput()
	require.NoError(t, err, "%s", out)
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
}

// The points are in tests/replay.js and tests/board.js. POINT, a regular expression, chooses some.
func TestInChromium(t *testing.T) {
	pages := webtest.InChromium(t, "pages.js")
	testenv.Program(t, "git")
	testenv.Program(t, "python3")
	t.Setenv("REAL_TMUX", testenv.Tmux(t, "3.6a"))
	build(t)
	scratch, err := os.MkdirTemp("/tmp", "")
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(scratch) })
	t.Setenv("SCRATCH", scratch)
	for _, page := range []string{"replay", "board"} {
		t.Run(page, func(t *testing.T) {
			t.Parallel() // the board mostly waits
			t.Log(pages(t, page))
		})
	}
}

// BenchmarkOpenALongReplay reports how long Chromium takes to open the replay of 20 agents and 50,000 events.
func BenchmarkOpenALongReplay(b *testing.B) {
	const agents, turns, leastEvents = 20, 110, 50_000
	open := webtest.InChromium(b, "open.js")
	build(b)
	scenario := "engine claude gates=none turn=200ms\n"
	for agent := range agents {
		scenario += fmt.Sprintf("spawn worker-%d --engine claude\n", agent)
	}
	for task := range turns * agents {
		scenario += fmt.Sprintf("send worker-%d 'do task %d'\nawait worker-%[1]d done\n", task%agents, task)
	}
	b.Chdir(b.TempDir())
	require.NoError(b, os.WriteFile("long.txtar", []byte(scenario), 0o600))
	run := exec.Command("tmuxsim", "run", "--backend=memory", "--report=.", "--journal=j", "long.txtar")
	out, err := run.CombinedOutput()
	require.NoError(b, err, "%s", out)
	journal, err := os.ReadFile("j")
	require.NoError(b, err)
	events := bytes.Count(journal, []byte("\n"))
	require.GreaterOrEqual(b, events, leastEvents)
	page, err := filepath.Abs("index.html")
	require.NoError(b, err)

	total := 0.0
	for b.Loop() {
		milliseconds, err := strconv.ParseFloat(strings.TrimSpace(open(b, page)), 64)
		require.NoError(b, err)
		total += milliseconds
	}
	b.ReportMetric(0, "ns/op") // most of that is the browser's start
	b.ReportMetric(total/float64(b.N), "ms/open")
	b.ReportMetric(float64(events), "events")
}
