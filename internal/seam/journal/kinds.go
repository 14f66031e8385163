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
	Broken      Kind = "broken"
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
	Ran       Kind = "ran"
	Called    Kind = "called"
	Asked     Kind = "asked"
	Waiting   Kind = "waiting"
	Turn      Kind = "turn"
	Exited    Kind = "exited"
)

// A KindInfo documents one kind.
type KindInfo struct {
	// Kind is the one described.
	Kind Kind
	// FromEngine says that its events also have engine, agent, pane, launch and pid.
	FromEngine bool
	// Keys are the fields that assertions may use on it.
	Keys []string
	// Means is its line in the reference.
	Means string
}

// Kinds lists every kind of event.
var Kinds = []KindInfo{
	{
		Kind:  Tmux,
		Keys:  []string{"argv", "exit", "fault"},
		Means: "A call to tmux ended.",
	},
	{
		Kind:  Unsupported,
		Keys:  []string{"argv", "reason"},
		Means: "The fake tmux, or a fake engine, was asked for something that it does not implement.",
	},
	{
		Kind:  Step,
		Keys:  []string{"argv", "name"},
		Means: "A scenario began a line; `name` is its place in the file.",
	},
	{
		Kind: Began,
		Keys: []string{"name", "agent", "argv", "choice"},
		Means: "A scenario's agent verb began; `name` is the verb, `argv` the gates that it allows, and " +
			"`choice` is `raw` for such a send, `sends` for another, and `decides` if it may answer a dialog.",
	},
	{
		Kind: Result,
		Keys: []string{"name", "agent", "outcome", "dispatch", "code", "text", "choice", "output"},
		Means: "What that verb claimed, with a turn's ending as `choice` and its answer as `output`. " +
			"It is no evidence of what happened.",
	},
	{
		Kind:  Person,
		Keys:  []string{"argv"},
		Means: "A scenario's `tmux` line, or a race's `do`, was carried out.",
	},
	{
		Kind:  Branch,
		Keys:  []string{"name"},
		Means: "The in-process runtime took one of its rare paths.",
	},
	{
		Kind:  Faulted,
		Keys:  []string{"fault"},
		Means: "A fault hit something other than a tmux call.",
	},
	{
		Kind: Broken,
		Keys: []string{"reason"},
		Means: "Something that the test set up could not be carried out, such as a `write` or a race's `do`. " +
			"The run fails.",
	},
	{
		Kind:       Launched,
		FromEngine: true,
		Keys:       []string{"argv", "cwd", "env"},
		Means:      "An engine started.",
	},
	{
		Kind:       Gate,
		FromEngine: true,
		Keys:       []string{"name", "choice"},
		Means:      "A start-up dialog was answered.",
	},
	{
		Kind:       Submitted,
		FromEngine: true,
		Keys:       []string{"text", "reason"},
		Means: "The engine accepted a prompt, after its own trimming and tab handling; `reason` is `queued` if " +
			"it waits for a turn to end.",
	},
	{
		Kind:       Approved,
		FromEngine: true,
		Keys:       []string{"choice", "text"},
		Means:      "A tool call was allowed; `choice` is `automatic` if nobody was asked.",
	},
	{
		Kind:       Declined,
		FromEngine: true,
		Keys:       []string{"choice", "text"},
		Means:      "A tool call was refused.",
	},
	{
		Kind:       Shell,
		FromEngine: true,
		Keys:       []string{"text"},
		Means:      "Input was taken as a shell line. It is not run.",
	},
	{
		Kind:       Command,
		FromEngine: true,
		Keys:       []string{"text"},
		Means:      "Input was taken as one of the engine's own commands.",
	},
	{
		Kind:       Updated,
		FromEngine: true,
		Means:      "The engine began to update itself. Nothing is installed.",
	},
	{
		Kind:       Dropped,
		FromEngine: true,
		Keys:       []string{"text", "reason"},
		Means:      "The engine swallowed input.",
	},
	{
		Kind:       State,
		FromEngine: true,
		Keys:       []string{"name"},
		Means:      "The engine's true state changed, to `ready`, `busy`, `gate:trust` and so on.",
	},
	{
		Kind:       Signalled,
		FromEngine: true,
		Keys:       []string{"name"},
		Means:      "The engine received a signal.",
	},
	{
		Kind:       Forked,
		FromEngine: true,
		Keys:       []string{"child", "name"},
		Means:      "The engine started a child process, `plain` or `detached`.",
	},
	{
		Kind:       Hook,
		FromEngine: true,
		Keys:       []string{"name", "argv", "status", "reason"},
		Means:      "The engine ran a user's hook or notify command; `reason` says why it could not.",
	},
	{
		Kind:       Wrote,
		FromEngine: true,
		Keys:       []string{"name"},
		Means:      "A scripted turn wrote the file `name`.",
	},
	{
		Kind:       Ran,
		FromEngine: true,
		Keys:       []string{"text", "status", "output"},
		Means:      "A `run` step's command, `text`, ended.",
	},
	{
		Kind:       Called,
		FromEngine: true,
		Keys:       []string{"name", "text", "output", "status"},
		Means: "An `mcp` step called the tool `name`, as `SERVER.TOOL`, with the input `text`; " +
			"`status` is 1 for an error.",
	},
	{
		Kind:       Asked,
		FromEngine: true,
		Keys:       []string{"text", "choice"},
		Means:      "The question of an `ask` step was answered.",
	},
	{
		Kind:       Waiting,
		FromEngine: true,
		Keys:       []string{"name"},
		Means:      "A turn reached the step `wait=NAME`.",
	},
	{
		Kind:       Turn,
		FromEngine: true,
		Keys:       []string{"name", "text"},
		Means:      "A turn ended: `completed`, with its last reply as `text`, or `failed` or `interrupted`.",
	},
	{
		Kind:       Exited,
		FromEngine: true,
		Keys:       []string{"status", "reason"},
		Means:      "The engine ended; `reason` is its complaint, such as why it refused its command line.",
	},
}

// Raw is the choice of a send that Began with --raw.
const Raw = "raw"

// Choices that no key made, of Approved and Declined.
const (
	Automatic = "automatic" // by the engine's mode or its permission rules
	ByHook    = "hook"
)

// The choices of a Began, besides Raw.
const (
	Sends   = "sends"
	Decides = "decides"
)

// The names of a Turn.
const (
	Completed   = "completed"
	Failed      = "failed"
	Interrupted = "interrupted"
)
