package harness_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/harness"
	"github.com/tmuxsim/tmuxsim/internal/testenv"
	"github.com/tmuxsim/tmuxsim/runtime"
)

func onEachBackend(t *testing.T, test func(*testing.T, harness.Options)) {
	t.Run("memory", func(t *testing.T) { test(t, harness.Options{Backend: harness.Memory}) })
	t.Run("fake", func(t *testing.T) { test(t, harness.Options{}) })
	t.Run("real", func(t *testing.T) { test(t, harness.Options{Backend: harness.Real, Tmux: testenv.Tmux(t, "3.6a")}) })
}

func TestLostKillReply(t *testing.T) {
	onEachBackend(t, func(t *testing.T, o harness.Options) {
		h := harness.New(t, o)
		ctx := t.Context()
		h.Engine("codex", "gates=update,trust")
		a, err := h.Runtime().Spawn(ctx, "coder", runtime.Spec{Engine: "codex", Accept: []string{"trust"}})
		require.NoError(t, err)
		_, err = a.Send(ctx, runtime.Message{Text: "one\ntwo"})
		require.NoError(t, err)
		h.Fault("@kill", "fail", "when=after")
		require.NoError(t, a.Close(ctx))
		require.Equal(t, []string{"one\ntwo"}, h.Received("coder"))
	})
}

func TestScripts(t *testing.T) {
	onEachBackend(t, func(t *testing.T, o harness.Options) { harness.RunScripts(t, "testdata", o) })
}

func TestCodeUnderTestFindsTheFakes(t *testing.T) {
	t.Setenv("ANTHROPIC_API_KEY", "must not be seen")
	t.Setenv("TMUX", "/the/users/own,1,0")
	h := harness.New(t)
	assert.Empty(t, os.Getenv("ANTHROPIC_API_KEY")+os.Getenv("TMUX"))
	require.NoError(t, exec.Command("tmux", "new-session", "-d", "-s", "work", "-n", "pair", "claude").Run())
	h.Do("screen", "pair", "Trust this folder")

	// The test binary stands in for the tmuxsim command too.
	out, err := h.Command("sh", "-c", "tmuxsim fault has-session fail stderr=boom && tmux has-session").CombinedOutput()
	assert.Error(t, err)
	assert.Equal(t, "boom\n", string(out))
	assert.Empty(t, h.Received("work"))

	out, err = h.Command("sh", "-c",
		"tmuxsim fault 'ls fail stderr=bang' && tmuxsim happened --not updated && tmux ls").CombinedOutput()
	assert.Error(t, err)
	assert.Equal(t, "bang\n", string(out))
	assert.EqualError(t, h.Command("tmuxsim", "journal", "--kind", "gate").Run(), "exit status 2",
		"it must not ignore a filter")
}

// A test is skipped for exec.ErrNotFound, which a mistyped path must not bring about.
func TestOnlyATmuxThatIsNotInstalledIsNotFound(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := harness.Open(harness.Options{Backend: harness.Real})
	assert.ErrorIs(t, err, exec.ErrNotFound)
	_, err = harness.Open(harness.Options{Backend: harness.Real, Tmux: "/no/such/tmux"})
	assert.ErrorIs(t, err, os.ErrNotExist)
	assert.NotErrorIs(t, err, exec.ErrNotFound)
}

func TestRunScriptsPassesOverHiddenFiles(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "[cases]")
	require.NoError(t, os.Mkdir(dir, 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "._a.txtar"), []byte("\x00\x05"), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "a.TXTAR"), []byte("list"), 0o600))
	harness.RunScripts(t, dir, harness.Options{Backend: harness.Memory})
}

