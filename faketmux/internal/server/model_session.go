package server

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/options"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// A session is a list of windows that clients can attach to.
type session struct {
	srv   *Server
	id    int
	name  string
	dir   string // where its panes start by default
	opts  options.Set
	env   environ // over the global one
	group *group  // or nil

	links   []*link // by index
	current *link   // nil only while it is being made or destroyed
	visited []*link // most recent first, without current

	created      time.Time
	activity     time.Time
	lastAttached time.Time
	used         int  // when it was last active, by Server.tick
	gone         bool // it has been destroyed
}

// A link is a window's place in a session.
type link struct {
	session *session
	window  *window
	index   int
	alerts  alert // not yet looked at
}

// A group is sessions that share their windows.
type group struct {
	name     string
	sessions []*session
}

func (s *Server) sessionNamed(name string) *session {
	return pick(s.sessions, func(x *session) bool { return x.name == name })
}

func (s *Server) sortSessions() {
	slices.SortFunc(s.sessions, func(a, b *session) int { return strings.Compare(a.name, b.name) })
}

// sessionName checks the name of a session or a group, and makes it safe to show.
func (s *Server) sessionName(name, what string) (string, error) {
	switch {
	case !s.has(quirk.NamesRewritten):
		return s.cleanName(name, what)
	case name == "" && s.has(quirk.EmptyNameRefused):
		return "", fmt.Errorf("invalid %s: ", what)
	}
	return s.version.Escape(strings.NewReplacer(":", "_", ".", "_").Replace(name), 0), nil
}

// cleanName refuses a name with control bytes or broken UTF-8 and doubles its backslashes, in the releases that do.
func (s *Server) cleanName(name, what string) (string, error) {
	switch {
	case s.has(quirk.NamesRewritten):
		return name, nil
	case !screen.Printable(name):
		return "", fmt.Errorf("invalid %s name: %s", what, name)
	}
	return s.version.Escape(name, 0), nil
}

func (s *session) touch() {
	s.activity = s.srv.sys.Now()
	s.used = s.srv.tick()
}

func (s *session) clients() []*Client {
	return filter(s.srv.clients, func(c *Client) bool { return c.session == s })
}

func (s *session) attached() (n int) {
	for _, c := range s.srv.clients {
		if c.session == s && c.present() {
			n++
		}
	}
	return n
}

// peers is the session's group, or the session alone.
func (s *session) peers() []*session {
	if s.group == nil {
		return []*session{s}
	}
	return slices.Clone(s.group.sessions)
}

func (s *session) linkAt(index int) *link {
	if at, ok := slices.BinarySearchFunc(s.links, index, func(l *link, index int) int { return l.index - index }); ok {
		return s.links[at]
	}
	return nil
}

// linkTo finds a window in the session, preferring the current link.
func (s *session) linkTo(w *window) *link {
	if s.current != nil && s.current.window == w {
		return s.current
	}
	return s.firstLinkTo(w)
}

func (s *session) firstLinkTo(w *window) *link {
	return pick(s.links, func(l *link) bool { return l.window == w })
}

// freeIndex is the first unused index from a given one.
func (s *session) freeIndex(index int) int {
	for s.linkAt(index) != nil {
		index = (index + 1) & libc.IntMax
	}
	return index
}

// addLink puts a window at an index that is free, or at the first that is.
func (s *session) addLink(w *window, index int) *link {
	if index == anyIndex {
		index = s.freeIndex(s.opts.Number("base-index"))
	}
	l := &link{session: s, window: w, index: index}
	at, _ := slices.BinarySearchFunc(s.links, index, func(l *link, index int) int { return l.index - index })
	s.links = slices.Insert(s.links, at, l)
	w.links = append(w.links, l)
	return l
}

// removeLink leaves the session with no current window if that was it.
func (s *session) removeLink(l *link) {
	s.notifyWindow("window-unlinked", l.window)
	s.forget(l)
	if s.current == l {
		s.current = nil
	}
}

func (s *session) forget(l *link) {
	s.links = without(s.links, l)
	s.visited = without(s.visited, l)
	l.window.links = without(l.window.links, l)
}

// link adds a window to the session and its group.
func (s *session) link(w *window, index int) (*link, error) {
	if s.linkAt(index) != nil {
		return nil, fmt.Errorf("index in use: %d", index)
	}
	l := s.addLink(w, index)
	s.notifyWindow("window-linked", w)
	s.syncGroup()
	return l, nil
}

// unlink takes a window out of the session and its group, which end if it was their last.
func (s *session) unlink(l *link) {
	if s.current == l {
		s.moveOn()
	}
	s.removeLink(l)
	if len(s.links) > 0 {
		s.syncGroup()
		return
	}
	for _, peer := range s.peers() {
		if peer == s || !s.srv.has(quirk.GroupOutlivesUnlink) {
			peer.kill()
		}
	}
}

// moveOn selects another window, because the current one is going.
func (s *session) moveOn() {
	if !s.selectLink(first(s.visited)) {
		s.selectLink(around(s.links, s.current, -1))
	}
}

