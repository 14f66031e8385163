package hosted

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/playback"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

type world struct {
	playback.Machine
	*Memory
	unsupported []string
	lacking     []string
}

func newWorld(version lang.Version) *world {
	w := &world{}
	w.Memory = NewMemory(MemoryConfig{
		Version:        version,
		Machine:        &w.Machine,
		Unsupported:    func(_ []string, reason string) { w.unsupported = append(w.unsupported, reason) },
		NeedsProcesses: func(reason string) { w.lacking = append(w.lacking, reason) },
	})
	return w
}

// start makes a call, whose reply has the status -1 until it has ended.
func (w *world) start(stdin string, args ...string) *Reply {
	reply := &Reply{Status: -1}
	w.Call(Call{Args: append([]string{"-uS/s"}, args...), Stdin: []byte(stdin)},
		func(r Reply) { *reply = r })
	return reply
}

func (w *world) say(line string) string {
	r := w.start("", strings.Fields(line)...)
	return string(r.Stdout) + string(r.Stderr)
}

func TestMemoryServerLifetime(t *testing.T) {
	w := newWorld(lang.V36a)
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
	w := newWorld(lang.V36a)
	w.say("new -d -y 2 prog arg")
	w.Programs[0].Output([]byte("hello\x1b[?2004h"))
	assert.Equal(t, "hello\n\n", string(w.start("capturep -p\n", "source", "-").Stdout))
	assert.Zero(t, w.start("a\nb", "loadb", "-", ";", "pasteb", "-p", ";", "send", "Enter").Status)
	assert.Equal(t, "\x1b[200~a\rb\x1b[201~\r", w.Programs[0].Input)
}

func TestWhatNeedsProcessesIsToldFromWhatIsUnsupported(t *testing.T) {
	for line, needsProcesses := range map[string]bool{
		"run true":                  true,
		"if true ls":                true,
		"pipep cat":                 true,
		"display -p #(true)":        true,
		"setb x ; saveb /f":         true,
		"source /*.conf":            true,
		"-c true":                   true,
		"send -N 4000000000 memory": false,
	} {
		w := newWorld(lang.V36a)
		w.say("new -d prog arg")
		reply := w.start("", strings.Fields(line)...)
		assert.Equal(t, 70, reply.Status, line)
		assert.Contains(t, string(reply.Stderr), "tmuxsim: unsupported: ", line)
		assert.Len(t, append(w.lacking, w.unsupported...), 1, line)
		assert.Equal(t, needsProcesses, w.lacking != nil, line)
	}
}

// BenchmarkMemory is a server's whole life: a spawn, 100 guarded looks and a kill.
func BenchmarkMemory(b *testing.B) {
	const look = `if -F -t %0 '#{==:#{pane_id} #{@token},%0 T}' ` +
		`'display -p -t %0 "M #{pane_height} #{pane_dead}" ; capturep -pe -t %0'`
	b.ReportAllocs()
	for b.Loop() {
		w := newWorld(lang.V36a)
		w.say("start ; new -d -s a -x 120 -y 40 prog arg ; set -p -t =a: remain-on-exit on ; set -p -t =a: @token T")
		for range 100 {
			w.start(look, "source", "-")
		}
		w.say("killp -t %0")
	}
}
