package server

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/copymode"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/keys"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/layout"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// A mouseEvent is a report of the mouse, and what it was over.
type mouseEvent struct {
	keys.Report
	place  keys.Place
	target target
	at     layout.Pair // in the window, or in the status lines
	area   string      // the status line's range
	from   *mouseEvent // where the button went down, in a drag
}

// mouseState is the part of a terminal that follows a drag.
type mouseState struct {
	pressed  *mouseEvent       // where a button went down, while it is held
	dragging bool              // it has moved since
	onDrag   func(*mouseEvent) // takes the rest of the drag, in place of the key tables
}

func (m *mouseEvent) isWheel() bool {
	a, _, _ := m.Action()
	return a >= keys.WheelUp
}

// in is the mouse's position within a pane.
func (m *mouseEvent) in(p *pane) (x, y int) {
	return m.at[layout.X] - p.offset[layout.X], m.at[layout.Y] - p.offset[layout.Y]
}

func (c *Client) locate(r keys.Report) *mouseEvent {
	m := &mouseEvent{Report: r, target: c.session.current.target(), at: layout.Pair{r.X, r.Y - c.statusTop()}}
	if status, row := c.terminal.status, m.at[layout.Y]; row >= 0 && row < len(status) {
		if r.X >= 0 && r.X < len(status[row]) {
			m.area = status[row][r.X].Range
		}
		kind, argument, _ := strings.Cut(m.area, "|")
		m.place = keys.OnStatus
		places := map[string]keys.Place{"": keys.OnStatusDefault, "left": keys.OnStatusLeft, "right": keys.OnStatusRight}
		if place, ok := places[kind]; ok {
			m.place = place
		}
		if index, _ := strconv.Atoi(argument); kind == "window" && c.session.linkAt(index) != nil {
			m.target = c.session.linkAt(index).target()
		}
		return m
	}
	offset, _ := c.viewport()
	m.at = layout.Pair{r.X + offset[layout.X], r.Y - c.windowTop() + offset[layout.Y]}
	m.target.p = m.target.w.paneAt(m.at)
	if m.target.p == nil || m.at[layout.X] > m.target.p.far(layout.X) || m.at[layout.Y] > m.target.p.far(layout.Y) {
		m.place = keys.OnBorder
	}
	return m
}

func (c *Client) mouseMoved(r keys.Report) {
	t := c.terminal
	m := c.locate(r)
	action, button, mods := r.Action()
	switch {
	case c.flags["read-only"]:
		return
	case !c.session.opts.On("mouse") || button > 3:
		m.forward()
		return
	case action == keys.MouseDown:
		t.mouseState = mouseState{pressed: m}
	case action == keys.MouseDrag && t.onDrag != nil:
		t.onDrag(m)
		return
	case action == keys.MouseDrag && t.pressed != nil:
		t.dragging = true
		m.from = t.pressed
		m.place = t.pressed.place
		m.target = t.pressed.target
	case action == keys.MouseUp && t.dragging:
		t.mouseState = mouseState{}
		action = keys.MouseDragEnd
	}
	c.keyPressed(keys.Mouse(action, button, m.place)|mods, m)
}

// forward tells the program under the mouse, if it asked to be told.
func (m *mouseEvent) forward() {
	p := m.target.p
	if m.place != keys.OnPane || !m.target.valid() || !p.takesInput() {
		return
	}
	x, y := m.in(p)
	action, button, _ := m.Action()
	switch mode := p.screen.Mode(); {
	case !mode.Has(screen.MouseAny) || x < 0 || y < 0:
	case action == keys.MouseDrag && !mode.Has(screen.MouseAll) && (button > 3 || !mode.Has(screen.MouseButton)):
	case mode.Has(screen.MouseSGR) && m.Released:
		p.write(fmt.Appendf(nil, "\x1b[<%d;%d;%dm", m.Code, x+1, y+1))
	case mode.Has(screen.MouseSGR):
		p.write(fmt.Appendf(nil, "\x1b[<%d;%d;%dM", m.Code, x+1, y+1))
	default:
		code := m.Code
		if m.Released {
			code |= 3
		}
		p.write([]byte{0x1b, '[', 'M', byte(32 + code), byte(min(33+x, 255)), byte(min(33+y, 255))})
	}
}

func (c *call) forwardMouse() error {
	if c.state().mouse == nil {
		return errors.New("no mouse target")
	}
	c.state().mouse.forward()
	return nil
}

// selectWithMouse puts copy mode's cursor under the mouse, and with follow, keeps it there during a drag.
func (c *Client) selectWithMouse(m *mode, p *pane, event *mouseEvent, follow bool) {
	if follow && event.from != nil {
		event = event.from
		c.terminal.onDrag = func(now *mouseEvent) { m.copy.PointAt(now.in(p)) }
	}
	m.copy.PointAt(event.in(p))
}

// dragBorder makes the border that a drag began on follow the mouse.
func (c *call) dragBorder() {
	event := c.state().mouse
	if event == nil || event.from == nil || !event.target.valid() {
		return
	}
	p := event.target.p
	w := event.target.w
	a := layout.Y
	if event.from.at[layout.X] > p.far(layout.X) {
		a = layout.X
	}
	c.client.terminal.onDrag = func(now *mouseEvent) {
		if event.target.valid() && w.zoomed == nil && w.layout().MoveBorder(p.cell, a, now.at[a]-p.far(a)-1) {
			w.fit()
			w.notify("window-layout-changed")
		}
	}
	c.client.terminal.onDrag(event)
}

func (sc *scope) mouse() *mouseEvent {
	if sc.call == nil || sc.call.state().mouse == nil || !sc.call.state().mouse.target.valid() {
		return nil
	}
	return sc.call.state().mouse
}

func mouseVariables() []getter[*mouseEvent] {
	position := func(m *mouseEvent) layout.Pair {
		if x, y := m.in(m.target.p); m.place == keys.OnPane {
			return layout.Pair{x, y}
		}
		return m.at
	}
	onStatus := func(m *mouseEvent) bool { return m.place != keys.OnPane && m.place != keys.OnBorder }
	// under reads what is under the mouse, through a cursor of its own.
	under := func(m *mouseEvent, variable string) any {
		reader := copymode.New(m.target.p.screen, m.target.p.srv.version)
		reader.Separators = m.target.s.opts.Text("word-separators")
		reader.PointAt(m.in(m.target.p))
		return given(m.place == keys.OnPane, reader.Variable(variable))
	}
	return []getter[*mouseEvent]{
		{"mouse_line", v32, func(m *mouseEvent) any { return under(m, "copy_cursor_line") }},
		{"mouse_pane", v32, func(m *mouseEvent) any { return m.target.p.ref() }},
		{"mouse_status_line", v34, func(m *mouseEvent) any { return given(onStatus(m), m.at[layout.Y]) }},
		{"mouse_status_range", v34, func(m *mouseEvent) any {
			kind, _, _ := strings.Cut(strings.TrimPrefix(m.area, "user|"), "|")
			return given(kind != "", kind)
		}},
		{"mouse_word", v32, func(m *mouseEvent) any { return under(m, "copy_cursor_word") }},
		{"mouse_x", v32, func(m *mouseEvent) any { return position(m)[layout.X] }},
		{"mouse_y", v32, func(m *mouseEvent) any { return position(m)[layout.Y] }},
	}
}
