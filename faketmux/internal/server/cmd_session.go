package server

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/layout"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
)

var axisNames = [...]string{layout.X: "width", layout.Y: "height"}

// announce prints what -P asks for about something new.
func (c *call) announce(client *Client, t target, fallback string) {
	if c.Has('P') {
		c.print(c.scope(client, t).expand(c.GetOr('F', fallback)))
	}
}

func newSession(c *call) (err error) {
	if c.Has('t') && (len(c.Args) > 0 || c.Has('n')) {
		return errors.New("command or window name given with target")
	}
	windowName, err := c.windowName(target{})
	if err != nil {
		return err
	}
	s := &session{srv: c.srv, opts: c.srv.sessionOpts.Child()}
	existing := c.target.s
	text, named := c.Lookup('s')
	if named {
		s.name, err = c.srv.sessionName(c.scope(c.client, target{}).expand(text), "session")
		if err != nil {
			return err
		}
		existing = c.srv.sessionNamed(s.name)
	}
	if existing != nil && c.Has('A') {
		return c.attach(existing.name, c.Has('D'), c.Has('X'))
	} else if existing != nil && named {
		return errors.New("duplicate session: " + s.name)
	}
	g, prefix, err := c.groupToJoin()
	if err != nil {
		return err
	}
	var client *Client // to attach
	if !c.Has('d') && c.client != nil {
		client = c.client
		if !client.attached && !client.control && client.nested() {
			return errNested
		} else if err := client.canOpen(); err != nil {
			return err
		}
	}
	if err := c.setDefaultSize(s, client); err != nil {
		return err
	}
	first := windowPlan{index: anyIndex, name: windowName, sizer: client, selected: true}
	if err := c.createSession(s, prefix, first); err != nil {
		return err
	}
	if g != nil {
		s.join(g)
	}
	s.notify("session-created")
	if client != nil {
		client.setFlags(c.Get('f'))
		c.moveClient(client, s)
	}
	c.announce(c.client, target{s: s, link: s.current}, "#{session_name}:")
	if !c.Has('d') {
		c.state().current = s.current.target()
	}
	c.afterHook("after-new-session", s.current.target())
	c.srv.showComplaints(s)
	return nil
}

// groupToJoin finds or prepares the group that -t names, and what a member's name starts with.
func (c *call) groupToJoin() (g *group, prefix string, err error) {
	name, ok := c.Lookup('t')
	switch with := c.target.s; {
	case !ok:
		return nil, "", nil
	case with != nil && with.group != nil:
		g = with.group
	case with != nil:
		g = &group{name: with.name, sessions: []*session{with}}
		if same := pick(c.srv.groups, func(g *group) bool { return g.name == with.name }); same != nil {
			g = same
			g.sessions = append(g.sessions, with)
		}
	default:
		g = pick(c.srv.groups, func(g *group) bool { return g.name == name })
		if g == nil {
			prefix, err = c.srv.sessionName(name, "session group")
			return &group{name: name}, prefix + "-", err
		}
	}
	return g, g.name + "-", nil
}

func (s *session) join(g *group) {
	if !slices.Contains(s.srv.groups, g) {
		s.srv.groups = append(s.srv.groups, g)
	}
	g.sessions = append(g.sessions, s)
	for _, member := range g.sessions {
		member.group = g
	}
	if g.sessions[0] != s {
		s.copyLinks(g.sessions[0])
	}
	s.selectLink(s.links[0])
}

// setDefaultSize applies -x and -y. What is not given comes from the terminal, or the global default.
func (c *call) setDefaultSize(s *session, attaching *Client) error {
	if !c.Has('x') && !c.Has('y') {
		return nil
	}
	size, ok := parseSize(c.srv.sessionOpts.Text("default-size"))
	if attaching != nil && !attaching.control {
		size = attaching.room(nil)
	} else if !ok {
		size = layout.Pair{80, 24}
	}
	for a, flag := range []byte("xy") {
		var err error
		if text, ok := c.Lookup(flag); text == "-" {
			size[a] = cmp.Or(c.client, &Client{size: layout.Pair{80, 24}}).size[a]
		} else if ok {
			size[a], err = libc.Number(text, 1, math.MaxUint16)
		}
		if err != nil {
			return fmt.Errorf("%s %w", axisNames[a], err)
		}
	}
	s.opts.Put("default-size", fmt.Sprintf("%dx%d", max(1, size[0]), max(1, size[1])))
	return nil
}

// createSession adds a session to the server, and starts its first window.
func (c *call) createSession(s *session, prefix string, first windowPlan) error {
	named := c.Has('s')
	s.dir = c.srv.workDir(c.client, nil)
	if text, ok := c.Lookup('c'); ok {
		s.dir = c.scope(c.client, target{}).expand(text)
	}
	if c.client != nil && !c.Has('E') {
		s.updateEnviron(c.client)
	}
	s.env.putAll(c.All('e'))
	for again := true; again; again = !named && c.srv.sessionNamed(s.name) != nil {
		s.id = c.srv.nextSession
		c.srv.nextSession++
		if !named {
			s.name = prefix + strconv.Itoa(s.id)
		}
	}
	s.touch()
	s.created = s.activity
	c.srv.sessions = append(c.srv.sessions, s)
	c.srv.sortSessions()
	if c.has(quirk.CallerSizesSession) {
		first.sizer = c.client
	}
	_, err := c.spawnWindow(s, first)
	if err != nil {
		c.srv.sessions = without(c.srv.sessions, s)
	}
	return err
}

func renameSession(c *call) error {
	s := c.target.s
	name, err := c.srv.sessionName(c.expand(c.Arg(0)), "session")
	switch {
	case err != nil || name == s.name:
		return err
	case c.srv.sessionNamed(name) != nil:
		return errors.New("duplicate session: " + name)
	}
	s.name = name
	c.srv.sortSessions()
	s.notify("session-renamed")
	return nil
}

func killSession(c *call) error {
	if c.Has('C') {
		for _, l := range c.target.s.links {
			l.alerts = 0
			l.window.alerts = 0
		}
		return nil
	}
	if c.Has('g') && !c.Has('a') {
		for _, peer := range c.target.s.peers() {
			peer.kill()
		}
		return nil
	}
	for _, s := range slices.Clone(c.srv.sessions) {
		if (s == c.target.s) != c.Has('a') {
			s.kill()
		}
	}
	return nil
}
