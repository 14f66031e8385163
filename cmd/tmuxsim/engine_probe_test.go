package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each recording is what `engine probe ENGINE --only record --json` found of the pinned real engine.
func TestTheFakesKeepTheRecordsOfTheRealEngines(t *testing.T) {
	recordings, err := filepath.Glob("testdata/record/*.json")
	require.NoError(t, err)
	require.Len(t, recordings, 3)
	for _, recording := range recordings {
		engine := strings.TrimSuffix(filepath.Base(recording), ".json")
		t.Run(engine, func(t *testing.T) {
			t.Parallel()
			file, err := filepath.Abs(recording)
			require.NoError(t, err)
			out := inFolder(t, nil, "tmuxsim", "engine", "probe", engine, "--only", "record", "--against", file)
			assert.Contains(t, out, "3 same, 0 different")
		})
	}
}
