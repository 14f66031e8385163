package runtime_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/harness"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
	"github.com/tmuxsim/tmuxsim/runtime"
)

// Most of the runtime is tested by the scenarios. Here is what only Go can reach.

var (
	inMemory = harness.Options{Backend: harness.Memory}
	claude   = runtime.Spec{Engine: "claude", Accept: []string{"trust"}}
)

func replaceEnvironment(env []string) (restore func()) {
	set := func(env []string) {
		os.Clearenv()
		for _, entry := range env {
			name, value, _ := strings.Cut(entry, "=")
			_ = os.Setenv(name, value)
		}
	}
	before := os.Environ()
	set(env)
	return func() { set(before) }
}

func spawn(t *testing.T, r *runtime.Runtime, name string, spec runtime.Spec) *runtime.Agent {
	t.Helper()
	agent, err := r.Spawn(t.Context(), name, spec)
	require.NoError(t, err)
	return agent
}

func newRuntime(t *testing.T, config runtime.Config) *runtime.Runtime {
	t.Helper()
	r, err := runtime.New(config)
	require.NoError(t, err)
	return r
}

func calls(h *harness.Harness, word string) (n int) {
	for _, e := range h.Journal() {
		if e.Kind == harness.KindTmux && strings.Contains(strings.Join(e.Argv, " "), word) {
			n++
		}
	}
	return n
}

func TestAStaleHandleCannotReachANewAgentOfItsName(t *testing.T) {
	h := harness.New(t, inMemory)
	ctx := t.Context()
	old := spawn(t, h.Runtime(), "a", claude)
	require.NoError(t, old.Close(ctx))
	current := spawn(t, h.Runtime(), "a", claude)

	_, err := old.Send(ctx, runtime.Message{Text: "stale"})
	assert.ErrorIs(t, err, runtime.ErrGone)
	assert.NotErrorIs(t, err, runtime.ErrUnknown)
	require.NoError(t, old.Close(ctx))
	_, err = current.Send(ctx, runtime.Message{Text: "fresh"})
	require.NoError(t, err)
	assert.Equal(t, []string{"fresh"}, h.Received("a"))
}

func TestListingAHundredAgentsIsOneCall(t *testing.T) {
	h := harness.New(t, inMemory)
	h.Engine("claude", "gates=none")
	for i := range 100 {
		_, err := spawn(t, h.Runtime(), fmt.Sprint("a", i), claude).Await(t.Context(), runtime.Ready)
		require.NoError(t, err)
	}
	before := calls(h, "")
	statuses, err := h.Runtime().List(t.Context())
	require.NoError(t, err)
	assert.Equal(t, 1, calls(h, "")-before)
	require.Len(t, statuses, 100)
	for _, status := range statuses {
		assert.Equal(t, runtime.Ready, status.State)
	}
}

func TestAWaitForAnExitSeldomCallsTmuxAndStillSeesItSoon(t *testing.T) {
	h := harness.New(t, inMemory)
	h.Engine("claude", "gates=none", "exit=3", "exit-at=100s")
	agent := spawn(t, h.Runtime(), "a", claude)
	status, err := agent.Await(runtime.WithTimeout(t.Context(), time.Hour), runtime.Exited)
	require.NoError(t, err)
	assert.Equal(t, 3, status.ExitStatus)
	assert.Less(t, calls(h, "capture-pane"), 75)
	assert.Less(t, status.Uptime, 101*time.Second, "on the simulated clock")
}

func TestAWaitForATurnSeldomCallsTmuxAndStillSeesItsEndSoon(t *testing.T) {
	h := harness.New(t, inMemory)
	h.Engine("claude", "gates=none", "turn=60s")
	agent := spawn(t, h.Runtime(), "a", claude)
	_, err := agent.Send(t.Context(), runtime.Message{Text: "a long task"})
	require.NoError(t, err)
	looksBefore := calls(h, "capture-pane")
	_, err = agent.Await(runtime.WithTimeout(t.Context(), time.Hour), runtime.Done)
	require.NoError(t, err)
	assert.Less(t, calls(h, "capture-pane")-looksBefore, 30)
	lastOfKind := map[harness.Kind]time.Time{}
	for _, e := range h.Journal() {
		lastOfKind[e.Kind] = e.Time
	}
	assert.WithinDuration(t, lastOfKind[harness.KindTurn], lastOfKind[harness.KindTmux], 150*time.Millisecond,
		"on the simulated clock")
}

