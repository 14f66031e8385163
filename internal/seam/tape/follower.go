package tape

import (
	"bytes"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// A Follower keeps the screen of a program from what that writes, so that it can be told after its pane has gone.
// It draws only when asked, or to stay small. The zero value is ready.
type Follower struct {
	// Shelf, if set, also gets a recording under Name.
	Shelf Shelf
	Name  string

	grid   *screen.Screen
	writer *Writer
	// pending is the output that has not been drawn.
	pending []byte
}

// Resize takes the terminal's size. Output before the first is lost.
func (f *Follower) Resize(cols, rows int) {
	if f.grid == nil {
		f.grid = screen.New(screen.Options{Cols: cols, Rows: rows, HistoryLimit: 2 * Context})
		f.writer = NewWriter(f.Shelf, f.Name, time.Now, f.drawn)
		return
	}
	f.writer.Resize(cols, rows)
	f.drawn().Resize(cols, rows)
}

// Output takes what the program wrote. Like a terminal's driver, it puts a carriage return before each line feed.
func (f *Follower) Output(p []byte) {
	const mostPending = 256 << 10
	if f.grid == nil {
		return
	}
	p = bytes.ReplaceAll(p, []byte("\n"), []byte("\r\n"))
	f.writer.Output(p)
	f.pending = append(f.pending, p...)
	if len(f.pending) > mostPending {
		f.drawn()
	}
}

func (f *Follower) drawn() *screen.Screen {
	_, _ = f.grid.Write(f.pending) // it never fails
	f.pending = f.pending[:0]
	return f.grid
}

// Text returns the rows that the terminal shows.
func (f *Follower) Text() string {
	if f.grid == nil {
		return ""
	}
	return strings.TrimRight(f.drawn().Text(), "\n")
}
