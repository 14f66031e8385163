package runtime_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/harness"
	"github.com/tmuxsim/tmuxsim/internal/testenv"
	"github.com/tmuxsim/tmuxsim/runtime"
)

func TestTmuxGivesASizeBack(t *testing.T) {
	for _, version := range []string{"fake", "3.2a", "3.6a", "3.7c"} {
		t.Run(version, func(t *testing.T) {
			var options harness.Options
			if version != "fake" {
				options = harness.Options{Backend: harness.Real, Tmux: testenv.Tmux(t, version)}
			}
			h := harness.New(t, options)
			ctx := t.Context()
			agent, err := h.Runtime().Spawn(ctx, "a", runtime.Spec{Argv: []string{"cat"}})
			require.NoError(t, err)
			size := func() string {
				return strings.TrimSpace(h.Do("tmux", "display", "-p", "-t", "=a:", "#{pane_width}x#{pane_height}"))
			}

			require.NoError(t, agent.Resize(ctx, 50, 20))
			require.NoError(t, agent.Resize(ctx, 60, 21))
			require.NoError(t, agent.RestoreSize(ctx, time.Hour))
			assert.Equal(t, "60x21", size())
			require.NoError(t, agent.RestoreSize(ctx, 10*time.Millisecond))
			require.Eventually(t, func() bool { return size() == "120x40" }, 10*time.Second, 5*time.Millisecond)
			assert.NotContains(t, h.Do("tmux", "show", "-w", "-t", "=a:"), "size")

			// A size that somebody else chooses stays, and is the pane's own from then on.
			require.NoError(t, agent.Resize(ctx, 50, 20))
			h.Do("tmux", "resize-window", "-t", "=a:", "-x", "90", "-y", "30")
			require.NoError(t, agent.RestoreSize(ctx, 0))
			assert.Equal(t, "90x30", size())
			require.NoError(t, agent.Resize(ctx, 50, 20))
			require.NoError(t, agent.RestoreSize(ctx, 0))
			assert.Equal(t, "90x30", size())
		})
	}
}