// Qwen records nothing of a turn that is stopped before its first word, so only a screen that stands still tells.
func TestAnInterruptHasItsEndingAlthoughTheScreenChangesOnceMore(t *testing.T) {
	h := harness.New(t, inMemory)
	h.Engine("qwen", "gates=none", "hang=on")
	h.Do("spawn", "a", "--engine", "qwen", "--prompt", "a long task")
	h.Do("interrupt", "a", "--background")
	h.Do("elapse", "1s")
	h.Do("tmux", "resize-window", "-t", "=a:", "-x", "100")
	assert.Contains(t, h.Do("join"), `"ending":"interrupted"`)
}

func TestPromptLimits(t *testing.T) {
	h := harness.New(t, inMemory)
	ctx := t.Context()
	agent := spawn(t, h.Runtime(), "a", claude)
	longest := strings.Repeat("0123456789abcde\n", runtime.MaxPrompt/16-1) + "the last sixteen"
	for text, want := range map[string]string{
		longest + "x": "the limit is 4194304", "": "empty", " \n\u200b": "empty",
		"a\nb\x03": "line 2 of the prompt holds the control character U+0003",
		"a\rb":     "U+000D",
		"\u009b":   "U+009B",
		"caf\xe9":  "not UTF-8",
	} {
		_, err := agent.Send(ctx, runtime.Message{Text: text})
		assert.ErrorIs(t, err, runtime.ErrInvalid)
		assert.ErrorContains(t, err, want)
	}
	assert.Zero(t, calls(h, "paste-buffer"))

	_, err := agent.Send(ctx, runtime.Message{Text: longest})
	require.NoError(t, err)
	assert.True(t, longest == h.Received("a")[0])
}

func TestAMissingTmuxIsUnavailable(t *testing.T) {
	harness.New(t)
	r := newRuntime(t, runtime.Config{Tmux: "no-such-tmux"})
	_, err := r.Spawn(t.Context(), "a", claude)
	e, ok := errors.AsType[*runtime.Error](err)
	require.True(t, ok)
	assert.Equal(t, []any{runtime.Failed, runtime.NotStarted, runtime.ErrNoTmux, "tmux is unavailable"},
		[]any{e.Outcome, e.Dispatch, e.Code, e.Reason})

	// A caller can go on without it.
	statuses, err := r.List(t.Context())
	assert.NoError(t, err)
	assert.Empty(t, statuses)
}

func TestAnOldTmuxIsRefused(t *testing.T) {
	harness.New(t)
	old := filepath.Join(t.TempDir(), "tmux")
	require.NoError(t, os.WriteFile(old, []byte("#!/bin/sh\necho tmux 3.1c\n"), 0o755))
	_, err := newRuntime(t, runtime.Config{Tmux: old}).Spawn(t.Context(), "a", claude)
	assert.ErrorContains(t, err, "tmux 3.1c is too old")
}

