package fakeengines_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

const (
	claudeState = home + "/.claude.json"
	codexConfig = home + "/.codex/config.toml"
	someUUID    = "11111111-2222-4333-8444-555555555555"
)

func TestLaunches(t *testing.T) {
	newer := func() files { return files{home + "/.codex/version.json": `{"latest_version": "9.9.9"}`} }
	trusts := func(dir string) files {
		return files{claudeState: `{"projects": {"` + dir + `": {"hasTrustDialogAccepted": true}}}`}
	}
	for _, row := range []struct {
		command string
		files   files
		env     []string
		check   check
	}{
		{"claude", nil, nil, is("gate:trust")},
		{"claude", trusts(cwd), []string{"CLAUDECODE=1", "TERM=dumb"}, is("ready")},
		{"claude", trusts("/tmp/w"), nil, is("gate:trust")}, // a parent does not cover a repository
		{"claude --dangerously-skip-permissions", trusts(cwd), nil, is("gate:bypass")},
		{`claude --permission-mode=bypassPermissions --settings {"skipDangerousModePermissionPrompt":true}`,
			trusts(cwd), nil, is("ready")},
		{"claude", nil, nil, steps(press(down, "x", enter), status(1))},
		{"claude hello", nil, nil, steps(got(), press(down, enter), got("hello"))},
		{"claude", nil, nil, steps(press("1", "y", escape), status(0), shows("Trust this folder?"))},
		{"claude", files{claudeState: `{"hasCompletedOnboarding": false}`},
			nil, steps(is("gate:theme"), press(enter), is("gate:security-notes"))},
		{"claude", files{cwd + "/.mcp.json": `{"mcpServers": {"db": {}}}`},
			nil, steps(press(up, enter), shows("this project: db"))},
		{"claude --nope", nil, nil, steps(status(1), shows("unknown option '--nope'"))},
		{"claude --model", nil, nil, status(1)},
		{"claude -c", nil, nil, steps(status(1), shows("No conversation found to continue"))},
		{"claude -r " + someUUID, nil, nil, steps(status(1), shows(someUUID))},
		{"claude --session-id 7", nil, nil, status(1)},
		{"claude -v", nil, nil, steps(status(0), shows("2.1.358 (Claude Code)"))},
		{"claude -p -- -x", nil, nil, steps(got("-x"), status(0), shows("Done."))},
		{"claude -p", nil, nil, status(1)},

		{"codex", newer(),
			nil, steps(is("gate:update"), press("2"), is("gate:trust"), press("1"), is("gate:trust"),
				press(enter), shows("Update available!"))},
		{"codex hello", newer(), nil, steps(is("gate:trust"), press(enter), got("hello"))},
		{"codex", files{codexConfig: "# mine\n[projects.\"" + cwd + "\"]\r\ntrust_level='trusted'"}, nil, is("ready")},
		{`codex -c a.b=true -c projects={"` + cwd + `"={trust_level="trusted"}}`, nil, nil, is("ready")},
		{"codex", files{codexConfig: "not toml"}, nil, steps(status(1), shows("config.toml:1:5: "))},
		{"codex", nil, []string{"TERM=dumb"}, steps(is("gate:term-dumb"), press(enter), status(1))},
		{"codex resume " + someUUID, nil, nil, steps(status(1), shows("No saved session"))},
		{"codex --full-auto", nil, nil, status(2)},
		{"codex exec -- hi", nil, nil, steps(got("hi"), status(0))},

		{"gemini --yolo", nil, nil, steps(press("fix issue 3 today"), shows("untrusted"), lacks("YOLO"))},
		{"gemini -i hi", nil, nil, steps(press(enter), got("hi", "hi"))},
		{"gemini", nil, nil, steps(press(escape), status(130))},
		{"gemini --yolo -p hi", nil, nil, status(55)},
		{"gemini --skip-trust --prompt=hi", nil, nil, steps(got("hi"), status(0))},
		{"gemini --skip-trust -r latest", nil, nil, is("ready")},
		{"gemini -r " + someUUID, nil, nil, status(42)},
		{"qwen -r " + someUUID, nil, nil, status(1)},
		{"kimi -S " + someUUID, nil, nil, status(1)},
		{"opencode -s ses_x", nil, nil, status(1)},
		{"qwen", nil, nil, is("ready")},
		{"qwen", files{home + "/.qwen/settings.json": `{"security": {"folderTrust": {"enabled": true}}}`},
			nil, steps(is("gate:trust"), press(escape), is("ready"))},
		{"kimi --yolo -w . --print -p hi", nil, nil, status(1)},
		{"kimi --yolo -p hi", nil, nil, steps(status(1), shows("Cannot combine"))},
		{"kimi", nil, nil, steps(press(escape), status(0), shows("Bye!"))},
		{"opencode --yolo -p hi", nil, nil, status(1)},
		{"opencode --prompt hi", nil, nil, steps(got("hi"), is("ready"), press(ctrlC), status(0))},
		{"opencode run two words", nil, nil, steps(got("two words"), status(0))},
		{"openclaw", nil, nil, is("ready")},
		{"openclaw tui --nope", nil, nil, status(1)},
		{"openclaw", files{home + "/.openclaw/openclaw.json": "{}"},
			nil, steps(is("gate:onboarding"), press(escape), status(1))},
		{"openclaw tui", nil, nil, steps(status(1), shows("Missing gateway auth token."))},
		{"openclaw agent --local -m hi", nil, nil, steps(got("hi"), status(0))},
		{"nanobot agent -w . -m hi", nil, nil, steps(got("hi"), status(0))},
		{"nanobot agent", nil, nil, steps(shows("You:"), ask(":q"), status(0))},
		{"nanobot agent --classic", nil, nil, steps(shows("No such option: --classic"), status(2))},
		{fakeengines.Shell, nil, nil, steps(press("touch marker\r"), got(), logged(journal.Shell, "touch marker"))},
	} {
		t.Run(row.command, func(t *testing.T) {
			words := strings.Fields(row.command)
			row.check(t, launch{engine: words[0], args: words[1:], files: row.files, env: row.env}.settle(t))
		})
	}
}

