package server

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/layout"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
)

const paneAddress = "#{session_name}:#{window_index}.#{pane_index}"

// placeFor is the index for a window at a target, having made room if -a or -b asks for it.
func (c *call) placeFor(t target) int {
	if c.Has('a') || c.Has('b') {
		return t.s.makeRoom(cmp.Or(t.link, t.s.current), c.Has('b'))
	}
	return t.index
}

// looked notes that the client has just changed a session's window.
func (c *call) looked(s *session) {
	if c.client != nil && c.client.session != nil {
		s.current.window.latest = c.client
	}
	c.srv.recalculateSizes(false)
}

func newWindow(c *call) error {
	s := c.target.s
	index := c.target.index
	name, err := c.windowName(target{s: s})
	if err != nil {
		return err
	}
	if c.Has('n') && c.Has('S') && index == anyIndex {
		written := c.Get('n')
		if !c.has(quirk.NamesRewritten) {
			written = name
		}
		wanted := c.scope(c.client, target{s: s}).expand(written)
		switch same := filter(s.links, func(l *link) bool { return l.window.name == wanted }); {
		case len(same) > 1:
			return errors.New("multiple windows named " + written)
		case len(same) == 1:
			if !c.Has('d') {
				s.selectLink(same[0])
				c.looked(s)
			}
			return nil
		}
		c.target.link = nil
	}
	if c.target.link != nil {
		index = c.placeFor(c.target)
	}
	l, err := c.spawnWindow(s, windowPlan{
		index:     index,
		name:      name,
		sizer:     c.tc,
		selected:  !c.Has('d'),
		variables: c.All('e'),
	})
	if err != nil {
		return err
	}
	if l == s.current {
		c.state().current = l.target()
	}
	c.announce(c.tc, l.target(), paneAddress)
	c.afterHook("after-new-window", l.target())
	return nil
}

func killWindow(c *call) error {
	s := c.target.s
	w := c.target.w
	if !c.Has('a') {
		w.kill(true)
		return nil
	}
	if len(s.links) == 1 {
		return nil
	}
	other := func(l *link) bool { return l.window != w }
	for l := pick(s.links, other); l != nil; l = pick(s.links, other) {
		l.window.kill(false)
	}
	if len(s.links) > 1 {
		w.kill(false)
	}
	for _, each := range c.srv.sessions {
		each.renumberIfWanted()
	}
	return nil
}

func unlinkWindow(c *call) error {
	if !c.Has('k') && !c.target.link.shared() {
		return errors.New("window only linked to one session")
	}
	c.target.s.unlink(c.target.link)
	c.srv.recalculateSizes(false)
	return nil
}

func moveWindow(c *call) error {
	if c.Has('r') {
		t, err := c.find(c.Get('t'), findSession)
		if err != nil {
			return errSilent
		}
		t.s.renumber()
		return nil
	}
	t, err := c.find(c.Get('t'), findWindow|newIndex)
	if err != nil {
		return err
	}
	from := c.source.s
	if err := t.s.linkFrom(c.source.link, c.placeFor(t), c.Has('k'), !c.Has('d')); err != nil {
		return err
	}
	if c.Name == "move-window" {
		from.unlink(c.source.link)
	}
	if !c.Has('s') && from.opts.On("renumber-windows") {
		from.renumber()
	}
	c.srv.recalculateSizes(false)
	return nil
}

func swapWindow(c *call) error {
	a := c.source.link
	b := c.target.link
	if a.session != b.session && a.session.group != nil && a.session.group == b.session.group {
		return errors.New("can't move window, sessions are grouped")
	}
	if a.window == b.window {
		return nil
	}
	a.window.links = append(without(a.window.links, a), b)
	b.window.links = append(without(b.window.links, b), a)
	a.window, b.window = b.window, a.window
	if c.srv.marked.link == a && !c.has(quirk.MarkStaysBehind) {
		c.srv.marked.link = b
	}
	if c.Has('d') {
		b.session.selectLink(b)
		if a.session != b.session {
			a.session.selectLink(a)
		}
	}
	a.session.syncGroup()
	if a.session != b.session {
		b.session.syncGroup()
	}
	c.srv.recalculateSizes(false)
	return nil
}

func selectWindow(c *call) error {
	s := c.target.s
	to := c.target.link
	which := ""
	neighbour := func(step int) *link {
		for n := 1; n < len(s.links); n++ {
			if l := around(s.links, s.current, step*n); l.alerts != 0 || !c.Has('a') {
				return l
			}
		}
		return nil
	}
	switch {
	case c.Name == "next-window" || c.Has('n'):
		to = neighbour(1)
		which = "next"
	case c.Name == "previous-window" || c.Has('p'):
		to = neighbour(-1)
		which = "previous"
	case c.Name == "last-window" || c.Has('l') || c.Has('T') && to == s.current:
		to = first(s.visited)
		which = "last"
	}
	if s.selectLink(to) {
		c.state().current = to.target()
	} else if which != "" {
		return fmt.Errorf("no %s window", which)
	}
	about := c.state().current
	c.afterHookOf(s, "after-select-window", about)
	c.looked(s)
	return nil
}

func renameWindow(c *call) error {
	name := c.expand(c.Arg(0))
	if _, err := c.srv.cleanName(name, "window"); err != nil {
		return err
	}
	c.target.w.rename(name)
	c.target.w.opts.Put("automatic-rename", "off")
	return nil
}

func resizeWindow(c *call) error {
	w := c.target.w
	size := w.size
	a, by, err := c.step()
	if err != nil {
		return err
	}
	for axis, flag := range []byte("xy") {
		if c.Has(flag) {
			size[axis], err = libc.Number(c.Get(flag), 1, layout.MaxSize)
			if err != nil {
				return fmt.Errorf("%s %w", axisNames[axis], err)
			}
		}
	}
	if size[a]+by >= 0 {
		size[a] += by
	}
	if c.Has('A') {
		size = c.target.s.defaultSize(nil, w, "largest")
	} else if c.Has('a') {
		size = c.target.s.defaultSize(nil, w, "smallest")
	}
	w.opts.Put("window-size", "manual")
	w.manualSize = size
	w.resize(size)
	return nil
}

func rotateWindow(c *call) error {
	w := c.target.w
	if err := c.tiledOnly(w); err != nil {
		return err
	}
	defer w.unzoomFor(c.Has('Z'))()
	step := 1
	if c.Has('D') {
		step = -1
	}
	order := slices.Clone(w.panes)
	cells := make([]*layout.Cell, len(w.panes))
	for i, p := range order {
		w.panes[i] = around(order, p, step)
		cells[i] = p.cell
	}
	for i, p := range w.panes {
		p.cell = cells[i]
	}
	w.fit()
	w.activate(around(order, w.active, step), true)
	c.state().current = c.target.link.target()
	return nil
}
