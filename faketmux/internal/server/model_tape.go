package server

import (
	"strconv"

	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// What tmux does to a pane's screen by itself, as the output that has the same effect in a replay.
const (
	asAbandon      = "\x18\x1b[m"
	asReset        = asAbandon + "\x1bc"
	asRespawn      = asAbandon + "\x1b[?1049l\x1bc"
	asClearHistory = "\x1b[3J"
	asHideCursor   = "\x1b[?25l"
	asBannerRow    = "\x1b[r\x1b[10000H\x1b[m\n"
)

// startTape records the pane from here on, if the server has a shelf.
func (p *pane) startTape() {
	if s := p.srv; s.cfg.Shelf != nil {
		name := tape.PaneName(s.cfg.Pid, s.started, p.id)
		p.tape = tape.NewWriter(s.cfg.Shelf, name, s.sys.Now, func() *screen.Screen { return p.screen })
	}
}

func (p *pane) resizeScreen(cols, rows int) {
	p.tape.Resize(cols, rows)
	p.screen.Resize(cols, rows)
}

// drawBanner writes a dead pane's notice. It is cut to fit, so the tape gets the row as it was drawn.
func (p *pane) drawBanner(text string) {
	if p.tape != nil {
		cols, _ := p.screen.Size()
		row := screen.New(screen.Options{Cols: cols, Rows: 1})
		row.Banner(text)
		output := []byte(asHideCursor)
		if text != "" {
			output = screen.PaintCells(append(output, asBannerRow...), screen.TrimBlanks(row.Row(0)))
		}
		p.tape.Output(output)
	}
	p.screen.Banner(text)
}

// tapePlaces records where the window's panes are now.
func (w *window) tapePlaces() {
	if w.srv.cfg.Shelf == nil {
		return
	}
	l := w.links[0]
	for _, p := range w.panes {
		place := tape.Place{
			Socket:       w.srv.cfg.Socket,
			Version:      w.srv.version.String(),
			Session:      l.session.name,
			SessionID:    "$" + strconv.Itoa(l.session.id),
			Window:       w.name,
			WindowID:     "@" + strconv.Itoa(w.id),
			WindowIndex:  l.index,
			PaneID:       p.ref(),
			PaneIndex:    p.index(),
			WindowNamed:  !w.opts.On("automatic-rename"),
			WindowActive: l.session.current == l,
			PaneActive:   w.active == p,
			NoAlternate:  !p.opts.On("alternate-screen"),
		}
		if m := p.mode(); m != nil {
			place.Mode = m.name
		}
		p.tape.Place(place)
	}
}