func TestScenariosThatMustFail(t *testing.T) {
	const ready = "engine claude gates=none\nspawn a --engine claude --prompt hello\n"
	const goodbye = `s.txtar:3: received a goodbye
a did not receive what was expected
expected: ["goodbye"]
received: ["hello"]`
	const nonsense = "s.txtar:4: stdout nonsense\nno match for `nonsense` found in stdout\n[stdout]\n{"
	for script, want := range map[string]string{
		ready + "received a goodbye":                     goodbye,
		ready + "received a":                             `received: ["hello"]`,
		ready + "! received a hello":                     "expected not to",
		ready + "! received b hello":                     `unknown agent "b"`,
		ready + "! happened submitted text=hel.*":        "the journal has 1 such events",
		ready + "happened submitted text=hel":            `a submitted text=hello`,
		ready + "! happened submited":                    `did you mean "submitted"`,
		ready + "! happened submitted txt=x":             `did you mean "text"`,
		ready + "! happened exited agent=b":              `unknown agent "b"`,
		ready + "! screen a hello":                       "expected not to",
		ready + "! send a hi --nope":                     "unknown flag --nope",
		ready + "! await a redy":                         `did you mean "ready"`,
		ready + "! status a":                             "expected: failed or unknown\nreceived: succeeded",
		ready + "send a '' --want unknown":               "expected: unknown\nreceived: failed",
		ready + "send a '' --background":                 "(at the end)",
		ready + "fault @kill fail":                       "never fired",
		ready + "status a\nstdout nonsense":              nonsense,
		ready + "! leaked hello":                         "the text leaked into the journal",
		"! engine claude":                                "cannot be negated",
		"! spawn a --engine claude --size 0x0":           "COLSxROWS",
		"engine claude gate=none":                        `did you mean "gates"`,
		"spwan a":                                        `did you mean "spawn"`,
		"[nope] spawn a":                                 "unknown condition",
		"engine f.yaml\n-- f.yaml --\nformat: 1\nnam: x": `f.yaml:2:1: unknown key "nam"`,
	} {
		loaded, err := harness.Load("s.txtar", []byte(script))
		require.NoError(t, err)
		result := loaded[0].Run(t.Context(), harness.Options{Backend: harness.Memory})
		assert.Equal(t, harness.Failed, result.Outcome, script)
		assert.Contains(t, result.Failure(), want, script)
	}
}

func TestAFailurePointsToItsCause(t *testing.T) {
	const (
		claude = "engine claude gates=trust gate-deaf=0s\ntmux new-session -d -s a claude\nscreen a 'No, exit'\n"
		oneRow = "engine f.yaml\nspawn a --engine p.yaml\n"
		files  = "\n-- f.yaml --\nformat: 1\nname: x\nscreens: {box: '{flow}x> {input}'}\n" +
			"-- p.yaml --\nformat: 1\nname: x\nlaunch: {command: [x]}\ninputs: {marker: '^x> '}\npaste: {bracketed: true}\n"
		unread   = "its profile finds no input or dialog on the screen"
		includes = "add `# include: beside.yaml`"
	)
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "beside.yaml"), []byte("format: 1\nname: x\n"), 0o600))
	for _, row := range []struct{ script, want, not string }{
		{
			claude + "tmux send-keys -t a Enter\nhappened exited\nreceived claude hi",
			"gate name=trust choice=\"No, exit\"\n  claude %0 exited status=1\n",
			"state name=",
		},
		{oneRow + "send a one${NL}two" + files, unread, ""},
		{oneRow + "send a one${NL}two --timeout 1s" + files, unread, ""},
		{"engine claude gates=trust\nspawn a --engine claude\nawait a exited", "gate", unread},
		{"engine beside.yaml", includes, ""},
		{"spawn a --engine=beside.yaml", includes, ""},
		{"# include: beside.yaml\nengine beside.yaml nope=1", "nope", includes},
		{"cd '" + dir + "'\n! exists beside.yaml", "beside.yaml", includes},
		{"engine nowhere.yaml", "nowhere.yaml", "# include"},
	} {
		loaded, err := harness.Load(filepath.Join(dir, "s.txtar"), []byte(row.script))
		require.NoError(t, err)
		failure := loaded[0].Run(t.Context(), harness.Options{Backend: harness.Memory}).Failure()
		assert.Contains(t, failure, row.want, row.script)
		if row.not != "" {
			assert.NotContains(t, failure, row.not, row.script)
		}
	}
}

