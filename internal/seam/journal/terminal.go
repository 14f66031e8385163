package journal

import "time"

// MaxRecording is how much of one launch's output is kept for replay, in bytes.
const MaxRecording = 4 << 20

// A Terminal is what one launch of an engine printed, and when.
type Terminal struct {
	Name    string
	Launch  string
	Changes []Change
}

// A Change is some output or, if Cols is set, a new size. The first is always a size.
type Change struct {
	Time   time.Time `json:"time"`
	Output []byte    `json:"output,omitempty"`
	Cols   int       `json:"cols,omitempty"`
	Rows   int       `json:"rows,omitempty"`
}
