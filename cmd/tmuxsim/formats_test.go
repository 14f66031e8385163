package main

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/script"
	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

const samples = "../../testdata/formats/"

// The sample scenario runs the sample fake by the sample profile.
func TestTheSampleScenarioRuns(t *testing.T) {
	t.Parallel()
	scenarios, err := rig.LoadFile(samples + "scenario-1.txtar")
	require.NoError(t, err)
	require.Len(t, scenarios, 2)
	assert.Equal(t, "Every word of a scenario, on an engine of the user's own.", scenarios[0].Summary)
	for _, s := range scenarios {
		result := s.Run(t.Context(), rig.Options{})
		require.Equal(t, script.Passed, result.Outcome, result.Failure())
	}
	text, err := os.ReadFile(samples + "scenario-1.txtar")
	require.NoError(t, err)
	for _, command := range world.Commands() {
		assert.Regexp(t, `(?m)^(! |\[\w+\] )?`+command.Name+`\b`, string(text))
	}
}

func TestTheSampleJournalIsReadWhole(t *testing.T) {
	t.Parallel()
	data, err := os.ReadFile(samples + "journal-1.jsonl")
	require.NoError(t, err)
	sample := string(data)
	for _, kind := range journal.Kinds {
		assert.Contains(t, sample, fmt.Sprintf(`"kind":%q`, kind.Kind))
	}
	assert.Equal(t, sample, inFolder(t, map[string]string{"j": sample}, "tmuxsim", "journal", "--json", "j"))
}
