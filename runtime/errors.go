package runtime

import "strings"

// An Outcome is how an operation ended.
type Outcome string

// The three outcomes.
const (
	Succeeded Outcome = "succeeded"
	Failed    Outcome = "failed"
	Unknown   Outcome = "unknown"
)

// A Dispatch says whether an operation's change was made.
type Dispatch string

// Only after NotStarted is it always safe to try again.
const (
	NotStarted       Dispatch = "not_started"
	Executed         Dispatch = "executed"
	PossiblyExecuted Dispatch = "possibly_executed"
)

// A Code is the stable name of a cause. It is an error, for use with errors.Is.
type Code string

// Error returns the name itself.
func (c Code) Error() string { return string(c) }

// The causes of an [Error].
const (
	ErrInvalid      Code = "invalid"          // a bad name, directory, program or prompt
	ErrBadFile      Code = "bad_file"         // a profile or env file cannot be read
	ErrExists       Code = "exists"           // an agent has that name
	ErrNoTmux       Code = "tmux_unavailable" // tmux is missing or too old
	ErrTmux         Code = "tmux_failed"      // tmux refused, hung or gave a garbled reply
	ErrUnreachable  Code = "unreachable"      // the server runs, but not behind its socket
	ErrProbe        Code = "probe_failed"     // the process table cannot be read
	ErrUnreadable   Code = "unreadable"       // the profile recognises nothing on the screen
	ErrRegistry     Code = "registry"         // the state folder cannot be read or written
	ErrLaunch       Code = "launch_failed"    // the pane could not execute the program
	ErrTimeout      Code = "timeout"          // the time ran out, or the context ended
	ErrGate         Code = "gate"             // a dialog that the caller did not allow
	ErrApproval     Code = "approval"         // the engine is asking for permission
	ErrQuestion     Code = "question"         // the model is waiting for an answer
	ErrTurnFailed   Code = "turn_failed"      // the turn ended in an error, such as the model API's
	ErrInterrupted  Code = "interrupted"      // someone stopped the turn
	ErrRejected     Code = "rejected"         // a hook kept the prompt from the model
	ErrNoReply      Code = "no_reply"         // there is no whole answer to return
	ErrNoSession    Code = "no_session"       // the conversation to resume is not known
	ErrBlocked      Code = "blocked"          // a usage limit or a login failure
	ErrDraft        Code = "draft"            // someone's text is in the input
	ErrInputOff     Code = "input_off"        // the pane drops all input
	ErrNotLanded    Code = "not_landed"       // the pasted text did not appear whole, so Enter was not pressed
	ErrNotSubmitted Code = "not_submitted"    // typed, but not seen to be submitted
	ErrExited       Code = "exited"           // the engine has ended
	ErrGone         Code = "gone"             // the pane no longer exists
	ErrSurvivors    Code = "survivors"        // processes outlived every signal

	// ErrUnknown is no cause: it matches every Error whose Outcome is Unknown.
	ErrUnknown Code = "unknown"
)

// An Error is an operation that failed, or whose outcome is unknown.
type Error struct {
	Op       string // such as spawn
	Agent    string // its name
	Outcome  Outcome
	Dispatch Dispatch
	Code     Code
	Reason   string // for a person to read
	Stderr   string // tmux's own words, if it had any
	Screen   string // what the pane last showed
	Status   Status // the last that was seen
	Err      error  // the underlying error, if any
}

// Error says what went wrong, without the screen.
func (e *Error) Error() string {
	text := strings.TrimSpace(e.Op+" "+e.Agent) + ": " + e.Reason
	if e.Outcome == Unknown {
		text += " (outcome unknown)"
	}
	return text
}

// Is matches the Error's Code, and ErrUnknown if that is its outcome.
func (e *Error) Is(target error) bool {
	return target == e.Code || target == ErrUnknown && e.Outcome == Unknown
}

// Unwrap returns the underlying error.
func (e *Error) Unwrap() error { return e.Err }
