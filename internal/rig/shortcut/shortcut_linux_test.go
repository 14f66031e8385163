package shortcut

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

func sandboxEnv(t testing.TB, tmux string) (sockets string, getenv func(string) string) {
	sockets = t.TempDir()
	require.NoError(t, os.Mkdir(lang.SocketDir(sockets, os.Getuid()), 0o700))
	env := map[string]string{"TMUX_TMPDIR": sockets, "HOME": "/h", "TMUX": strings.ReplaceAll(tmux, "BOX", sockets)}
	return sockets, func(name string) string { return env[name] }
}

func TestOnlyPlainCallsInsideTheSandboxAreTaken(t *testing.T) {
	for _, c := range []struct {
		tmux, call string
		taken      bool
	}{
		{"", "has-session", true},
		{"", "-u -2 -f /dev/null -L x ls -F #S", true},
		{"", "-S BOX/s -L x ls", true},
		{"BOX/s,1,0", "ls", true},
		{"/elsewhere,1,0", "-L x ls", false},
		{"", "-S /elsewhere ls", false},
		{"", "-S BOX/../s ls", false},
		{"", "-L ../../s ls", false},
		{"", "-C ls", false},
		{"", "-V", false},
		{"", "-L x", false},
		{"", "-Lx -f/dev/null display é␞", true},
		{"", "-uS BOX/s ls", false},
		{"", "display \xff", false},
		{"", "set-buffer " + strings.Repeat("x", longestCall), false},
	} {
		sockets, getenv := sandboxEnv(t, c.tmux)
		args := strings.Fields(strings.ReplaceAll(c.call, "BOX", sockets))
		assert.Equal(t, c.taken, socketOf(args, getenv, sockets) != "", "%.40s", c.call)
	}
}

// Whatever the shortcut takes, it must read and journal as the shim would.
func FuzzTheShortcutAgreesWithTheShim(f *testing.F) {
	for _, seed := range []string{"ls", "-L|a|-L|b|ls", "-L|a|-S|BOX/s|ls", "-S||-L||ls", "-La|-SBOX/s|lsw|-Fé␞\x7f", "-u|-f|-S|send|\"<\\>\"\t\n"} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, call string, inPane bool) {
		sockets, getenv := sandboxEnv(t, map[bool]string{true: "BOX/pane,1,0"}[inPane])
		args := strings.Split(strings.ReplaceAll(call, "BOX", sockets), "|")
		socket := socketOf(args, getenv, sockets)
		if socket == "" {
			return
		}
		global, err := lang.ParseGlobal(args)
		require.NoError(t, err)
		assert.NotEmpty(t, global.Command)
		assert.Equal(t, global.SocketPath(getenv, os.Getuid()), socket)

		now := time.Now()
		status := 3
		event := journal.Event{Seq: 12, Time: now.UTC(), Kind: journal.Tmux, Argv: args, Exit: &status}
		assert.Equal(t, string(event.Line()), string(journalLine(12, now, args, status)))
	})
}
