package server

import (
	"errors"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
)

// A target is a pane, with the window and session that it was reached through.
// After a lookup that may fail, it holds as much as was found.
type target struct {
	s     *session
	link  *link
	w     *window
	p     *pane
	index int // for a new window, or anyIndex
}

const anyIndex = -1

// A lookup says what -t or -s names, and how.
type lookup uint8

const (
	findSession lookup = 1 << iota
	findWindow
	findPane
	mayFail          // the command runs anyway
	newIndex         // the window need not exist
	orMarked         // the marked pane is the current one
	preferUnattached // when choosing a current session
)

func (l *link) target() target { return target{l.session, l, l.window, l.window.active, l.index} }

func (t target) withPane(p *pane) target {
	t.p = p
	return t
}

func (t target) valid() bool {
	return t.p != nil && t.link != nil && t.link.session == t.s && t.link.window == t.w && t.p.window == t.w &&
		!t.p.gone &&
		slices.Contains(t.w.links, t.link)
}

// bestSession is the most recently used of those that pass a test.
func (s *Server) bestSession(how lookup, test func(*session) bool) (best *session) {
	for _, x := range s.sessions {
		switch {
		case x.current == nil || test != nil && !test(x):
		case best != nil && how&preferUnattached != 0 && (x.attached() == 0) != (best.attached() == 0):
			if x.attached() == 0 {
				best = x
			}
		case best == nil || x.used > best.used:
			best = x
		}
	}
	return best
}

// target reaches a window through the best session that has it.
func (w *window) target(how lookup) target {
	if s := w.srv.bestSession(how, func(s *session) bool { return s.linkTo(w) != nil }); s != nil {
		return s.linkTo(w).target()
	}
	return target{}
}

// paneOf finds the pane that an unattached client was run in.
func (s *Server) paneOf(c *Client) *pane {
	if c == nil {
		return nil
	}
	if tty := c.caller.Terminal; tty != "" {
		if p := s.findPane(func(p *pane) bool { return p.proc != nil && p.device == tty }); p != nil {
			return p
		}
	}
	return s.paneByID(c.caller.Getenv("TMUX_PANE"))
}

func (s *Server) findPane(test func(*pane) bool) *pane {
	for _, w := range s.windows {
		if p := pick(w.panes, test); p != nil {
			return p
		}
	}
	return nil
}

// idIn reads an id such as %3, or returns -1.
func idIn(text, sigil string) int {
	if digits, ok := strings.CutPrefix(text, sigil); ok {
		if id, err := libc.Number(digits, 0, libc.IntMax); err == nil {
			return id
		}
	}
	return -1
}

func (s *Server) paneByID(text string) *pane {
	id := idIn(text, "%")
	return s.findPane(func(p *pane) bool { return p.id == id })
}

func (s *Server) windowByID(text string) *window {
	id := idIn(text, "@")
	return pick(s.windows, func(w *window) bool { return w.id == id })
}

// targetOfClient is where a client is, or for lack of that, the best session.
func (s *Server) targetOfClient(c *Client, how lookup) target {
	if c != nil && c.session != nil {
		return c.session.current.target()
	}
	test := (func(*session) bool)(nil)
	if p := s.paneOf(c); p != nil && len(p.window.links) > 0 {
		test = func(x *session) bool { return x.linkTo(p.window) != nil }
	}
	if best := s.bestSession(how, test); best != nil {
		return best.current.target()
	}
	return target{index: anyIndex}
}

// bestClient is the most recently used client of a session, or if it has none, of any.
func (s *Server) bestClient(of *session) (best *Client) {
	for _, c := range s.clients {
		if c.session != nil && (c.session == of || of.attached() == 0) && (best == nil || c.used > best.used) {
			best = c
		}
	}
	return best
}

func (s *Server) currentClient(c *Client) *Client {
	if c != nil && c.session != nil {
		return c
	}
	if !slices.ContainsFunc(s.clients, func(c *Client) bool { return c.session != nil }) {
		return nil
	}
	if t := s.targetOfClient(c, 0); t.s != nil {
		return s.bestClient(t.s)
	}
	return nil
}

func (s *Server) clientNamed(name string) *Client {
	name = strings.TrimSuffix(name, ":")
	return pick(s.clients, func(c *Client) bool { return c.session != nil && (c.name == name || c.name == "/dev/"+name) })
}

func missingClient(name string, named bool) error {
	if named {
		return errors.New("can't find client: " + strings.TrimSuffix(name, ":"))
	}
	return errors.New("no current client")
}
