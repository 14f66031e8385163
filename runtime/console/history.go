package console

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
	"github.com/tmuxsim/tmuxsim/internal/web"
)

// history returns the rows above the screen. For an agent whose tmux does not answer, it is those that were seen.
func (s *Session) history() [][]web.Span {
	if m, ok := s.process.(*mirror); ok && !m.blind.Load() {
		if rows, err := m.history(); err == nil {
			return rows
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return historyOf(s.screen)
}

// history asks afresh, since what scrolled off between two looks can only be estimated once tmux's history is full.
func (m *mirror) history() ([][]web.Span, error) {
	v, err := m.agent.View(m.ctx, scrollback)
	if err != nil {
		return nil, err
	}
	if v.InRecord {
		return m.transcript(v.Cols), nil
	}
	s := screen.New(screen.Options{Cols: v.Cols, Rows: v.Rows, HistoryLimit: 2 * scrollback})
	s.WriteString(string(paint(nil, v, strings.Count(v.History, "\n"))))
	return historyOf(s), nil
}

// controls matches a style, and each control character but the tab and the line feed.
var controls = regexp.MustCompile(`\x1b\[[\d;]*m|[^\P{Cc}\t\n]`)

// transcript is the history of an engine that leaves none in its pane.
func (m *mirror) transcript(cols int) [][]web.Span {
	text, err := m.agent.Transcript(m.ctx)
	if err != nil {
		text = err.Error()
	}
	text = controls.ReplaceAllString(cmp.Or(text, "Nothing is recorded yet."), "")
	s := screen.New(screen.Options{Cols: cols, Rows: 1, HistoryLimit: 2 * scrollback})
	s.WriteString(strings.ReplaceAll(text, "\n", "\r\n"))
	s.WriteString("\r\n\r\n\x1b[7m Above: the engine's record. Below: its screen. \x1b[m\r\n")
	return historyOf(s)
}

func historyOf(s *screen.Screen) (rows [][]web.Span) {
	for y := -min(s.HistorySize(), scrollback); y < 0 && !s.Mode().Has(screen.Alternate); y++ {
		rows = append(rows, web.RowOf(s, y))
	}
	return rows
}
