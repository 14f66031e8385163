// Package cmdline reads the tmux program's own flags, and finds the socket that they name.
//
// The fake's client uses it while the program is still starting, so it may import nothing that needs package unicode.
// That rules out strings and fmt.
package cmdline

import (
	"errors"
	"slices"
	"strconv"
)

// Global is a client's command line: its own flags, and the words after them.
type Global struct {
	Socket     string   // -S
	Label      string   // -L
	Configs    []string // -f
	Shell      string   // -c
	Features   []string // -T, and "256" for -2
	Control    int      // how many times -C was given
	Foreground bool     // -D
	Login      bool     // -l
	NoStart    bool     // -N
	UTF8       bool     // -u
	Version    bool     // -V
	Help       bool     // -h
	Command    []string // what follows the flags
}

// ErrUsage is the error of flags that make no sense together.
var ErrUsage = errors.New("wrong usage")

// A Complaint is a bad flag, as getopt reports it.
type Complaint string

func (c Complaint) Error() string { return string(c) }

// Unknown is the Complaint about a flag that does not exist.
func Unknown(letter byte) Complaint { return Complaint("unknown option -- " + string([]byte{letter})) }

// Valueless is the Complaint about a flag that lacks its value.
func Valueless(letter byte) Complaint {
	return Complaint("option requires an argument -- " + string([]byte{letter}))
}

// Parse reads a client's arguments, without argv[0], as the latest release does.
func Parse(args []string) (Global, error) {
	var g Global
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' {
		letters := args[0][1:]
		args = args[1:]
		if letters == "-" {
			break
		}
		if letters[0] == '-' {
			return g, ErrUsage
		}
		for letters != "" {
			letter := letters[0]
			letters = letters[1:]
			value := ""
			switch {
			case !slices.Contains([]byte("cfLST"), letter):
			case letters != "":
				value = letters
				letters = ""
			case len(args) > 0:
				value = args[0]
				args = args[1:]
			default:
				return g, Valueless(letter)
			}
			// tmux acts on -V and -h before it reads further.
			if err := g.set(letter, value); err != nil || g.Version || g.Help {
				return g, err
			}
		}
	}
	g.Command = args
	if len(g.Command) > 0 && (g.Shell != "" || g.Foreground) {
		return g, ErrUsage
	}
	return g, nil
}

func (g *Global) set(letter byte, value string) error {
	switch letter {
	case 'S':
		g.Socket = value
	case 'L':
		g.Label = value
	case 'f':
		g.Configs = append(g.Configs, value)
	case 'c':
		g.Shell = value
	case 'T':
		g.Features = append(g.Features, value)
	case '2':
		g.Features = append(g.Features, "256")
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
	case 'V':
		g.Version = true
	case 'h':
		g.Help = true
	case 'q', 'v': // accepted, and of no effect here
	case 'd', 'U':
		return ErrUsage
	default:
		return Unknown(letter)
	}
	return nil
}

// SocketPath is the socket that the client would use: by -S, -L, TMUX, TMUX_TMPDIR and tempDir, in that order.
// To tmux, tempDir is /tmp. Symbolic links are left as they are.
func (g Global) SocketPath(getenv func(string) string, tempDir string, uid int) string {
	if path := g.NamedSocket(getenv); path != "" {
		return path
	}
	if chosen := getenv("TMUX_TMPDIR"); chosen != "" {
		tempDir = chosen
	}
	return SocketDir(tempDir, uid) + "/" + g.SocketName()
}

// NamedSocket is the path given by -S or TMUX, or "" if the socket is found by its label.
func (g Global) NamedSocket(getenv func(string) string) string {
	if g.Socket != "" || g.Label != "" {
		return g.Socket
	}
	return CurrentSocket(getenv)
}

// CurrentSocket is the socket of the server that the caller runs in, which TMUX names.
func CurrentSocket(getenv func(string) string) string {
	value := getenv("TMUX")
	if comma := slices.Index([]byte(value), ','); comma >= 0 {
		return value[:comma]
	}
	return value
}

// SocketName is the file name of a socket that is found by its label.
func (g Global) SocketName() string {
	if g.Label == "" {
		return "default"
	}
	return g.Label
}

// SocketDir is a user's folder of sockets under a temporary directory.
func SocketDir(tempDir string, uid int) string {
	for tempDir != "" && tempDir[len(tempDir)-1] == '/' {
		tempDir = tempDir[:len(tempDir)-1]
	}
	return tempDir + "/tmux-" + strconv.Itoa(uid)
}
