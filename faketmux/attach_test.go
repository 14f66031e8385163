package faketmux_test

import (
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/Netflix/go-expect"
	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/term"

	"github.com/tmuxsim/tmuxsim/internal/testenv"
)

// A person sits at a terminal on which a client runs.
type person struct {
	host
	console *expect.Console
	client  *exec.Cmd
}

func (h host) sitDown(args ...string) person {
	console, err := expect.NewConsole(expect.WithDefaultTimeout(patience))
	require.NoError(h, err)
	h.Cleanup(func() { console.Close() })
	p := person{h, console, h.command(args...)}
	p.resize(60, 12)
	p.client.Stdin = console.Tty()
	p.client.Stdout = console.Tty()
	p.client.Stderr = console.Tty()
	p.client.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	h.background(p.client)
	return p
}

func (p person) resize(cols, rows uint16) {
	require.NoError(p, pty.Setsize(p.console.Tty(), &pty.Winsize{Cols: cols, Rows: rows}))
}

// types sends keys, and then waits for some text.
func (p person) types(keys, then string) {
	p.Helper()
	_, err := p.console.Send(keys)
	require.NoError(p, err)
	seen, err := p.console.ExpectString(then)
	require.NoError(p, err, "%q", seen)
}

func (p person) modes() *term.State {
	state, err := term.GetState(int(p.console.Tty().Fd()))
	require.NoError(p, err)
	return state
}

func TestAttachedShell(t *testing.T) {
	t.Parallel()
	p := newHost(t).sitDown("new", "-s", "work", "env", "PS1=ready>", testenv.Program(t, "bash"), "--norc")
	p.types("", "ready>")
	raw := p.modes()
	p.types("stty size\r", "11 60")
	p.resize(70, 20)
	p.await("#{==:#{pane_width},70}")
	p.types("\x1b[A\r", "19 70")
	p.types("\x02%", "│")
	p.types("\x02d", "[detached (from session work)]")
	require.NoError(t, p.client.Wait())
	assert.NotEqual(t, raw, p.modes())
	assert.Equal(t, "2 0", p.tmux("display", "-p", "#{window_panes} #{session_attached}"))
}

func TestAttachedEditor(t *testing.T) {
	t.Parallel()
	p := newHost(t).sitDown("new", testenv.Program(t, "vim"), "-u", "NONE", "-N", "-n", "-c", "set showmode", "note")
	p.types("", "note")
	p.types("i", "INSERT")
	p.types("héllo\rworld\x1bOAX", "hélloX")
	p.types("\x0f:wq\r", "[exited]")
	text, err := os.ReadFile(p.dir + "/note")
	require.NoError(t, err)
	assert.Equal(t, "hélloX\nworld\n", string(text))
}

func TestAttachedPager(t *testing.T) {
	t.Parallel()
	p := newHost(t).sitDown("new", "seq 1001 1500 | "+testenv.Program(t, "less"))
	p.types("", "1010")
	p.types("\x1b[6~", "1020")
	p.types("G", "1500")
	p.types("q", "[exited]")
}

func TestAttachedClientEndings(t *testing.T) {
	t.Parallel()
	for ending, end := range map[string]func(person) error{
		"[terminated]":                 func(p person) error { return p.client.Process.Signal(syscall.SIGTERM) },
		"[lost tty]":                   func(p person) error { return p.client.Process.Signal(syscall.SIGHUP) },
		"[server exited unexpectedly]": func(p person) error { return syscall.Kill(p.number("#{pid}"), syscall.SIGKILL) },
	} {
		p := newHost(t).sitDown("new", "-s", "work", "cat")
		p.types("", "[work]")
		require.NoError(t, end(p))
		p.types("", ending)
		require.EqualError(t, p.client.Wait(), "exit status 1")
	}
}

func TestLockLendsTheTerminal(t *testing.T) {
	t.Parallel()
	const lock = "echo locked; read word; echo $word$word"
	p := newHost(t).sitDown("new", "-s", "work", "cat", ";", "set", "-g", "lock-command", lock)
	p.types("", "[work]")
	p.tmux("lock-server")
	p.types("", "locked")
	p.types("open\r", "openopen")
	p.types("", "[work]")
}

func TestChooserSwitchesWindow(t *testing.T) {
	t.Parallel()
	p := newHost(t).sitDown("new", "-n", "first", "cat", ";", "neww", "-n", "second", "cat")
	p.types("", "second*")
	p.types("\x02w", "1: second")
	p.types("\x1b[A\r", "0:first*")
}

func TestControlModeOnATerminal(t *testing.T) {
	t.Parallel()
	p := newHost(t).sitDown("-CC", "new", "-s", "work", "cat")
	p.types("", "\x1bP1000p%begin")
	p.types("display -p '<#S>'\r", "<work>\r\n%end")
	p.types("\r", "%exit\r\n\x1b\\")
	require.NoError(t, p.client.Wait())
}

func TestDraggingSelectsAndResizes(t *testing.T) {
	t.Parallel()
	p := newHost(t).sitDown("new", "echo some words; cat", ";", "splitw", "-h", "cat", ";", "set", "mouse", "on")
	p.types("", "words")
	p.types("\x1b[<0;1;1M\x1b[<32;2;1M\x1b[<32;5;1M\x1b[<0;5;1m", "\x1b]52;")
	assert.Equal(t, "some", p.tmux("showb"))
	_, err := p.console.Send("\x1b[<0;31;3M\x1b[<32;25;3M\x1b[<32;21;3M\x1b[<0;21;3m")
	require.NoError(t, err)
	p.await("#{==:#{pane_width},20}")
}
