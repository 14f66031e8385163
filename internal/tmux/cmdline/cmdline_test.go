package cmdline

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSocketPath(t *testing.T) {
	env := map[string]string{"TMUX": "/from/env,1,0", "TMUX_TMPDIR": "/t//"}
	for args, want := range map[string]string{
		"ls":             "/from/env",
		"-La ls":         "/t/tmux-7/a",
		"-L a -uS /s ls": "/s",
		"-f -S -- ls":    "/from/env",
	} {
		g, err := Parse(strings.Fields(args))
		require.NoError(t, err)
		assert.Equal(t, []string{"ls"}, g.Command)
		assert.Equal(t, want, g.SocketPath(func(name string) string { return env[name] }, "/tmp", 7), args)
	}
	assert.Equal(t, "/tmp/tmux-7/default", Global{}.SocketPath(func(string) string { return "" }, "/tmp", 7))
}
