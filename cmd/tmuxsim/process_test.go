package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	expect "github.com/Netflix/go-expect"
	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/harness"
	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
	"github.com/tmuxsim/tmuxsim/internal/testenv"
)

const patience, pollPause = time.Minute, 10 * time.Millisecond

// A yard is a temporary folder of one test's own, so that all that its runs leave can be seen.
type yard string

func newYard(t *testing.T) yard {
	dir, err := os.MkdirTemp("/tmp", "y") // short, for sockets
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return yard(dir)
}

func (y yard) command(args ...string) *exec.Cmd {
	cmd := exec.Command("tmuxsim", args...)
	cmd.Env = append(os.Environ(), "TMPDIR="+string(y))
	return cmd
}

func (y yard) processes() (found []proc.Info) {
	table, _ := proc.OS{}.Processes()
	return slices.DeleteFunc(table, func(p proc.Info) bool {
		return !strings.Contains(strings.Join(slices.Concat(proc.Environ(p.Pid), proc.Argv(p.Pid)), " "), string(y))
	})
}

func (y yard) comesClean(t *testing.T) {
	t.Helper()
	assert.EventuallyWithT(t, func(t *assert.CollectT) {
		left, _ := filepath.Glob(string(y) + "/tmuxsim-*")
		assert.Empty(t, left)
		assert.Empty(t, y.processes())
	}, patience, pollPause)
}

func TestNothingIsLeftAndNoBystanderIsTouched(t *testing.T) {
	t.Parallel()
	for _, backend := range []string{"fake", "real"} {
		for _, ending := range []syscall.Signal{0, syscall.SIGINT, syscall.SIGKILL} {
			t.Run(fmt.Sprint(backend, "-", ending), func(t *testing.T) {
				t.Parallel()
				y := newYard(t)
				files := t.TempDir()
				started := filepath.Join(files, "started")
				scenario := filepath.Join(files, "s.txtar")
				script := "engine claude gates=none ignore-signals=HUP,TERM children=detached\n" +
					"spawn a --engine claude --prompt hi\nmkdir " + started + "\n"
				cmd := y.command("run", "--backend", backend, scenario)
				if ending != 0 {
					script += "exec sleep 600\n"
				}
				untouched := func() {}
				if backend == "real" {
					tmux := testenv.Tmux(t, "3.6a")
					cmd.Args = append(cmd.Args, "--tmux", tmux)
					untouched = startBystander(t, tmux, cmd)
				}
				require.NoError(t, os.WriteFile(scenario, []byte(script), 0o600))
				require.NoError(t, cmd.Start())
				require.EventuallyWithT(t, func(t *assert.CollectT) { assert.DirExists(t, started) }, patience, pollPause)
				if ending != 0 {
					assert.Greater(t, len(y.processes()), 3)
					require.NoError(t, cmd.Process.Signal(ending))
				}
				assert.Equal(t, ending != 0, cmd.Wait() != nil)
				y.comesClean(t)
				untouched()
			})
		}
	}
}

// startBystander starts a server of the test's own, and has cmd run as if inside it.
func startBystander(t *testing.T, tmux string, cmd *exec.Cmd) (untouched func()) {
	socket := filepath.Join(string(newYard(t)), "own")
	call := func(args ...string) string {
		out, err := exec.Command(tmux, append([]string{"-S", socket, "-f", "/dev/null"}, args...)...).CombinedOutput()
		assert.NoError(t, err, "%s", out)
		return string(out)
	}
	call("new-session", "-d", "-s", "a", "sleep", "600")
	t.Cleanup(func() { call("kill-server") })
	state := func() string { return call("list-panes", "-a", "-F", "#{pane_pid} #{cursor_x}", ";", "list-buffers") }
	before := state()
	cmd.Env = append(cmd.Env, "TMUX="+socket+",1,0", "TMUX_PANE=%0", "OWN="+socket)
	return func() { assert.Equal(t, before, state()) }
}

func TestAProgramThatNamesTheUsersSocketStaysInside(t *testing.T) {
	t.Parallel()
	tmux := testenv.Tmux(t, "3.6a")
	for _, backend := range [][]string{{"--backend", "fake"}, {"--tmux", tmux}} {
		const script = `tmux -S "$OWN" new -d -s a sleep 60; tmux -S "$OWN" kill-server
TMUX="$OWN,1,0" tmux kill-server; true`
		cmd := newYard(t).command(slices.Concat([]string{"exec"}, backend, []string{"--", "sh", "-c", script})...)
		untouched := startBystander(t, tmux, cmd)
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", out)
		untouched()
	}
}

// startExec returns once the script has printed its first line.
func startExec(t *testing.T, y yard, script string) (cmd *exec.Cmd, line string) {
	cmd = y.command("exec", "--", "sh", "-c", script)
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	line, err = bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	return cmd, strings.TrimSpace(line)
}

func TestAKilledExecLeavesNothing(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	// The orphan has no environment, but the yard's name is in its arguments.
	cmd, _ := startExec(t, y, `tmux new -d claude; (env -i sh -c 'sleep 600; :' "$TMPDIR" &); echo up; sleep 600`)
	require.NoError(t, cmd.Process.Kill())
	_ = cmd.Wait()
	y.comesClean(t)
}

