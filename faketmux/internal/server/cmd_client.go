package server

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/layout"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
)

// sessionOrPane looks up a target that is a session unless it has one of some bytes.
func (c *call) sessionOrPane(text, paneMarks string) (target, error) {
	if strings.ContainsAny(text, paneMarks) {
		return c.find(text, findPane)
	}
	return c.find(text, findSession|preferUnattached)
}

func (c *call) moveClient(client *Client, s *session) {
	client.setSession(s)
	if !c.state().repeating {
		client.keyTable = ""
	}
}

func attachSession(c *call) error { return c.attach(c.Get('t'), c.Has('d'), c.Has('x')) }

func (c *call) attach(name string, detachOthers, hangUp bool) error {
	client := c.client
	switch {
	case len(c.srv.sessions) == 0:
		return errors.New("no sessions")
	case client == nil:
		return nil
	case client.nested():
		return errNested
	}
	t, err := c.sessionOrPane(name, ":.")
	if err != nil {
		return err
	}
	t.w.activate(t.p, true)
	t.s.selectLink(t.link)
	c.state().current = t
	if dir, ok := c.Lookup('c'); ok && (c.Name == "attach-session" || !c.has(quirk.SessionCannotFollowItself)) {
		t.s.dir = c.scope(client, t).expand(dir)
	}
	client.setFlags(c.Get('f'))
	if c.Has('r') {
		client.setFlags("read-only,ignore-size")
	}
	if err := client.canOpen(); err != nil {
		return err
	}
	for _, other := range t.s.clients() {
		if other != client && (detachOthers || hangUp) {
			other.detach(hangUp)
		}
	}
	if !c.Has('E') {
		t.s.updateEnviron(client)
	}
	wasAttached := client.attached
	client.lastSession = client.session
	c.moveClient(client, t.s)
	if !wasAttached {
		client.notify("client-attached")
	}
	c.srv.showComplaints(t.s)
	return nil
}

func switchClient(c *call) error {
	tc := c.tc
	t, err := c.sessionOrPane(c.Get('t'), ":.%")
	if err != nil {
		return err
	}
	if readOnly := !tc.readOnly(); c.Has('r') {
		tc.setFlags("")
		tc.flags["read-only"] = readOnly
		tc.flags["ignore-size"] = readOnly
	}
	if table, ok := c.Lookup('T'); ok {
		if err := c.srv.tables().check(table); err != nil {
			return err
		}
		tc.keyTable = table
		return nil
	}
	o, err := c.order()
	if err != nil {
		return err
	}
	s := t.s
	which := ""
	switch {
	case c.Has('n'):
		s = around(sorted(c.srv.sessions, o), tc.session, 1)
		which = "next"
	case c.Has('p'):
		s = around(sorted(c.srv.sessions, o), tc.session, -1)
		which = "previous"
	case c.Has('l'):
		s = tc.lastSession
		which = "last"
	default:
		if t.p != t.w.active {
			restore := t.w.unzoomFor(c.Has('Z'))
			t.w.activate(t.p, true)
			restore()
		}
		s.selectLink(t.link)
		c.state().current = t
	}
	stays := s == tc.session && (which == "next" || which == "previous")
	if s == nil || s.gone || stays && c.has(quirk.SessionCannotFollowItself) {
		return fmt.Errorf("can't find %s session", which)
	}
	if !c.Has('E') {
		s.updateEnviron(tc)
	}
	c.moveClient(tc, s)
	return nil
}

func detachClient(c *call) error {
	others := c.Has('s') || c.Has('a') || c.tc != c.owner
	if others && c.owner.readOnly() && !c.has(quirk.ReadOnlyCannotScroll) {
		return errReadOnly
	}
	for _, client := range c.srv.clients {
		chosen := (client == c.tc) != c.Has('a')
		if c.Has('s') {
			chosen = client.session == c.source.s
		}
		switch command, replace := c.Lookup('E'); {
		case !chosen || client.session == nil:
		case !replace:
			client.detach(c.Has('P'))
		case command != "":
			client.exit = &wire.Message{Kind: wire.Exec, Text: c.srv.shellOf(client.session), Data: []byte(command)}
		}
	}
	return nil
}

