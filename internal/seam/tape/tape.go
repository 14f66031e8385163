// Package tape records what terminals showed, for a replay.
//
// A terminal's output is kept in reels of a few megabytes. The first and the last two stay whole. Of those between,
// only the screens that stood for a while stay, with a [Gap] wherever something is left out.
package tape

import "time"

// A Terminal is the recording of one pane, or of one program that recorded itself.
type Terminal struct {
	// Name is unique on its shelf. A launch of an engine records itself under its id.
	Name string
	// Changes are what it showed. The first is a whole screen.
	Changes []Change
	// Facts are what became of its pane. None is ever left out.
	Facts []Change
}

// A Kind is a sort of Change.
type Kind string

// The kinds that change a screen.
const (
	Output  Kind = ""       // bytes as the terminal got them
	Resized Kind = "size"   // a new size
	Still   Kind = "still"  // a size, and output that draws the whole screen afresh
	Sample  Kind = "sample" // a Still that was fetched from tmux; what came before the next one is not known
	Gap     Kind = "gap"    // the screen is not known from here until the next Still
)

// The kinds of fact.
const (
	Placed  Kind = "place"
	Started Kind = "started" // the pane's first process, again after each respawn
	Exited  Kind = "exited"  // that process
	Closed  Kind = "closed"
)

// Context is how many rows of history a whole screen comes with,
// so that a secret can be found whose start has scrolled off.
const Context = 20

// A Change is one record of a terminal.
type Change struct {
	Time   time.Time `json:"time"`
	Kind   Kind      `json:"kind,omitempty"`
	Output []byte    `json:"output,omitempty"`
	Cols   int       `json:"cols,omitempty"`
	Rows   int       `json:"rows,omitempty"`
	Place  *Place    `json:"place,omitempty"`
	Pid    int       `json:"pid,omitempty"`    // of Started
	Status int       `json:"status,omitempty"` // of Exited
	Signal int       `json:"signal,omitempty"` // of Exited, in place of a status
}

// A Place is where in tmux a pane is, and how tmux treats it.
type Place struct {
	Socket      string `json:"socket"`
	Version     string `json:"version"`
	Session     string `json:"session"`
	SessionID   string `json:"session_id"`
	Window      string `json:"window"`
	WindowID    string `json:"window_id"`
	WindowIndex int    `json:"window_index"`
	PaneID      string `json:"pane_id"`
	PaneIndex   int    `json:"pane_index"`
	// Mode is the one that takes the pane's keys, such as copy-mode.
	Mode string `json:"mode,omitempty"`
	// WindowNamed says that the window's name was given, and is not just its program's.
	WindowNamed  bool `json:"window_named,omitempty"`
	WindowActive bool `json:"window_active,omitempty"`
	PaneActive   bool `json:"pane_active,omitempty"`
	// Sampled says that its screens are Samples. Its opening Still is then no screen that it showed.
	Sampled bool `json:"sampled,omitempty"`
	// NoAlternate says that alternate-screen is off.
	NoAlternate bool `json:"no_alternate,omitempty"`
}
