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
		assert.Equal(t, want, withPromptInInput(p), engine)
	}
}

// The profile says so, and not the name of the record's source.
func TestAProfileWithNoRecordCanSayThatInterruptionsAreMarked(t *testing.T) {
	const file = "{format: 1, name: mine, inputs: {marker: '^> '}, transcript: {reply: '^•', marks-interruptions: true}}"
	p, err := profile.Parse("mine.yaml", []byte(file), builtin)
	require.NoError(t, err)
	assert.Empty(t, withPromptInInput(p))
}

// withPromptInInput is the ending of a turn that was seen busy, and whose prompt is now in the input.
func withPromptInInput(p *profile.Profile) Ending {
	l := &look{
		paneFacts: paneFacts{width: 120, height: 40},
		profile:   p,
		reading:   profile.Reading{Draft: []string{"fix the test"}},
		status:    Status{State: Draft},
		sawBusy:   true,
	}
	return l.shownEnding(newTurn(fingerprint("fix the test"))).Ending
}
