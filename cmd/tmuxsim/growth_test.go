package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/harness"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// BenchmarkGrowth does each kind of work at a usual size and at ten times that. A growth of 10 is linear.
func BenchmarkGrowth(b *testing.B) {
	for _, kind := range []struct {
		name  string
		usual int
		// prepare returns the work that is timed.
		prepare func(b *testing.B, size int) func()
	}{
		{"panes", 30, openPanes},
		{"history", 20_000, fillHistory},
		{"prompt", 100_000, sendLongPrompt},
		{"journal", 10_000, readLongJournal},
		{"scenarios", 100, runManyScenarios},
	} {
		b.Run(kind.name, func(b *testing.B) {
			var usual, tenfold []time.Duration
			for b.Loop() {
				for range 3 {
					usual = append(usual, wall(kind.prepare(b, kind.usual))())
					tenfold = append(tenfold, wall(kind.prepare(b, 10*kind.usual))())
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(usual), "usual-ms")
			b.ReportMetric(median(tenfold), "tenfold-ms")
			b.ReportMetric(median(tenfold)/median(usual), "growth")
		})
	}
}

func openPanes(b *testing.B, panes int) func() {
	h := open(b, harness.Fake)
	return func() {
		for i := range panes {
			must(b, h.Command("tmux", "new-session", "-d", "-s", strconv.Itoa(i), "cat"))
		}
		require.Len(b, strings.Fields(must(b, h.Command("tmux", "list-panes", "-a", "-F", "#D", ";", "kill-server"))), panes)
	}
}

func fillHistory(b *testing.B, lines int) func() {
	h := open(b, harness.Fake)
	count := strconv.Itoa(lines)
	return func() {
		history := must(b, h.Command("tmux", "set", "-g", "history-limit", count, ";",
			"new-session", "-d", "seq "+count+"; tmux wait-for -S printed; cat", ";", "wait-for", "printed", ";",
			"resize-window", "-x", "40", ";", "capture-pane", "-p", "-S", "-"))
		require.Greater(b, strings.Count(history, "\n"), lines/2)
	}
}

func sendLongPrompt(b *testing.B, size int) func() {
	h := open(b, harness.Fake)
	h.Engine("claude", "gates=none", "turn=1ms")
	h.Do("spawn", "a", "--engine", "claude")
	h.Do("await", "a", "ready")
	const line = "one more line of a long prompt\n"
	return func() { h.Do("send", "a", strings.Repeat(line, size/len(line))) }
}

func readLongJournal(b *testing.B, events int) func() {
	file := filepath.Join(b.TempDir(), "journal.jsonl")
	line := journal.Event{Seq: 1, Kind: journal.Tmux, Argv: []string{"has-session"}}.Line()
	require.NoError(b, os.WriteFile(file, bytes.Repeat(line, events), 0o600))
	return func() {
		require.Equal(b, events-1, strings.Count(must(b, exec.Command(binary(b), "journal", file)), "\n"))
	}
}

func runManyScenarios(b *testing.B, count int) func() {
	dir := b.TempDir()
	for i := range count {
		const script = "engine claude gates=none\nspawn a --engine claude --prompt hi\nreceived a hi\nclose a\n"
		require.NoError(b, os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".txtar")), []byte(script), 0o600))
	}
	return func() { must(b, exec.Command(binary(b), "run", "--backend", "memory", dir)) }
}

func median(all []time.Duration) (milliseconds float64) {
	return float64(slices.Sorted(slices.Values(all))[len(all)/2]) / 1e6
}
