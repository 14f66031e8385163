package scenarios_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/faketmux"
	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/script"
	"github.com/tmuxsim/tmuxsim/internal/testenv"
	"github.com/tmuxsim/tmuxsim/scenarios"
)

// needTheCommand are the scenarios that only `tmuxsim run` has the commands for. Other tests run them.
var needTheCommand = []string{"bridge-bytes", "origin", "orphans.from-inside", "slow-subscriber"}

// needMemory are those that need a simulated machine.
var needMemory = []string{
	"enter-swallowed.same-ending",
	"geometry.interrupt",
	"mid-session-dialog.half-painted",
	"pid-identity.during-close",
	"pid-identity.reused",
	"turn-ending.early-prompt",
	"turn-ending.second-dialog",
	"turn-ending.stalled",
}

// skips are the other scenarios that a backend skips.
var skips = map[rig.Backend][]string{
	rig.Memory: {
		"command-too-long.many-variables",
		"cwd.deleted",
		"launch-quoting.default-shell",
		"position-and-config.user-file",
		"process-name.wrapper",
		"question.typed",
		"secrets.killed-spawn",
		"shell-startup.question",
		"stages.handoff",
		"stages.on-exit",
		"stages.output",
		"turn-ending.rejected",
		"tmux-version.read-only-client",
		"typed-into-shell",
	},
	rig.Fake: needMemory,
	rig.Real: needMemory,
}

func load(t *testing.T, name string) []rig.Scenario {
	t.Helper()
	loaded, err := rig.Load(name+".txtar", scenarios.Text(name))
	require.NoError(t, err)
	return loaded
}

// runAll runs the catalogue, or only the first variant of each file. The
// scenarios mostly wait, so more run at once than go test itself would allow.
func runAll(t *testing.T, o rig.Options, everyVariant bool) {
	slots := make(chan struct{}, 8)
	done := make(chan script.Result)
	count := 0
	for _, name := range scenarios.Names() {
		for i, s := range load(t, name) {
			if i > 0 && !everyVariant {
				break
			}
			count++
			go func() {
				slots <- struct{}{}
				defer func() { <-slots }()
				done <- s.Run(t.Context(), o)
			}()
		}
	}
	for range count {
		if result := <-done; result.Outcome == script.Failed {
			t.Errorf("%s:\n%s", result.Name, result.Failure())
		} else {
			file, _, _ := strings.Cut(result.Name, "/")
			expected := slices.Contains(skips[o.Backend], file) || slices.Contains(needTheCommand, file)
			assert.Equal(t, expected, result.Outcome == script.Skipped, "%s: %s %s", result.Name, result.Outcome, result.Message)
		}
	}
}

func TestOnMemory(t *testing.T) {
	versions := faketmux.Versions()
	if testing.Short() {
		versions = versions[:1]
	}
	for seed, version := range versions {
		t.Run(version, func(t *testing.T) {
			runAll(t, rig.Options{Backend: rig.Memory, Seed: uint64(seed), TmuxVersion: version}, true)
		})
	}
}

func TestOnTheFakeTmux(t *testing.T) {
	runAll(t, rig.Options{Backend: rig.Fake}, !testing.Short())
}

// The oldest tmux gets a user's own configuration, a shell that is not POSIX, and no locale.
// `make matrix` runs every variant that way on every version, and on the newest with read-only clients.
func TestOnRealTmux(t *testing.T) {
	if testing.Short() {
		t.Skip("it is long")
	}
	versions := []string{"3.2a", "3.6a"}
	all := os.Getenv("TMUXSIM_MATRIX") != ""
	if all {
		versions = []string{"3.2a", "3.3", "3.4", "3.5a", "3.6a", "3.7c"}
	}
	for i, version := range versions {
		if all || i > 0 {
			t.Run(version, func(t *testing.T) {
				runAll(t, rig.Options{Backend: rig.Real, Tmux: testenv.Tmux(t, version)}, all)
			})
		}
		if all || i == 0 {
			t.Run(version+"-configured", func(t *testing.T) {
				runAll(t, rig.Options{Backend: rig.Real, Tmux: configured(t, testenv.Tmux(t, version))}, all)
			})
		}
	}
	if all {
		t.Run("3.7c-watched", func(t *testing.T) {
			runAll(t, rig.Options{Backend: rig.Real, Tmux: watched(t, testenv.Tmux(t, "3.7c"))}, all)
		})
	}
}

