package runtime

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/runtime/internal/conversation"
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

// In Codex's raw output nothing marks a prompt or an answer, so an earlier error stays the last entry.
func TestAnEndingAboveOurPromptIsNotOurs(t *testing.T) {
	p, err := builtin("codex")
	require.NoError(t, err)
	const screen = "■ the request failed\n\nthe next task\n\nits answer so far\n\n› \n\n  ? for shortcuts\n"
	sent := newTurn(fingerprint("the next task"))
	sent.Began = true
	running := &following{Turn: conversation.Turn{Taken: true}, readable: true}
	l := &look{
		at:        time.Time{}.Add(time.Minute),
		paneFacts: paneFacts{width: 120, height: 40},
		profile:   p,
		reading:   p.Classify(profile.Screen{Capture: screen}),
		status:    Status{State: Ready},
	}
	assert.Zero(t, l.endingOf(sent, running))
	l.stillSince = l.at
	assert.True(t, l.runsByRecord(running.Turn, &entry{Turn: sent}))
}

// Gemini's title can be a frame ahead of its dialog, which alone says what the approval is for.
func TestAnApprovalThatOnlyTheTitleShowsIsNotYetSettled(t *testing.T) {
	p, err := builtin("gemini")
	require.NoError(t, err)
	l := &look{at: time.Now(), profile: p, reading: p.Classify(profile.Screen{Title: "✋  Action Required"})}
	l.status.read(l.reading)
	new(op).judgeTurns(l, &entry{})
	assert.Equal(t, Approval, l.status.State)
	assert.False(t, l.settled())
}
