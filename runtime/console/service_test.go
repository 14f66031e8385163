//go:build linux || darwin

package console_test

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
	"github.com/tmuxsim/tmuxsim/runtime/console"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func deadline(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	return ctx
}

func newService(t testing.TB, c console.Config) *console.Service {
	service, err := console.New(c)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, service.Close()) })
	return service
}

func shell(script string) console.Spec { return console.Spec{Argv: []string{"sh", "-c", script}} }

func start(t testing.TB, service *console.Service, name string, spec console.Spec) *console.Session {
	session, err := service.Start(name, spec)
	require.NoError(t, err)
	return session
}

func awaitScreen(t testing.TB, session *console.Session, text string) {
	for _, err := range session.Events(deadline(t)) {
		require.NoError(t, err, session.Screen())
		if strings.Contains(session.Screen(), text) {
			return
		}
	}
	require.Contains(t, session.Screen(), text)
}

func TestSessionLife(t *testing.T) {
	t.Setenv("TMUX", "/elsewhere,1,0")
	service := newService(t, console.Config{})
	spec := shell(`echo "$TERM $A [$TMUX]"; read line; stty size; echo "got $line"; exit 7`)
	spec.Env = map[string]string{"A": "given"}
	session := start(t, service, "one", spec)
	awaitScreen(t, session, "xterm-256color given []")

	_, err := service.Start("one", spec)
	require.ErrorIs(t, err, console.ErrExists)
	require.NoError(t, session.Resize(100, 30))
	_, err = session.Write([]byte("é\r"))
	require.NoError(t, err)
	<-session.Done()

	assert.Equal(t, "xterm-256color given []\r\né\r\n30 100\r\ngot é\r\n", string(session.Output()))
	list := service.List()
	require.Len(t, list, 1)
	assert.True(t, list[0].Exited)
	assert.Equal(t, 7, list[0].ExitStatus)
	_, err = session.Write([]byte("late"))
	require.ErrorIs(t, err, console.ErrClosed)

	require.NoError(t, service.Stop("one"))
	_, has := service.Session("one")
	assert.False(t, has)
	require.ErrorIs(t, service.Stop("one"), console.ErrNotFound)
}

func TestLastOutputIsKept(t *testing.T) {
	service := newService(t, console.Config{})
	for _, script := range []string{"seq 30000; echo last", "trap '' HUP; sleep 600 & seq 30000; echo last"} {
		session := start(t, service, "one", shell(script))
		<-session.Done()
		assert.Contains(t, session.Screen(), "30000\nlast\n", script)
	}
}

func TestStartRefuses(t *testing.T) {
	base := t.TempDir()
	root := filepath.Join(base, "root")
	require.NoError(t, os.MkdirAll(filepath.Join(root, "inside"), 0o700))
	require.NoError(t, os.Mkdir(root+"-sibling", 0o700))
	require.NoError(t, os.Symlink(base, filepath.Join(root, "link")))
	t.Setenv("PTY_ALLOWED_DIRECTORY", root)
	service := newService(t, console.Config{MaxSessions: 1})

	for _, dir := range []string{"..", base, "link", root + "-sibling"} {
		_, err := service.Start("a", console.Spec{Argv: []string{"cat"}, Dir: dir})
		assert.ErrorIs(t, err, console.ErrOutsideRoot, dir)
	}
	for want, spec := range map[string]console.Spec{
		"no program":      {},
		"not found":       {Argv: []string{"no-such-program"}},
		"no such file":    {Argv: []string{"cat"}, Dir: "missing"},
		"1x1 to 1000x500": {Argv: []string{"cat"}, Cols: 1001},
	} {
		_, err := service.Start("a", spec)
		assert.ErrorContains(t, err, want)
	}
	_, err := service.Start("a/b", shell(""))
	assert.ErrorContains(t, err, "letters, digits")

	<-start(t, service, "exits", shell("")).Done()
	start(t, service, "a", console.Spec{Argv: []string{"cat"}, Dir: "link/root/inside"})
	_, err = service.Start("b", shell(""))
	assert.ErrorIs(t, err, console.ErrLimit)

	start(t, newService(t, console.Config{Root: base}), "setting-wins", shell(""))
	require.NoError(t, service.Close())
	_, err = service.Start("b", shell(""))
	assert.ErrorIs(t, err, console.ErrClosed)
}

func TestIdleTimeout(t *testing.T) {
	t.Setenv("PTY_IDLE_TIMEOUT_MS", "soon")
	_, err := console.New(console.Config{})
	require.ErrorContains(t, err, "PTY_IDLE_TIMEOUT_MS")

	t.Setenv("PTY_IDLE_TIMEOUT_MS", "20")
	kept := start(t, newService(t, console.Config{IdleTimeout: -1}), "kept", shell("exec cat"))
	idle := start(t, newService(t, console.Config{}), "idle", shell("exec cat"))
	<-idle.Done()
	assert.Equal(t, 128+1, idle.Info().ExitStatus)
	assert.False(t, kept.Info().Exited)
}

func TestAProgramHearsWhatTheServiceIgnores(t *testing.T) {
	signal.Ignore(syscall.SIGHUP) // as under nohup; only catching it undoes that
	t.Cleanup(func() { signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP) })
	session := start(t, newService(t, console.Config{}), "a", shell("kill -HUP $$"))
	<-session.Done()
	assert.Equal(t, 128+1, session.Info().ExitStatus)
	assert.True(t, signal.Ignored(syscall.SIGHUP), "the service's own setting stays")
}

func TestStopEndsTheTree(t *testing.T) {
	service := newService(t, console.Config{})
	// A child that ignores the hang-up, an orphan, and a child with no environment in a group of its own.
	session := start(t, service, "tree",
		shell(`trap '' HUP; sleep 600 & echo $!; (sleep 600 & echo $!); set -m; env -i sleep 600 & echo $! $$ ready; wait`))
	awaitScreen(t, session, "ready")
	var ids []proc.ID
	for _, field := range strings.Fields(session.Screen())[:4] {
		pid, err := strconv.Atoi(field)
		require.NoError(t, err)
		info, err := proc.OS{}.Process(pid)
		require.NoError(t, err)
		ids = append(ids, info.ID)
	}
	require.NoError(t, service.Stop("tree"))
	for _, id := range ids {
		alive, err := proc.Alive(proc.OS{}, id)
		require.NoError(t, err)
		assert.False(t, alive, id)
	}
}