func TestSilentTrapsAreRefused(t *testing.T) {
	for script, want := range map[string]string{
		"\ntmux display -p #{pane_id}":   "s.txtar:2: an unquoted # starts a comment",
		"send a issue#12":                "an unquoted #",
		"tmux kill-session -t $0":        "an unquoted $0 expands to nothing",
		"tmux kill-pane -t $S:$1.0":      "an unquoted $1",
		"tmux kill-session -t ${0}":      "an unquoted $0",
		"exec echo $?":                   "an unquoted $?",
		"tmux display -p #S":             "an unquoted #",
		"received a #12":                 "an unquoted #",
		"list\n--p--\ntext":              "s.txtar:2: a file starts with `-- NAME --`",
		"list\n— p —\ntext":              "s.txtar:2: a file starts with `-- NAME --`",
		"```txtar\nlist":                 "Markdown fence",
		"list\n-- p --\n-- p --\n":       `two files named "p"`,
		"# each: A=1\n# each: A=2\nlist": "a second `# each:` line for A",
		"send a “hello there”":           "curly quotes",
		"engine claude draft=‘x’":        "curly quotes",
		`send a "hello there"`:           "double quotes do not join words",
		"send a it's":                    "never closed",
		"spawn a\u00a0--engine claude":   "no-break space",
		"spawn a –engine claude":         "a long dash",
		"# only a comment":               "has no commands",
		"# each: A\nlist":                "want `# each: NAME=A,B`",
		"# options: speed=1\nlist":       "unknown option",
		"# include: missing.yaml\nlist":  "s.txtar:1: open missing.yaml",
		"list\n-- ../outside --\n":       "outside the working directory",
		"list\nsend a caf\xe9":           "s.txtar:2: not valid UTF-8",
	} {
		_, err := harness.Load("s.txtar", []byte(script))
		assert.ErrorContains(t, err, want, script)
	}
}

func TestScenariosAsPeopleSaveThem(t *testing.T) {
	const clean = "engine claude gates=none\nspawn a --engine claude # it’s new\n" +
		"send a --file p\nreceived a 'é “one”'${NL}two\n-- p --\né “one”\ntwo\n"
	utf16 := []byte{0xfe, 0xff}
	for _, r := range clean {
		utf16 = append(utf16, byte(r>>8), byte(r))
	}
	for name, text := range map[string]string{
		"clean":    clean,
		"crlf":     strings.ReplaceAll(clean, "\n", "\r\n"),
		"bom":      "\ufeff" + clean,
		"utf-16":   string(utf16),
		"blanks":   strings.Replace(clean, "\n", " \t\n", 5),
		"unended":  strings.TrimSuffix(clean, "\n"),
		"tabs":     strings.Replace(clean, "spawn a ", "\n\tspawn\ta\t", 1),
		"capitals": strings.NewReplacer("engine claude", "Engine Claude", "send", "SEND").Replace(clean),
	} {
		loaded, err := harness.Load("s.txtar", []byte(text))
		require.NoError(t, err, name)
		result := loaded[0].Run(t.Context(), harness.Options{Backend: harness.Memory})
		assert.Equal(t, harness.Passed, result.Outcome, "%s: %s", name, result.Failure())
	}
}

func TestAFailureHoldsNoSecret(t *testing.T) {
	box, err := harness.Open(harness.Options{Backend: harness.Memory})
	require.NoError(t, err)
	defer box.Close()
	for _, line := range []string{
		"engine claude gates=none",
		"spawn a --engine claude --env API_KEY=hush-given --prompt hush-given",
	} {
		_, err = box.Do(t.Context(), strings.Fields(line)...)
		require.NoError(t, err)
	}
	_, err = box.Do(t.Context(), "received", "a", "other")
	assert.ErrorContains(t, err, "[redacted]")
	assert.NotContains(t, err.Error(), "hush")
}
