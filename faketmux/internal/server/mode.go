package server

import (
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/format"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/keys"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/layout"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/style"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
	"github.com/tmuxsim/tmuxsim/internal/term"
)

type mode struct {
	name  string
	times int
	of    *term.Screen
}

func (p *pane) mode() *mode {
	if len(p.modes) == 0 {
		return nil
	}
	return p.modes[len(p.modes)-1]
}
func (m *mode) scrolls() bool         { return m != nil && m.name != "clock-mode" }
func (m *mode) resize(layout.Pair)    {}
func (m *mode) variable(string) any   { return nil }
func (m *mode) backing() *term.Screen { return m.of }
func (p *pane) enter(name string) {
	if m := p.mode(); m == nil || m.name != name {
		p.modes = append(p.modes, &mode{name: name, of: p.screen})
		p.notify("pane-mode-changed")
	}
}
func (p *pane) view(string) { p.enter("view-mode") }
func (p *pane) leaveMode() {
	p.modes = p.modes[:len(p.modes)-1]
	p.notify("pane-mode-changed")
}
func (p *pane) leaveModes() {
	for len(p.modes) > 0 {
		p.leaveMode()
	}
}
func (p *pane) modeTable() string {
	if p.opts.Text("mode-keys") == "vi" {
		return "copy-mode-vi"
	}
	return "copy-mode"
}
func clockMode(c *call) error { c.target.p.enter("clock-mode"); return nil }
func copyMode(c *call) error {
	if c.Has('q') {
		c.target.p.leaveModes()
	} else {
		c.target.p.enter("copy-mode")
	}
	return nil
}
func (c *call) modeCommand(*mode) error {
	if c.Arg(0) != "cancel" {
		return unsupported("send-keys -X " + c.Arg(0))
	}
	c.target.p.leaveMode()
	return nil
}

const defaultDelay = -1

type terminal struct{}
type mouseEvent struct{ target target }
type keyEvent struct {
	key  keys.Key
	sent bool
}

func mouseVariables() []getter[*mouseEvent]         { return nil }
func (sc *scope) mouse() *mouseEvent                { return nil }
func (c *call) dragBorder()                         {}
func (c *call) forwardMouse() error                 { return unsupported("send-keys -M") }
func (c *Client) keyPressed(keyEvent)               {}
func (c *Client) draw()                             {}
func (c *Client) repaint()                          {}
func (c *Client) resume()                           {}
func (c *Client) resize(layout.Pair)                {}
func (c *Client) stopTimers()                       { stop(&c.cancelPoll) }
func (c *Client) takeTerminal()                     { c.srv.refuse(c, "attaching to a terminal"); c.leave("") }
func (c *Client) releaseTerminal()                  {}
func (c *Client) suspend(wire.Message)              {}
func (c *Client) setClipboard([]byte)               {}
func (c *Client) rootTable() string                 { return "root" }
func (c *Client) pan(layout.Axis, int, bool)        {}
func (c *Client) viewport() (layout.Pair, bool)     { return layout.Pair{}, false }
func (c *Client) showMessage(string, time.Duration) {}
func (c *Client) statusRows() int {
	if c.control {
		return 0
	}
	return 1
}
func drawLine(text string, width int, _ style.Style) (cells []term.Cell, _ int) {
	for p := range format.Pieces(format.KeepLeft(text, width)) {
		if !p.IsStyle {
			cells = append(cells, term.Cell{Text: p.Text, Width: p.Width})
		}
	}
	return cells, 0
}
