package server

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/format"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/layout"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/options"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/style"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// A frame is all that a terminal shows.
type frame struct {
	canvas
	cursor layout.Pair
	mode   screen.Mode // the switches that the terminal is to have
}

// A canvas is rows of cells. What is drawn outside it is lost.
type canvas struct {
	rows   [][]screen.Cell
	origin layout.Pair // the position of its first cell
}

func newCanvas(size layout.Pair) (cv canvas) {
	for range size[layout.Y] {
		cv.rows = append(cv.rows, slices.Repeat([]screen.Cell{cellOf(" ", style.Style{})}, size[layout.X]))
	}
	return cv
}

func cellOf(text string, st style.Style) screen.Cell {
	return screen.Cell{Text: text, Width: 1, Style: st.Term()}
}

func (cv canvas) put(x, y int, cells ...screen.Cell) {
	x -= cv.origin[layout.X]
	y -= cv.origin[layout.Y]
	if y >= 0 && y < len(cv.rows) && x < len(cv.rows[y]) && x+len(cells) > 0 {
		copy(cv.rows[y][max(x, 0):], cells[max(-x, 0):])
	}
}

func (cv canvas) fill(x, y, width int, cell screen.Cell) {
	cv.put(x, y, slices.Repeat([]screen.Cell{cell}, max(0, width))...)
}

// text draws expanded text, with its styles, over what is there.
func (cv canvas) text(x, y, width int, text string, base style.Style) []format.Cell {
	cells := format.Draw(text, max(0, width), base)
	for i, cell := range cells {
		if cell.Drawn {
			cv.put(x+i, y, cell.Cell)
		}
	}
	return cells
}

func literal(text string) string { return strings.ReplaceAll(text, "#", "##") }

// lines gives, for a kind of border, the character that joins up (1), down (2), left (4) and right (8).
func lines(name string) []rune {
	return []rune(cmp.Or(map[string]string{
		"double":  "·║║║═╝╗╣═╚╔╠═╩╦╬",
		"heavy":   "·┃┃┃━┛┓┫━┗┏┣━┻┳╋",
		"rounded": "·│││─╯╮┤─╰╭├─┴┬┼",
		"simple":  ".|||-+++-+++-+++",
		"spaces":  "                ",
		"padded":  "                ",
	}[name], "·│││─┘┐┤─└┌├─┴┬┼"))
}

// box draws a border with a title, around blank cells.
func (cv canvas) box(at, size layout.Pair, set []rune, title string, border, inside style.Style) {
	x := at[layout.X]
	width := size[layout.X]
	for row := range size[layout.Y] {
		y := at[layout.Y] + row
		filler := cellOf(" ", inside)
		left := 3
		right := 3
		switch row {
		case 0:
			filler = cellOf(string(set[12]), border)
			left = 10
			right = 6
		case size[layout.Y] - 1:
			filler = cellOf(string(set[12]), border)
			left = 9
			right = 5
		}
		cv.fill(x, y, width, filler)
		cv.put(x, y, cellOf(string(set[left]), border))
		cv.put(x+width-1, y, cellOf(string(set[right]), border))
	}
	cv.text(x+2, at[layout.Y], width-4, title, border)
}

