package orchestrator

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/harness"
	"github.com/tmuxsim/tmuxsim/runtime"
)

var codex = runtime.Spec{Engine: "codex", Accept: []string{"trust"}}

// By default the fake tmux and the fake engines are real processes.
func TestTasksArriveInOrder(t *testing.T) {
	h := harness.New(t)
	h.Engine("codex", "gates=update,trust", "drop-enters=1")

	require.NoError(t, Work(t.Context(), h.Runtime(), "coder", codex, "write it", "test it"))

	require.Equal(t, []string{"write it", "test it"}, h.Received("coder"))
	h.Do("!", "happened", "updated")
}

// In memory the clock is virtual, so a long turn costs nothing.
func TestACrashedTaskIsTriedOnceMore(t *testing.T) {
	h := harness.New(t, harness.Options{Backend: harness.Memory})
	h.Engine("codex", "turn=20s", "on=risky", "crash=1")

	err := Work(t.Context(), h.Runtime(), "coder", codex, "a safe task", "a risky task", "the last task")

	require.ErrorIs(t, err, runtime.ErrExited)
	require.Equal(t, []string{"a safe task", "a risky task", "a risky task"}, h.Received("coder"))
}

func TestALostReplyDoesNotRepeatATask(t *testing.T) {
	h := harness.New(t, harness.Options{Backend: harness.Memory})
	h.Fault("@paste", "fail", "when=after")

	require.NoError(t, Work(t.Context(), h.Runtime(), "coder", codex, "run the migration"))

	require.Equal(t, []string{"run the migration"}, h.Received("coder"))
}
