package report

import (
	"io"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
	"github.com/tmuxsim/tmuxsim/internal/testenv"
)

// A stage is a sandbox that records.
type stage struct {
	*testing.T
	box *rig.Sandbox
}

func newStage(t *testing.T, o rig.Options) stage {
	o.Record = true
	box, err := rig.Open(o)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, box.Close()) })
	return stage{t, box}
}

func (s stage) do(words ...string) string {
	s.Helper()
	out, err := s.box.Explain(s.Context(), words...)
	require.NoError(s, err)
	return out
}

func (s stage) replay() replay {
	recording, err := s.box.World.Recording()
	require.NoError(s, err)
	r, _ := write(s.T, Run{Recording: recording})
	return r
}

// endsAsTmuxShows compares a pane's last screen with capture-pane.
func (s stage) endsAsTmuxShows(name string) {
	s.Helper()
	r := s.replay()
	assert.Equal(s, strings.TrimRight(s.do("tmux", "capture-pane", "-p", "-t", name), "\n"), r.screenAt(name, r.End))
}

func TestWhatTmuxDoesToAScreenIsReplayed(t *testing.T) {
	s := newStage(t, rig.Options{Backend: rig.Memory})
	s.do("tmux", "new-session", "-d", "-s", "a", "-x", "30", "-y", "6", "cat", ";", "set", "remain-on-exit", "on")
	for _, command := range []string{
		"resize-window -x 20 -y 9",
		"clear-history ; resize-window -y 14",
		"send-keys Enter ; resize-pane -T",
		"send-keys -R",
		"send-keys C-c",
		"respawn-pane",
	} {
		s.do("tmux", "send-keys", "-N", "5", "a line that is wider than the pane", "Enter")
		s.do("elapse", "1s")
		s.do(append([]string{"tmux"}, strings.Fields(command)...)...)
		s.do("elapse", "1s")
		s.endsAsTmuxShows("a")
	}
	r := s.replay()
	assert.Contains(t, strings.Join(r.lines(), "\n"), "|a|pane died|its process ended by SIGINT")
	assert.Contains(t, strings.Join(r.lines(), "\n"), "|a|respawned|")
}

func TestAShellAndItsEngineOnEitherTmux(t *testing.T) {
	for _, backend := range []rig.Backend{rig.Fake, rig.Real} {
		t.Run(string(backend), func(t *testing.T) {
			t.Parallel()
			o := rig.Options{Backend: backend}
			if backend == rig.Real {
				o.Tmux = testenv.Tmux(t, "3.6a")
			}
			s := newStage(t, o)
			s.do("engine", "claude", "gates=none")
			s.do("tmux", "new-session", "-d", "-s", "coder", "sh")
			s.do("tmux", "send-keys", "-t", "coder", "claude; echo back $?; exec cat", "Enter")
			s.do("screen", "coder", "to cycle")
			r := s.replay()
			assert.Contains(t, r.screenAt("coder", r.End), "to cycle")

			s.do("signal", "coder", "KILL")
			s.do("screen", "coder", "back 137")
			s.endsAsTmuxShows("coder")
			r = s.replay()
			require.Len(t, r.Panes, 1)
			assert.Equal(t, "killed", r.Panes[0].States[len(r.Panes[0].States)-1].Text)
		})
	}
}

func TestALaunchThatVanishedIsNotShownAtWork(t *testing.T) {
	s := newStage(t, rig.Options{})
	s.do("tmux", "new-session", "-d", "-s", "coder", "claude; exec cat")
	s.do("happened", "state", "name=gate:trust")
	events, err := s.box.Journal()
	require.NoError(t, err)
	pid := events[len(events)-1].Pid
	require.Greater(t, pid, 1)
	require.NoError(t, unix.Kill(pid, unix.SIGKILL))
	require.Eventually(t, func() bool { return !s.box.World.Runs(pid) }, time.Minute, time.Millisecond)
	r := s.replay()
	assert.True(t, slices.ContainsFunc(r.Entries, func(e entry) bool { return e.Label == "vanished" }), r.lines())
	assert.Equal(t, "killed", r.Panes[0].States[len(r.Panes[0].States)-1].Text)
}

func TestAnOverheardCommandKeepsItsTerminal(t *testing.T) {
	person, terminal, err := pty.Open()
	require.NoError(t, err)
	defer person.Close()
	defer terminal.Close()
	require.NoError(t, pty.Setsize(terminal, &pty.Winsize{Cols: 91, Rows: 17}))
	cmd := exec.Command("sh", "-c", "stty size <&1; stty -echo <&2; echo failed >&2")
	cmd.Stdout = terminal
	cmd.Stderr = terminal
	finish := Overhear(cmd)
	require.NoError(t, cmd.Run())
	output := &pane{changes: finish()}
	assert.Equal(t, "17 91\nfailed", output.lastLines())

	modes, err := unix.IoctlGetTermios(int(terminal.Fd()), tty.GetModes)
	require.NoError(t, err)
	assert.Zero(t, modes.Lflag&unix.ECHO, "a mode that it set through its output reached the terminal")
	const want = "17 91\r\nfailed\r\n"
	seen := make([]byte, len(want))
	_, err = io.ReadFull(person, seen)
	require.NoError(t, err)
	assert.Equal(t, want, string(seen))
}
