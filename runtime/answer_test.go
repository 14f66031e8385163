package runtime_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/harness"
	"github.com/tmuxsim/tmuxsim/runtime"
)

func TestAnAnswerThatIsTiedToADialogReachesNoOther(t *testing.T) {
	h := harness.New(t, inMemory)
	ctx := t.Context()
	h.Engine("claude", "approval=make", "approval=rm -rf /srv")
	agent := spawn(t, h.Runtime(), "a", claude)
	_, err := agent.Send(ctx, runtime.Message{Text: "go"})
	require.NoError(t, err)
	first, err := agent.Await(ctx, runtime.Approval)
	require.NoError(t, err)
	tied := runtime.WithDialog(ctx, first)
	require.NoError(t, agent.Approve(tied))

	_, err = agent.Await(ctx, runtime.Approval)
	require.NoError(t, err)
	assert.ErrorIs(t, agent.Approve(tied), runtime.ErrInvalid)
	h.Happened("approved", "--count", "1")
}