// watched is a tmux that attaches a read-only client to every session. The client's input ends with the server.
func watched(t *testing.T, tmux string) string {
	dir := t.TempDir()
	return wrapper(t, dir, map[string]string{
		"viewer": fmt.Sprintf("#!/bin/sh\nexec >/dev/null 2>&1\n%[1]s wait-for never | %[1]s -C attach -r -t \"$1\"\n", tmux),
		"conf":   "set-hook -g session-created 'run-shell -b \"" + dir + "/viewer #{q:hook_session}\"'\n",
		"tmux":   fmt.Sprintf("#!/bin/sh\nexec %s -f %s/conf \"$@\"\n", tmux, dir),
	})
}

func configured(t *testing.T, tmux string) string {
	dir := t.TempDir()
	return wrapper(t, dir, map[string]string{
		"shell": "#!/bin/sh\necho 'this shell has a syntax of its own' >&2\nexit 127\n",
		"conf":  "set -g base-index 1\nset -g pane-base-index 1\nset -g default-shell " + dir + "/shell\n",
		"tmux":  fmt.Sprintf("#!/bin/sh\nunset LANG LC_ALL LC_CTYPE\nexec %s -f %s/conf \"$@\"\n", tmux, dir),
	})
}

// wrapper writes the files, and returns the path of the one called tmux.
func wrapper(t *testing.T, dir string, files map[string]string) string {
	for name, text := range files {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o755))
	}
	return filepath.Join(dir, "tmux")
}

func TestTheSameSeedGivesTheSameJournal(t *testing.T) {
	journal := func(s rig.Scenario, seed uint64) (lines string) {
		for _, e := range s.Run(t.Context(), rig.Options{Backend: rig.Memory, Seed: seed}).Events {
			lines += string(e.Line())
		}
		return lines
	}
	for _, name := range []string{"concurrent-sends", "stages.team", "environment"} {
		s := load(t, name)[0]
		first := journal(s, 7)
		assert.Equal(t, first, journal(s, 7), name)
		assert.NotEqual(t, first, journal(s, 8), name)
	}
}

func TestTheListOfFailuresIsCurrent(t *testing.T) {
	page := ""
	kinds := 0
	for _, name := range scenarios.Names() {
		loaded := load(t, name)
		require.True(t, strings.HasSuffix(loaded[0].Summary, "."), "%s must open with a sentence that says what goes wrong",
			name)
		label := fmt.Sprintf("[%[1]s](../scenarios/%[1]s.txtar)", name)
		if !strings.Contains(name, ".") {
			label = "**" + label + "**"
			kinds++
		}
		page += fmt.Sprintf("| %s | %d | %s |\n", label, len(loaded), strings.ReplaceAll(loaded[0].Summary, "|", `\|`))
	}
	assert.Equal(t, 44, kinds-1, "one for each known kind, besides `stages`")
	testenv.Generated(t, "../docs/failures.md", `# Known failures

<!-- Generated from scenarios/ by make generate. -->

Forty kinds of failure are drawn from 328 public reports about programs that run AI coding CLIs in tmux.
Four were found on the real engines: `+"`long-answer`, `question`, `turn-ending` and `wrong-conversation`"+`.
`+"`stages`"+` walks through an agent's life. Each is a scenario that the runtime passes.
`+"`tmuxsim run NAME`"+` runs a kind with its variants, and `+"`tmuxsim show NAME`"+` prints one to start from.

| Scenario | Runs | What goes wrong |
|---|---|---|
`+page)
}
