package server

import (
	"cmp"
	"errors"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/layout"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
)

// A finder resolves one target.
type finder struct {
	*Server
	target
	current      target // what a part that is left out means
	how          lookup
	exactSession bool // its name was written with =
	exactWindow  bool // likewise
}

func (c *call) find(text string, how lookup) (target, error) {
	f := finder{Server: c.srv, how: how, current: c.state().current, target: target{index: anyIndex}}
	if how&orMarked != 0 && c.srv.marked.valid() {
		f.current = c.srv.marked
	} else if !f.current.valid() {
		f.current = c.srv.targetOfClient(c.client, how)
	}
	var err error
	switch {
	case f.current.s == nil:
		err = errors.New("no current target")
	case text == "=" || text == "{mouse}":
		if m := c.state().mouse; m != nil && m.target.valid() {
			return m.target, nil
		}
		err = errors.New("no mouse target")
	case (text == "@" || text == "{active}" || text == "{current}") && !c.has(quirk.NoActiveTarget):
		if c.owner != nil && c.owner.session == nil {
			panic(crash{})
		}
		if c.owner != nil {
			return c.owner.session.current.target(), nil
		}
		err = errors.New("no current client")
	case text == "~" || text == "{marked}":
		if c.srv.marked.valid() {
			return c.srv.marked, nil
		}
		err = errors.New("no marked target")
	default:
		err = f.resolve(text)
	}
	if how&mayFail != 0 {
		err = nil
	}
	return f.target, err
}

// targetTokens gives the short form of each name in braces.
var targetTokens = [...]struct {
	of   lookup // what it can name
	long string
	same string
}{
	{findWindow, "{start}", "^"},
	{findWindow, "{end}", "$"},
	{findWindow | findPane, "{last}", "!"},
	{findWindow | findPane, "{next}", "+"},
	{findWindow | findPane, "{previous}", "-"},
	{findPane, "{top}", "top"},
	{findPane, "{bottom}", "bottom"},
	{findPane, "{left}", "left"},
	{findPane, "{right}", "right"},
	{findPane, "{top-left}", "top-left"},
	{findPane, "{top-right}", "top-right"},
	{findPane, "{bottom-left}", "bottom-left"},
	{findPane, "{bottom-right}", "bottom-right"},
}

func shortToken(text string, of lookup) string {
	for _, t := range &targetTokens {
		if t.long == text && t.of&of != 0 {
			return t.same
		}
	}
	return text
}

// splitTarget divides session:window.pane. A lone name is what its sigil or the command says.
func splitTarget(text string, how lookup) (session, window, pane string, qualified bool) {
	session, rest, colon := strings.Cut(text, ":")
	if !colon {
		session = ""
		rest = text
	}
	window, pane, dot := strings.Cut(rest, ".")
	switch sigil := first([]byte(text[:min(1, len(text))])); {
	case colon || dot:
		return session, window, pane, colon
	case sigil == '$' || how&findSession != 0 && sigil != '@' && sigil != '%':
		return text, "", "", false
	case sigil == '@' || how&findWindow != 0 && sigil != '%':
		return "", text, "", false
	}
	return "", "", text, false
}

func (f *finder) resolve(text string) error {
	session, window, pane, qualified := splitTarget(text, f.how)
	session, f.exactSession = strings.CutPrefix(session, "=")
	window, f.exactWindow = strings.CutPrefix(window, "=")
	window = shortToken(window, findWindow)
	pane = shortToken(pane, findPane)
	switch {
	case pane != "" && f.how&newIndex != 0:
		return errors.New("can't specify pane here")
	case session != "" && !f.session(session):
		return errors.New("can't find session: " + session)
	case window != "" && session != "" && !f.windowIn(window),
		window != "" && session == "" && !f.window(window, !qualified):
		return errors.New("can't find window: " + window)
	case pane != "" && !f.pane(pane, session != "", window != "", pane == text || shortToken(text, findPane) == pane):
		return errors.New("can't find pane: " + pane)
	case pane != "":
	case window != "":
		if f.link != nil {
			f.p = f.link.window.active
		}
	case session != "":
		f.target = f.s.current.target()
		f.index = anyIndex
	default:
		f.target = f.current
		f.index = anyIndex
	}
	return nil
}

// match finds the one thing whose name is, starts with or fits a pattern, tried in that order.
func match[T any](list []T, name func(T) string, pattern string, exact bool) (found T, ok bool) {
	for _, test := range [...]func(name, pattern string) bool{
		func(name, pattern string) bool { return name == pattern },
		strings.HasPrefix,
		func(name, pattern string) bool { return libc.Match(pattern, name) },
	} {
		n := 0
		for _, x := range list {
			if test(name(x), pattern) {
				n++
				if n == 1 {
					found = x
				}
			}
		}
		if n > 0 || exact {
			return found, n == 1
		}
	}
	return found, false
}

