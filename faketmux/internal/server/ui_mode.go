package server

import (
	"cmp"
	"slices"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/copymode"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/keys"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/layout"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// maxViewLines bounds the output that view mode keeps.
const maxViewLines = 50_000

// A mode covers a pane and takes its keys: copy mode, view mode, a chooser or the clock.
type mode struct {
	name    string         // as pane_mode gives it
	copy    *copymode.Mode // in copy mode and view mode
	source  *pane          // whose screen is copied
	times   int            // the next command is repeated
	chooser *chooser       // in the modes that choose from a list
}

func (p *pane) mode() *mode {
	if len(p.modes) == 0 {
		return nil
	}
	return p.modes[len(p.modes)-1]
}

// scrolls reports whether this is copy mode or view mode.
func (m *mode) scrolls() bool { return m != nil && m.copy != nil }

func (m *mode) variable(name string) any {
	if !m.scrolls() {
		return nil
	}
	return m.copy.Variable(name)
}

func (m *mode) resize(size layout.Pair) {
	if m.scrolls() {
		m.copy.Replace(func() *screen.Screen {
			m.copy.Screen.Resize(size[layout.X], size[layout.Y])
			return m.copy.Screen
		})
	}
}

// enter brings a mode to the top, calling start if the pane is not yet in it.
func (p *pane) enter(name string, start func(*mode)) *mode {
	m := pick(p.modes, func(m *mode) bool { return m.name == name })
	if m == nil {
		m = &mode{name: name}
		start(m)
	}
	if m != p.mode() {
		p.modes = append(without(p.modes, m), m)
		p.modeChanged()
	}
	return m
}

func (p *pane) leaveMode() {
	p.modes = p.modes[:len(p.modes)-1]
	p.modeChanged()
}

func (p *pane) leaveModes() {
	for len(p.modes) > 0 {
		p.leaveMode()
	}
}

func (p *pane) modeChanged() {
	p.changed = true
	p.unseen = p.unseen && len(p.modes) > 0
	p.window.fit()
	p.notify("pane-mode-changed")
}

func (p *pane) modeTable() string {
	if p.opts.Text("mode-keys") == "vi" {
		return "copy-mode-vi"
	}
	return "copy-mode"
}

func (s *Server) newScreen(size layout.Pair, history int) *screen.Screen {
	return screen.New(screen.Options{
		Cols:         size[layout.X],
		Rows:         size[layout.Y],
		HistoryLimit: history,
		Quirks:       screen.QuirksOf(s.version.String()),
	})
}

// snapshot copies the pane's screen and history, at another size.
func (p *pane) snapshot(size layout.Pair) *screen.Screen {
	frozen := p.screen.Snapshot()
	frozen.Resize(size[layout.X], size[layout.Y])
	return frozen
}

// view shows a line of output in view mode.
func (p *pane) view(line string) {
	start := func(m *mode) { m.copy = copymode.New(p.srv.newScreen(p.size, maxViewLines), p.srv.version) }
	p.enter("view-mode", start).copy.Append(line)
}

func clockMode(c *call) error {
	c.target.p.enter("clock-mode", func(*mode) {})
	return nil
}

// modeKey gives a key to a mode that has no key table.
func (p *pane) modeKey(c *Client, k keys.Key) {
	if m := p.mode(); m.chooser != nil {
		m.chooser.press(c, p, k)
	} else if !m.scrolls() {
		p.leaveMode()
	}
}

func copyMode(c *call) error {
	p := c.target.p
	source := p
	mouse := c.state().mouse
	switch {
	case c.Has('q'):
		p.leaveModes()
		return nil
	case c.Has('S'):
		return unsupported("copy-mode -S: scrollbars cannot be dragged")
	case c.Has('M') && (mouse == nil || mouse.target.p != p):
		return nil
	case c.Has('s'):
		source = c.source.p
	}
	m := p.enter("copy-mode", func(m *mode) {
		m.source = source
		m.copy = copymode.New(source.snapshot(p.size), c.srv.version)
		m.copy.ExitAtBottom = c.Has('e')
		m.copy.HidePosition = c.Has('H')
		m.copy.Settings = c.copySettings()
	})
	for i, command := range [...]string{"begin-selection", "page-up", "page-down"} {
		if c.Has("Mud"[i]) && p.mode() == m {
			c.report(c.modeCommand(m, command, nil))
		}
	}
	return nil
}

func (c *call) copySettings() copymode.Settings {
	opts := &c.target.p.opts
	numbers := opts.Text("copy-mode-line-numbers")
	return copymode.Settings{
		Vi:            opts.Text("mode-keys") == "vi",
		Separators:    c.target.s.opts.Text("word-separators"),
		WrapSearch:    opts.On("wrap-search"),
		CountsFromTop: numbers == "absolute" || numbers == "relative" || numbers == "hybrid",
	}
}

// modeCommand runs a command of send-keys -X.
func (c *call) modeCommand(m *mode, name string, args []string) error {
	p := c.target.p
	if c.tc.readOnly() && c.has(quirk.ReadOnlyStopsKeys) && !copymode.OnlyLooks(name) {
		c.tc.showMessage(errReadOnly.Error(), defaultDelay)
		return nil
	}
	if slices.Contains(copymode.Unsupported, name) {
		return unsupported("send-keys -X " + name)
	}
	if name == "refresh-from-pane" && m.source != nil {
		m.copy.Refresh(m.source.snapshot(p.size))
	}
	if c.has(quirk.CopyLineCancels) && (name == "copy-line" || name == "copy-end-of-line") {
		name += "-and-cancel"
	}
	m.copy.Settings = c.copySettings()
	if mouse := c.state().mouse; mouse != nil && !mouse.isWheel() {
		c.client.selectWithMouse(m, p, mouse, name == "begin-selection")
	}
	result, err := m.copy.Do(name, args, max(1, m.times))
	m.times = 1
	p.search = cmp.Or(m.copy.Pattern, p.search)
	if err != nil {
		return unsupported(err.Error())
	}
	if result.Exit {
		defer p.leaveMode()
	}
	return c.deliverCopy(result)
}

// deliverCopy puts copied text where it was asked to go.
func (c *call) deliverCopy(r copymode.Result) error {
	data := []byte(r.Text)
	if top := c.srv.topBuffer(); r.Append && top != nil && len(data) > 0 {
		c.srv.pushBuffer(top.name, slices.Concat(top.data, data), false)
	} else if r.Append || r.Copy {
		c.srv.addBuffer(cmp.Or(c.expand(r.Prefix), "buffer"), data)
	}
	if r.Copy && len(data) > 0 && c.srv.serverOpts.Text("set-clipboard") != "off" {
		c.target.p.notify("pane-set-clipboard")
		if c.tc != nil {
			c.tc.setClipboard(data)
		}
	}
	command := cmp.Or(c.expand(r.Command), c.srv.serverOpts.Text("copy-command"))
	if !r.Pipe || command == "" {
		return nil
	}
	j := &job{script: Script{Command: command, Dir: c.srv.cfg.Starter.Dir, Stdin: true, Stdout: true}}
	if c.has(quirk.CopyPipeAtHome) {
		j.script.Dir = c.srv.home()
	}
	err := c.srv.runJob(j, c.target.s)
	if err == nil {
		j.Write(data)
		j.abandon()
	}
	return err
}
