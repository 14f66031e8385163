package faketmux_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/faketmux"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/playback"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
)

type world struct {
	playback.Machine
	*faketmux.Memory
	unsupported []string
}

func newWorld(t testing.TB, version string) *world {
	w := &world{}
	var err error
	w.Memory, err = faketmux.NewMemory(faketmux.Config{
		Version: version, Unsupported: func(_ []string, reason string) { w.unsupported = append(w.unsupported, reason) },
	}, &w.Machine)
	require.NoError(t, err)
	return w
}

// start makes a call, whose reply has the status -1 until it has ended.
func (w *world) start(stdin string, args ...string) *faketmux.Reply {
	reply := &faketmux.Reply{Status: -1}
	w.Call(faketmux.Call{Args: append([]string{"-uS/s"}, args...), Stdin: []byte(stdin)},
		func(r faketmux.Reply) { *reply = r })
	return reply
}

func (w *world) say(line string) string {
	r := w.start("", strings.Fields(line)...)
	return string(r.Stdout) + string(r.Stderr)
}

func TestMemoryServerLifetime(t *testing.T) {
	w := newWorld(t, "")
	assert.Equal(t, "error connecting to /s (No such file or directory)\n", w.say("ls"))
	assert.Equal(t, "%0\n", w.say("new -dP -F #D prog arg"))
	w.Programs[0].Exited(tty.Exit{})
	assert.Equal(t, "no server running on /s\n", w.say("ls"))
	assert.Zero(t, w.Daemons)

	w.say("new -d prog arg")
	waiter := w.start("", "wait", "never")
	assert.Equal(t, -1, waiter.Status)
	w.Kill()
	assert.Equal(t, "server exited unexpectedly\n", string(waiter.Stderr))
	assert.True(t, w.Programs[1].HungUp)

	w.say("new -d prog arg")
	w.RemoveSocket("/s")
	assert.Equal(t, "error connecting to /s (No such file or directory)\n", w.say("ls"))
	assert.False(t, w.Programs[2].HungUp)
}

func TestMemoryPaneInputAndOutput(t *testing.T) {
	w := newWorld(t, "")
	w.say("new -d -y 2 prog arg")
	w.Programs[0].Output([]byte("hello\x1b[?2004h"))
	assert.Equal(t, "hello\n\n", string(w.start("capturep -p\n", "source", "-").Stdout))
	assert.Zero(t, w.start("a\nb", "loadb", "-", ";", "pasteb", "-p", ";", "send", "Enter").Status)
	assert.Equal(t, "\x1b[200~a\rb\x1b[201~\r", w.Programs[0].Input)
}

func TestMemoryRefusesWhatNeedsAShell(t *testing.T) {
	for _, line := range []string{"run true", "if true ls", "pipep cat", "display -p #(true)", "setb x ; saveb /f", "-c true"} {
		w := newWorld(t, "")
		w.say("new -d prog arg")
		reply := w.start("", strings.Fields(line)...)
		assert.Equal(t, 70, reply.Status, line)
		assert.Contains(t, string(reply.Stderr), "tmuxsim: unsupported: ", line)
		assert.Len(t, w.unsupported, 1, line)
	}
}

func TestUnknownVersion(t *testing.T) {
	_, err := faketmux.NewMemory(faketmux.Config{Version: "3.0"}, &playback.Machine{})
	assert.ErrorContains(t, err, `unknown tmux version "3.0"`)
}

// BenchmarkMemory is a server's whole life: a spawn, 100 guarded looks and a kill.
func BenchmarkMemory(b *testing.B) {
	const look = `if -F -t %0 '#{==:#{pane_id} #{@token},%0 T}' 'display -p -t %0 "M #{pane_height} #{pane_dead}" ; capturep -pe -t %0'`
	b.ReportAllocs()
	for b.Loop() {
		w := newWorld(b, "")
		w.say("start ; new -d -s a -x 120 -y 40 prog arg ; set -p -t =a: remain-on-exit on ; set -p -t =a: @token T")
		for range 100 {
			w.start(look, "source", "-")
		}
		w.say("killp -t %0")
	}
}
