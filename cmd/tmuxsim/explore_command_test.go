package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// explored is what `explore --json -- CMD` prints.
type explored struct {
	Runs     int
	Findings []presented
}

// exploreIn runs the command in a folder of the test's own, and returns what it found and its exit status.
func exploreIn(t testing.TB, program string, args ...string) (found explored, status int) {
	t.Helper()
	cmd := exec.Command(program, append([]string{"explore", "--json", "--out", t.TempDir()}, args...)...)
	cmd.Dir = t.TempDir()
	cmd.Stderr = t.Output()
	out, _ := cmd.Output() // its status is returned
	require.NoError(t, json.Unmarshal(out, &found), "%s", out)
	return found, cmd.ProcessState.ExitCode()
}

func flawed(t testing.TB) string {
	path, err := filepath.Abs("../../testdata/programs/flawed.sh")
	require.NoError(t, err)
	return path
}

// `make flaws` tries every rule. Package trial tests each rule quickly, by itself.
func TestExploringFindsEachFlaw(t *testing.T) {
	if testing.Short() {
		t.Skip("it is long")
	}
	t.Parallel()
	rules := []string{"leaked"}
	budget := []string{"--runs", "12"}
	if os.Getenv("TMUXSIM_FLAWS") == "all" {
		rules = []string{"lost", "altered", "unfinished", "duplicated", "unasked", "leaked", "bystander", "hung"}
		budget = []string{"--timeout", "30s"}
	}
	for _, rule := range rules {
		t.Run(rule, func(t *testing.T) {
			found, status := exploreIn(t, "tmuxsim", slices.Concat(budget, []string{"--", flawed(t), rule})...)
			assert.Equal(t, exitFailed, status)
			require.NotEmpty(t, found.Findings)
			for _, f := range found.Findings {
				assert.Equal(t, rule, f.Rule, f.Sentence)
				assert.LessOrEqual(t, len(f.Trouble), 2, f.Trouble)
			}
			out, err := exec.Command("tmuxsim", "run", found.Findings[0].Scenario).CombinedOutput()
			assert.EqualError(t, err, "exit status 1")
			assert.Contains(t, string(out), rule+": The program")
		})
	}
}

func TestExploringOurRuntimeFindsNothing(t *testing.T) {
	if os.Getenv("TMUXSIM_FLAWS") != "all" {
		t.Skip("it is for `make flaws`")
	}
	found, status := exploreIn(t, "tmuxsim", "--runs", "1000", "--", flawed(t), "none")
	assert.Equal(t, explored{Runs: 1000, Findings: []presented{}}, found)
	assert.Zero(t, status)
}

// The trials of a program that mostly sleeps, at once and one after another.
func BenchmarkExploringASleeper(b *testing.B) {
	const sleeper = `tmux new -d -s coder claude && sleep 2 && tmux send-keys -t coder -l 'fix it' && sleep 1 &&
		tmux send-keys -t coder Enter && sleep 2 && tmux kill-session -t coder`
	search := func(flags ...string) (causes []string, took time.Duration) {
		began := time.Now()
		flags = append(flags, "--runs", "200", "--engine", "claude gates=none", "--", "sh", "-c", sleeper)
		found, _ := exploreIn(b, binary(b), flags...)
		require.Equal(b, 200, found.Runs)
		for _, f := range found.Findings {
			causes = append(causes, f.Rule+" "+f.Kind)
		}
		return causes, time.Since(began)
	}
	for b.Loop() {
		atOnce, ours := search()
		inTurn, theirs := search("--jobs", "1")
		require.Equal(b, inTurn, atOnce)
		b.ReportMetric(ours.Seconds(), "ours-s")
		b.ReportMetric(theirs.Seconds(), "theirs-s")
		b.ReportMetric(theirs.Seconds()/ours.Seconds(), "times-faster")
	}
	b.ReportMetric(0, "ns/op")
}
