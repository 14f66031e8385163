package runtime

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/runtime/internal/profile"
)

// A slow engine can show that it is busy, and then look idle with the prompt still in its input.
func TestAPromptInTheInputMeansAnInterruptionOnlyWhereItIsPutBack(t *testing.T) {
	for engine, want := range map[string]Ending{"claude": TurnInterrupted, "opencode": ""} {
		p, err := builtin(engine)
		require.NoError(t, err)
		l := &look{
			paneFacts: paneFacts{width: 120, height: 40},
			profile:   p,
			reading:   profile.Reading{Draft: []string{"fix the test"}},
			status:    Status{State: Draft},
			sawBusy:   true,
		}
		assert.Equal(t, want, l.shownEnding(newTurn(fingerprint("fix the test"))).Ending, engine)
	}
}
