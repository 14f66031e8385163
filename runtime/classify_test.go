package runtime_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/runtime"
)

func TestOnlyTheLivePartOfAScreenCounts(t *testing.T) {
	const (
		rule   = "\x1b[38;5;244m────────────────────\x1b[39m\n"
		footer = "  ⏸ manual mode on\n"
		box    = rule + "❯\u00a0\n" + rule + footer
		trust  = rule + " Trust this folder?\n \x1b[38;5;153m❯\x1b[39m No, exit\n   Yes, I trust this folder\n" +
			" enter to confirm · esc to cancel\n"
		ask = " Do you want to proceed?\n \x1b[38;5;153m❯\x1b[39m 1. Yes\n   2. No\n esc to cancel\n"
	)
	quote := func(screen string) string {
		plain := strings.NewReplacer("\x1b[38;5;153m", "", "\x1b[38;5;244m", "", "\x1b[39m", "").Replace(screen)
		return "\x1b[38;5;231m●\x1b[39m It showed:\n  " + strings.ReplaceAll(strings.TrimSuffix(plain, "\n"), "\n",
			"\n  ") + "\n"
	}
	input := func(text string) string { return rule + "❯\u00a0" + text + "\n" + rule + footer }
	profile, err := runtime.BuiltinProfile("claude")
	require.NoError(t, err)
	for name, c := range map[string]struct{ screen, want string }{
		"nothing yet":                  {"", "starting"},
		"an old gate above the input":  {trust + box, "ready"},
		"an old input above a gate":    {box + trust, "gate:trust"},
		"an old input above a dialog":  {box + ask, "approval"},
		"a dialog above the input":     {ask + box, "approval"},
		"a quoted dialog":              {quote(ask) + box, "ready"},
		"a quoted spinner and hint":    {quote("✻ Thinking…\nesc to interrupt\n") + box, "ready"},
		"a quoted input above a gate":  {quote(box) + trust, "gate:trust"},
		"a gate quoted by an approval": {quote(trust) + rule + ask, "approval"},
		"an old spinner":               {"✻ Thinking…\n● Done.\n" + box, "ready"},
		"a live spinner":               {"● Done.\n✻ Thinking…\n  ⎿  Tip\n" + box, "busy"},
		"a suggestion":                 {input("\x1b[7mg\x1b[0;2mo ahead\x1b[0m"), "ready"},
		"a draft, caret at its start":  {input("\x1b[7mg\x1b[0mo ahead"), "draft"},
		"one letter under the caret":   {input("\x1b[7mg\x1b[0m"), "draft"},
		"a draft of the hint's words":  {input("Press up to edit queued messages"), "draft"},
		"a draft of the busy hint":     {input("esc to interrupt"), "draft"},
		"a draft under an empty row":   {input("\n  second row"), "draft"},
		"a menu never seen before":     {" Send usage data?\n ❯ Sure\n   Never\n", "gate:unknown"},
		"a one-key question":           {"Update now? [Y/n]\n", "gate:unknown"},
	} {
		assert.Equal(t, c.want, profile.Classify(runtime.Screen{Capture: c.screen}).String(), name)
	}

	leftBehind := runtime.Screen{Capture: box + "$\n", HasCursor: true, CursorX: 2, CursorY: 4}
	assert.NotEqual(t, runtime.Ready, profile.Classify(leftBehind).State, "the cursor has left the box")
}

func TestAShellsPromptIsNoInputForScreenReaders(t *testing.T) {
	profile, err := runtime.BuiltinProfile("claude")
	require.NoError(t, err)
	assert.Equal(t, runtime.Starting, profile.Classify(runtime.Screen{Capture: "$ claude\nKilled\n$\n"}).State)
}

func TestMistakesInAProfile(t *testing.T) {
	_, err := runtime.ParseProfile("p.yaml", []byte(`format: 1
name: p
inputs: {marker: '('}
states: {is: bussy, title: x}
dialogs: {is: gate, hint: x}
past: {}
`))
	require.Error(t, err)
	for _, want := range []string{
		"p.yaml:3:18: error parsing regexp",
		`p.yaml:4:14: unknown state "bussy" (did you mean "busy"?)`,
		"p.yaml:5:15:",
		`p.yaml:6:1: unknown key "past" (did you mean "paste"?)`,
	} {
		assert.ErrorContains(t, err, want)
	}
}

func FuzzClassify(f *testing.F) {
	f.Add("──\n❯\u00a0\x1b[2mx\n──\n ❯ 1. Yes\n  ┃  Allow once  Allow always  Reject\n╹▀▀\nYou: a\n› 2. b", 2, 1)
	f.Fuzz(func(t *testing.T, capture string, x, y int) {
		for _, engine := range runtime.Engines() {
			profile, err := runtime.BuiltinProfile(engine)
			require.NoError(t, err)
			status := profile.Classify(runtime.Screen{Capture: capture, Cols: 20, HasCursor: x >= 0, CursorX: x, CursorY: y})
			require.NoError(t, runtime.State(status.String()).Check())
		}
	})
}

func TestAProfileOverridesOnePartOfABuiltInOne(t *testing.T) {
	const box = "──────\n❯\u00a0\n──────\n"
	const text = "format: 1\nextends: claude\nstates: {is: busy, footer: thinking}\n"
	profile, err := runtime.ParseProfile("p.yaml", []byte(text))
	require.NoError(t, err)
	for footer, want := range map[string]string{"thinking": "busy", "esc to interrupt": "busy", "idle": "ready"} {
		assert.Equal(t, want, profile.Classify(runtime.Screen{Capture: box + footer}).String())
	}
	assert.Equal(t, []string{`inputs 1 finds the input at row 2, "❯"`, "states 1 gives busy: footer matches `thinking`"},
		profile.Explain(runtime.Screen{Capture: box + "thinking"}))
	assert.Contains(t, profile.Explain(runtime.Screen{Capture: "❯\u00a0"})[0], "row 1 has the marker of inputs 1")

	_, err = runtime.ParseProfile("p.yaml", []byte("format: 1\nextends: cluade\n"))
	assert.ErrorContains(t, err, `p.yaml: extends: unknown engine "cluade" (did you mean "claude"?)`)
}
