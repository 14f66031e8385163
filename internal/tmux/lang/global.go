package lang

import (
	"errors"
	"strconv"
	"strings"
)

const globalFlags = "2c:CDdf:lL:NqS:T:uUvV"

// ErrUsage is the error of global flags that make no sense together.
var ErrUsage = errors.New("wrong usage")

// Global is a client's command line: its own flags, and the words after them.
type Global struct {
	Socket     string   // -S
	Label      string   // -L
	Configs    []string // -f
	Shell      string   // -c
	Features   string   // -T and -2, joined by commas
	Control    int      // how many times -C was given
	Foreground bool     // -D
	Login      bool     // -l
	NoStart    bool     // -N
	UTF8       bool     // -u
	Version    bool     // -V
	Help       bool     // -h
	Command    []string
}

// ParseGlobal reads a client's arguments, without argv[0], as the latest release does.
func ParseGlobal(args []string) (Global, error) { return Latest.ParseGlobal(args) }

// ParseGlobal reads a client's arguments, without argv[0].
func (v Version) ParseGlobal(args []string) (Global, error) {
	var g Global
	n := 0 // how many words may be flags or their values
	for n < len(args) && (strings.HasPrefix(args[n], "-") || n > 0 && strings.HasPrefix(args[n-1], "-")) {
		n++
	}
	flags, rest, err := scanFlags(dialects[v].globalFlags, appendWords(make([]Word, 0, 8), args[:n]),
		&dialect{getopt: true})
	for _, f := range flags {
		switch f.Letter {
		case 'S':
			g.Socket = f.Value
		case 'L':
			g.Label = f.Value
		case 'f':
			g.Configs = append(g.Configs, f.Value)
		case 'c':
			g.Shell = f.Value
		case 'T':
			g.Features += "," + f.Value
		case '2':
			g.Features += ",256"
		case 'C':
			g.Control++
		case 'D':
			g.Foreground = true
		case 'l':
			g.Login = true
		case 'N':
			g.NoStart = true
		case 'u':
			g.UTF8 = true
		case 'V', 'h': // tmux acts on these before it reads further
			g.Version = f.Letter == 'V'
			g.Help = f.Letter == 'h'
			return g, nil
		case 'd', 'U':
			return g, ErrUsage
		}
	}
	if err != nil {
		return g, err
	}
	g.Features = strings.TrimPrefix(g.Features, ",")
	g.Command = args[n-len(rest):]
	if len(g.Command) > 0 && (g.Shell != "" || g.Foreground) {
		return g, ErrUsage
	}
	return g, nil
}

// Usage is the client's usage text.
func (v Version) Usage(program string) string {
	return "usage: " + program + " [-" + dialects[v].globalUsage + "] [-c shell-command] [-f file] [-L socket-name]\n" +
		"            [-S socket-path] [-T features] [command [flags]]\n"
}

// SocketPath is the socket that the client would use: by -S, -L, TMUX,
// TMUX_TMPDIR and /tmp, in that order. Symbolic links are left as they are.
func (g Global) SocketPath(getenv func(string) string, uid int) string {
	if path := g.NamedSocket(getenv); path != "" {
		return path
	}
	dir := getenv("TMUX_TMPDIR")
	if dir == "" {
		dir = "/tmp"
	}
	return SocketDir(dir, uid) + "/" + g.SocketName()
}

// NamedSocket is the path given by -S or TMUX, or "" if the socket is found by its label.
func (g Global) NamedSocket(getenv func(string) string) string {
	if g.Socket != "" || g.Label != "" {
		return g.Socket
	}
	path, _, _ := strings.Cut(getenv("TMUX"), ",")
	return path
}

// SocketName is the file name of a socket that is found by its label.
func (g Global) SocketName() string {
	if g.Label == "" {
		return "default"
	}
	return g.Label
}

// SocketDir is a user's folder of sockets under a temporary directory.
func SocketDir(tmp string, uid int) string {
	return strings.TrimRight(tmp, "/") + "/tmux-" + strconv.Itoa(uid)
}

// WantsUTF8 reports whether the client may be sent anything but ASCII.
func (g Global) WantsUTF8(getenv func(string) string) bool {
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
func (v Version) StartsServer(g Global) (bool, error) {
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
