package console

import (
	"context"
	"slices"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
	"github.com/tmuxsim/tmuxsim/internal/web"
)

// The least and the most time between two frames. By the most, the page can tell a quiet terminal from a dead line.
const (
	frameInterval = 16 * time.Millisecond
	heartbeat     = 2 * time.Second
)

// A frame brings the page up to date. Since it is made from the screen as it
// is, a slow page skips states and never falls behind.
type frame struct {
	Type string `json:"type"`
	web.View
	Changed     map[int][]web.Span `json:"changed"`
	HistorySize int                `json:"historySize"`
	History     [][]web.Span       `json:"history,omitempty"` // when asked for
	Modes       map[string]bool    `json:"modes"`
	// Point is the column and row that a small viewer keeps in view.
	Point [2]int `json:"point"`
	// Typed is how many of the page's bytes have been dealt with.
	Typed int64 `json:"typed"`
	// Trouble is why the screen may be old.
	Trouble string `json:"trouble,omitempty"`
}

// sendScreens serves the page's protocol.
func (c *connection) sendScreens(ctx context.Context) error {
	var differ web.Differ
	for {
		exited := c.session.hasExited()
		pace := time.After(frameInterval)
		f := c.session.frame(&differ)
		if c.wantsHistory.Swap(false) {
			f.History = c.session.history()
			f.HistorySize = len(f.History)
		}
		f.Typed = c.typed.Load()
		if err := c.write(ctx, f); err != nil {
			return err
		}
		if exited {
			// The connection stays, so that the page can still fetch the history.
			if err := c.write(ctx, message{Type: EventExit, Status: new(c.session.Info().ExitStatus)}); err != nil {
				return err
			}
		}
		select {
		case <-c.viewer.wake:
			<-pace
		case <-time.After(heartbeat):
		case <-ctx.Done():
			return ctx.Err()
		case <-c.session.stopped:
			if exited {
				return nil
			}
		}
	}
}

func (s *Session) frame(differ *web.Differ) frame {
	s.mu.Lock()
	defer s.mu.Unlock()
	mode := s.screen.Mode()
	f := frame{Type: "screen", View: web.ViewOf(s.screen), Changed: differ.Changed(s.screen), Modes: map[string]bool{
		"appCursor": mode.Has(screen.AppCursor),
		"paste":     mode.Has(screen.BracketedPaste),
		"focus":     mode.Has(screen.FocusEvents),
		"mouse":     mode.Has(screen.MouseAny) && mode.Has(screen.MouseSGR),
		"alternate": mode.Has(screen.Alternate),
	}}
	if !mode.Has(screen.Alternate) {
		f.HistorySize = min(s.screen.HistorySize(), scrollback)
	}
	m, isAgent := s.process.(*mirror)
	if isAgent && m.blind.Load() {
		f.Trouble = errSilent.Error()
	}
	if isAgent && m.inRecord.Load() {
		f.HistorySize = scrollback // room to scroll into, until the page asks what is there
		f.Modes["mouse"] = false   // the wheel would scroll the engine's own screen, for everyone
	}
	f.Point = pointOf(s.screen)
	return f
}

// pointOf returns where the cursor is. A program that hides it may draw its own, as one cell in reverse.
// Failing that, the point is the start of the last row that is in use.
func pointOf(s *screen.Screen) [2]int {
	if cursor := web.ViewOf(s).Cursor; cursor != nil {
		return *cursor
	}
	isReversed := func(c screen.Cell) bool { return c.Style.Attr&screen.Reverse != 0 }
	var point [2]int
	var cells []screen.Cell
	_, rows := s.Size()
	for y := rows - 1; y >= 0; y-- {
		cells = s.AppendRow(cells[:0], y)
		if x := slices.IndexFunc(cells, isReversed); x >= 0 && !slices.ContainsFunc(cells[x+1:], isReversed) {
			return [2]int{x, y}
		}
		if len(screen.TrimBlanks(cells)) > 0 {
			point[1] = max(point[1], y)
		}
	}
	return point
}
