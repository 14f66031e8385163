// Package protocol is what the real engines do besides their screens: the settings that they read, the hooks that
// they fire, the files that they keep and the JSON that they print. A fake's file chooses one by its name.
//
// Each protocol is written from recordings of its real engine, and `tmuxsim engine probe` holds it to that engine.
package protocol

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
)

// A Protocol is one launch's dealings with the world beyond its screen.
type Protocol interface {
	// Configure reads the user's settings.
	Configure() *Settings
	// Tell records an event, and returns the hooks that the real engine fires for it, in order.
	Tell(Event) []Hook
}

// A Store is a Protocol that finds its own conversations.
type Store interface {
	// Latest is the id of the directory's last conversation, if it has one.
	Latest() string
	Keeps(id string) bool
}

// A Finder is a Protocol whose conversations go by other words than their ids.
type Finder interface {
	// Find returns the id of the conversation that a word stands for, if there is one.
	Find(word string) string
}

// A Reporter is a Protocol with subcommands, such as `mcp add`.
type Reporter interface {
	// Report carries out the one that the variable `command` names.
	Report() (text string, status int)
}

// An Engine is the fake that a Protocol serves.
type Engine interface {
	Launch() driver.Launch
	// Value is a variable, fact or flag of the fake's file. Every protocol reads session, cwd, version and one-shot.
	Value(name string) string
	// Flag lists the values that a flag was given.
	Flag(name string) []string
	// Arguments are the words of the command line that are neither subcommands nor flags.
	Arguments() []string
	// Connection is what came of starting an MCP server, or nil if it was not started.
	Connection(server string) *driver.Result
	// Path makes a name absolute. It is empty for one under a home that is not set.
	Path(name string) string
	Files() driver.Files
	Now() time.Time
	NewID() string

	// Save replaces a file of settings at once. Write is for the record, which a scenario can spoil.
	Save(file string, data []byte) error
	Write(driver.Write)
	Print(text string)
	// Notify starts a user's program, and does not wait for it.
	Notify(argv []string)
}

var protocols = map[string]func(Engine) Protocol{
	"none":       func(Engine) Protocol { return none{} },
	"claude":     func(e Engine) Protocol { return &claude{scribe: scribe{Engine: e}} },
	"claude-2.0": func(e Engine) Protocol { return &claude{scribe: scribe{Engine: e}, old: true} },
	"codex":      func(e Engine) Protocol { return &codex{scribe: scribe{Engine: e}} },
	"codex-0.77": func(e Engine) Protocol { return &codex{scribe: scribe{Engine: e}, old: true} },
	"copilot":    func(e Engine) Protocol { return &copilot{scribe: scribe{Engine: e}} },
	"gemini":     func(e Engine) Protocol { return &gemini{scribe: scribe{Engine: e}} },
	"kimi":       func(e Engine) Protocol { return &kimi{scribe: scribe{Engine: e}} },
	"opencode":   func(e Engine) Protocol { return &opencode{scribe: scribe{Engine: e}} },
	"pi":         func(e Engine) Protocol { return &pi{scribe: scribe{Engine: e}} },
	"qwen":       func(e Engine) Protocol { return &qwen{scribe: scribe{Engine: e}} },
}

// Names lists the protocols.
func Names() []string { return slices.Sorted(maps.Keys(protocols)) }

// New begins a launch's protocol. With no name, it keeps no record.
func New(name string, e Engine) Protocol {
	if begin := protocols[name]; begin != nil {
		return begin(e)
	}
	return none{}
}

// Latest is the directory's last conversation, if the protocol is a Store.
func Latest(p Protocol) string {
	if store, is := p.(Store); is {
		return store.Latest()
	}
	return ""
}

// Keeps reports whether the protocol is a Store that has the conversation.
func Keeps(p Protocol, id string) bool {
	store, is := p.(Store)
	return is && id != "" && store.Keeps(id)
}

