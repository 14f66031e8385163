// Package journal records what really happened in a sandbox, as JSON lines.
// Assertions read it instead of believing the program under test.
package journal

import "time"

// An Event is one line of the journal. Kinds says which fields each kind sets.
type Event struct {
	Seq  int64     `json:"seq"`
	Time time.Time `json:"time"`
	Kind Kind      `json:"kind"`

	// Every engine event says who it is from.
	Engine string `json:"engine,omitempty"`
	Agent  string `json:"agent,omitempty"`
	Pane   string `json:"pane,omitempty"`
	Launch string `json:"launch,omitempty"`
	Pid    int    `json:"pid,omitempty"`
	// A launch that no agent name identifies says where in tmux it began.
	Session string `json:"session,omitempty"`
	Window  string `json:"window,omitempty"`
	// PanePid is the first process of a launch's pane, which tells that pane from all others on every server.
	PanePid int `json:"pane_pid,omitempty"`

	// Began is when a call to tmux reached it. Time is when that call ended.
	Began time.Time `json:"began,omitzero"`

	Argv   []string          `json:"argv,omitempty"`
	Exit   *int              `json:"exit,omitempty"`
	Fault  string            `json:"fault,omitempty"`
	Cwd    string            `json:"cwd,omitempty"`
	Env    map[string]string `json:"env,omitempty"`
	Name   string            `json:"name,omitempty"`
	Choice string            `json:"choice,omitempty"`
	Text   string            `json:"text,omitempty"`
	Output string            `json:"output,omitempty"`
	Reason string            `json:"reason,omitempty"`
	Status *int              `json:"status,omitempty"`
	Child  int               `json:"child,omitempty"`

	Outcome  string `json:"outcome,omitempty"`
	Dispatch string `json:"dispatch,omitempty"`
	Code     string `json:"code,omitempty"`
}