func (c *Client) compose() frame {
	f := frame{canvas: newCanvas(c.size), mode: screen.Wrap | screen.BracketedPaste}
	w := c.session.current.window
	top := c.windowTop()
	view := canvas{rows: f.rows[top:][:c.room(nil)[layout.Y]]}
	view.origin, _ = c.viewport()
	c.drawBorders(view, w)
	for _, p := range w.panes {
		if p.visible() && !p.floats() {
			c.drawPane(view, p)
		}
	}
	for _, p := range slices.Backward(w.floating) {
		at := layout.Pair{p.offset[layout.X] - 1, p.offset[layout.Y] - 1}
		size := layout.Pair{p.size[layout.X] + 2, p.size[layout.Y] + 2}
		view.box(at, size, lines(w.opts.Text("pane-border-lines")), "", c.borderStyle(p), style.Style{})
		c.drawPane(view, p)
	}

	p := w.active
	x, y := p.screen.Cursor()
	wanted := p.screen.Mode() & (screen.CursorVisible | screen.MouseAny)
	if m := p.mode(); m.scrolls() {
		x, y = m.copy.Cursor()
		wanted = screen.CursorVisible
	} else if m != nil {
		wanted = 0
	}
	f.cursor = layout.Pair{
		p.offset[layout.X] + min(x, p.size[layout.X]-1) - view.origin[layout.X],
		p.offset[layout.Y] + y - view.origin[layout.Y] + top,
	}
	f.mode |= wanted
	if c.session.opts.On("mouse") && !wanted.Has(screen.MouseAll) {
		f.mode = f.mode&^screen.MouseAny | screen.MouseButton
	}
	if f.mode.Has(screen.MouseAny) {
		f.mode |= screen.MouseSGR
	}
	if c.srv.serverOpts.On("focus-events") {
		f.mode |= screen.FocusEvents
	}
	c.drawStatus(&f)
	if c.overlay != nil {
		f.mode &^= screen.CursorVisible
		c.overlay.draw(&f)
	}
	f.cursor = layout.Pair{max(0, f.cursor[0]), max(0, f.cursor[1])}
	return f
}

func (c *Client) paneScope(p *pane) *scope {
	return c.srv.scopeOf(c, c.session.current.target().withPane(p))
}

// tint gives cells the colours of a style wherever they have the default.
func tint(cells []screen.Cell, st style.Style) []screen.Cell {
	for i := range cells {
		s := &cells[i].Style
		s.Fg = cmp.Or(s.Fg, st.Fg.Color)
		s.Bg = cmp.Or(s.Bg, st.Bg.Color)
	}
	return cells
}

func (c *Client) drawPane(view canvas, p *pane) {
	left := p.offset[layout.X]
	top := p.offset[layout.Y]
	width := p.size[layout.X]
	height := p.size[layout.Y]
	m := p.mode()
	sc := c.paneScope(p)
	base := p.colours()
	highlight := sc.style(&p.opts, "mode-style", style.Style{})
	matched := sc.style(&p.opts, "copy-mode-match-style", style.Style{})
	for y := max(0, view.origin[layout.Y]-top); y < min(height, view.origin[layout.Y]+len(view.rows)-top); y++ {
		switch {
		case m == nil:
			view.put(left, top+y, tint(p.screen.Row(y), base)...)
		case m.scrolls():
			view.put(left, top+y, tint(m.copy.Row(y, highlight.Term(), matched.Term()), base)...)
		default:
			view.fill(left, top+y, width, cellOf(" ", base))
		}
	}
	switch {
	case m == nil:
	case m.scrolls():
		if !m.copy.HidePosition {
			position, limit := m.copy.Position()
			view.text(left, top, width, fmt.Sprintf("#[align=right][%d/%d]", position, limit), highlight)
		}
	case m.chooser != nil:
		skipped := max(0, m.chooser.current-height+1)
		for i := skipped; i < min(len(m.chooser.choices), skipped+height); i++ {
			st := base
			if i == m.chooser.current {
				st = highlight
			}
			view.text(left, top+i-skipped, width, "("+m.chooser.choices[i].key+") "+m.chooser.choices[i].label, st)
		}
	default:
		view.text(left, top+height/2, width, sc.expandTime("#[align=centre fg=#{clock-mode-colour}]%H:%M"), base)
	}
}

func (c *Client) borderStyle(p *pane) style.Style {
	if p == p.window.active {
		return c.paneScope(p).style(&p.opts, "pane-active-border-style", style.Style{})
	}
	return c.paneScope(p).style(&p.opts, "pane-border-style", style.Style{})
}

