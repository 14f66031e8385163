package faketmux_test

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tmuxsim/tmuxsim/faketmux"
	"github.com/tmuxsim/tmuxsim/internal/testenv"
)

const patience = time.Minute

// When it is called tmux, the test binary is the fake, and notes what is unsupported in a file.
func init() {
	if filepath.Base(os.Args[0]) == "tmux" {
		syscall.Exit(faketmux.Main(faketmux.Config{Unsupported: func(_ []string, reason string) {
			_ = os.WriteFile(os.Getenv("HOME")+"/unsupported", []byte(reason), 0o600)
		}}, os.Args))
	}
}

// A host is a private folder with a socket, in which the fake is tmux.
type host struct {
	testing.TB
	dir    string
	socket string
}

func newHost(t testing.TB) host {
	dir, err := os.MkdirTemp("/tmp", "ft")
	require.NoError(t, err)
	executable, err := os.Executable()
	require.NoError(t, err)
	require.NoError(t, os.Symlink(executable, dir+"/tmux"))
	h := host{t, dir, dir + "/socket"}
	t.Cleanup(func() {
		_ = h.command("kill-server").Run() // there may be none
		os.RemoveAll(dir)
	})
	return h
}

func (h host) command(args ...string) *exec.Cmd {
	cmd := exec.Command(h.dir+"/tmux", append([]string{"-S", h.socket, "-f", "/dev/null"}, args...)...)
	cmd.Dir = h.dir
	cmd.Env = []string{"HOME=" + h.dir, "PATH=" + h.dir + ":/usr/bin:/bin", "SHELL=/bin/sh", "TERM=xterm", "LANG=C.UTF-8"}
	return cmd
}

func (h host) tmux(args ...string) string {
	h.Helper()
	out, err := h.command(args...).CombinedOutput()
	require.NoError(h, err, "%q: %s", args, out)
	return strings.TrimSuffix(string(out), "\n")
}

// background starts a client, which is killed at the end of the test.
func (h host) background(cmd *exec.Cmd) {
	require.NoError(h, cmd.Start())
	h.Cleanup(func() {
		_ = cmd.Process.Kill() // it may have ended
		_ = cmd.Wait()
	})
}

func (h host) number(format string) int {
	n, err := strconv.Atoi(h.tmux("display", "-p", format))
	require.NoError(h, err)
	return n
}

// await waits for a format to be true.
func (h host) await(format string) {
	h.Helper()
	require.Eventually(h, func() bool {
		out, _ := h.command("display", "-p", format).Output()
		return len(out) > 1 && string(out) != "0\n"
	}, patience, 5*time.Millisecond, format)
}

func TestPaneIsASessionLeaderOnItsOwnTerminal(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	h.tmux("new", "-d", "sh", "-c",
		`trap 'stty size' WINCH; trap 'echo INT' INT; trap ': >hung-up; exit' HUP; tty; while :; do sleep 0.01; done`)
	h.await("#{C:#{pane_tty}}")
	pid := h.number("#{pane_pid}")
	session, err := unix.Getsid(pid)
	require.NoError(t, err)
	assert.Equal(t, pid, session)

	h.tmux("resizew", "-x", "50", "-y", "20")
	h.await("#{C:20 50}")
	require.NoError(t, syscall.Kill(pid, syscall.SIGSTOP))
	h.tmux("send", "C-c")
	h.await("#{C:INT}")
	h.tmux("kill-pane")
	require.Eventually(t, func() bool { return unix.Access(h.dir+"/hung-up", unix.F_OK) == nil }, patience,
		5*time.Millisecond)
}

func TestPaneInheritsNothingOfTheServers(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	extra, err := os.Open(os.DevNull)
	require.NoError(t, err)
	defer extra.Close()
	const script = `(: <&3 && echo descriptor) 2>/dev/null; env | grep TMUXSIM; ` +
		`sh -c 'kill -HUP $$; echo ignored'; echo end; exec cat`
	cmd := h.command("new", "-d", "sh", "-c", script)
	cmd.ExtraFiles = []*os.File{extra}
	require.NoError(t, cmd.Run())
	h.await("#{C:end}")
	assert.NotRegexp(t, "descriptor|TMUXSIM|ignored", h.tmux("capturep", "-p"))
	assert.NotContains(t, h.tmux("showenv", "-g"), "TMUXSIM")
}

func TestSocketIsForItsOwnerAlone(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	h.tmux("new", "-d", "cat")
	info, err := os.Stat(h.socket)
	require.NoError(t, err)
	assert.Equal(t, os.ModeSocket|0o600, info.Mode())

	pid := h.number("#{pid}")
	require.NoError(t, os.Remove(h.socket))
	require.NoError(t, syscall.Kill(pid, syscall.SIGUSR1))
	h.await("#{pid}")
}

func TestAnotherProgramsSocketGetsNoByte(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	listener, err := net.Listen("unix", h.socket)
	require.NoError(t, err)
	defer listener.Close()
	before, err := os.Stat(h.socket)
	require.NoError(t, err)

	cmd := h.command("new", "-d", "cat")
	out, _ := cmd.CombinedOutput()
	assert.Equal(t, 70, cmd.ProcessState.ExitCode())
	assert.Contains(t, string(out), "tmuxsim: unsupported: ")
	assert.FileExists(t, h.dir+"/unsupported")
	conn, err := listener.Accept()
	require.NoError(t, err)
	received, err := io.ReadAll(conn)
	require.NoError(t, err)
	assert.Empty(t, received)
	after, err := os.Stat(h.socket)
	require.NoError(t, err)
	assert.True(t, os.SameFile(before, after))
}