func TestAPrivateServer(t *testing.T) {
	h := harness.New(t)
	ctx := t.Context()
	require.NoError(t,
		os.WriteFile(filepath.Join(os.Getenv("HOME"), ".tmux.conf"), []byte("set -g base-index 7\n"), 0o600))
	h.Engine("claude", "gates=none", "show-env=SHARED")
	r := newRuntime(t, runtime.Config{Private: true, Env: map[string]string{"SHARED": "by all"}})
	assert.Zero(t, calls(h, ""), "it starts on first use")

	servers := make([]runtime.Server, 6)
	var waits []func()
	for i := range servers {
		waits = append(waits, h.Go(func() {
			var err error
			servers[i], err = r.Server(ctx)
			assert.NoError(t, err)
		}))
	}
	for i, wait := range waits {
		wait()
		assert.Equal(t, servers[0], servers[i])
	}
	assert.Equal(t, 1, calls(h, "new-session"))
	checks := calls(h, "-V")
	spawn(t, r, "a", claude)
	assert.Equal(t, checks, calls(h, "-V"), "the check for tmux is cached")
	h.Do("happened", "launched", "env.SHARED=by all")

	confined := h.Command("tmux", "show-options", "-gv", "base-index", ";", "show-environment", "-g", "SHARED", ";",
		"display-message", "-p", "#{pid}")
	confined.Env = append(confined.Env, "TMUX="+servers[0].TMUX())
	out, err := confined.Output()
	require.NoError(t, err)
	assert.Equal(t, fmt.Sprintf("0\nSHARED=by all\n%d\n", servers[0].Pid), string(out))

	require.NoError(t, r.Close(ctx))
	_, err = proc.OS{}.Process(servers[0].Pid)
	assert.ErrorIs(t, err, proc.ErrGone)
	assert.NoFileExists(t, servers[0].Socket)
	h.Do("happened", "exited")
}

func TestAPrivateServerIsFoundAfterALostReply(t *testing.T) {
	h := harness.New(t)
	h.Fault("@create", "garble")
	r := newRuntime(t, runtime.Config{Private: true})
	server, err := r.Server(t.Context())
	require.NoError(t, err)
	assert.Positive(t, server.Pid)
	require.NoError(t, r.Close(t.Context()))
}

// The stand-in checks how it is called, and then runs the command here.
func TestTheWSLRoute(t *testing.T) {
	if _, err := os.Stat("/proc/self/stat"); err != nil {
		t.Skip("WSL's side is Linux")
	}
	h := harness.New(t)
	ctx := t.Context()
	dir := t.TempDir()
	const wsl = "#!/bin/sh\n[ \"$1 $WSL_UTF8\" = '-e 1' ] || exit 99\n" +
		"shift\nWSL_INTEROP=/run/WSL/short_lived exec \"$@\"\n"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "wsl"), []byte(wsl), 0o755))
	t.Setenv("PATH", os.Getenv("PATH")+":"+dir)
	h.Engine("claude", "show-env=WSL_INTEROP", "children=detached")

	agent := spawn(t, newRuntime(t, runtime.Config{WSL: true}), "a", claude)
	_, err := agent.Send(ctx, runtime.Message{Text: "# not a comment"})
	require.NoError(t, err)
	h.Do("received", "a", "# not a comment")
	h.Do("happened", "launched", "env.WSL_INTEROP=/run/WSL/1_interop")
	assert.Equal(t, "WSL_INTEROP=/run/WSL/1_interop\n", h.Do("tmux", "show-environment", "-g", "WSL_INTEROP"))
	attach, err := agent.AttachCommand(ctx)
	require.NoError(t, err)
	assert.Equal(t, []string{"wsl", "-e", "tmux"}, attach[:3])

	require.NoError(t, agent.Close(ctx))
	for _, e := range h.Journal() {
		for _, pid := range []int{e.Pid, e.Child} {
			_, err := proc.OS{}.Process(pid)
			assert.ErrorIs(t, err, proc.ErrGone)
		}
	}
}

func TestSecretsAreNeverStored(t *testing.T) {
	h := harness.New(t)
	ctx := t.Context()
	h.Engine("claude", "show-env=KEY")
	agent := spawn(t, h.Runtime(), "a",
		runtime.Spec{Engine: "claude", Secrets: map[string]string{"KEY": "first-secret", "OTHER": "never-shown"}})
	h.Do("happened", "launched", "env.KEY=first-secret")
	h.Do("!", "leaked", "never-shown")

	stranger, err := newRuntime(t, runtime.Config{}).Agent(ctx, "a")
	require.NoError(t, err)
	assert.ErrorContains(t, stranger.Respawn(ctx, runtime.Spec{}), "the secret KEY was not stored")
	adopted, err := h.Runtime().Agent(ctx, agent.Name())
	require.NoError(t, err)
	require.NoError(t, adopted.Respawn(ctx, runtime.Spec{}))
	h.Do("happened", "launched", "env.KEY=first-secret", "--count", "2")
}