func (f *finder) session(name string) bool {
	if id := idIn(name, "$"); name[0] == '$' {
		f.s = pick(f.sessions, func(s *session) bool { return s.id == id })
	} else if c := f.clientNamed(name); c != nil && f.sessionNamed(name) == nil {
		f.s = c.session
	} else if s, ok := match(f.sessions, func(s *session) string { return s.name }, name, f.exactSession); ok {
		f.s = s
	} else {
		f.s = nil
	}
	return f.s != nil
}

func (f *finder) use(l *link) bool {
	f.link = l
	if l != nil {
		f.w = l.window
		f.index = l.index
	}
	return l != nil
}

// anywhere reaches a window, if there is one, through the best session that has it.
func (f *finder) anywhere(w *window) bool {
	f.w = w
	if w == nil {
		return false
	}
	t := w.target(f.how)
	f.s = t.s
	return f.use(t.link)
}

// window finds a window with no session given. Failing that, the name may be a session's.
func (f *finder) window(name string, orSession bool) bool {
	if name[0] == '@' {
		return f.anywhere(f.windowByID(name))
	}
	f.s = f.current.s
	if f.windowIn(name) {
		return true
	}
	if !orSession || !f.session(name) {
		return false
	}
	f.use(f.s.current)
	if f.how&newIndex != 0 {
		f.index = anyIndex
	}
	return true
}

// offset reads +N or -N. A bad number counts as 0.
func offset(text string) (n int, ok bool) {
	if text[0] != '+' && text[0] != '-' {
		return 0, false
	}
	n, _ = libc.Number(cmp.Or(text[1:], "1"), 1, libc.IntMax)
	if text[0] == '-' {
		n = -n
	}
	return n, true
}

func (f *finder) windowIn(name string) bool {
	s := f.s
	f.link = s.current
	f.w = s.current.window
	n, relative := offset(name)
	switch {
	case name[0] == '@':
		f.w = f.windowByID(name)
		return s.linkTo(f.w) != nil && f.use(s.linkTo(f.w))
	case f.exactWindow:
	case relative && f.how&newIndex != 0:
		f.index = s.current.index + n
		return f.index >= 0 && f.index <= libc.IntMax
	case relative:
		return f.use(around(s.links, s.current, n))
	case name == "!":
		return f.use(first(s.visited))
	case name == "^":
		return f.use(s.links[0])
	case name == "$":
		return f.use(s.links[len(s.links)-1])
	}
	if index, err := libc.Number(name, 0, libc.IntMax); err == nil && !relative {
		if f.use(s.linkAt(index)) {
			return true
		} else if f.how&newIndex != 0 {
			f.index = index
			return true
		}
	}
	l, ok := match(s.links, func(l *link) string { return l.window.name }, name, f.exactWindow)
	f.link = l
	return ok && f.use(l)
}

// pane finds a pane within what has been found so far. A lone name may be a window's or a session's.
func (f *finder) pane(name string, inSession, inWindow, lone bool) bool {
	switch {
	case name[0] == '%':
		f.p = f.paneByID(name)
		if f.p == nil || inWindow {
			return f.p != nil && f.p.window == f.w
		}
		f.w = f.p.window
		if inSession {
			return f.use(f.s.linkTo(f.w))
		}
		return f.anywhere(f.w)
	case inWindow:
	case inSession:
		f.use(f.s.current)
	default:
		f.s = f.current.s
		f.use(f.current.link)
	}
	f.p = f.paneIn(name)
	if f.p == nil && lone && f.window(name, true) {
		f.p = f.w.active
	}
	return f.p != nil
}

func (f *finder) paneIn(name string) *pane {
	w, from := f.w, f.w.active
	if f.has(quirk.NeighbourOfCurrent) {
		from = f.current.p
	}
	switch name {
	case "!":
		return first(w.visited)
	case "{up-of}":
		return from.neighbour(layout.Y, -1)
	case "{down-of}":
		return from.neighbour(layout.Y, 1)
	case "{left-of}":
		return from.neighbour(layout.X, -1)
	case "{right-of}":
		return from.neighbour(layout.X, 1)
	}
	if n, ok := offset(name); ok {
		return around(from.window.panes, from, n)
	}
	if index, err := libc.Number(name, 0, libc.IntMax); err == nil {
		return pick(w.panes, func(p *pane) bool { return p.index() == index })
	}
	return w.paneAtEdge(strings.ToLower(name))
}