// selectLink reports whether it changed the current window.
func (s *session) selectLink(l *link) bool {
	if l == nil || l == s.current {
		return false
	}
	s.visited = without(s.visited, l)
	if s.current != nil {
		s.visited = slices.Insert(s.visited, 0, s.current)
	}
	s.current = l
	l.window.clearAlerts()
	l.window.touch()
	s.notify("session-window-changed")
	return true
}

// makeRoom frees the index before or after a link, by moving later windows up.
func (s *session) makeRoom(l *link, before bool) int {
	index := l.index
	if !before {
		index++
	}
	free := s.freeIndex(index)
	if free < index || free >= libc.IntMax {
		return anyIndex
	}
	for _, x := range s.links {
		if x.index >= index && x.index < free {
			x.index++
		}
	}
	return index
}

func (s *session) renumber() {
	for i, l := range s.links {
		l.index = s.opts.Number("base-index") + i
	}
	for i, l := range s.visited {
		s.visited[i] = s.firstLinkTo(l.window)
	}
	if s.srv.marked.s == s && s.srv.has(quirk.RenumberLosesMark) {
		s.srv.marked = target{}
	}
}

func (s *session) renumberIfWanted() {
	if s.opts.On("renumber-windows") {
		for _, peer := range s.peers() {
			peer.renumber()
		}
	}
}

func (s *session) syncGroup() {
	if s.group == nil {
		return
	}
	for _, peer := range s.group.sessions {
		if peer != s {
			peer.copyLinks(s)
		}
	}
}

// copyLinks gives the session another's windows. What is current and visited goes by index.
func (s *session) copyLinks(from *session) {
	if from.linkAt(s.current.index) == nil {
		s.moveOn()
	}
	old := slices.Clone(s.links)
	visited := slices.Clone(s.visited)
	current := s.current
	for _, l := range old {
		s.forget(l)
	}
	for _, l := range from.links {
		s.addLink(l.window, l.index).alerts = l.alerts
	}
	s.current = s.linkAt(current.index)
	if s.current == nil {
		s.current = s.links[0]
	}
	for _, l := range visited {
		if same := s.linkAt(l.index); same != nil {
			s.visited = append(s.visited, same)
		}
	}
	for _, l := range s.links {
		s.notifyWindow("window-linked", l.window)
	}
	for _, l := range old {
		if s.linkTo(l.window) == nil {
			s.notifyWindow("window-unlinked", l.window)
		}
	}
}

// linkFrom links another session's window into this one.
func (s *session) linkFrom(source *link, index int, replace, selected bool) error {
	if from := source.session; from != s && s.group != nil && s.group == from.group {
		return errors.New("sessions are grouped")
	}
	if old := s.linkAt(index); old != nil && old.window == source.window {
		return fmt.Errorf("same index: %d", index)
	} else if old != nil && replace {
		selected = selected || old == s.current
		s.removeLink(old)
	}
	l, err := s.link(source.window, index)
	if err != nil {
		return err
	}
	if s.srv.marked.link == source && !s.srv.has(quirk.MarkStaysBehind) {
		s.srv.marked.link = l
	}
	if selected {
		s.selectLink(l)
	}
	return nil
}

// kill ends the session, once its clients have been moved or sent away.
func (s *session) kill() {
	srv := s.srv
	other := func(x *session) bool { return x != s && len(x.links) > 0 }
	var next *session
	switch s.opts.Text("detach-on-destroy") {
	case "off":
		next = srv.bestSession(0, other)
	case "no-detached":
		next = srv.bestSession(0, func(x *session) bool { return other(x) && x.attached() == 0 })
	case "previous":
		next = around(srv.sessions, s, -1)
	case "next":
		next = around(srv.sessions, s, 1)
	}
	clients := s.clients()
	s.destroy()
	for _, c := range clients {
		c.session = nil
		c.lastSession = nil
		to := next
		if to == nil && c.flags["no-detach-on-destroy"] {
			to = srv.bestSession(0, other)
		}
		if to != nil && !to.gone {
			c.setSession(to)
		} else if c.control {
			c.leave("")
		} else {
			c.leave("exited")
		}
	}
	srv.recalculateSizes(false)
}

func (s *session) destroy() {
	if s.gone {
		return
	}
	srv := s.srv
	s.gone = true
	s.current = nil
	srv.sessions = without(srv.sessions, s)
	s.notify("session-closed")
	if g := s.group; g != nil {
		g.sessions = without(g.sessions, s)
		if len(g.sessions) == 0 {
			srv.groups = without(srv.groups, g)
		}
	}
	for len(s.links) > 0 {
		s.removeLink(s.links[(len(s.links)-1)/2])
	}
}

// destroyUnattached applies the option of that name.
func (s *Server) destroyUnattached() {
	for i := 0; i < len(s.sessions); i++ {
		x := s.sessions[i]
		switch policy := x.opts.Text("destroy-unattached"); {
		case policy == "off" || x.attached() > 0:
		case policy == "on", len(x.peers()) > 1, policy == "keep-group" && x.group == nil:
			for _, c := range x.clients() {
				c.session = nil
				c.leave("")
			}
			x.destroy()
			i--
		}
	}
}