func TestAnyHandleBlanksASecretWhoseSourceIsGone(t *testing.T) {
	h := harness.New(t)
	ctx := t.Context()
	t.Setenv("INHERITED_TOKEN", "hush-inherited")
	file := filepath.Join(t.TempDir(), "key.env")
	require.NoError(t, os.WriteFile(file, []byte("FILED=hush-filed\n"), 0o600))
	spawn(t, newRuntime(t, runtime.Config{}), "a", runtime.Spec{
		Argv:    []string{"sh", "-c", "echo $FILED $GIVEN $API_KEY $INHERITED_TOKEN $MODE; exit 3"},
		Env:     map[string]string{"API_KEY": "hush-plain", "MODE": "ordinary"},
		EnvFile: file,
		Secrets: map[string]string{"GIVEN": "hush-given"},
	})
	require.NoError(t, os.WriteFile(file, nil, 0o600))

	adopted, err := h.Runtime().Agent(ctx, "a")
	require.NoError(t, err)
	_, err = adopted.Await(ctx, runtime.Done)
	assert.ErrorContains(t, err, "status 3: [redacted] [redacted] [redacted] [redacted] ordinary")
	err = adopted.Respawn(ctx, runtime.Spec{Secrets: map[string]string{"GIVEN": "again"}})
	assert.ErrorContains(t, err, "the secret FILED", "the file has been emptied")
}

func TestASpawnTakesTheCallerAsItIsThen(t *testing.T) {
	h := harness.New(t)
	h.Engine("claude", "show-env=LATE")
	r := newRuntime(t, runtime.Config{})
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	t.Chdir(dir)
	t.Setenv("LATE", "first")
	agent := spawn(t, r, "a", claude)
	h.Do("happened", "launched", "env.LATE=first", `cwd=\Q`+dir+`\E`)
	t.Setenv("LATE", "rotated")
	require.NoError(t, agent.Respawn(t.Context(), runtime.Spec{}))
	h.Do("happened", "launched", "env.LATE=rotated")
}

// A fullDisk fails each write from the moment that tmux is asked to do something.
type fullDisk struct {
	host.Host
	after string
	full  bool
}

func (d *fullDisk) Tmux(ctx context.Context, c host.Call) (host.Reply, error) {
	d.full = d.full || strings.Contains(strings.Join(c.Args, " "), d.after)
	return d.Host.Tmux(ctx, c)
}

func (d *fullDisk) WriteFile(path string, data []byte) error {
	if d.full {
		return syscall.ENOSPC
	}
	return d.Host.WriteFile(path, data)
}

func TestAFailedWriteOfTheRegistryIsReported(t *testing.T) {
	h := harness.New(t)
	ctx := t.Context()
	h.Engine("claude", "gates=none")
	disk := &fullDisk{Host: host.OS(nil, ""), after: "new-session"}
	r := newRuntime(t, runtime.Config{Host: host.Refer(disk)})
	agent, err := r.Spawn(ctx, "a", claude)
	assert.ErrorIs(t, err, runtime.ErrRegistry)
	require.NotNil(t, agent, "the program runs, so the caller needs its handle")

	*disk = fullDisk{Host: disk.Host, after: "paste-buffer"}
	_, err = agent.Send(ctx, runtime.Message{Text: "hello"})
	assert.ErrorIs(t, err, runtime.ErrRegistry)
	require.NoError(t, agent.Close(ctx), "a full disk keeps no agent alive")
}

func TestAnAgentCanCallItsOrchestrator(t *testing.T) {
	h := harness.New(t)
	self, err := os.Executable()
	require.NoError(t, err)
	spawn(t, h.Runtime(), "a", claude)
	h.Do("happened", "launched", `env.PATH=.+:\Q`+filepath.Dir(self)+`\E`, `env.TMUXSIM_AGENT_BIN=\Q`+self+`\E`,
		"env.TMUXSIM_AGENT_ID=[0-9a-f]{32}", "env.TMUXSIM_STATE_DIR=.+/tmuxsim")
}

