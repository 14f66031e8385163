package process

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	expect "github.com/Netflix/go-expect"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

const (
	specVariable     = "FAKEENGINES_TEST_SPEC"
	settingsVariable = "FAKEENGINES_TEST_SETTINGS"
	journalVariable  = "FAKEENGINES_TEST_JOURNAL"
	drained          = journal.Kind("drained")
	patience         = 30 * time.Second

	enter = "\r"
	down  = "\x1b[B"
	ctrlC = "\x03"
)

func bracketed(text string) string { return "\x1b[200~" + text + "\x1b[201~" }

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

// The test binary is also the engine, as the shims are.
func init() {
	serveIfAsked()
	if spec := strings.Fields(os.Getenv(specVariable)); len(spec) > 0 {
		var more []string
		_ = json.Unmarshal([]byte(os.Getenv(settingsVariable)), &more) // there may be none
		fake := must(must(fakeengines.Builtin(spec[0])).With(append(spec[1:], more...)...))
		file := must(os.OpenFile(os.Getenv(journalVariable), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600))
		syscall.Exit(Run(fake, "1", nil, recorder{json.NewEncoder(file)}))
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

type recorder struct{ *json.Encoder }

func (r recorder) Event(e journal.Event) { must(0, r.Encode(e)) }

func (r recorder) Drained(
	n int64,
) {
	r.Event(journal.Event{Kind: drained, Text: fmt.Sprint(n)})
}
func (recorder) Obey(func(sandbox.Order) *sandbox.Refusal) {}
func (recorder) Output([]byte)                             {}
func (recorder) Resize(int, int)                           {}

// An engine is a fake running for real.
type engine struct {
	*exec.Cmd
	t       *testing.T
	console *expect.Console
	home    string
}

func command(t *testing.T, spec string, args ...string) *engine {
	p := &engine{Cmd: exec.CommandContext(t.Context(), must(os.Executable()), args...), t: t, home: t.TempDir()}
	p.Dir = p.home
	p.Env = []string{
		"HOME=" + p.home,
		"PATH=" + os.Getenv("PATH"),
		specVariable + "=" + spec,
		journalVariable + "=" + p.home + "/journal",
	}
	return p
}

func (p *engine) write(name, text string) {
	path := filepath.Join(p.home, name)
	require.NoError(p.t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(p.t, os.WriteFile(path, []byte(text), 0o600))
}

func (p *engine) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(p.home, name))
	return string(data)
}

// onTerminal starts the process on a bare terminal.
func (p *engine) onTerminal() *engine {
	p.console = must(expect.NewConsole(expect.WithDefaultTimeout(patience)))
	p.Stdin = p.console.Tty()
	p.Stdout = p.console.Tty()
	p.Stderr = p.console.Tty()
	p.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	require.NoError(p.t, p.Start())
	p.t.Cleanup(func() {
		_ = p.Wait() // the test's context has killed it, if it was still running
		_ = p.console.Close()
	})
	return p
}

func (p *engine) expect(text string) *engine {
	p.t.Helper()
	seen, err := p.console.ExpectString(text)
	require.NoError(p.t, err, "waiting for %q in %q", text, seen)
	return p
}

func (p *engine) send(text string) *engine {
	must(p.console.Send(text))
	return p
}

func (p *engine) events(kind journal.Kind) (events []journal.Event) {
	for line := range strings.Lines(p.read("journal")) {
		var e journal.Event
		if json.Unmarshal([]byte(line), &e) == nil && e.Kind == kind {
			events = append(events, e)
		}
	}
	return events
}

func (p *engine) await(kind journal.Kind) journal.Event {
	p.t.Helper()
	require.Eventually(p.t, func() bool { return p.events(kind) != nil }, patience, 2*time.Millisecond, "no %s event",
		kind)
	return p.events(kind)[0]
}

func TestOnABareTerminal(t *testing.T) {
	p := command(t, "claude gate-deaf=0s").onTerminal()
	p.expect("Trust this folder?").send(down + enter).expect("auto mode on")
	text := strings.Repeat("a line of a prompt\n", 16_000) + "end"
	p.send(bracketed(text) + enter).expect("Done.").send(ctrlC + ctrlC).expect("Resume this session")
	require.NoError(t, p.Wait())
	assert.True(t, text == p.await(journal.Submitted).Text, "the prompt was changed")
	assert.Contains(t, p.read(".claude.json"), "hasTrustDialogAccepted")
}

func TestADrainWaitsForLateInput(t *testing.T) {
	p := command(t, "codex input-delay=200ms").onTerminal().expect("default")
	input := bracketed("hi") + enter
	must(p.console.Write([]byte(input)))
	// Only what has reached the terminal can be drained, so ask until all of it has.
	require.Eventually(t, func() bool {
		all := p.events(drained)
		return len(all) > 0 && all[len(all)-1].Text == fmt.Sprint(len(input)) || p.Process.Signal(syscall.SIGUSR2) != nil
	}, patience, 20*time.Millisecond)
	assert.Len(t, p.events(journal.Submitted), 1)
}

func TestSignalsChildrenAndWrappers(t *testing.T) {
	p := command(t,
		"codex wrappers=2 process-name=bun ignore-signals=HUP children=detached child-ignore-signals=TERM")
	p.onTerminal().expect("default")
	pid := p.await(journal.Launched).Pid
	child := p.await(journal.Forked).Child
	require.Greater(t, child, 1)
	t.Cleanup(func() { _ = syscall.Kill(child, syscall.SIGKILL) })
	assert.NotEqual(t, p.Process.Pid, pid)
	assert.Equal(t, child, must(syscall.Getpgid(child)))
	if runtime.GOOS == "linux" {
		assert.Regexp(t, "^bun\x00", string(must(os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", p.Process.Pid)))))
	}

	require.NoError(t, syscall.Kill(child, syscall.SIGTERM))
	require.NoError(t, p.Process.Signal(syscall.SIGHUP))
	assert.Equal(t, "HUP", p.await(journal.Signalled).Name)
	require.NoError(t, p.Process.Signal(syscall.SIGTERM))
	assert.EqualError(t, p.Wait(), "signal: terminated")
	assert.Equal(t, 143, *p.await(journal.Exited).Status)
	assert.NoError(t, syscall.Kill(child, 0), "the child should have survived")
}

func TestOneShotThroughPipes(t *testing.T) {
	p := command(t, "claude", "-p", "sum up", "--output-format", "json")
	p.Stdin = strings.NewReader("a log")
	assert.Equal(t, []any{"Done."}, jsonLines(t, string(must(p.Output())), "result"))
	assert.Equal(t, "sum up\na log", p.await(journal.Submitted).Text)

	out, err := command(t, "claude", "--continue").Output()
	var exit *exec.ExitError
	require.ErrorAs(t, err, &exit)
	assert.Empty(t, out)
	assert.Contains(t, string(exit.Stderr), "No deferred tool marker found in the resumed session")
}

// An engine whose pane is killed as it starts also finds no terminal and no input.
func TestAnEmptyOneShotSubmitsNothing(t *testing.T) {
	for _, row := range []struct {
		argv   []string
		status int
	}{
		{[]string{"claude"}, 1},
		{[]string{"codex", "exec", "--skip-git-repo-check"}, 1},
		{[]string{"gemini", "--skip-trust"}, 42},
		{[]string{"kimi", "-p", " "}, 1},
		{[]string{"openclaw", "agent", "-m", " "}, 1},
		{[]string{"opencode", "run"}, 1},
		{[]string{"qwen"}, 1},
	} {
		p := command(t, row.argv[0], row.argv[1:]...)
		assert.Error(t, p.Run(), row.argv)
		assert.Equal(t, row.status, p.ProcessState.ExitCode(), row.argv)
		assert.Empty(t, p.events(journal.Submitted), row.argv)
	}
}

func hooks(commands map[string]string) string {
	events := map[string]any{}
	for event, command := range commands {
		events[event] = []any{map[string]any{"hooks": []any{map[string]string{"type": "command", "command": command}}}}
	}
	return string(must(json.Marshal(map[string]any{"hooks": events})))
}

func TestClaudeRunsHooks(t *testing.T) {
	order := []any{
		"SessionStart",
		"UserPromptSubmit",
		"PreToolUse",
		"PermissionRequest",
		"PostToolUse",
		"Stop",
		"SessionEnd",
	}
	commands := map[string]string{}
	for _, event := range order {
		commands[event.(string)] = `cat >>"$CLAUDE_PROJECT_DIR/log"`
	}
	p := command(t, "claude gates=none gate-deaf=0s approval=ls", "hello")
	p.write(".claude/settings.json", hooks(commands))
	p.onTerminal().expect("proceed?").send("1").expect("· done").send("/exit\r").expect("Resume this session")
	require.NoError(t, p.Wait())
	assert.Equal(t, order, jsonLines(t, p.read("log"), "hook_event_name"))
	assert.FileExists(t, jsonLines(t, p.read("log"), "transcript_path")[0].(string))
}

func TestHooksCanRefuse(t *testing.T) {
	p := command(t, "claude", "-p", "hi", "--settings", hooks(map[string]string{"UserPromptSubmit": "exit 2"}))
	require.NoError(t, p.Run())
	assert.Empty(t, p.events(journal.Submitted))

	p = command(t, "claude approval=ls", "-p", "hi", "--dangerously-skip-permissions", "--settings",
		hooks(map[string]string{
			"PreToolUse": `echo '{"hookSpecificOutput": {"permissionDecision": "deny"}}'`,
			"Stop":       `grep -q '"stop_hook_active":true' || echo '{"decision": "block", "reason": "more"}'`,
		}))
	require.NoError(t, p.Run())
	assert.Equal(t, "hook", p.await(journal.Declined).Choice)
	assert.Len(t, p.events(journal.Hook), 3)
}

func TestCodexNotifies(t *testing.T) {
	p := command(t, "codex", "exec", "--skip-git-repo-check", "hi")
	p.write(".codex/config.toml", "notify = [\n  'sh', '-c', \"printf %s \\\"$0\\\" >note\", # one\n]\n")
	require.NoError(t, p.Run())
	require.Eventually(t, func() bool { return p.read("note") != "" }, patience, 2*time.Millisecond)
	assert.Equal(t, []any{[]any{"hi"}}, jsonLines(t, p.read("note"), "input-messages"))
}

func TestAFailedWriteIsBroken(t *testing.T) {
	p := command(t, "claude write=file/under", "-p", "hi")
	p.write("file", "")
	require.NoError(t, p.Run())
	assert.Contains(t, p.await(journal.Broken).Reason, "write=file/under: ")
	assert.Empty(t, p.events(journal.Wrote))
}
