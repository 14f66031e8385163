package launch

import (
	"errors"
	"syscall"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/internal/tmux/cmdline"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// A Plan is what a client makes of its command line, before it looks for a server.
type Plan struct {
	cmdline.Global
	version lang.Version
	Stdout  string // to print first
	Stderr  string // likewise
	Done    bool   // there is nothing more to do but exit
	Status  int    // to exit with then
}

// NewPlan reads a command line, without argv[0].
func NewPlan(version lang.Version, program string, args []string) Plan {
	global, err := version.ParseGlobal(args)
	p := Plan{Global: global, version: version, Done: true}
	switch {
	case err != nil:
		p.Stderr = complaint(program, err) + version.Usage(program)
		p.Status = 1
	case global.Version:
		p.Stdout = "tmux " + version.String() + "\n"
	case global.Help:
		p.Stdout = version.Usage(program)
	default:
		p.Done = false
		if version.UsesGetopt() {
			_, err = version.StartsServer(global)
			p.Stderr = complaint(program, err)
		}
	}
	return p
}

func complaint(program string, err error) string {
	if bad, ok := errors.AsType[cmdline.Complaint](err); ok {
		return program + ": " + string(bad) + "\n"
	}
	return ""
}

// StartsServer reports whether the client starts a server if there is none.
func (p Plan) StartsServer() bool {
	starts, _ := p.version.StartsServer(p.Global) // the server, if there is one, reports the error
	return starts
}

// takesTerminal reports whether the call is -CC, which changes the terminal's modes before it greets the server.
func (p Plan) takesTerminal() bool { return p.Control > 1 }

// Unreachable words the failure to connect to a socket.
func Unreachable(path string, err error) string {
	if errors.Is(err, syscall.ECONNREFUSED) {
		return "no server running on " + path
	}
	return "error connecting to " + path + " (" + libc.Reason(err) + ")"
}