func TestOwnProfilesComeFirst(t *testing.T) {
	h := harness.New(t)
	profiles := fstest.MapFS{"mine.yaml": {Data: []byte("format: 1\nname: mine\nprograms: claude\nguess: true\n")}}
	agent := spawn(t, newRuntime(t, runtime.Config{Profiles: profiles}), "a", runtime.Spec{Argv: []string{"claude"}})
	adopted, err := h.Runtime().Agent(t.Context(), "a")
	require.NoError(t, err)
	status, err := adopted.Status(t.Context())
	require.NoError(t, err)
	assert.Equal(t, "mine", status.Engine)
	require.NoError(t, adopted.Respawn(t.Context(), runtime.Spec{}), "the profile went with the agent")
	require.NoError(t, agent.Close(t.Context()))
}

func TestAProgramThatCannotBeExecutedLeavesNothing(t *testing.T) {
	h := harness.New(t)
	program := filepath.Join(t.TempDir(), "broken")
	require.NoError(t, os.WriteFile(program, []byte("#!/no/such/interpreter\n"), 0o755))
	_, err := h.Runtime().Spawn(t.Context(), "a", runtime.Spec{Argv: []string{program}})
	assert.ErrorIs(t, err, runtime.ErrLaunch)
	h.Do("!", "tmux", "has-session")
	left, _ := filepath.Glob(os.Getenv("HOME") + "/.local/state/tmuxsim/*/*")
	assert.Empty(t, left)
}

func TestACancelledWaitSaysSo(t *testing.T) {
	h := harness.New(t)
	h.Engine("claude", "start-delay=1h")
	agent := spawn(t, h.Runtime(), "a", claude)
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	_, err := agent.Await(ctx, runtime.Ready)
	assert.ErrorIs(t, err, runtime.ErrTimeout)

	ctx, cancel = context.WithCancel(t.Context())
	cancel()
	_, err = agent.Await(ctx, runtime.Ready)
	assert.ErrorIs(t, err, context.Canceled)
	assert.ErrorIs(t, err, runtime.ErrTimeout, "also when not even the first look was finished")
	assert.ErrorIs(t, err, runtime.ErrUnknown)
}

func TestALookThatTheTimeoutCutsShortIsNoNews(t *testing.T) {
	for fault, want := range map[string]runtime.Code{
		"hang nth=2":           runtime.ErrTimeout,
		"hang":                 runtime.ErrTmux,
		"fail nth=2 times=all": runtime.ErrTmux,
	} {
		h := harness.New(t, inMemory)
		h.Engine("claude", "gates=none")
		a := spawn(t, h.Runtime(), "a", claude)
		_, err := a.Await(t.Context(), runtime.Ready)
		require.NoError(t, err)
		h.Do(strings.Fields("fault @read " + fault)...)
		_, err = a.Await(runtime.WithTimeout(t.Context(), time.Second), runtime.Busy)
		assert.ErrorIs(t, err, want, fault)
		assert.Equal(t, want == runtime.ErrTmux, errors.Is(err, runtime.ErrUnknown), fault)
	}
}

func TestWatchTellsEachChangeOnce(t *testing.T) {
	h := harness.New(t, inMemory)
	ctx := t.Context()
	h.Engine("claude", "gates=none", "turn=2s")
	agent := spawn(t, h.Runtime(), "a", claude)
	_, err := agent.Await(ctx, runtime.Ready)
	require.NoError(t, err)

	var told []string
	wait := h.Go(func() {
		for status, err := range h.Runtime().Watch(runtime.WithTimeout(ctx, 10*time.Second)) {
			assert.NoError(t, err)
			told = append(told, status.String())
		}
	})
	for _, line := range []string{"elapse 100ms", "send a go", "elapse 4s", "close a"} {
		h.Do(strings.Fields(line)...)
	}
	wait()
	assert.Equal(t, []string{"ready", "busy", "ready", "gone"}, told)
}

