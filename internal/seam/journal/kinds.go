package journal

// A Kind names a sort of event.
type Kind string

// The kinds that the sandbox records.
const (
	Tmux        Kind = "tmux"
	Unsupported Kind = "unsupported"
	Step        Kind = "step"
	Began       Kind = "began"
	Result      Kind = "result"
	Person      Kind = "person"
	Branch      Kind = "branch"
	Faulted     Kind = "faulted"
)

// The kinds that engines record.
const (
	Launched  Kind = "launched"
	Gate      Kind = "gate"
	Submitted Kind = "submitted"
	Approved  Kind = "approved"
	Declined  Kind = "declined"
	Shell     Kind = "shell"
	Command   Kind = "command"
	Updated   Kind = "updated"
	Dropped   Kind = "dropped"
	State     Kind = "state"
	Signalled Kind = "signalled"
	Forked    Kind = "forked"
	Hook      Kind = "hook"
	Wrote     Kind = "wrote"
	Exited    Kind = "exited"
)

// A KindInfo documents one kind, and lists the keys that assertions may use on it.
type KindInfo struct {
	Kind       Kind
	FromEngine bool // it also has engine, agent, pane, launch and pid
	Keys       []string
	Means      string
}

// Kinds lists every kind of event.
var Kinds = []KindInfo{
	{Tmux, false, []string{"argv", "exit", "fault"}, "A call to tmux ended."},
	{
		Unsupported,
		false,
		[]string{"argv", "reason"},
		"The fake tmux, or a fake engine, was asked for something that it does not implement.",
	},
	{Step, false, []string{"argv", "name"}, "A scenario began a line; `name` is its place in the file."},
	{
		Began,
		false,
		[]string{"name", "agent", "argv", "choice"},
		"A scenario's agent verb began; `name` is the verb, `argv` the gates that it allows, and `choice` is `raw` for such a send.",
	},
	{
		Result,
		false,
		[]string{"name", "agent", "outcome", "dispatch", "code", "text"},
		"What that verb claimed. It is no evidence of what happened.",
	},
	{Person, false, []string{"argv"}, "A scenario's `tmux` line, or a race's `do`, was carried out."},
	{Branch, false, []string{"name"}, "The in-process runtime took one of its rare paths."},
	{Faulted, false, []string{"fault"}, "A fault hit something other than a tmux call."},
	{Launched, true, []string{"argv", "cwd", "env"}, "An engine started."},
	{Gate, true, []string{"name", "choice"}, "A start-up dialog was answered."},
	{
		Submitted,
		true,
		[]string{"text", "reason"},
		"The engine accepted a prompt, after its own trimming and tab handling; `reason` is `queued` if it waits for a turn to end.",
	},
	{Approved, true, []string{"choice", "text"}, "A tool call was allowed. It is not carried out."},
	{Declined, true, []string{"choice", "text"}, "A tool call was refused."},
	{Shell, true, []string{"text"}, "Input was taken as a shell line. It is not run."},
	{Command, true, []string{"text"}, "Input was taken as one of the engine's own commands."},
	{Updated, true, nil, "The engine began to update itself. Nothing is installed."},
	{Dropped, true, []string{"text", "reason"}, "The engine swallowed input."},
	{State, true, []string{"name"}, "The engine's true state changed, to `ready`, `busy`, `gate:trust` and so on."},
	{Signalled, true, []string{"name"}, "The engine received a signal."},
	{Forked, true, []string{"child", "name"}, "The engine started a child process, `plain` or `detached`."},
	{
		Hook,
		true,
		[]string{"name", "argv", "status", "reason"},
		"The engine ran a user's hook or notify command; `reason` says why it could not.",
	},
	{Wrote, true, []string{"name"}, "A scripted turn wrote the file `name`."},
	{Exited, true, []string{"status"}, "The engine ended."},
}

// Raw is the choice of a send that Began with --raw.
const Raw = "raw"
