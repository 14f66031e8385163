package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/harness"
	"github.com/tmuxsim/tmuxsim/internal/testenv"
	"github.com/tmuxsim/tmuxsim/runtime"
)

// A soak is a test of endurance, and too long for CI: `make soak` runs it.
func TestSoak(t *testing.T) {
	lives, _ := strconv.Atoi(os.Getenv("TMUXSIM_SOAK"))
	if lives == 0 {
		t.Skip("TMUXSIM_SOAK is not set to a number of lifecycles")
	}
	h := harness.New(t, harness.Options{Backend: harness.Real, Tmux: testenv.Tmux(t, "3.6a")})
	h.Engine("claude", "gates=none", "turn=1ms", "children=detached")
	h.Do("tmux", "new-session", "-d", "-s", "keep", "sleep", "100000")
	descriptors := func() int {
		open, _ := os.ReadDir("/dev/fd")
		return len(open)
	}
	before := descriptors()
	var waits []func()
	for worker := range 8 {
		waits = append(waits, h.Go(func() {
			for life := worker; life < lives && !t.Failed(); life += 8 {
				if err := lifecycle(t.Context(), h.Runtime(), fmt.Sprint("a", life)); err != nil {
					t.Error(err)
				}
			}
		}))
	}
	for _, wait := range waits {
		wait()
	}
	prompts := map[string]int{}
	for _, e := range h.Journal() {
		if e.Kind == "submitted" && strings.HasSuffix(e.Text, e.Agent) {
			prompts[e.Text]++
			require.Equal(t, 1, prompts[e.Text])
		}
	}
	require.Len(t, prompts, 2*lives)
	require.Equal(t, "keep\n", h.Do("tmux", "list-panes", "-a", "-F", "#S", ";", "list-buffers"))
	require.Equal(t, before, descriptors())
	files, _ := filepath.Glob(os.Getenv("HOME") + "/.local/state/tmuxsim/*/*")
	require.Empty(t, files)
	require.Len(t, yard(os.Getenv("TMUXSIM_SANDBOX")).processes(), 3, "the janitor, the server and its one pane")
}

func lifecycle(ctx context.Context, r *runtime.Runtime, name string) error {
	agent, err := r.Spawn(ctx, name, runtime.Spec{Engine: "claude"})
	if err == nil {
		_, err = agent.Send(ctx, runtime.Message{Text: "first for " + name})
	}
	if err == nil {
		err = agent.Respawn(ctx, runtime.Spec{})
	}
	if err == nil {
		_, err = agent.Send(ctx, runtime.Message{Text: "second for " + name})
	}
	if err == nil {
		err = agent.Close(ctx)
	}
	return err
}
