package fakeengines_test

import (
	"errors"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

const ctrlZ = "\x1a"

// finish gives the oldest job its result.
func (p *pane) finish(r driver.Result) driver.Job {
	p.t.Helper()
	require.NotEmpty(p.t, p.jobs, p.text())
	job := p.jobs[0]
	p.jobs = p.jobs[1:]
	r.ID = job.ID
	p.apply(p.machine.Done(p.now, r))
	return job
}

// runs checks the command that the engine is running, and ends it.
func runs(command, output string, status int) check {
	return func(t *testing.T, p *pane) {
		job := p.finish(driver.Result{Output: output, Status: status})
		require.Equal(t, command, job.Command.Argv[2])
	}
}

func idle(t *testing.T, p *pane) { require.Empty(t, p.jobs) }

func release(label string) check {
	return func(_ *testing.T, p *pane) { p.apply(p.machine.Release(p.now, label)) }
}

func steer(settings ...string) check {
	return func(_ *testing.T, p *pane) { p.apply(must(p.machine.Steer(p.now, settings...))) }
}

func turns(endings ...string) check {
	return func(t *testing.T, p *pane) {
		require.Equal(t, endings, p.all(journal.Turn, func(e journal.Event) string { return e.Name }))
	}
}

func replies(texts ...string) check { return logged(journal.Turn, texts...) }

func wrote(name, text string) check {
	return func(t *testing.T, p *pane) { require.Equal(t, text, p.files[cwd+"/"+name]) }
}

// transcript is Claude Code's, if it has written one.
func (p *pane) transcript() string {
	for path, text := range p.files {
		if strings.Contains(path, "/.claude/projects/") {
			return text
		}
	}
	return ""
}

const unattended = "fact=unattended=yes  fact=bypass-accepted=yes  "

// stepCases join settingCases.
var stepCases = map[string]check{
	"run=make  reply=Got ${output} in ${HOME}": steps(ask("a"), is("approval"), idle, press("1"), later(time.Hour),
		is("busy"), runs("make", "built\n", 2), is("ready"), shows("built"), replies("Got built in ${HOME}")),
	"run=make":                    steps(ask("a"), press("4"), idle, turns("interrupted"), logged(journal.Ran)),
	unattended + "run=sleep 9":    steps(ask("a"), is("busy"), press(escape), idle, is("ready"), turns("interrupted")),
	unattended + "run=sleep 8":    steps(ask("a"), kill(syscall.SIGTERM), status(143), idle),
	unattended + "run=a  crash=3": steps(ask("a"), runs("a", "", 0), status(3)),
	"approval=a  crash=3":         steps(ask("a"), status(3)),
	unattended + "run=a  say=Half way  run=b": steps(ask("a"), lacks("Half"), runs("a", "", 1), shows("Half way"),
		runs("b", "", 0), turns("completed")),
	"approval=ls  output=a.txt  reply=See ${output}": steps(ask("a"), press("1"), idle, replies("See a.txt")),
	"write=f  write-text=hi  approval=ls":            steps(ask("a"), wrote("f", ""), press("1"), wrote("f", "hi")),
	"write=a  write-text=1  write=b  write-text=2":   steps(ask("a"), wrote("a", "1"), wrote("b", "2")),
	"write-text=1  write=a  write-text=2  write=b":   steps(ask("a"), wrote("a", "1"), wrote("b", "2")),
	"write=a  write-text=1  on=x  write=b":           steps(ask("x"), wrote("a", ""), wrote("b", "1")),
	"approval=ls  on=x  approval=":                   steps(ask("x"), turns("completed")),
	"mcp=board.close  reply=${output}":               steps(ask("a"), shows(`no MCP server "board"`), turns("completed")),

	"ask=Which?  choices=Red, Blue  reply=${output} it is": steps(ask("a"), is("question"), shows("2. Blue"), press("2"),
		ask("b"), press("3", "Teal", enter), ask("c"), press(escape), replies("Blue it is", "Teal it is", "")),
	"wait=go": steps(ask("a"), release("other"), later(time.Hour), is("busy"), release("go"), is("ready"), ask("b"),
		turns("completed", "completed")),
	"background=1m": steps(ask("a"), shows("Done."), is("busy"), turns(), later(time.Minute), is("ready"), got("a"),
		replies(driver.AfterBackground)),
	"on=a  nth=2  times=2  error=400": steps(ask("a"), ask("b"), ask("a"), ask("a"), ask("a"),
		turns("completed", "completed", "failed", "failed", "completed")),

	"on=.  reply=One": steps(ask("a"), steer("reply=Two", "draft=x"), ask("y"), got("a", "xy"), replies("One", "Two"),
		steer("dialog=unknown"), is("gate:unknown"), steer("exit=9"), status(9)),
	"error=400  reply=Fine": steps(ask("a"), steer("error=none"), ask("b"), turns("failed", "completed")),
	"reply=Back": steps(press(ctrlZ), shows("is suspended"), is("suspended"), ask("a"), kill(syscall.SIGCONT), ask("b"),
		got("b"), shows("Back")),

	"record=missing": steps(ask("a"), func(t *testing.T, p *pane) { assert.Empty(t, p.transcript()) }),
	"record=late": steps(ask("a"), func(t *testing.T, p *pane) { assert.Empty(t, p.transcript()) }, later(3*time.Second),
		func(t *testing.T, p *pane) { assert.Contains(t, p.transcript(), "turn_duration") }),
}

func TestOnlySomeSettingsCanBeSteered(t *testing.T) {
	p := ready(t, "claude")
	_, err := p.machine.Steer(p.now, "reply=Lost", "gates=trust")
	require.ErrorContains(t, err, "gates cannot change")
	steps(ask("a"), replies("Done."))(t, p)
}

func TestAPromptsTextStaysText(t *testing.T) {
	const task = "\"'$(rm x)\\\n${output} <b>"
	p := launch{
		engine: "claude",
		args:   []string{"--dangerously-skip-permissions", "--mcp-config", `{"mcpServers": {"a.b": {"command": "x"}}}`},
		settings: []string{
			"gates=none", "on=(?s)task (?P<id>.*)", `run=echo "${id}"`, `mcp=a.b.close {"id": "${id}"}`, "reply=${id}!",
		},
	}.settle(t)
	p.finish(driver.Result{Tools: []string{"close"}})
	p.prompt("task " + task)
	command := p.finish(driver.Result{Output: "out"}).Command
	assert.Equal(t, `echo "${id}"`, command.Argv[2])
	assert.Subset(t, command.Env, []string{"id=" + task, "output="})
	call := p.finish(driver.Result{}).Call
	assert.Equal(t, []any{task}, jsonLines(t, string(call.Input), "id"))
	assert.Equal(t, "a.b", call.Server)
	replies(task+"!")(t, p)
}

func TestACommandThatCannotStartFailsTheRun(t *testing.T) {
	p := ready(t, "opencode", "fact=unattended=yes", "run=make").prompt("a")
	p.finish(driver.Result{Err: errors.New("no such folder")})
	reasons := p.all(journal.Broken, func(e journal.Event) string { return e.Reason })
	assert.Equal(t, []string{"run=make: no such folder"}, reasons)
}

func TestEveryEngineCarriesOutEveryStep(t *testing.T) {
	eachBuiltin(t, func(t *testing.T, engine string) {
		p := ready(t, engine, "fact=unattended=yes", "say=First", "run=date", "write=f", "write-text=${output}",
			"ask=Go on?", "background=1s", "reply=Said ${output}")
		steps(ask("a"), runs("date", "Friday\n", 0), wrote("f", "Friday"), is("question"), shows("Go on?"),
			press(enter), shows("Said Yes"), later(2*time.Second), is("ready"), turns("completed"))(t, p)
	})
}

func TestASlowHookHoldsNothingElse(t *testing.T) {
	start := func() *pane {
		hook := `{"hooks": {"UserPromptSubmit": [{"hooks": [{"command": "slow"}]}],
			"SessionEnd": [{"matcher": "prompt_input_exit", "hooks": [{"command": "slow"}]}]}}`
		return launch{engine: "claude", settings: []string{"gates=none"}, args: []string{"--settings", hook}}.settle(t)
	}
	steps(ask("a"), ask("b"), is("busy"), shows("esc to interrupt"), got(), runs("slow", "", 0), runs("slow", "", 0),
		got("a", "b"))(t, start())
	steps(ask("a"), press(escape), idle, is("draft"), got(), press(enter), runs("slow", "", 0), got("a"))(t, start())
	steps(ask("a"), kill(syscall.SIGHUP), status(129))(t, start())
	steps(ask("/exit"), is("exiting"), kill(syscall.SIGTERM), is("exited"))(t, start())
}

func TestPermissionRulesDecideWhetherADialogOpens(t *testing.T) {
	const asks, runs, refused = "approval", "busy", "ready"
	allow := func(rule string) string { return `claude|--settings|{"permissions": {"allow": ["` + rule + `"]}}` }
	for _, row := range []struct {
		argv    string
		command string
		state   string
	}{
		{"claude", "git commit", asks},
		{"claude|--allowedTools|Read,Bash", "git commit", runs},
		{"claude|--allowedTools|Read Bash(git commit *)", "git commit -m 'a; b' 2>&1", runs},
		{allow("Bash(git:*)"), "git add . && git commit", runs},
		{allow("Bash(git:*)"), "git add . && rm x", asks},
		{allow("Bash(git:*)"), `git commit -m "$(rm x)"`, asks},
		{allow("Bash(git:*)"), "gitk", asks},
		{allow("Bash(git status)"), "git status -s", asks},
		{"claude|--permission-mode|acceptEdits", "mkdir x", runs},
		{"claude|--permission-mode|acceptEdits", "make", asks},
		{"claude|--permission-mode|auto", "make", runs},
		{"claude|--permission-mode|dontAsk", "make", refused},
		{"claude|--dangerously-skip-permissions|--disallowedTools|Bash(rm:*)", "ls; rm x", refused},
		{"codex", "make", asks},
		{"codex|-c|approval_policy=never", "make", runs},
		{"gemini|--allowed-tools|run_shell_command(git)", "git commit", runs},
		{"gemini|--allowed-tools|run_shell_command(git)", "make", asks},
		{"qwen|--allowed-tools|run_shell_command", "make", runs},
	} {
		argv := strings.Split(row.argv, "|")
		p := launch{engine: argv[0], args: argv[1:], settings: []string{"gates=none", "run=" + row.command}}.settle(t)
		assert.Equal(t, row.state, p.prompt("a").state(), "%s: %s", row.argv, row.command)
	}
}

func TestACustomCommandIsItsPrompt(t *testing.T) {
	for engine, file := range map[string][2]string{
		"claude":   {"/.claude/commands/rev.md", "\ufeff---\r\ndescription: x\r\n---\r\nReview $ARGUMENTS now\r\n"},
		"gemini":   {"/.gemini/commands/rev.toml", `prompt = "Review {{args}} now"`},
		"qwen":     {"/.qwen/commands/rev.md", "Review {{args}} now"},
		"opencode": {"/opencode.json", `{"command": {"rev": {"template": "Review $ARGUMENTS now"}}}`},
	} {
		p := launch{engine: engine, settings: []string{"gates=none"}, files: files{cwd + file[0]: file[1]}}.settle(t)
		assert.Equal(t, []string{"Review it now"}, p.prompt("/rev it").received(), engine)
	}
}

func TestEachDirectoryResumesItsOwnConversation(t *testing.T) {
	for _, row := range []struct {
		first  string
		resume string
		key    string
	}{
		{"claude -p hi --output-format json", "-c", "session_id"},
		{"codex exec --json hi", "resume --last", "thread_id"},
		{"gemini --skip-trust -p hi -o json", "-r latest", "session_id"},
		{"qwen -p hi -o stream-json", "-c", "session_id"},
		{"opencode run --format json hi", "-c", "sessionID"},
	} {
		shared := files{}
		pid := 100
		session := func(dir, command string) any {
			words := strings.Fields(strings.Replace(command, "hi resume --last", "resume --last hi", 1))
			pid++
			p := launch{engine: words[0], args: words[1:], files: shared, dir: dir, pid: pid}.settle(t)
			return jsonLines(t, string(p.output), row.key)[0]
		}
		one, two := session("/one/app", row.first), session("/two/app", row.first)
		require.NotEqual(t, one, two, row.first)
		assert.Equal(t, one, session("/one/app", row.first+" "+row.resume), row.first)
		assert.Equal(t, two, session("/two/app", row.first+" "+row.resume), row.first)
	}
}

func TestOpenCodeListsAndExportsItsConversations(t *testing.T) {
	run := func(shared files, command string) *pane {
		return launch{engine: "opencode", args: strings.Fields(command), files: shared}.settle(t)
	}
	first := run(nil, "run --format json --title Mine hi")
	id := jsonLines(t, string(first.output), "sessionID")[0].(string)
	assert.Contains(t, string(run(first.files, "session list --format json").output), `"id":"`+id+`"`)
	assert.Contains(t, string(run(first.files, "export "+id).output), `"text":"Done."`)
	status(0)(t, run(first.files, "session delete "+id))
	steps(status(1), shows("Session not found"))(t, run(first.files, "export "+id))
}

func TestTokenCountsGrow(t *testing.T) {
	var counts []float64
	for _, message := range jsonLines(t, ready(t, "claude").prompt("a").prompt("b").transcript(), "message") {
		message, _ := message.(map[string]any)
		if usage, has := message["usage"].(map[string]any); has {
			counts = append(counts, usage["input_tokens"].(float64))
		}
	}
	require.Len(t, counts, 2)
	assert.Greater(t, counts[1], counts[0])
}

func TestAServerOnAnotherMachineIsContactedOnlyWhenAskedAbout(t *testing.T) {
	const settings = `{"mcpServers": {"far": {"type": "http", "url": "https://far.invalid"}, "near": {"command": "x"}}}`
	for line, want := range map[string][]string{
		"":             {"near"},
		"mcp list":     {"far", "near"},
		"mcp get far":  {"far"},
		"mcp get near": {"near"},
	} {
		p := launch{
			engine:   "claude",
			settings: []string{"gates=none"},
			args:     strings.Fields(line),
			files:    files{home + "/.claude.json": settings},
		}.settle(t)
		var contacted []string
		for len(p.jobs) > 0 {
			contacted = append(contacted, p.finish(driver.Result{}).Connect.Name)
		}
		assert.Equal(t, want, contacted, line)
		assert.NotContains(t, p.text(), "Failed", line)
	}
}
