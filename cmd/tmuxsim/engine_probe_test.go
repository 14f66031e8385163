package main

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each recording is what `engine probe ENGINE --only GROUPS --json` found of the pinned real engine.
func TestTheFakesKeepTheRecordsOfTheRealEngines(t *testing.T) {
	for engine, groups := range map[string]string{
		"claude":   "args,record",
		"codex":    "args,record",
		"copilot":  "args,record",
		"gemini":   "args,record",
		"kimi":     "args,record",
		"opencode": "args",
		"pi":       "args,record",
		"qwen":     "args",
	} {
		t.Run(engine, func(t *testing.T) {
			t.Parallel()
			file, err := filepath.Abs("testdata/record/" + engine + ".json")
			require.NoError(t, err)
			out := inFolder(t, nil, "tmuxsim", "engine", "probe", engine, "--only", groups, "--against", file)
			assert.Regexp(t, `(?m)^\d\d+ same, 0 different$`, out)
		})
	}
}
