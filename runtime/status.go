package runtime

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
	"github.com/tmuxsim/tmuxsim/runtime/internal/profile"
)

// A State is what an agent is doing.
type State string

// The states of an agent.
const (
	Starting State = profile.Starting
	Gate     State = profile.Gate     // a start-up dialog; see [GateNamed]
	Ready    State = profile.Ready    // idle, with an empty input
	Draft    State = profile.Draft    // idle, with someone's text in the input
	Busy     State = profile.Busy     // in a turn
	Approval State = profile.Approval // asking for permission
	Blocked  State = profile.Blocked  // by a usage limit or a login failure
	Exited   State = "exited"         // the engine ended, and its pane is kept
	Gone     State = "gone"           // there is no such pane
	Unseen   State = "unknown"        // it could not be seen, or its screen cannot be read

	// Done is only for [Agent.Await]: the end of the turn that the last Send
	// began or, if nothing was sent, an exit with status 0.
	Done State = "done"
)

// GateNamed is the State that makes [Agent.Await] wait for one particular gate.
func GateNamed(name string) State { return Gate + ":" + State(name) }

// Check reports whether s is something that [Agent.Await] can wait for.
func (s State) Check() error {
	known := []string{"starting", "gate", "ready", "draft", "busy", "approval", "blocked", "exited", "gone", "done"}
	state, name, named := strings.Cut(string(s), ":")
	if !slices.Contains(known, state) || named && (name == "" || State(state) != Gate && State(state) != Blocked) {
		return fmt.Errorf("unknown state %q%s", s, suggest.Hint(state, known))
	}
	return nil
}

// A Status is one look at an agent.
type Status struct {
	Name   string
	Engine string
	Team   string
	State  State
	// Detail is the gate's name, what blocks the agent, or why its state is unknown.
	Detail string
	// Guess says that no profile describes the program, so State rests on a prompt glyph or a still screen.
	Guess bool

	Options  []string // of the dialog that is showing
	Selected int      // an index into Options
	Draft    string   // the visible text in the input

	Pane   string // such as %3
	Pid    int    // the engine's
	Dir    string
	Uptime time.Duration // since the last spawn or respawn

	// ExitStatus is set once the engine has exited: 128+N after signal N, and
	// -1 if a wrapper of the caller's kept it.
	ExitStatus int
	// Output is the last that an exited engine printed. [Runtime.List] leaves it out.
	Output string
}

// String returns the state with its name, if it has one: ready, gate:trust, blocked:login.
func (s Status) String() string {
	if s.State == Gate || s.State == Blocked {
		return string(s.State) + ":" + s.Detail
	}
	return string(s.State)
}

func (s *Status) read(r profile.Reading) {
	s.State = State(r.State)
	s.Detail = r.Name
	s.Options = r.Menu.Options
	s.Selected = r.Menu.Selected
	s.Draft = strings.Join(r.Draft, "\n")
}
