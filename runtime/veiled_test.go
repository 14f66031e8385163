package runtime_test

import (
	"slices"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/harness"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
	"github.com/tmuxsim/tmuxsim/runtime"
)

// A veilingHost has, in its process table, orphans whose environment cannot be read, as macOS does.
type veilingHost struct {
	host.Host
	orphans   []proc.Info
	signalled []proc.ID
}

func (h *veilingHost) Processes() ([]proc.Info, error) {
	table, err := h.Host.Processes()
	return append(table, h.orphans...), err
}

func (h *veilingHost) Signal(id proc.ID, sig syscall.Signal) error {
	h.signalled = append(h.signalled, id)
	return h.Host.Signal(id, sig)
}

func TestCloseSaysUnknownOfAnOrphanWhoseEnvironmentIsHidden(t *testing.T) {
	const unusedPid = 1 << 30
	harness.New(t).Engine("claude", "gates=none")
	h := &veilingHost{Host: host.OS(nil, "")}
	r := newRuntime(t, runtime.Config{Host: host.Refer(h)})

	h.orphans = []proc.Info{{ID: proc.ID{Pid: unusedPid, Start: "0"}, Parent: 1, Name: "older", Veiled: true}}
	require.NoError(t, spawn(t, r, "a", claude).Close(t.Context()))

	agent := spawn(t, r, "b", claude)
	now, err := h.Process(syscall.Getpid())
	require.NoError(t, err)
	newer := proc.ID{Pid: unusedPid, Start: now.Start + "000"}
	h.orphans = []proc.Info{{ID: newer, Parent: 1, Name: "sleep", Veiled: true}}
	err = agent.Close(t.Context())
	require.ErrorIs(t, err, runtime.ErrUnknown)
	require.ErrorContains(t, err, "sleep (pid")
	assert.False(t, slices.Contains(h.signalled, newer), "it may be someone else's")
	assert.NoError(t, agent.Close(t.Context()), "the agent itself is gone")
}
