package fakeengines_test

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/fakeengines"
)

const small = `format: 1
name: mycli
args: {flags: -q}
gates:
  - name: terms
    screen: |
      Accept the terms?
      {>menu}
    options:
      - {label: Quit, exit: 4}
      - {label: Accept}
screens:
  box: "mycli> {input}"
`

func parse(t *testing.T, text string) *pane {
	t.Helper()
	fake, err := fakeengines.Parse("my.yaml", []byte(text))
	require.NoError(t, err)
	return launch{fake: fake}.settle(t)
}

func TestASmallFakeWorks(t *testing.T) {
	for _, text := range []string{small, "\ufeff" + strings.ReplaceAll(small, "\n", "\r\n")} {
		steps(shows("> 1. Quit"), press("2"), ask("hi"), got("hi"), shows("Done.\nmycli>"))(t, parse(t, text))
	}
}

func TestWordsMayBeInAnyLetterCase(t *testing.T) {
	p := parse(t,
		small+"input: {trim: BOTH}\nat: {LAUNCH: [], Ready: {say: welcome}}\n"+
			"keys: [{key: tab, do: Submit}, {key: c-G, open: Terms}]\n")
	steps(press("2"), shows("welcome"), press(" hi "), press("\t"), got("hi"),
		press("\a"), shows("Accept the terms?"))(t, p)

	_, err := fakeengines.Parse("my.yaml", []byte(small+"at: {ready: [], Ready: []}\n"))
	assert.ErrorContains(t, err, `my.yaml:14:`)
	assert.ErrorContains(t, err, `"ready" was already given, in another letter case`)
}

func TestLimits(t *testing.T) {
	for text, want := range map[string]string{
		"  a: " + strings.Repeat("<bold>", 17):                              "more than 16 styles are open",
		"  a: '{cwd" + strings.Repeat("|json", 17) + "}'":                   "more than 16 filters",
		"keys:\n" + strings.Repeat("- {key: a, matches: 'a{1000}'}\n", 600): "past the limit of 1048576 bytes of text",
	} {
		_, err := fakeengines.Parse("my.yaml", []byte(small+text))
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "\n", "the limit is the only mistake")
	}
	_, err := fakeengines.Parse("my.yaml",
		[]byte(small+"keys: {key: a, matches: '"+strings.Repeat("a{1000}", 30_000)+"'}"))
	require.ErrorContains(t, err, "too large")
	assert.Less(t, len(err.Error()), 2000)
	p := parse(t, small+"keys: {key: C-g, set: {v: 'x{v}{v}{v}{v}'}}\n")
	steps(press("2"), press(strings.Repeat("\a", 13)), status(70), shows("the variable v is past the limit"))(t, p)
	for _, text := range []string{strings.Repeat("{v}", 20_000), strings.Repeat("{v}\n", 20_000),
		"{v" + strings.Repeat("|json", 16) + "}"} {
		p := parse(t, small+`keys: [{key: C-g, set: {v: '"{v}{v}{v}{v}'}}, {key: C-o, set: {w: `+strconv.Quote(text)+"}}]\n")
		steps(press("2"), press(strings.Repeat("\a", 11)+"\x0f"), status(70), shows("a template is past the limit"))(t, p)
	}
}

func TestAFakeCanExtendABuiltin(t *testing.T) {
	p := parse(t, "format: 1\nextends: codex\ngates: []\ninput: {placeholder: Say something}\nkeys: {key: C-g, exit: 9}\n")
	steps(shows("› Say something"), ask("!ls"), got(), press("\a"), status(9))(t, p)
}