func TestTheRegistry(t *testing.T) {
	h := harness.New(t)
	ctx := t.Context()
	spawn(t, h.Runtime(), "a", claude)
	records, _ := filepath.Glob(os.Getenv("HOME") + "/.local/state/tmuxsim/*/a.json")
	require.Len(t, records, 1)
	write := func(name string, data []byte) {
		require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(records[0]), name), data, 0o600))
	}
	sample, err := os.ReadFile("../testdata/formats/registry-1.json")
	require.NoError(t, err)
	write("stored.json", sample)
	write("torn.json", sample[:50])
	write("future.json", []byte(`{"format": 2}`))

	statuses, err := h.Runtime().List(ctx)
	require.NoError(t, err)
	require.Len(t, statuses, 3, "the stored agent's pane is gone")
	assert.Equal(t, "a", statuses[0].Name)
	assert.Contains(t, statuses[1].Detail, "format 2 by a newer release")
	assert.Contains(t, statuses[2].Detail, "torn.json: damaged")

	stored, err := h.Runtime().Agent(ctx, "stored")
	require.NoError(t, err)
	status, err := stored.Status(ctx)
	require.NoError(t, err)
	assert.Equal(t,
		runtime.Status{Name: "stored", Engine: "codex", Team: "crew", State: runtime.Gone, Pane: "%7", Dir: "/srv/repo"},
		status)
	require.NoError(t, stored.Close(ctx))
}

func TestAStateFolderThatCannotBeWritten(t *testing.T) {
	h := harness.New(t)
	file := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(file, nil, 0o600))
	_, err := newRuntime(t, runtime.Config{StateDir: file}).Spawn(t.Context(), "a", claude)
	assert.ErrorIs(t, err, runtime.ErrRegistry)
	assert.Zero(t, calls(h, "new-session"))
}

func TestAWaitThatSeesNoInputNamesTheRelease(t *testing.T) {
	harness.New(t)
	dir := filepath.Join(t.TempDir(), "node_modules", "codex")
	require.NoError(t, os.MkdirAll(dir, 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "package.json"), []byte(`{"version": "9.1.0"}`), 0o600))
	const unreadable = "#!/bin/sh\necho new layout; exec sleep 60\n"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "codex"), []byte(unreadable), 0o700))
	agent := spawn(t, newRuntime(t, runtime.Config{}), "a", runtime.Spec{Argv: []string{filepath.Join(dir, "codex")}})
	_, err := agent.Await(runtime.WithTimeout(t.Context(), time.Second), runtime.Ready)
	assert.ErrorContains(t, err, "no input: ")
	assert.ErrorContains(t, err, "this is codex 9.1.0, and its profile was tested only with 0.77.0")
}

// Whichever call the pane goes before, the verb ends with a result, and claims nothing that the journal denies.
func TestAPaneMayVanishAtAnyStepOfAVerb(t *testing.T) {
	for _, c := range []struct {
		setting string
		state   string
		verb    []string
	}{
		{"approval=make", "approval", []string{"approve", "a"}},
		{"approval=make", "approval", []string{"deny", "a"}},
		{"ask=Which?", "question", []string{"answer", "a", "No"}},
		{"ask=Which?", "question", []string{"answer", "a", "--text", "neither"}},
		{"wait=never", "busy", []string{"interrupt", "a"}},
		{"wait=never", "busy", []string{"send", "a", "more", "--queue"}},
	} {
		for call, reached := 1, true; reached; call++ {
			reached = false
			t.Run(fmt.Sprint(c.verb, call), func(t *testing.T) {
				h := harness.New(t, inMemory)
				h.Engine("claude", "gates=none", c.setting)
				h.Do("spawn", "a", "--engine", "claude", "--prompt", "a task")
				h.Do("await", "a", c.state)
				h.Fault("*", "race", "do=kill-server", fmt.Sprint("nth=", call))
				h.Do(append(c.verb, "--want", "any")...)
				h.Calm()
				h.Do("check")
				reached = slices.ContainsFunc(h.Journal(), func(e harness.Event) bool { return e.Fault != "" })
			})
		}
	}
}
