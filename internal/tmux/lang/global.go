package lang

import (
	"errors"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/tmux/cmdline"
)

// ParseGlobal reads a client's arguments, without argv[0].
func (v Version) ParseGlobal(args []string) (cmdline.Global, error) {
	g, err := cmdline.Parse(args)
	if g.Help && !strings.Contains(dialects[v].globalUsage, "h") {
		return cmdline.Global{}, cmdline.Unknown('h')
	}
	return g, err
}

// Usage is the client's usage text.
func (v Version) Usage(program string) string {
	return "usage: " + program + " [-" + dialects[v].globalUsage + "] [-c shell-command] [-f file] [-L socket-name]\n" +
		"            [-S socket-path] [-T features] [command [flags]]\n"
}

// WantsUTF8 reports whether the client may be sent anything but ASCII.
func WantsUTF8(g cmdline.Global, getenv func(string) string) bool {
	if g.UTF8 || getenv("TMUX") != "" {
		return true
	}
	for _, name := range [...]string{"LC_ALL", "LC_CTYPE", "LANG"} {
		if locale := strings.ToUpper(getenv(name)); locale != "" {
			return strings.Contains(locale, "UTF-8") || strings.Contains(locale, "UTF8")
		}
	}
	return false
}

// StartsServer reports whether a client with this command line starts a server
// when none is running. The error is that of a command that does not parse.
func (v Version) StartsServer(g cmdline.Global) (bool, error) {
	list, err := (&Parser{Version: v}).Words(Strings(g.Command))
	starts := len(g.Command) == 0
	for _, c := range list {
		switch c.Name {
		case "attach-session", "list-commands", "list-keys", "new-session", "start-server":
			starts = true
		}
	}
	return starts && !g.NoStart, err
}

// CheckSize refuses a command line that does not fit in tmux's one message.
func CheckSize(words []string) error {
	const sendable, packable = 16364, 16380
	size := 0
	for _, w := range words {
		size += len(w) + 1
	}
	switch {
	case size > packable:
		return errors.New("command too long")
	case size > sendable:
		return errors.New("failed to send command")
	}
	return nil
}
