package rig_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/rig"
)

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestAScenarioPastALimitIsNotLoaded(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "a é"), nil, 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "large"), []byte(strings.Repeat("a", 17<<20)), 0o600))
	load := func(script string) error {
		_, err := rig.Load(filepath.Join(dir, "s.txtar"), []byte(script))
		return err
	}
	require.NoError(t, load("# include: 'a é' large\n"+strings.Repeat("calm\n", 9999)+numbered("-- %d --\n", 998)))
	for want, script := range map[string]string{
		"limit of 10000 lines":         strings.Repeat("calm\n", 10_001),
		"or 4194304 bytes":             "send a " + strings.Repeat("a", 4<<20),
		"limit of 1000 files":          "calm\n" + numbered("-- %d --\n", 1001),
		"with large, the scenario":     "# include: large large\ncalm",
		"more than 1000 combinations":  numbered("# each: V%d=a,b\n", 10) + "calm",
		"longer than the limit of 500": numbered("# each: V%d=a\n", 300) + "calm",
	} {
		assert.ErrorContains(t, load(script), want)
	}
}

func TestALinePastALimitFails(t *testing.T) {
	squared := "env W=" + strings.Repeat("w", 10_000) + "\nenv W=" + strings.Repeat("$W", 10_000)
	for want, script := range map[string]string{
		"the script is past the limit":        squared,
		"25h is past the limit":               "elapse 25h",
		"/dev/zero: larger than the limit of": "spawn a --engine claude --env-file /dev/zero",
	} {
		loaded, err := rig.Load("s.txtar", []byte(script))
		require.NoError(t, err)
		assert.Contains(t, loaded[0].Run(t.Context(), rig.Options{Backend: rig.Memory}).Failure(), want)
	}
}

func TestVariablesAreMeasuredBeforeTheyAreFilledIn(t *testing.T) {
	megabyte := "env A=..\n" + strings.Repeat("env A=$A$A\n", 19)
	for last, line := range map[string]int{
		"env B=" + strings.Repeat("$A", 500_000):    21,
		"[real] calm " + strings.Repeat("$A", 1000): 21,
		"env B=" + strings.Repeat("${A@R}", 17):     21,
		numbered("env B%d=$A$A$A$A\n", 100):         28,
	} {
		loaded, err := rig.Load("s.txtar", []byte(megabyte+last))
		require.NoError(t, err)
		result := loaded[0].Run(t.Context(), rig.Options{Backend: rig.Memory})
		assert.Contains(t, result.Message, "the script is past the limit")
		assert.Equal(t, line, result.Line)
	}
}
