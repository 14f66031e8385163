package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/tool/live"
)

// A task is one agent's life: it is spawned, commits, calls an MCP tool, and is closed.
const (
	taskEngine = `claude gates=none turn=0s on='task (?P<id>\d+)' run='git commit --allow-empty -m "task $id"' ` +
		`mcp='board.close {"id":"${id}"}'`
	taskBefore = `git init -q
git config user.name Test
git config user.email test@example.invalid
echo '{"mcpServers": {"board": {"command": "tmuxsim", "args": ["probe-server", "mcp.log"]}}}' >mcp.json
`
	taskVerbs = `spawn a --engine claude --prompt 'task 7' -- claude --dangerously-skip-permissions --mcp-config mcp.json
await a done
close a
`
	taskAfter = `git log --oneline | grep 'task 7'
grep tools/call mcp.log
`
)

func onFakeAndLive(b *testing.B, run func(b *testing.B, backend string)) {
	for _, backend := range []string{"fake", "live"} {
		b.Run(backend, func(b *testing.B) {
			if backend == "live" && (live.Installed("claude") == "" || live.Installed("tmux") == "") {
				b.Skip("it needs claude and tmux")
			}
			run(b, backend)
		})
	}
}

// BenchmarkATask times the task alone, by the journal of a scenario: from the spawn's start to the close's end.
func BenchmarkATask(b *testing.B) {
	scenario := "engine " + taskEngine + "\nexec sh -e before\n" + taskVerbs + "exec sh -e after\n" +
		"-- before --\n" + taskBefore + "-- after --\n" + taskAfter
	onFakeAndLive(b, func(b *testing.B, backend string) {
		file := filepath.Join(b.TempDir(), "task.txtar")
		require.NoError(b, os.WriteFile(file, []byte(scenario), 0o600))
		var times []time.Duration
		for b.Loop() {
			timeIn(b, binary(b), "run", "--backend", backend, "--journal", file+".jsonl", file)
			times = append(times, spanOfVerbs(b, file+".jsonl"))
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(median(times), "ms")
	})
}

func spanOfVerbs(b *testing.B, journalFile string) time.Duration {
	data, err := os.ReadFile(journalFile)
	require.NoError(b, err)
	var marks []time.Time
	for line := range bytes.Lines(data) {
		var e journal.Event
		require.NoError(b, json.Unmarshal(line, &e))
		if e.Kind == journal.Began || e.Kind == journal.Result {
			marks = append(marks, e.Time)
		}
	}
	require.NotEmpty(b, marks)
	return marks[len(marks)-1].Sub(marks[0])
}

// BenchmarkATaskFromAShell adds the sandbox, the repository and a start of the command for each verb.
func BenchmarkATaskFromAShell(b *testing.B) {
	script := taskBefore
	for verb := range strings.Lines(taskVerbs) {
		script += "tmuxsim agent " + verb
	}
	onFakeAndLive(b, func(b *testing.B, backend string) {
		for b.Loop() {
			timeIn(b, binary(b), "exec", "--backend", backend, "--engine", taskEngine, "--", "sh", "-ec", script+taskAfter)
		}
	})
}

// BenchmarkAStep is what a run step adds to its command, with its journal entries and transcript rows.
func BenchmarkAStep(b *testing.B) {
	const steps = 200
	life := func(line string) time.Duration {
		return timeIn(b, binary(b), "exec", "--engine", line, "--", "claude", "--dangerously-skip-permissions", "-p", "go")
	}
	var added time.Duration
	for b.Loop() {
		added += life("claude"+strings.Repeat(" run=true", steps)) - life("claude")
		added -= timeIn(b, "sh", "-c", "for i in $(seq "+strconv.Itoa(steps)+"); do bash -c true; done")
	}
	b.ReportMetric(added.Seconds()*1000/float64(b.N*steps), "ms/step")
}

func timeIn(b *testing.B, argv ...string) time.Duration {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir = b.TempDir()
	began := time.Now()
	out, err := cmd.CombinedOutput()
	require.NoError(b, err, "%s", out)
	return time.Since(began)
}