// drawBorders draws all of the window that is not a pane, and what lies beyond it.
func (c *Client) drawBorders(view canvas, w *window) {
	visible := filter(w.panes, func(p *pane) bool { return p.visible() && !p.floats() })
	near := func(p *pane, x, y, margin int) bool {
		return x >= p.offset[layout.X]-margin && x <= p.far(layout.X)+margin && y >= p.offset[layout.Y]-margin &&
			y <= p.far(layout.Y)+margin
	}
	isBorder := func(x, y int) bool {
		return x >= 0 && y >= 0 && x <= w.size[layout.X] && y <= w.size[layout.Y] &&
			!slices.ContainsFunc(visible, func(p *pane) bool { return near(p, x, y, 0) })
	}
	set := lines(w.opts.Text("pane-border-lines"))
	sc := c.paneScope(w.active)
	usual := sc.style(&w.opts, "pane-border-style", style.Style{})
	active := c.borderStyle(w.active)
	for row, cells := range view.rows {
		for column := range cells {
			x := column + view.origin[layout.X]
			y := row + view.origin[layout.Y]
			joins := 0
			if !isBorder(x, y) && x <= w.size[layout.X] && y <= w.size[layout.Y] {
				continue
			}
			for i, d := range [...]layout.Pair{{0, -1}, {0, 1}, {-1, 0}, {1, 0}} {
				inView := column+d[0] < len(cells) && row+d[1] < len(view.rows)
				if isBorder(x, y) && isBorder(x+d[0], y+d[1]) && inView {
					joins |= 1 << i
				}
			}
			cells[column] = cellOf(string(set[joins]), usual)
			if near(w.active, x, y, 1) && !w.active.floats() {
				cells[column].Style = active.Term()
			}
		}
	}
	for _, p := range visible {
		y := p.offset[layout.Y] - 1
		st := usual
		if p == w.active {
			st = active
		}
		switch w.opts.Text("pane-border-status") {
		case "bottom":
			y = p.far(layout.Y) + 1
			fallthrough
		case "top":
			view.text(p.offset[layout.X]+2, y, p.size[layout.X]-4,
				c.paneScope(p).expandTime(p.opts.Text("pane-border-format")), st)
		}
	}
}

// statusTop is the terminal's row at which the status lines start.
func (c *Client) statusTop() int {
	if c.session.opts.Text("status-position") == "top" {
		return 0
	}
	return c.size[layout.Y] - max(1, c.statusRows())
}

func (c *Client) drawStatus(f *frame) {
	opts := &c.session.opts
	sc := c.srv.scopeOf(c, target{})
	top := c.statusTop()
	width := c.size[layout.X]
	base := sc.style(opts, "status-style", style.Style{})
	base.Apply("fg="+opts.Text("status-fg")+",bg="+opts.Text("status-bg"), base)
	c.terminal.status = nil
	for i := range c.statusRows() {
		text := pick(opts.Items("status-format"), func(item options.Item) bool { return item.Index == i }).Text
		f.fill(0, top+i, width, cellOf(" ", base))
		c.terminal.status = append(c.terminal.status, f.text(0, top+i, width, sc.expandTime(text), base))
	}
	text := c.message
	if p := c.prompt; p != nil && text == "" {
		before := p.label + literal(string(p.input[:p.cursor]))
		text = format.KeepRight(before, width-1) + literal(string(p.input[p.cursor:]))
		f.cursor = layout.Pair{min(format.Width(before), width-1), top}
		f.mode |= screen.CursorVisible
	}
	if text != "" || c.prompt != nil {
		base = sc.style(opts, "message-style", style.Style{})
		if c.srv.has(quirk.MessageFillsLine) {
			f.fill(0, top, width, cellOf(" ", base))
		} else {
			text = sc.with("message", text).with("command_prompt", "0").expand(opts.Text("message-format"))
		}
		f.text(0, top, width, text, base)
	}
}
