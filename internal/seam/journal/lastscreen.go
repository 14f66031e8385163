package journal

import (
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// A LastScreen follows a terminal, so that what it showed can be told after its pane has gone.
// It draws only when asked, or to stay small. The zero value is ready.
type LastScreen struct {
	grid *screen.Screen
	// pending is the output that has not been drawn.
	pending []byte
}

// Add takes the terminal's next change. Output before the first size is lost.
func (s *LastScreen) Add(c Change) {
	const mostPending = 256 << 10
	switch {
	case c.Cols > 0 && s.grid == nil:
		s.grid = screen.New(screen.Options{Cols: c.Cols, Rows: c.Rows})
	case c.Cols > 0:
		s.draw()
		s.grid.Resize(c.Cols, c.Rows)
	case s.grid != nil:
		s.pending = append(s.pending, c.Output...)
		if len(s.pending) > mostPending {
			s.draw()
		}
	}
}

func (s *LastScreen) draw() {
	s.grid.WriteString(strings.ReplaceAll(string(s.pending), "\n", "\r\n"))
	s.pending = s.pending[:0]
}

// Text returns the rows that the terminal shows.
func (s *LastScreen) Text() string {
	if s.grid == nil {
		return ""
	}
	s.draw()
	return strings.TrimRight(string(s.grid.Capture(nil, screen.CaptureOptions{End: screen.LastRow})), "\n")
}