func suspendClient(c *call) error {
	c.tc.suspend(wire.Message{Kind: wire.Suspend})
	return nil
}

func lockClients(c *call) error {
	for _, client := range c.srv.clients {
		chosen := map[string]bool{
			"lock-server":  true,
			"lock-session": client.session == c.target.s,
			"lock-client":  client == c.tc,
		}
		if client.session != nil && chosen[c.Name] && client.session.opts.Text("lock-command") != "" {
			client.suspend(wire.Message{Kind: wire.Lock, Text: client.session.opts.Text("lock-command")})
		}
	}
	return nil
}

// step reads -L, -R, -U or -D, and the operand that says how far.
func (c *call) step() (a layout.Axis, by int, err error) {
	n := 1
	if len(c.Args) > 0 {
		n, err = libc.Number(c.Arg(0), 1, libc.IntMax)
		if err != nil {
			return 0, 0, fmt.Errorf("adjustment %w", err)
		}
	}
	a, side := c.direction()
	return a, side * n, nil
}

// direction reads -L, -R, -U or -D. The side is 0 if there is none.
func (c *call) direction() (a layout.Axis, side int) {
	for i, flag := range []byte("LRUD") {
		if c.Has(flag) {
			return layout.Axis(i / 2), i%2*2 - 1
		}
	}
	return 0, 0
}

func refreshClient(c *call) error {
	tc := c.tc
	if _, side := c.direction(); side != 0 || c.Has('c') {
		a, by, err := c.step()
		if err == nil {
			tc.pan(a, by, c.Has('c'))
		}
		return err
	}
	if c.Has('l') || c.Has('r') {
		return unsupported("refresh-client -l and -r: the terminal is never asked for its clipboard or colours")
	}
	tc.setFlags(c.Get('F') + "," + c.Get('f'))
	switch {
	case !c.Has('A') && !c.Has('B') && !c.Has('C'):
		tc.repaint()
	case !tc.control:
		return errors.New("not a control client")
	case c.Has('A'):
		for _, text := range c.All('A') {
			if id, state, _ := strings.Cut(text, ":"); c.srv.paneByID(id) != nil {
				tc.setPaneState(c.srv.paneByID(id), state)
			}
		}
	case c.Has('B'):
		for _, text := range c.All('B') {
			tc.subscribe(text)
		}
	default:
		return tc.setControlSize(c.Get('C'))
	}
	return nil
}

// setControlSize takes WxH or W,H for the client, or @ID:WxH for one window.
func (c *Client) setControlSize(text string) error {
	id := -1
	if window, rest, ok := strings.Cut(text, ":"); ok && idIn(window, "@") >= 0 {
		id = idIn(window, "@")
		text = rest
	}
	size, ok := parseSize(strings.Replace(text, ",", "x", 1))
	switch {
	case !ok && id < 0:
		return errors.New("bad size argument")
	case !ok:
		delete(c.windowSizes, id)
	case size != clampSize(size):
		return errors.New("size too small or too big")
	case id < 0:
		c.size = size
	case c.windowSizes == nil:
		c.windowSizes = map[int]layout.Pair{id: size}
	default:
		c.windowSizes[id] = size
	}
	c.sized = c.sized || ok
	c.srv.recalculateSizes(true)
	return nil
}

func serverAccess(c *call) error {
	owner := c.srv.sys.User("")
	user := c.srv.sys.User(c.expand(c.Arg(0)))
	switch {
	case c.Has('l'):
		if owner.ID != 0 {
			c.print(owner.Name + " (W)")
		}
		return nil
	case len(c.Args) == 0:
		return errors.New("missing user argument")
	case user.Name == "":
		return errors.New("unknown user: " + c.expand(c.Arg(0)))
	case user.ID == 0 || user.ID == owner.ID:
		return errors.New(user.Name + " owns the server, can't change access")
	case c.Has('a') && c.Has('d'):
		return errors.New("-a and -d cannot be used together")
	case c.Has('r') && c.Has('w'):
		return errors.New("-r and -w cannot be used together")
	case c.Has('d'):
		return fmt.Errorf("user %s not found", user.Name)
	}
	return unsupported("server-access: the socket is for its owner alone")
}