// Find is the id that a word stands for, if the protocol is a Finder that knows it.
func Find(p Protocol, word string) string {
	if finder, is := p.(Finder); is && word != "" {
		return finder.Find(word)
	}
	return ""
}

type none struct{}

func (none) Configure() *Settings { return &Settings{} }
func (none) Tell(Event) []Hook    { return nil }

// An Event is something that happened in an engine. Its Kind says which fields are set.
type Event struct {
	Kind      Kind
	Text      string
	Prompt    Prompt
	Call      *Call
	Verdict   Verdict
	Status    int     // of a failed request
	Limit     bool    // the failure is a usage limit
	Recalled  bool    // the prompt went back to the input box
	Continued bool    // a hook has already sent this turn back
	Subagents []*Call // those at work
}

// A Kind is a sort of Event.
type Kind int

// The kinds of Event, in the order of a life.
const (
	Opened        Kind = iota // a conversation began; Text is Startup, Resume or Clear
	Changed                   // the true state is now Text; with Subagents
	Submitting                // the Prompt is about to be accepted; its hooks may refuse it
	Rejected                  // they did, with Verdict
	Enqueued                  // the Prompt waits for the turn's end
	Began                     // the Prompt's turn began
	Said                      // the model said Text in mid-turn
	Calling                   // the model asked for a Call; its hooks may decide it
	Asking                    // the user is about to be asked about the Call; its hooks may answer
	Reminding                 // the user has not answered for some time
	Starting                  // the Call was allowed; its hooks may still refuse it
	Returned                  // the Call has its result, even if that is a refusal
	Replied                   // the model's last word is Text; with Continued and Subagents. Its hooks may send it back
	SentBack                  // they did, with Verdict
	Completed                 // the turn ended well; with Text, Verdict and Subagents
	Failed                    // it ended with Status or Limit
	Interrupted               // the user ended it; with any unfinished Call, any part of the reply as Text, and Recalled
	SubagentEnded             // the background work of the Call is over; with Subagents
	Compacting                // the conversation is about to be summed up; Text is the user's instructions
	Compacted                 // the summary is Text
	Concluding                // a one-shot run is over, and prints its result
	Closing                   // the conversation ends; Text is Clear or Exit
)

// Why a conversation begins or ends.
const (
	Startup = "startup"
	Resume  = "resume"
	Clear   = "clear"
	Exit    = "exit"
)

// A Prompt is what begins a turn.
type Prompt struct {
	Text     string // as the model gets it
	Typed    string // as the user sent it, which differs for a custom command
	Queued   bool   // it came during another turn
	Steers   bool   // it joins that turn
	Subagent *Call  // it is no user's prompt, but the news that this background work has ended
}

// BackgroundTask is the description of all background work.
const BackgroundTask = "Background work"

// A Call is the model's use of a tool.
type Call struct {
	ID      string
	Kind    driver.StepKind
	Text    string          // the command, path, question, task or SERVER.TOOL
	Content string          // a file's text, or what an approval seems to print
	Choices []string        // of a question
	Server  string          // of an MCP call
	Tool    string          // on that server
	Input   json.RawMessage // of that tool
	For     time.Duration   // how long background work takes
	Began   time.Time

	Missing bool     // there is no such tool
	Asked   bool     // its dialog has opened
	Allowed bool     // it is being, or was, carried out
	Refusal *Verdict // of the hook or rule that turned it down
	Output  string
	Status  int // not zero if it failed
}

// IsShell reports whether the call is of the shell tool.
func (c *Call) IsShell() bool { return c.Kind == driver.Run || c.Kind == driver.Approval }

// Trimmed is the output without its final line breaks.
func (c *Call) Trimmed() string { return strings.TrimRight(c.Output, "\r\n") }

// A Hook is an event that users can attach commands to.
type Hook struct {
	Event   string
	Match   string // what their matchers are compared with
	payload object
}

// Input is the commands' standard input.
func (h Hook) Input() []byte { return encode(h.payload) }