func TestRealServerIsLeftAlone(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	program := testenv.Tmux(t, faketmux.DefaultVersion)
	realTmux := func(args ...string) error {
		cmd := h.command(args...)
		cmd.Path = program
		return cmd.Run()
	}
	require.NoError(t, realTmux("new", "-d", "cat"))
	require.EqualError(t, h.command("kill-server").Run(), "exit status 70")
	require.NoError(t, realTmux("kill-server"))
}

func TestConcurrentStartsMakeOneServer(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() { assert.NoError(t, h.command("new", "-d", "cat").Run()) })
	}
	wg.Wait()
	assert.Equal(t, 8, h.number("#{server_sessions}"))
}

func TestServerIsGoneWhenItsLastCallReturns(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	for range 10 {
		assert.Equal(t, "%0", h.tmux("new", "-dP", "-F", "#D", "cat"))
		h.tmux("kill-server")
	}
}

func TestBadClientsHarmNoOther(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	h.tmux("new", "-d", "-s", "flood", "yes", ";", "new", "-d", "-s", "quiet", "cat")
	require.NoError(t, os.WriteFile(h.dir+"/big", bytes.Repeat([]byte("x"), 4<<20), 0o600))
	h.tmux("loadb", "big")

	for _, garbage := range []string{
		"",
		"GET / HTTP/1.0\r\n\r\n",
		"\xf7\x01",
		"\xf7\x01" + strings.Repeat("\xff", 99),
		"\xf7\x02" + strings.Repeat("\x00", 99),
		"\xf7\x03" + strings.Repeat("\x00", 99),
	} {
		conn, err := net.Dial("unix", h.socket)
		require.NoError(t, err)
		defer conn.Close()
		_, err = conn.Write([]byte(garbage))
		require.NoError(t, err)
	}
	for _, args := range [][]string{{"showb"}, {"-C", "attach", "-t", "flood"}, {"loadb", "-"}} {
		neverReads := h.command(args...)
		_, err := neverReads.StdoutPipe()
		require.NoError(t, err)
		_, err = neverReads.StdinPipe()
		require.NoError(t, err)
		h.background(neverReads)
	}
	killed := h.command("set", "-g", "@waiting", "1", ";", "wait", "never")
	h.background(killed)
	h.await("#{@waiting}")
	require.NoError(t, killed.Process.Kill())

	h.tmux("send", "-t", "quiet:", "hello", ";", "wait", "-S", "never")
	h.await("#{m:*1*,#{S:#{C:hello}}}")
}

func TestFloodKeepsTheServerSmall(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("reads /proc")
	}
	h := newHost(t)
	peak := func() (kB int) {
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", h.number("#{pid}")))
		require.NoError(t, err)
		_, line, _ := strings.Cut(string(status), "VmHWM:")
		_, err = fmt.Sscan(line, &kB)
		require.NoError(t, err)
		return kB
	}
	const size = 16 << 20
	flood := fmt.Sprintf("yes %s | head -c %d; echo; echo flooded; exec cat", strings.Repeat("x", 70), size)
	h.tmux("new", "-d", flood)
	h.await("#{C:flooded}")
	before := peak()
	h.tmux("respawnp", "-k", flood)
	h.await("#{C:flooded}")
	assert.Less(t, peak()-before, size>>10/2)
}

func TestManyPanes(t *testing.T) {
	t.Parallel()
	const panes = 200
	h := newHost(t)
	h.tmux("new", "-d", "cat")
	cmd := h.command("source", "-")
	cmd.Stdin = strings.NewReader("send hello\n" + strings.Repeat("neww cat -u ; send hello\n", panes-1))
	require.NoError(t, cmd.Run())
	h.await("#{==:#{W:#{C:hello}}," + strings.Repeat("1", panes) + "}")
}

func TestEndlessOutputOfRunShellIsRefused(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	h.tmux("new", "-d", "cat")
	out, err := h.command("run", "yes").CombinedOutput()
	require.ErrorContains(t, err, "exit status 70")
	assert.Equal(t, "tmuxsim: unsupported: run-shell: more than 16 MB of output\n", string(out))
}

func TestUnsupportedInAHookIsReported(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	h.tmux("new", "-d", "cat", ";", "set-hook", "-g", "session-renamed", "copy-mode -S", ";", "rename", "x")
	assert.FileExists(t, h.dir+"/unsupported")
}

func BenchmarkHasSession(b *testing.B) {
	h := newHost(b)
	h.tmux("new", "-d", "cat")
	for b.Loop() {
		h.tmux("has")
	}
}

func TestStatusOfAProgramThatClosesItsTerminalFirst(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	h.tmux("new", "-d", "sh", "-c", "exec <&- >&- 2>&-; (:); (:); (:); exit 3", ";", "set", "remain-on-exit", "on")
	h.await("#{pane_dead}")
	assert.Equal(t, "3", h.tmux("display", "-p", "#{pane_dead_status}"))
}

func TestServerInTheForeground(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	server := h.command("-D")
	h.background(server)
	h.await("#{pid}")
	assert.Equal(t, server.Process.Pid, h.number("#{pid}"))
	h.tmux("kill-server")
	require.NoError(t, server.Wait())
}

func TestAFileThatSourcesItselfIsStopped(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	require.NoError(t, os.WriteFile(h.dir+"/loop", []byte("source loop\n"), 0o600))
	out, err := h.command("new", "-d", "cat", ";", "source", "loop").CombinedOutput()
	require.Error(t, err)
	assert.Equal(t, "too many nested files\n", string(out))
}
