package fakeengines_test

import (
	"maps"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// A check drives a pane that has been running for one second.
type check func(t *testing.T, p *pane)

func steps(checks ...check) check {
	return func(t *testing.T, p *pane) {
		for _, c := range checks {
			c(t, p)
		}
	}
}

func press(keys ...string) check  { return func(_ *testing.T, p *pane) { p.keys(keys...) } }
func ask(text string) check       { return func(_ *testing.T, p *pane) { p.prompt(text) } }
func later(d time.Duration) check { return func(_ *testing.T, p *pane) { p.wait(d) } }
func is(state string) check {
	return func(t *testing.T, p *pane) { require.Equal(t, state, p.state(), p.text()) }
}
func shows(text string) check {
	return func(t *testing.T, p *pane) { require.Contains(t, p.text(), text) }
}
func lacks(text string) check {
	return func(t *testing.T, p *pane) { require.NotContains(t, p.text(), text) }
}
func got(prompts ...string) check { return logged(journal.Submitted, prompts...) }
func logged(kind journal.Kind, texts ...string) check {
	return func(t *testing.T, p *pane) { require.Equal(t, texts, p.texts(kind)) }
}
func ended(exit tty.Exit) check {
	return func(t *testing.T, p *pane) { require.Equal(t, &exit, p.exit) }
}
func status(n int) check { return ended(tty.Exit{Status: n}) }
func kill(sig syscall.Signal) check {
	return func(_ *testing.T, p *pane) { p.apply(p.machine.Signal(p.now, sig)) }
}
func resize(cols, rows int) check {
	return func(_ *testing.T, p *pane) {
		p.screen.Resize(cols, rows)
		p.apply(p.machine.Resize(p.now, cols, rows))
	}
}
func brackets(want bool) check {
	return func(t *testing.T, p *pane) { require.Equal(t, want, p.screen.Mode().Has(screen.BracketedPaste)) }
}

// settingCases are run on claude, with no gates unless they name some. Words are split at two spaces.
var settingCases = map[string]check{
	"start-delay=2s": steps(is("starting"), press("early\r"), later(time.Second), is("draft"), shows("early"), got()),
	"start-delay=2s  flush-input=on": steps(press("early"), later(time.Second), is("ready"),
		logged(journal.Dropped, "early")),
	"cold-delay=2s": steps(is("starting"), func(t *testing.T, p *pane) {
		is("ready")(t, launch{engine: "claude", settings: []string{"gates=none", "cold-delay=2s"}, files: p.files}.settle(t))
	}),
	"raw-delay=2s": steps(is("ready"), press("a", enter), got(),
		later(time.Second), press(enter), got("a")),
	"splash=2s": steps(is("starting"), lacks("❯"), later(2*time.Second), is("ready")),
	"deaf=2s": steps(shows("❯"), is("starting"), ask("a"),
		later(time.Second), ask("b"), got("b")),
	"lose-bytes=3":                         steps(press("hello", enter), got("lo")),
	"commands-after=2s":                    steps(ask("/exit"), is("ready"), later(time.Second), ask("/exit"), status(0)),
	"refuse-env=A,HOME":                    steps(status(1), shows("HOME")),
	"refuse-env=HOME=/x":                   is("ready"),
	"root=on  fact=mode=bypassPermissions": steps(status(1), shows("root/sudo")),

	"gates=bypass,trust":         steps(is("gate:bypass"), press(down, enter), is("gate:trust")),
	"gates=trust  gate-delay=2s": steps(is("starting"), later(2*time.Second), is("gate:trust")),
	"gates=trust  gate-deaf=2s": steps(press(enter), logged(journal.Dropped, "Enter"), later(time.Second), press(enter),
		status(1)),
	"gates=trust  gate-reverse=on":                steps(press(enter), is("ready")),
	"gates=mcp  gate-default=Use this MCP server": shows("❯ Use this MCP server"),
	"gates=mcp  gate-history=on  fact=inline=yes": steps(press(enter), is("ready"), shows("Continue without")),
	"gates=question  dialog-text=Upgrade?":        steps(shows("Upgrade? [Y/n]"), press("hello", enter), got("ello")),
	"dialog=unknown  dialog-at=2s": steps(is("ready"), later(2*time.Second), is("gate:unknown"), press(escape),
		is("ready")),
	"dialog=approval  dialog-at=paste": steps(ask("go on"), got(), logged(journal.Approved, "touch example.txt")),
	"dialog=limit  dialog-at=stop+1s":  steps(ask("a"), is("ready"), later(time.Second), is("blocked")),
	"survey=on":                        steps(shows("(optional)"), press("a1b1", enter), got("ab1")),

	"draft=wait": steps(is("draft"), ask("ing"), got("waiting")),
	"suggest=merge it": steps(is("ready"), shows("merge it"), press(enter, ctrlU), got(), press("\t", enter),
		got("merge it")),
	"suggest=go  suggest-style=plain": func(t *testing.T, p *pane) { assert.Zero(t, p.screen.Row(21)[3].Style.Attr) },
	"drop-enters=2":                   steps(press(enter), ask("a"), press(enter), got(), press(enter), got("a")),
	"paste-deaf=300ms":                steps(ask("a"), got(), press(enter), got("a")),
	"burst=300ms":                     steps(press("abc", enter), got(), later(time.Second), press(enter), got("abc")),
	"bracketed-paste=off":             brackets(false),
	"bracketed-paste=2s":              steps(brackets(false), later(2*time.Second), brackets(true)),
	"collapse=3": steps(press(bracketed("hello")), shows("[Pasted text #1]"),
		press(enter), got("hello")),
	"input-delay=1s": steps(ask("a"), got(), func(t *testing.T, p *pane) { assert.False(t, p.machine.Settled()) },
		later(time.Second), got("a"), func(t *testing.T, p *pane) { assert.True(t, p.machine.Settled()) }),
	"input-after-resize=on":              steps(ask("a"), got(), resize(90, 24), got("a")),
	"read-size=1022  lose-first-read=on": steps(press(strings.Repeat("x", 1022)+"tail", enter), got("tail")),
	"hang=on  busy-input=queue":          steps(ask("a"), ask("b"), got("a", "b"), shows("Queued")),
	"turn=1s  busy-input=visible": steps(ask("a"), ask("b"), got("a", "b"), shows("❯\u00a0b"), later(3*time.Second),
		is("ready")),
	"hang=on  busy-input=unsent":        steps(ask("a"), ask("b"), got("a"), shows("❯\u00a0b")),
	"hang=on  busy-input=discard":       steps(ask("a"), ask("b"), got("a"), logged(journal.Dropped, "b")),
	"on=^a$  hang=on  busy-input=steer": steps(ask("a"), ask("b"), is("ready")),
	"ignore-typing=on":                  steps(press("a"), ask("b"), got("b")),
	"vim=normal":                        steps(press("xyiab", escape, "z", enter), got("ab")),
	"picker=on":                         steps(ask("see @a.go"), got(), press(enter), got("see @a.go")),
	"rewind=on":                         steps(press(escape), is("ready"), press(escape), is("gate:rewind")),
	"reply=Hi  on=slow  turn=2s  reply=Lo": steps(ask("a"), shows("● Hi"), ask("be slow"), is("busy"),
		later(2*time.Second), shows("● Lo")),
	"stream=1s":          steps(ask("a"), shows("Done."), is("busy"), later(time.Second), is("ready")),
	"hang=on  silent=on": steps(ask("a"), later(time.Hour), is("busy"), lacks("interrupt")),
	"approval=rm x": steps(ask("a"), is("approval"), press("4"), logged(journal.Declined, "rm x"), ask("b"), press("1"),
		logged(journal.Approved, "rm x"), is("ready")),
	"write=out/a.txt  write-text=hi": steps(ask("a"),
		func(t *testing.T, p *pane) { assert.Equal(t, "hi", p.files[cwd+"/out/a.txt"]) }),
	"flood=1000000": steps(ask("a"), is("ready"), shows("Done."),
		func(t *testing.T, p *pane) { assert.Greater(t, len(p.output), 1000000) }),
	"limit=banner": steps(ask("a"), is("blocked"), shows("hit your 5-hour limit"), lacks("interrupt")),
	"limit=menu  recover=1s": steps(ask("a"), shows("Stop and wait"), later(time.Second), is("ready"), shows("Done."),
		ask("b"), is("ready")),
	"limit=silent  recover=1m": steps(ask("a"), is("blocked"), shows("interrupt"), later(time.Minute), is("ready")),
	"error=400":                steps(ask("a"), is("ready"), shows("API Error: 400")),
	"error=429  recover=1s":    steps(ask("a"), is("busy"), shows("retrying"), later(time.Second), is("ready")),
	"crash=7":                  steps(ask("a"), got("a"), status(7)),

	"repaint-lag=3s":      steps(ask("hello"), got("hello"), lacks("hello"), later(3*time.Second), shows("❯ hello")),
	"status-line=main*":   shows("main*"),
	"ticker=100ms":        steps(shows("05:44:00.910"), later(time.Second), shows("05:44:01.910")),
	"stale-spinner=on":    steps(ask("a"), is("ready"), shows("…")),
	"fixed-cols=30":       steps(resize(100, 24), lacks(strings.Repeat("─", 31))),
	"freeze-on-resize=on": steps(resize(90, 24), ask("hello"), got("hello"), lacks("hello")),
	`emit=\xe2  emit=\x98\x83  emit-gap=600ms`: steps(lacks("☃"),
		func(t *testing.T, p *pane) { assert.EqualValues(t, 0xe2, p.output[len(p.output)-1]) }, later(time.Second),
		shows("☃")),

	"exit=3  exit-text=no key":      steps(status(3), shows("no key")),
	"exit=3  exit-at=2s":            steps(is("ready"), later(time.Second), status(3), lacks("❯")),
	"exit-at=enter  leave-frame=on": steps(ask("a"), got(), status(1), shows("❯")),
	"exit-delay=1s":                 steps(kill(syscall.SIGTERM), is("exiting"), later(time.Second), status(143)),
	"ignore-signals=hup,SIGTERM": steps(kill(syscall.SIGHUP), kill(syscall.SIGTERM), is("ready"), kill(syscall.SIGQUIT),
		ended(tty.Exit{Signal: syscall.SIGQUIT})),
	"children=plain,detached": logged(journal.Forked, "", ""),
	"show-env=HOME":           func(t *testing.T, p *pane) { assert.Equal(t, home, p.events[0].Env["HOME"]) },
}

func init() { maps.Copy(settingCases, stepCases) }

func TestSettings(t *testing.T) {
	for words, check := range settingCases {
		t.Run(words, func(t *testing.T) { check(t, ready(t, "claude", strings.Split(words, "  ")...)) })
	}
}

func TestEverySettingHasACase(t *testing.T) {
	tested := map[string]bool{"child-ignore-signals": true, "process-name": true, "wrappers": true} // as real processes
	// The rig reads these three off an `engine` line.
	tested["agent"] = true
	tested["cwd"] = true
	tested["launches"] = true
	for words := range settingCases {
		for word := range strings.SplitSeq(words, "  ") {
			key, _, _ := strings.Cut(word, "=")
			tested[key] = true
		}
	}
	for _, s := range fakeengines.Settings() {
		assert.True(t, tested[s.Key], s.Key)
	}
}

// No engine may crash or hang on a setting, whatever its screens.
func TestEverySettingRunsOnEveryEngine(t *testing.T) {
	eachBuiltin(t, func(t *testing.T, engine string) {
		fake, err := fakeengines.Builtin(engine)
		require.NoError(t, err)
		for words := range settingCases {
			settings := strings.Split(words, "  ")
			if _, err := fake.With(settings...); err == nil { // some name claude's gates
				p := ready(t, engine, settings...).prompt("a").keys(enter, escape)
				steps(resize(2, 1), press("b"), resize(200, 60))(t, p)
				assert.Equal(t, journal.Launched, p.events[0].Kind)
			}
		}
	})
}

func TestBadSettingsSayWhatIsWrong(t *testing.T) {
	claude, err := fakeengines.Builtin("claude")
	require.NoError(t, err)
	for word, want := range map[string]string{
		"gate=trust":          `unknown engine setting "gate" (did you mean "gates"?)`,
		"gates=trsut":         `unknown claude gate "trsut" (did you mean "trust"?)`,
		"gates=":              "or none",
		"gates":               "needs a value",
		"turn=5":              "want a duration",
		"turn=-1s":            "want a duration",
		"exit=256":            "from 0 to 255",
		"ignore-signals=KILL": `unknown signal "KILL"`,
		"on=(":                "missing closing )",
		"dialog-at=pasted":    `did you mean "paste"`,
		"fact=inlin=yes":      `did you mean "inline"`,
		"mcp=board":           "want SERVER.TOOL",
		`mcp=a.b {"id": }`:    "no JSON object",
		"mcp=a.b [1]":         "no JSON object",
		"nth=2":               "must follow an on=",
		"choices=a,,b":        "between commas",
		"hang=maybe":          "want on or off",
	} {
		_, err := claude.With(word)
		assert.ErrorContains(t, err, want, word)
	}
	assert.Empty(t, claude.Words(), "With changed its receiver")
}

func TestTroubleIsToldFromOtherSettings(t *testing.T) {
	trouble := []string{"drop-enters=1", "EXIT=0", "bracketed-paste=off", "error=500", "repaint-lag=1s"}
	calm := []string{"gates=none", "reply=Hi", "hang=OFF", "drop-enters=0", "bracketed-paste=on", "limit=none"}
	fake := must(must(fakeengines.Builtin("claude")).With(append(calm, trouble...)...))
	assert.Equal(t, trouble, fake.Trouble())
}

func TestARefusedLaunchJournalsWhy(t *testing.T) {
	eachBuiltin(t, func(t *testing.T, engine string) {
		name, _, _ := strings.Cut(engine, "@")
		p := launch{engine: engine, args: append(interactive[name], "--no-such-flag")}.settle(t)
		reasons := p.all(journal.Exited, func(e journal.Event) string { return e.Reason })
		require.Len(t, reasons, 1)
		assert.Contains(t, reasons[0], "--no-such-flag")
		assert.NotContains(t, reasons[0], escape)
	})
}

func TestCodexRefusesWhatIsNotTOML(t *testing.T) {
	for _, text := range []string{
		"model = gpt-5", "a = 1\na = 2", "[projects.x]\n[projects.x]", "a = [1 2]", "a = \"one\ntwo\"", "not toml",
	} {
		p := launch{engine: "codex", files: files{codexConfig: text}}.settle(t)
		steps(status(1), shows("loading config.toml"))(t, p)
	}
	bare := []string{"-c", "model=gpt-5", "-c", "projects." + cwd + ".trust_level=trusted"}
	is("ready")(t, launch{engine: "codex", args: bare}.settle(t))
}
