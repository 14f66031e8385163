package server

import (
	"encoding/base64"
	"slices"
	"strconv"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/format"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/layout"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

const (
	// frameTime is the least time between two drawings of a terminal.
	frameTime = 10 * time.Millisecond
	// defaultDelay shows a message for display-time.
	defaultDelay time.Duration = -1
)

// A terminal is what the server knows of an attached client's: what it shows, and what was typed.
type terminal struct {
	shown  frame
	status [][]format.Cell // as last drawn, for the mouse
	stale  bool            // something may have changed since then
	title  string          // as last set
	// autoMargin is the capability am, before terminal-overrides.
	autoMargin bool
	panned     *window     // that refresh-client has scrolled, if any
	offset     layout.Pair // of the part of that window that is shown

	typed   []byte // the start of a sequence
	pasting bool   // between the brackets of a paste
	mouseState

	cancelFrame  func() // set until it may be drawn again
	cancelTick   func() // set until the status line is next due
	cancelEscape func() // set while typed awaits its rest
}

// overlays is what may cover a client's screen, and take its keys first.
type overlays struct {
	message       string // in the status line
	prompt        *prompt
	overlay       overlay
	cancelMessage func() // set until the message goes
	cancelRepeat  func() // set while a key may be repeated without the prefix
}

func (c *Client) takeTerminal() {
	c.terminal = &terminal{autoMargin: c.describesAutoMargin()}
	c.send(wire.Message{Kind: wire.Attach})
	c.write(wire.EnterScreen)
	c.stream(c.terminalInput)
}

func (c *Client) releaseTerminal() {
	if c.terminal != nil && !c.suspended {
		c.write(wire.LeaveScreen)
	}
}

func (c *Client) suspend(m wire.Message) {
	if c.terminal != nil && c.present() {
		c.releaseTerminal()
		c.suspended = true
		c.send(m)
		c.srv.recalculateSizes(false)
	}
}

func (c *Client) resume() {
	c.suspended = false
	c.terminal.shown = frame{}
	c.write(wire.EnterScreen)
	c.srv.recalculateSizes(false)
}

// release stops all that a client had going.
func (c *Client) release() {
	stop(&c.cancelPoll)
	stop(&c.cancelMessage)
	stop(&c.cancelRepeat)
	c.closePrompt()
	c.closeOverlay()
	if t := c.terminal; t != nil {
		stop(&t.cancelFrame)
		stop(&t.cancelTick)
		stop(&t.cancelEscape)
	}
}

func (c *Client) resize(size layout.Pair) {
	if size[layout.X] == 0 || size[layout.Y] == 0 {
		size = layout.Pair{80, 24}
	}
	c.size = clampSize(size)
	c.repaint()
	if c.session != nil {
		c.session.current.window.latest = c
	}
	c.srv.recalculateSizes(false)
	c.notify("client-resized")
}

func (c *Client) repaint() {
	if c.terminal != nil {
		c.terminal.shown.rows = nil
	}
}

func (c *Client) setClipboard(data []byte) {
	if c.terminal != nil && c.present() {
		c.write("\x1b]52;;" + base64.StdEncoding.EncodeToString(data) + "\a")
	}
}

// showMessage puts text in the status line for a while, or with a delay of 0, until a key is pressed.
func (c *Client) showMessage(text string, delay time.Duration) {
	c.srv.record(logEntry{client: c, message: text})
	if delay == defaultDelay {
		delay = time.Duration(c.srv.sessionOptions(c.session).Number("display-time")) * time.Millisecond
	}
	stop(&c.cancelMessage)
	c.message = text
	if delay > 0 && !c.finished() {
		c.cancelMessage = c.srv.after(delay, func() { c.message = "" })
	}
}

func (c *Client) statusRows() int {
	text := c.srv.sessionOptions(c.session).Text("status")
	rows, _ := strconv.Atoi(text)
	if text == "on" {
		rows = 1
	}
	if c.control || rows >= c.size[layout.Y] {
		return 0
	}
	return rows
}

// windowTop is the terminal's row at which the window starts.
func (c *Client) windowTop() int {
	if c.session.opts.Text("status-position") == "top" {
		return c.statusRows()
	}
	return 0
}

// viewport is the first cell that is shown of a window that is bigger than the terminal.
func (c *Client) viewport() (offset layout.Pair, bigger bool) {
	if c.terminal == nil || c.session == nil {
		return offset, false
	}
	w := c.session.current.window
	room := c.room(nil)
	x, y := w.active.screen.Cursor()
	for a, cursor := range (layout.Pair{x, y}) {
		cursor += w.active.offset[a]
		if c.terminal.panned == w {
			offset[a] = c.terminal.offset[a]
		} else if cursor >= room[a] {
			offset[a] = cursor - room[a]/2
		}
		offset[a] = max(0, min(offset[a], w.size[a]-room[a]))
		bigger = bigger || w.size[a] > room[a]
	}
	return offset, bigger
}

// pan moves the viewport, or with reset, lets it follow the cursor again.
func (c *Client) pan(a layout.Axis, by int, reset bool) {
	if t := c.terminal; t != nil {
		t.offset, _ = c.viewport()
		t.offset[a] += by
		t.panned = c.session.current.window
		if reset {
			t.panned = nil
		}
	}
}

// draw brings the terminal up to date, but not more often than it can take.
func (c *Client) draw() {
	t := c.terminal
	if t == nil || c.session == nil || !c.present() {
		return
	}
	t.stale = true
	if t.cancelFrame != nil {
		return
	}
	wait := frameTime
	if backlog, moving := c.conn.Backlog(); !moving {
		wait = time.Second
	} else if backlog < congestedBacklog/16 {
		t.stale = false
		c.show(c.compose())
	}
	t.cancelFrame = c.srv.sys.After(wait, func() {
		t.cancelFrame = nil
		if t.stale {
			c.srv.handle(func() {})
		}
	})
	if seconds := c.session.opts.Number("status-interval"); t.cancelTick == nil && seconds > 0 {
		t.cancelTick = c.srv.after(time.Duration(seconds)*time.Second, func() { t.cancelTick = nil })
	}
}

// show sends what differs between a frame and the one before.
func (c *Client) show(f frame) {
	t := c.terminal
	var b []byte
	moveTo := func(at layout.Pair) {
		b = append(b, "\x1b["+strconv.Itoa(at[layout.Y]+1)+";"+strconv.Itoa(at[layout.X]+1)+"H"...)
	}
	for y, row := range f.rows {
		if y < len(t.shown.rows) && slices.Equal(row, t.shown.rows[y]) {
			continue
		}
		if !c.utf8 {
			row = asciiOnly(row)
		}
		moveTo(layout.Pair{0, y})
		used := screen.TrimBlanks(row)
		if y == len(f.rows)-1 && len(used) == len(row) && !c.hasAutoMargin() {
			used = used[:len(used)-1]
		}
		b = screen.PaintCells(b, used)
		if len(used) < len(row) {
			b = append(b, "\x1b[K"...)
		}
	}
	if t.shown.mode == 0 {
		t.shown.mode = screen.CursorVisible | screen.Wrap | screen.BracketedPaste
	}
	if len(b) > 0 || f.cursor != t.shown.cursor {
		moveTo(f.cursor)
	}
	b = screen.PaintModes(b, t.shown.mode, f.mode)
	if opts := &c.session.opts; opts.On("set-titles") {
		if title := c.srv.scopeOf(c, target{}).expandTime(opts.Text("set-titles-string")); title != t.title {
			t.title = title
			b = append(b, "\x1b]0;"+title+"\a"...)
		}
	}
	t.shown = f
	c.written += len(b)
	if len(b) > 0 {
		c.write(string(b))
	}
}

func asciiOnly(row []screen.Cell) []screen.Cell {
	row = slices.Clone(row)
	single := lines("single")
	simple := lines("simple")
	for i, cell := range row {
		if len(cell.Text) == 1 {
			continue
		}
		row[i].Text = "_"
		row[i].Width = 1
		for joins, line := range single {
			if cell.Text == string(line) {
				row[i].Text = string(simple[joins])
			}
		}
	}
	return row
}
