package fakeengines_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// What the real engines accept and refuse is in the recordings of `engine probe`. These are the rest.
func TestWhatOnlyTheRealEngineHasIsUnsupported(t *testing.T) {
	for _, line := range []string{
		"claude stop abc", "claude plugins list", "claude mcp serve", "claude -p hi --json-schema {}", "claude --resume",
		"claude -p /cost", "claude --cloud", "claude --init-only",
		"codex completion", "codex exec review", "codex resume", "codex login",
		"codex exec --not-so-yolo hi", "copilot plugin list", "copilot --resume", "gemini extensions list", "gemini -w",
		"kimi doctor", "nanobot status", "openclaw gateway run", "openclaw agent --json -m hi", "opencode models",
		"opencode run --attach url hi", "pi install x", "pi -p one two", "qwen serve", "qwen mcp approve",
	} {
		t.Run(line, func(t *testing.T) {
			words := strings.Fields(line)
			steps(status(70), shows("tmuxsim: unsupported"), logged(journal.Unsupported, ""), got())(t,
				launch{engine: words[0], args: words[1:]}.settle(t))
		})
	}
}

func TestTheStateOfTheLoginIsPrinted(t *testing.T) {
	p := launch{engine: "claude", args: []string{"auth", "status"}}.settle(t)
	assert.Equal(t, []any{true}, jsonLines(t, string(p.output), "loggedIn"))
}

func TestAServersVariablesAreKeptAsGiven(t *testing.T) {
	p := launch{engine: "claude", args: []string{"mcp", "add", "a", "-s", "project", "-e", "K= a=b ", "--", "x"}}.settle(t)
	assert.Contains(t, p.files[cwd+"/.mcp.json"], `"K": " a=b "`)
}

func TestAnOlderFakeTakesItsOwnReleasesFlags(t *testing.T) {
	status(1)(t, launch{engine: "claude@2.0.76", args: []string{"--effort", "low"}}.settle(t))
	status(0)(t, launch{engine: "codex@0.77.0", args: []string{"-a", "untrusted", "exec", "hi"}}.settle(t))
}

func TestAFileThatGivesOnlyFlagsGivesThemToInheritedSubcommands(t *testing.T) {
	fake, err := fakeengines.Parse("mine.yaml", []byte("format: 1\nextends: codex\nargs: {flags: --mine}\n"))
	require.NoError(t, err)
	steps(got("hi"), status(0))(t, launch{fake: fake, args: []string{"exec", "--mine", "hi"}}.settle(t))
}

func TestALongDirectoryIsNamedAsClaudeCodeNamesIt(t *testing.T) {
	dir := "/tmp/" + strings.Repeat("abcdefghij", 22)
	p := launch{engine: "claude", dir: dir, args: []string{"-p", "hi", "--session-id", someUUID}}.settle(t)
	folder := "-tmp-" + strings.Repeat("abcdefghij", 19) + "abcde-vw9obv" // as the real one made it
	assert.Contains(t, p.files, home+"/.claude/projects/"+folder+"/"+someUUID+".jsonl")
}

func TestMistakesInAGrammarHaveTheirPlace(t *testing.T) {
	for args, want := range map[string]string{
		"{flags: --config FILE, files: --confg}": `mine.yaml:3:37: "--confg" is not the last spelling of any flag`,
		"{subcommands: {mcp add: {}}}":           `"mcp add" needs a subcommand "mcp"`,
		"{parser: clapp}":                        `did you mean "clap"`,
	} {
		_, err := fakeengines.Parse("mine.yaml", []byte("format: 1\nname: mine\nargs: "+args+"\n"))
		assert.ErrorContains(t, err, want)
	}
}
