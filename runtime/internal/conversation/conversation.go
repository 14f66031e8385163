// Package conversation reads the record that an engine keeps of its conversations: its status file,
// transcript, rollout, chat file or store.
//
// A [Source] knows one engine's files, and turns their rows into events that are the same for
// every engine. A [Follower] folds those events into a [Turn]. Nothing here writes, waits or
// looks at a screen, and everything is read through the host.
package conversation

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

// A Source is one engine's record.
type Source struct {
	layout
	// MarksEnds says that the engine writes a row at the end of every turn, so that a turn without one still runs.
	MarksEnds bool
}

// A layout knows where an engine's files are, and their format.
type layout interface {
	// Home returns the engine's folder, given the launch's environment.
	Home(getenv func(string) string) string
	// Present returns what the engine's process says of itself. It is the zero value if that says nothing.
	Present(files host.Files, l Launch) Presence
	// Candidates returns the conversations that a prompt to this launch could go to.
	Candidates(files host.Files, l Launch) []Ref
	// open returns a conversation's rows.
	open(files host.Files, ref Ref) log
}

var sources = map[string]*Source{
	"claude":   {layout: claude{}},
	"codex":    {layout: codex{}, MarksEnds: true},
	"copilot":  {layout: copilot{}},
	"gemini":   {layout: gemini{}},
	"kimi":     {layout: kimi{}, MarksEnds: true},
	"opencode": {layout: opencode{}},
	"pi":       {layout: pi{}},
	"qwen":     {layout: qwen{}},
}

// Named returns a source, or nil.
func Named(name string) *Source { return sources[name] }

// Names lists the sources.
func Names() []string { return slices.Sorted(maps.Keys(sources)) }

// A Launch is one run of an engine.
type Launch struct {
	Home    string
	Dir     string // with no symbolic link in it
	Started time.Time
	Now     time.Time
	// ID is the conversation that it was last known to have.
	ID string
	// Resumed says that its first conversation is older than itself.
	Resumed bool
	// Pid is the process that was launched.
	Pid int
	// Family returns the processes under that one. It is costly.
	Family func() []int
}

// A Ref names a conversation.
type Ref struct {
	// ID is empty for a store of many conversations, until a prompt shows which is meant.
	ID   string `json:"id,omitempty"`
	Path string `json:"path,omitempty"`
}

// A Presence is what an engine's process says of itself.
type Presence struct {
	// Ref is its current conversation, if that is known.
	Ref
	// Vouched says that the process itself names Ref. Otherwise that is only the conversation that it was
	// last known to have, and a person may have started another.
	Vouched  bool
	Activity Activity
	// Up says that it has passed its start-up.
	Up bool
	// Pid is the process that told, which spares the next look a search.
	Pid int
}

// An Activity is an engine's own word for its state.
type Activity int

// The activities.
const (
	Untold Activity = iota
	Idle
	Busy    // also while a subagent works on after the reply
	Waiting // for a person, at a dialog
)

// A log is the rows of a conversation. A position in it is a byte offset, or a time in a store.
type log interface {
	// end returns the position after all rows so far.
	end() (int64, error)
	// tail returns a position near the end. One for a greater reach is further from it.
	tail(reach int) (int64, error)
	// read hands on the events from a position on, until emit returns false. A later call goes on where
	// this one stopped. A log whose rows change emits a restart instead, and then everything again.
	read(from int64, emit func(event) bool) error
}

// End returns the position at which a conversation's next row will be. That is 0 if it has none yet.
func End(s *Source, files host.Files, ref Ref) (position int64, exists bool) {
	position, err := s.open(files, ref).end()
	return position, err == nil
}

// Identify fills in the id of a candidate that has turned out to hold a turn.
func Identify(s *Source, files host.Files, ref Ref, t Turn) Ref {
	if inFile, ok := s.layout.(interface{ identify(host.Files, Ref) string }); ok && ref.ID == "" {
		ref.ID = inFile.identify(files, ref)
	}
	ref.ID = cmp.Or(ref.ID, t.Conversation)
	return ref
}
