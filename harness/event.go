package harness

import (
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// A Kind names a sort of [Event]. Later releases may add kinds.
type Kind string

// The kinds that the sandbox records.
const (
	KindTmux        Kind = "tmux"        // a call to tmux ended
	KindUnsupported Kind = "unsupported" // a fake was asked for what it does not implement
	KindStep        Kind = "step"        // a scenario began a line
	KindBegan       Kind = "began"       // a scenario's agent verb began
	KindResult      Kind = "result"      // what that verb claimed
	KindPerson      Kind = "person"      // a scenario's `tmux` line, or a race's `do`, was carried out
	KindBranch      Kind = "branch"      // the in-process runtime took a rare path
	KindFaulted     Kind = "faulted"     // a fault hit something other than a tmux call
	KindBroken      Kind = "broken"      // something that the test set up could not be carried out
)

// The kinds that engines record.
const (
	KindLaunched  Kind = "launched"  // the engine started
	KindGate      Kind = "gate"      // a start-up dialog was answered
	KindSubmitted Kind = "submitted" // it accepted a prompt
	KindApproved  Kind = "approved"  // a tool call was allowed
	KindDeclined  Kind = "declined"  // a tool call was refused
	KindShell     Kind = "shell"     // input was taken as a shell line
	KindCommand   Kind = "command"   // input was taken as one of the engine's own commands
	KindUpdated   Kind = "updated"   // it began to update itself
	KindDropped   Kind = "dropped"   // it swallowed input
	KindState     Kind = "state"     // its true state changed
	KindSignalled Kind = "signalled" // it received a signal
	KindForked    Kind = "forked"    // it started a child process
	KindHook      Kind = "hook"      // it ran a user's hook
	KindWrote     Kind = "wrote"     // a scripted turn wrote a file
	KindRan       Kind = "ran"       // a `run` step's command ended
	KindCalled    Kind = "called"    // an `mcp` step called a tool
	KindAsked     Kind = "asked"     // an `ask` step's question was answered
	KindWaiting   Kind = "waiting"   // a turn reached a `wait` step
	KindTurn      Kind = "turn"      // a turn ended
	KindExited    Kind = "exited"    // it ended
)

// An Event is one line of the journal, which records what really happened.
// Each kind sets only some of the fields.
type Event struct {
	// Seq numbers the events from 1.
	Seq int64 `json:"seq"`
	// Time is when it happened, by the virtual clock on Memory.
	Time time.Time `json:"time"`
	// Kind says what happened.
	Kind Kind `json:"kind"`

	// Engine is the program that an engine's event is from, such as claude.
	Engine string `json:"engine,omitempty"`
	// Agent is its name, if tmuxsim's runtime started it.
	Agent string `json:"agent,omitempty"`
	// Pane is the id of its pane, such as %0.
	Pane string `json:"pane,omitempty"`
	// Launch is the same for all the events of one start of an engine.
	Launch string `json:"launch,omitempty"`
	// Pid is the engine's process.
	Pid int `json:"pid,omitempty"`
	// Session is the tmux session that an engine was launched in.
	Session string `json:"session,omitempty"`
	// Window is the name of that window.
	Window string `json:"window,omitempty"`
	// PanePid is the first process of that pane.
	PanePid int `json:"pane_pid,omitempty"`

	// Began is when a call to tmux reached it. Time is when that call ended.
	Began time.Time `json:"began,omitzero"`
	// Argv is the words of a tmux call, a launch, a hook or a scenario's line.
	Argv []string `json:"argv,omitempty"`
	// Exit is the status of a tmux call. It is nil if the call never ended.
	Exit *int `json:"exit,omitempty"`
	// Fault is the one that hit, as it was written.
	Fault string `json:"fault,omitempty"`
	// Cwd is the directory of a launch.
	Cwd string `json:"cwd,omitempty"`
	// Env is how a launch's variables differ from the sandbox's own, mostly as digests.
	Env map[string]string `json:"env,omitempty"`
	// Name is that of the gate, state, signal, hook, file or verb.
	Name string `json:"name,omitempty"`
	// Choice is the option that a dialog was answered with.
	Choice string `json:"choice,omitempty"`
	// Text is the prompt, the input or the tool's command.
	Text string `json:"text,omitempty"`
	// Output is what a command printed or a tool returned.
	Output string `json:"output,omitempty"`
	// Reason says why, in words.
	Reason string `json:"reason,omitempty"`
	// Status is the exit status of an engine or of what it ran.
	Status *int `json:"status,omitempty"`
	// Child is the process that an engine forked.
	Child int `json:"child,omitempty"`

	// Outcome is what a verb claimed: succeeded, failed or unknown.
	Outcome string `json:"outcome,omitempty"`
	// Dispatch is whether the verb claimed to have changed anything.
	Dispatch string `json:"dispatch,omitempty"`
	// Code names the verb's error.
	Code string `json:"code,omitempty"`
}

func eventsOf(journaled []journal.Event) []Event {
	events := make([]Event, len(journaled))
	for i, e := range journaled {
		events[i] = Event{
			Seq:      e.Seq,
			Time:     e.Time,
			Kind:     Kind(e.Kind),
			Engine:   e.Engine,
			Agent:    e.Agent,
			Pane:     e.Pane,
			Launch:   e.Launch,
			Pid:      e.Pid,
			Session:  e.Session,
			Window:   e.Window,
			PanePid:  e.PanePid,
			Began:    e.Began,
			Argv:     e.Argv,
			Exit:     e.Exit,
			Fault:    e.Fault,
			Cwd:      e.Cwd,
			Env:      e.Env,
			Name:     e.Name,
			Choice:   e.Choice,
			Text:     e.Text,
			Output:   e.Output,
			Reason:   e.Reason,
			Status:   e.Status,
			Child:    e.Child,
			Outcome:  e.Outcome,
			Dispatch: e.Dispatch,
			Code:     e.Code,
		}
	}
	return events
}
