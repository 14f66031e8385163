package main

import (
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/tool/live"
)

// task is one agent's life: it is spawned, commits, calls an MCP tool, and is closed.
const task = `git init -q
git config user.name Test
git config user.email test@example.invalid
echo '{"mcpServers": {"board": {"command": "tmuxsim", "args": ["probe-server", "mcp.log"]}}}' >mcp.json
tmuxsim agent spawn a --engine claude --prompt 'task 7' -- claude --dangerously-skip-permissions --mcp-config mcp.json
tmuxsim agent await a done
tmuxsim agent close a
git log --oneline | grep 'task 7'
grep tools/call mcp.log`

const taskLine = `claude gates=none turn=0s on='task (?P<id>\d+)' run='git commit --allow-empty -m "task $id"' ` +
	`mcp='board.close {"id":"${id}"}'`

// BenchmarkATask includes making and removing the sandbox.
func BenchmarkATask(b *testing.B) {
	for _, backend := range []string{"fake", "live"} {
		b.Run(backend, func(b *testing.B) {
			if backend == "live" && (live.Installed("claude") == "" || live.Installed("tmux") == "") {
				b.Skip("it needs claude and tmux")
			}
			for b.Loop() {
				timeIn(b, "tmuxsim", "exec", "--backend", backend, "--engine", taskLine, "--", "sh", "-ec", task)
			}
		})
	}
}

// BenchmarkAStep is what a run step adds to its command, with its journal entries and transcript rows.
func BenchmarkAStep(b *testing.B) {
	const steps = 200
	life := func(line string) time.Duration {
		return timeIn(b, "tmuxsim", "exec", "--engine", line, "--", "claude", "--dangerously-skip-permissions", "-p", "go")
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
