package console

import (
	"context"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
	"github.com/tmuxsim/tmuxsim/internal/web"
)

// frameInterval is the least time between two frames to the page.
const frameInterval = 16 * time.Millisecond

// A frame brings the page up to date. Since it is made from the screen as it
// is, a slow page skips states and never falls behind.
type frame struct {
	Type string `json:"type"`
	web.View
	Changed     map[int][]web.Span `json:"changed"`
	HistorySize int                `json:"historySize"`
	History     [][]web.Span       `json:"history,omitempty"` // when asked for
	Modes       map[string]bool    `json:"modes"`
}

// sendScreens serves the page's protocol.
func (c *connection) sendScreens(ctx context.Context) error {
	var differ web.Differ
	for {
		exited := c.session.hasExited()
		pace := time.After(frameInterval)
		if err := c.write(ctx, c.session.frame(&differ, c.wantsHistory.Swap(false))); err != nil {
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
		case <-ctx.Done():
			return ctx.Err()
		case <-c.session.stopped:
			if exited {
				return nil
			}
		}
	}
}

func (s *Session) frame(differ *web.Differ, withHistory bool) frame {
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
	var cells []screen.Cell
	for y := -f.HistorySize; withHistory && y < 0; y++ {
		cells = s.screen.AppendRow(cells[:0], y)
		f.History = append(f.History, web.Spans(cells))
	}
	return f
}
