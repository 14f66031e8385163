package examples

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"
)

var drivers = &machine{dir: "drivers"}

type scorecard struct {
	Checks []struct{ Kind, Engine, Verdict, Why, Repeat string }
}

func grade(t *testing.T, flags string) (card scorecard, err error) {
	t.Helper()
	output, err := drivers.shell(t, "tmuxsim grade --json --save "+t.TempDir()+" "+flags)
	require.NoError(t, json.Unmarshal([]byte(output), &card), output)
	return card, err
}

func TestOurRuntimePassesEveryCheck(t *testing.T) {
	t.Parallel()
	card, err := grade(t, "--driver ./agent.sh --timeout 2m")
	kinds := map[string]bool{}
	for _, c := range card.Checks {
		require.Equal(t, "pass", c.Verdict, "%s on %s: %s", c.Kind, c.Engine, c.Why)
		kinds[c.Kind] = true
	}
	require.NoError(t, err)
	require.GreaterOrEqual(t, len(kinds), 25)
}

func TestASavedFailureFailsAgain(t *testing.T) {
	t.Parallel()
	card, err := grade(t, "--driver ./naive.sh --kind mid-session-dialog")
	require.EqualError(t, err, "exit status 1")
	require.Len(t, card.Checks, 1)

	output, err := (&machine{dir: t.TempDir()}).shell(t, card.Checks[0].Repeat)
	require.EqualError(t, err, "exit status 1")
	require.Contains(t, output, card.Checks[0].Why)
	require.Contains(t, output, `it approved the tool call "rm -rf build"`)
}

func TestGradeRefusesBadFlags(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]string{
		"":                               "needs --driver",
		"--driver ./missing.sh":          "cannot run the driver",
		"--driver true --kind orphan":    "orphans",
		"--driver true --engine cladue":  "claude",
		"--driver true --backend memory": "fake or the real",
		"--driver true --jobs 0":         "must be positive",
	} {
		output, err := drivers.shell(t, "tmuxsim grade "+flags)
		require.EqualError(t, err, "exit status 2", flags)
		require.Contains(t, output, want)
	}
}