func TestTrustAndConversationsAreRemembered(t *testing.T) {
	for engine, row := range map[string]struct{ accept, resume []string }{
		"claude": {[]string{down, enter}, []string{"--continue"}},
		"codex":  {[]string{enter}, []string{"resume", "--last"}},
		"gemini": {[]string{enter}, []string{"--resume", "latest"}},
		"kimi":   {[]string{enter}, []string{"-c"}},
	} {
		first := launch{engine: engine}.settle(t).keys(row.accept...).prompt("hello")
		second := launch{engine: engine, args: row.resume, files: first.files}.settle(t)
		assert.Equal(t, []string{"starting", "ready"}, second.states(), engine)
	}
}

func TestWhatEnginesMakeOfPastedText(t *testing.T) {
	for _, row := range []struct {
		engine, text string
		check        check
	}{
		{"claude", " a\tb\r\ne\u0301 \x1b[31mred\u200b \n", got(" a    b\né red")},
		{"claude", "a\nb\nc\nd \n", got("a\nb\nc\nd ")},
		{"claude@2.0.76", "a\r\nb ", got("a\n\nb ")},
		{"codex@0.77.0", " !ls", logged(journal.Shell, "ls")},
		{"claude", `end\`, got()},
		{"claude", "!ls", steps(got(), logged(journal.Shell, "ls"))},
		{"claude", "!" + linesOf(2000), got()},
		{"claude", " !ls", got(" !ls")},
		{"claude", "/nosuch", got()},
		{"claude", "/tmp/x is full", got("/tmp/x is full")},
		{"claude", " /quit now", status(0)},
		{"codex", " a\te\u0301\\ ", got("a\te\u0301\\")},
		{"codex", " /quit", got("/quit")},
		{"codex", "/nosuch", steps(got(), is("draft"))},
		{"gemini", "/nosuch", got("/nosuch")},
		{"gemini", cwd + "/.git", got("@" + cwd + "/.git")},
		{"opencode", " a\nb\nc\n", got("a\nb\nc ")},
		{"openclaw", `end\`, steps(got(), is("draft"))},
		{"openclaw", "!ls", steps(is("approval"), press(down, enter), logged(journal.Shell, "ls"))},
	} {
		t.Run(row.engine, func(t *testing.T) { row.check(t, ready(t, row.engine).prompt(row.text)) })
	}
}

func TestMessagesAtAnApproval(t *testing.T) {
	const tool = "touch x"
	for name, c := range map[string]check{
		"claude paste": steps(ask("b"), is("approval"), got("a", "b")),
		"claude typed": steps(press("go on", enter), logged(journal.Approved, tool)),
		"codex paste":  steps(ask("b"), logged(journal.Declined, tool), got("a", "b")),
		"codex typed":  steps(press("okay"), logged(journal.Approved, tool)),
		"gemini paste": steps(ask("b"), logged(journal.Approved, tool), got("a")),
	} {
		t.Run(name, func(t *testing.T) { c(t, ready(t, strings.Fields(name)[0], "on=a", "approval="+tool).prompt("a")) })
	}
}

func TestCodexTakesAPromptBeforeItsGates(t *testing.T) {
	p := launch{engine: "codex", settings: []string{"splash=2s"}}.settle(t).prompt("early")
	steps(shows("Waiting for startup"), later(time.Second), is("gate:trust"), got(), press(enter), got("early"))(t, p)
}

// jsonLines requires every line to be an object, and lists one field of each.
func jsonLines(t *testing.T, text, field string) (values []any) {
	t.Helper()
	for line := range strings.Lines(text) {
		var object map[string]any
		require.NoError(t, json.Unmarshal([]byte(line), &object), line)
		values = append(values, object[field])
	}
	return values
}

func TestFilesAndOneShotOutputAreJSON(t *testing.T) {
	const prompt = "say \"hi\"\n<now> {cwd}"
	settings := []string{"approval=ls", "reply=" + prompt}
	p := launch{engine: "claude", settings: settings, args: []string{
		"-p",
		prompt,
		"--session-id",
		someUUID,
		"--output-format",
		"stream-json",
		"--verbose",
		"--dangerously-skip-permissions",
	}}.settle(t)
	assert.Equal(t, []any{"system", "assistant", "user", "assistant", "result"}, jsonLines(t, string(p.output), "type"))
	assert.Equal(t, prompt, jsonLines(t, string(p.output), "result")[4])
	transcript := p.files[home+"/.claude/projects/-tmp-w-demo/"+someUUID+".jsonl"]
	assert.Equal(t, []any{"queue-operation", "queue-operation", "user", "assistant", "user", "assistant"},
		jsonLines(t, transcript, "type"))
	assert.Equal(t, append([]any{nil}, jsonLines(t, transcript, "uuid")[:5]...), jsonLines(t, transcript, "parentUuid"))

	p = launch{engine: "codex", args: []string{"exec", "--json", prompt}}.settle(t)
	assert.Equal(t, []any{"thread.started", "turn.started", "item.completed", "turn.completed"},
		jsonLines(t, string(p.output), "type"))
	thread := jsonLines(t, string(p.output), "thread_id")[0].(string)
	rollout := p.files[home+"/.codex/sessions/2026/12/25/rollout-2026-12-25T05-44-00-"+thread+".jsonl"]
	assert.Equal(t, "session_meta", jsonLines(t, rollout, "type")[0])
	assert.Contains(t, rollout, `"last_agent_message":"Done."`)
}

func TestOtherEnginesPrintJSON(t *testing.T) {
	for command, lines := range map[string]int{
		"gemini --skip-trust -p hi -o json": 1, "gemini --skip-trust -p hi -o stream-json": 4,
		"qwen hi -o json": 1, "qwen hi -o stream-json": 3,
		"kimi -p hi --output-format stream-json": 3, "opencode run --format json hi": 3,
	} {
		words := strings.Fields(command)
		output := string(launch{engine: words[0], args: words[1:], settings: []string{`reply=a "b"`}}.settle(t).output)
		assert.Contains(t, output, `"a \"b\""`, command)
		assert.Equal(t, lines, strings.Count(output, "\n"), command)
		for line := range strings.Lines(output) {
			assert.True(t, json.Valid([]byte(line)), line)
		}
	}
}

func TestTheSameInputGivesTheSameLife(t *testing.T) {
	eachBuiltin(t, func(t *testing.T, engine string) {
		live := func() *pane { return ready(t, engine, "approval=ls").prompt("a").keys(enter, ctrlC, ctrlC) }
		a, b := live(), live()
		assert.Equal(t, a.events, b.events)
		assert.Equal(t, a.output, b.output)
		assert.Equal(t, a.files, b.files)
	})
}
