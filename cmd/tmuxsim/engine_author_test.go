package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/script"
)

func runScenarioFile(t *testing.T, file string) {
	t.Helper()
	sources, err := loadFile(file)
	require.NoError(t, err)
	for _, backend := range []rig.Backend{rig.Memory, rig.Fake} {
		result := sources[0].Run(t.Context(), rig.Options{Backend: backend})
		assert.Equal(t, script.Passed, result.Outcome, "%s: %s", backend, result.Message)
	}
}

func TestANewEnginePassesAsGenerated(t *testing.T) {
	for _, name := range []string{"mycli", "My.Cli-2", "claude"} {
		dir := t.TempDir()
		require.Zero(t, execute([]string{"engine", "new", name, "--dir", dir}))
		runScenarioFile(t, filepath.Join(dir, name+".txtar"))
		assert.Equal(t, exitFailed, execute([]string{"engine", "new", name, "--dir", dir}), "it overwrote the files")
	}
	assert.Equal(t, exitUsage, execute([]string{"engine", "new", "../x", "--dir", t.TempDir()}))
}

func TestTheGuidesFakeAndProfileWork(t *testing.T) {
	guide, err := os.ReadFile("../../docs/engines.md")
	require.NoError(t, err)
	blocks := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllSubmatch(guide, -1)
	require.Len(t, blocks, 2)
	dir := t.TempDir()
	require.Zero(t, execute([]string{"engine", "new", "mycli", "--dir", dir}))
	for i, name := range []string{"mycli.fake.yaml", "mycli.profile.yaml"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), blocks[i][1], 0o600))
	}
	runScenarioFile(t, filepath.Join(dir, "mycli.txtar"))
}

func TestCheckTellsFakesFromProfiles(t *testing.T) {
	for _, row := range []struct{ file, text, kind, err string }{
		{"a.yaml", "format: 1\nname: x\n", "fake", ""},
		{"a.yaml", "format: 1\nname: x\ngatse: []\n", "fake", `a.yaml:3:1: unknown key "gatse" (did you mean "gates"?)`},
		{"a.yaml", "format: 1\nname: x\ninputs: {marker: '('}\n", "profile", "a.yaml:3:18: "},
		{"a.yaml", "format: 1\nname: x\nlaunch: {}\ninptus: []\n", "profile", `did you mean "inputs"`},
		{"a.yaml", "format: 1\nenv: {KEY: \"{key}\"}\n", "setup", ""},
		{"a.txtar", "engine x.yaml\n-- notes --\n\n-- x.yaml --\nformat: 1\nname: x\nturn: {for: 5}\n",
			"scenario", "a.txtar:7:13: want a duration"},
	} {
		file := filepath.Join(t.TempDir(), row.file)
		require.NoError(t, os.WriteFile(file, []byte(strings.ReplaceAll(row.text, "\n", "\r\n")), 0o600))
		kind, err := checkFile(file)
		assert.Equal(t, row.kind, kind, row.text)
		if row.err == "" {
			assert.NoError(t, err)
		} else {
			assert.ErrorContains(t, err, row.err)
		}
	}
}
