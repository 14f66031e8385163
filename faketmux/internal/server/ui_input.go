package server

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/keys"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

const pasteEnd = "\x1b[201~"

func (c *Client) terminalInput(data []byte, end bool) {
	t := c.terminal
	if end {
		c.leave("lost tty").N = 1
		return
	}
	stop(&t.cancelEscape)
	t.typed = append(t.typed, data...)
	c.decode(false)
	if len(t.typed) > 0 {
		wait := time.Duration(c.srv.serverOpts.Number("escape-time")) * time.Millisecond
		if len(t.typed) > 1 || t.pasting { // this is no lone Escape
			wait = max(wait, time.Second/2)
		}
		t.cancelEscape = c.srv.after(wait, func() { c.decode(true) })
	}
}

// decode acts on each whole key that has been typed.
func (c *Client) decode(waited bool) {
	for t := c.terminal; len(t.typed) > 0; c.srv.runQueues() {
		in, size := keys.Decode(t.typed, waited, c.srv.version)
		switch {
		case size == 0:
			return
		case c.session == nil || !c.present():
		case in.Key == keys.PasteStart || in.Key == keys.PasteEnd:
			t.pasting = in.Key == keys.PasteStart
			c.forward(in.Key)
		case t.pasting && c.prompt == nil && c.overlay == nil:
			size = bytes.IndexByte(t.typed[1:], pasteEnd[0]) + 1
			if size == 0 {
				size = len(t.typed)
			}
			for _, b := range t.typed[:size] {
				c.forward(keys.Literal | keys.Key(b))
			}
		case in.Mouse != nil:
			c.mouseMoved(*in.Mouse)
		case in.Key == keys.FocusIn || in.Key == keys.FocusOut:
			c.unfocused = in.Key == keys.FocusOut
			c.srv.refocus = true
			c.notify(map[bool]string{false: "client-focus-in", true: "client-focus-out"}[c.unfocused])
		default:
			c.keyPressed(in.Key, nil)
		}
		t.typed = t.typed[size:]
	}
}

// forward gives a key to the active pane, past the key tables.
func (c *Client) forward(k keys.Key) {
	p := c.session.current.window.active
	switch {
	case p.exit != nil && p.opts.Text("remain-on-exit") == "key" && k&keys.Literal == 0:
		p.window.closePane(p)
	case c.readOnly():
	case c.overlay != nil:
		c.overlay.press(k)
	case p.mode() != nil:
		p.modeKey(c, k)
	case c.prompt == nil:
		t := p.typist()
		t.press(k)
		t.flush()
	}
}

// keyPressed gives a key to whatever covers the screen, or else queues it behind the client's commands.
func (c *Client) keyPressed(k keys.Key, mouse *mouseEvent) {
	c.message = ""
	switch {
	case c.session == nil || !c.present():
	case c.overlay != nil && !c.readOnly():
		c.overlay.press(k)
	case c.prompt != nil && !c.readOnly() && c.promptKey(k):
	default:
		c.srv.later(c, func(call *call) error {
			if c.session == nil || !c.present() {
				return nil
			}
			c.session.touch()
			c.activity = c.session.activity
			c.used = c.session.used
			if w := c.session.current.window; w.latest != c {
				w.latest = c
				c.srv.recalculateSizes(false)
				c.notify("client-active")
			}
			return c.dispatch(call, k, mouse)
		})
	}
}

func (c *Client) rootTable() string {
	return cmp.Or(c.srv.sessionOptions(c.session).Text("key-table"), "root")
}

// dispatch looks a key up in the client's table, then in the root table, and failing that, forwards it.
func (c *Client) dispatch(call *call, k keys.Key, mouse *mouseEvent) error {
	s := c.srv
	t := c.session.current.target()
	root := c.rootTable()
	if mouse != nil && mouse.target.valid() {
		t = mouse.target
	}
	table := cmp.Or(c.keyTable, root)
	repeating := c.cancelRepeat != nil
	if table == root && t.p.mode().scrolls() {
		table = t.p.modeTable()
	}
	stop(&c.cancelRepeat)
	c.keyTable = ""
	for _, name := range slices.Compact([]string{table, root}) {
		if name != "prefix" &&
			(k == s.keyOption(c.session.opts.Text("prefix")) || k == s.keyOption(c.session.opts.Text("prefix2"))) {
			c.keyTable = "prefix"
			return nil
		}
		b := cmp.Or(s.tables().find(name, k), s.tables().find(name, keys.Any))
		if b == nil || repeating && name == table && !b.repeats {
			continue
		}
		if ms := c.session.opts.Number("repeat-time"); b.repeats && ms > 0 {
			c.keyTable = name
			c.cancelRepeat = s.after(time.Duration(ms)*time.Millisecond, func() {
				c.keyTable = ""
				c.cancelRepeat = nil
			})
		}
		allowed := readOnly
		if !s.has(quirk.ReadOnlyCannotScroll) {
			allowed |= scrolling
		}
		changes := func(command lang.Command) bool { return commandNamed(command.Name).traits&allowed == 0 }
		if c.readOnly() && slices.ContainsFunc(b.commands, changes) {
			return errReadOnly
		}
		return call.insert(b.commands, &runState{current: t, key: k, pressed: true, mouse: mouse, repeating: b.repeats})
	}
	switch {
	case table != root && !repeating:
	case mouse == nil:
		c.forward(k)
	case !c.readOnly():
		mouse.forward()
	}
	return nil
}
