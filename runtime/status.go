package runtime

import (
	"encoding/json"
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
	Starting State = "starting" // nothing that takes a prompt is showing yet
	Gate     State = "gate"     // a start-up dialog, or a panel; see [GateNamed]
	Ready    State = "ready"    // idle, with an empty input
	Draft    State = "draft"    // idle, with someone's text in the input
	Busy     State = "busy"     // in a turn, or waiting for its subagent
	Approval State = "approval" // asking for permission; see [Status.Request]
	Asking   State = "question" // the model has a question; see [Status.Question]
	Blocked  State = "blocked"  // by a usage limit or a login failure
	Exited   State = "exited"   // the engine ended, and its pane is kept
	Gone     State = "gone"     // there is no such pane
	Unseen   State = "unknown"  // it could not be seen, or its screen cannot be read

	// Done is only for [Agent.Await]: the good end of the turn that the last Send began.
	// If nothing was sent, it is that of a turn which the launch itself began, or an exit with status 0.
	Done State = "done"
)

// GateNamed is the State that makes [Agent.Await] wait for one particular gate.
func GateNamed(name string) State { return Gate + ":" + State(name) }

// Check reports whether s is something that [Agent.Await] can wait for.
func (s State) Check() error {
	known := strings.Fields("starting gate ready draft busy approval question blocked exited gone done")
	state, name, named := strings.Cut(string(s), ":")
	if !slices.Contains(known, state) || named && (name == "" || State(state) != Gate && State(state) != Blocked) {
		return fmt.Errorf("unknown state %q%s", s, suggest.Hint(state, known))
	}
	return nil
}

// isIdle reports whether the engine is between turns.
func (s State) isIdle() bool { return s == Ready || s == Draft || s == Blocked }

// isInTurn reports whether a turn is under way.
func (s State) isInTurn() bool { return s == Busy || s == Approval || s == Asking }

// An Ending is how a turn ended.
type Ending string

// The endings. Only the first two are [Done].
const (
	TurnCompleted   Ending = "completed"
	TurnDenied      Ending = "denied" // it ended because a tool call was refused
	TurnFailed      Ending = "failed"
	TurnInterrupted Ending = "interrupted"
	TurnRejected    Ending = "rejected" // a hook kept the prompt from the model
)

// Evidence is what an Ending was read from.
type Evidence string

// The kinds of evidence.
const (
	ByRecord Evidence = "record" // the files that the engine keeps of its conversation
	ByScreen Evidence = "screen"
)

// A Turn is how a turn ended. It is the zero value while the turn runs, and where nothing shows how it ended.
type Turn struct {
	Ending   Ending
	Evidence Evidence
	// Text is the final answer of a completed turn, whole and as the model wrote it. A screen gives none.
	Text string
	// Error is the engine's own words on a turn that failed or was rejected.
	Error string
}

// A Request is the tool call that an approval is for. A field is empty if neither the record nor the screen tells.
type Request struct {
	Tool string
	// Input is a shell tool's command, or another tool's arguments as JSON. From a screen, it is what the dialog shows.
	Input string
	// Arguments is the call's JSON, if the record has it.
	Arguments json.RawMessage
}

// A Question is the model's own question to the user.
type Question struct {
	Text string
	// Options is the model's choices. [Status.Options] also has those that the engine adds.
	Options []string
	// Multiple says that several may be ticked, and Ticked which are.
	Multiple bool
	Ticked   []string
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
	Request  Request  // in the state Approval
	Question Question // in the state Asking

	// Turn is how the last turn ended. After an Await for Done, it is the turn that was waited for.
	Turn Turn
	// Session is the id of the engine's current conversation, if that is known.
	Session string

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

// read takes over all that a screen says.
func (s *Status) read(r profile.Reading) {
	s.State = State(r.State)
	s.Detail = r.Name
	s.Options = r.Menu.Options
	s.Selected = r.Menu.Selected
	s.Draft = strings.Join(r.Draft, "\n")
	s.Request = Request{Tool: r.Tool, Input: r.Input}
	if s.State == Asking && r.Dialog != nil {
		s.readQuestion(r)
	}
}