func TestALaterRunRemovesWhatAKilledJanitorLeft(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	cmd, root := startExec(t, y, `tmux new -d claude; echo "$TMUXSIM_SANDBOX"; sleep 600`)
	for _, p := range y.processes() {
		if p.Parent == cmd.Process.Pid && slices.Contains(proc.Argv(p.Pid), root+"/libexec/janitor") {
			require.NoError(t, proc.OS{}.Signal(p.ID, syscall.SIGKILL))
		}
	}
	require.NoError(t, y.command("exec", "--", "true").Run())
	require.DirExists(t, root, "its owner still lives")

	require.NoError(t, cmd.Process.Kill())
	_ = cmd.Wait()
	require.DirExists(t, root)
	require.NoError(t, y.command("exec", "--", "true").Run())
	y.comesClean(t)
}

func TestExecPassesSignalsAndATerminalOn(t *testing.T) {
	t.Parallel()
	cmd, _ := startExec(t, newYard(t), `trap 'exit 42' TERM; echo up; sleep 600 & wait`)
	require.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
	assert.EqualError(t, cmd.Wait(), "exit status 42")

	cmd = newYard(t).command("exec", "--", "sh", "-c", `trap 'exit 43' INT; test -t 0 && echo terminal; read line`)
	assert.EqualError(t, onTerminal(t, cmd, "terminal", "\x03"), "exit status 43")
}

// onTerminal runs a command on a terminal, types keys once it has shown some text, and waits for its end.
func onTerminal(t *testing.T, cmd *exec.Cmd, shown, keys string) error {
	console, err := expect.NewConsole(expect.WithDefaultTimeout(patience))
	require.NoError(t, err)
	defer console.Close()
	require.NoError(t, pty.Setsize(console.Tty(), &pty.Winsize{Cols: 80, Rows: 24}))
	cmd.Env = append(cmd.Env, "TERM=xterm")
	cmd.Stdin = console.Tty()
	cmd.Stdout = console.Tty()
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Setsid:  true,
		Setctty: true,
	}
	require.NoError(t, cmd.Start())
	_, err = console.ExpectString(shown)
	require.NoError(t, err)
	_, err = console.Send(keys)
	require.NoError(t, err)
	return cmd.Wait()
}

func TestAttachShowsTheAgent(t *testing.T) {
	t.Parallel()
	h := newHarness(t)
	h.Do("spawn", "a", "--", "sh", "-c", "echo greetings; exec sleep 600")
	const detach = "\x02d"
	assert.NoError(t, onTerminal(t, h.Command("tmuxsim", "agent", "attach", "a"), "greetings", detach))
}

func TestFiftyExecsAtOnce(t *testing.T) {
	y := newYard(t)
	var group sync.WaitGroup
	for i := range 50 {
		group.Go(func() {
			out, err := y.command("exec", "--", "sh", "-ec", `tmux new -d -s same -n "$0" sleep 60; tmux lsw -a -F '#W'`,
				fmt.Sprint(i)).CombinedOutput()
			assert.NoError(t, err)
			assert.Equal(t, fmt.Sprintln(i), string(out))
		})
	}
	group.Wait()
	y.comesClean(t)
}

func newHarness(t *testing.T) *harness.Harness {
	return harness.New(t, harness.Options{Parallel: true, Executable: testenv.Program(t, "tmuxsim")})
}

func TestEightProcessesSendToOneAgent(t *testing.T) {
	t.Parallel()
	h := newHarness(t)
	each := 25
	if testing.Short() {
		each = 3
	}
	h.Engine("claude", "gates=none", "turn=1ms")
	h.Do("spawn", "a", "--engine", "claude")
	var want []string
	var group sync.WaitGroup
	for sender := range 8 {
		for i := range each {
			want = append(want, fmt.Sprintf("from %d\nnumber %d", sender, i))
		}
		own := want[sender*each:]
		group.Go(func() {
			for _, prompt := range own[:each] {
				out, err := h.Command("tmuxsim", "agent", "send", "a", prompt, "--timeout", "5m").CombinedOutput()
				assert.NoError(t, err, "%s", out)
			}
		})
	}
	group.Wait()
	assert.ElementsMatch(t, want, h.Received("a"))
}

// A hung call holds the orchestrator at a known step, with the agent's lock taken, for the kill.
func TestAnOrchestratorKilledAtEachStep(t *testing.T) {
	t.Parallel()
	for _, step := range [][]string{
		{"@create", "spawn"},
		{"@paste", "send", "a", "hi"},
		{"@keys", "send", "a", "hi"},
		{"@respawn", "respawn", "a"},
		{"@kill", "close", "a"},
	} {
		for _, when := range []string{"when=before", "when=after"} {
			t.Run(step[0]+" "+when, func(t *testing.T) {
				t.Parallel()
				h := newHarness(t)
				spawn := []string{"spawn", "a", "--engine", "claude"}
				words := step[1:]
				h.Engine("claude", "gates=none", "children=detached")
				if step[1] == "spawn" {
					words = spawn
				} else {
					h.Do(spawn...)
				}
				h.Fault(step[0], "hang", when)
				orchestrator := h.Command("tmuxsim", append([]string{"agent"}, words...)...)
				require.NoError(t, orchestrator.Start())
				h.Do("happened", "tmux", "fault=.+")
				_ = orchestrator.Process.Kill()
				_ = orchestrator.Wait()

				h.Do("list")
				h.Do("status", "a")
				h.Do("close", "a")
				h.Do(append(spawn, "--prompt", "again")...)
			})
		}
	}
}