func TestEveryMistakeHasAPlaceAndAHint(t *testing.T) {
	_, err := fakeengines.Parse("my.yaml", []byte(`format: 1
name: mycli
inptu: {}
keys:
  - {key: Entre, when: bussy, do: sumbit, open: approvl}
gates:
  - {name: a, options: [{exit: 1}]}
  - {name: a}
at: {redy: []}
input: {trim: bot}
screens:
  main: |
    fine
    <blod>{cwd|bse}
    {>hedaer}
  loop: "{>loop}"
`))
	require.Error(t, err)
	assert.Equal(t, `my.yaml:3:1: unknown key "inptu" (did you mean "input"?)
my.yaml:5:11: unknown key "Entre" (did you mean "Enter"?)
my.yaml:5:24: unknown variable "bussy" (did you mean "busy"?)
my.yaml:5:35: unknown action "sumbit" (did you mean "submit"?)
my.yaml:5:49: unknown dialog "approvl" (did you mean "approval"?)
my.yaml:7:25: an option needs a `+"`label`"+`
my.yaml:8:12: a second gate named "a"
my.yaml:9:12: unknown moment "redy" (did you mean "ready"?)
my.yaml:10:15: unknown value "bot" (did you mean "both"?)
my.yaml:14:5: unknown style "blod" (did you mean "bold"?) (write \< for a plain <)
my.yaml:15:5: unknown screen "hedaer" (did you mean "header"?)
my.yaml:16:9: screen "loop" includes itself, or more than 1000 screens`, err.Error())
}

func TestUnknownBuiltins(t *testing.T) {
	for name, want := range map[string]string{"cluade": `did you mean "claude"`, "codex@1": "0.177.3",
		"": "known: claude"} {
		_, err := fakeengines.Builtin(name)
		assert.ErrorContains(t, err, want)
	}
	latest, err := fakeengines.Builtin("Codex@latest")
	require.NoError(t, err)
	assert.Equal(t, "0.177.3", latest.Version())
}

func TestTemplatesLayThemselvesOut(t *testing.T) {
	for template, want := range map[string]string{
		"a{fill .}b":                      "a..........b",
		"{fill}ab{fill}":                  "     ab",
		"- {hang}one two three four":      "- one two\n  three four",
		"  日本語日本語日本語":                     "  日本語日本\n  語日本語",
		"{flow}one two three four":        "one two thre\ne four",
		"{cut}one two three four":         "one two thr…",
		"|{>header}|":                     "|x 1.0.0   |",
		"{if no}gone\n{if no}a{else}b":    "b",
		"{if cols>11 !no|no}wide{end} on": "wide on",
		`\{cwd} \<b> {"a":1} a < b`:       "{cwd} <b>\n{\"a\":1} a <\nb",
	} {
		fake, err := fakeengines.Parse("x.yaml",
			[]byte("format: 1\nname: x\nscreens:\n  main: |2\n    "+strings.ReplaceAll(template, "\n", "\n    ")))
		require.NoError(t, err)
		assert.Equal(t, want, strings.TrimRight(launch{fake: fake, cols: 12, rows: 5}.settle(t).text(), "\n"), template)
	}
}

// Whatever a file says, a fake that parses runs without a crash or a hang.
func FuzzParse(f *testing.F) {
	f.Add(small, "2hi\r")
	f.Add(
		"format: 1\nname: x\nat: {submit: {do: submit}, prompt: {do: [insert, submit]}}\n"+
			"screens: {prompt: '{>transcript}{>transcript}'}",
		"a\r\x1b[200~")
	f.Add(
		"format: 1\nname: x\nfacts: {a: {value: '{a}'}, chdir: {value: '{cwd}'}}\n"+
			"gates: [{name: g, options: [{label: a, show: '{menu}{input}'}]}]\n"+
			"menu: {row: '{>menu}{>menu}'}\ninput: {placeholder: '{input}'}",
		"\r")
	f.Fuzz(func(t *testing.T, text, input string) {
		if fake, err := fakeengines.Parse("x.yaml", []byte(text)); err == nil {
			launch{fake: fake}.settle(t).keys(input, input)
		}
	})
}

// Each engine process pays this as it starts.
func BenchmarkParse(b *testing.B) {
	data := must(os.ReadFile("builtin/claude-2.1.358.yaml"))
	for b.Loop() {
		must(fakeengines.Parse("claude.yaml", data))
	}
}
