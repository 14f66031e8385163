package server

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/layout"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
)

// count expands a flag's value, in the releases in which a number may be a format.
func (c *call) count(flag byte) string {
	if c.has(quirk.PlainSizes) {
		return c.Get(flag)
	}
	return c.expand(c.Get(flag))
}

// split reads how split-window or join-pane is to divide its target.
func (c *call) split() (s layout.Split, err error) {
	s = layout.Split{Axis: layout.Y, Size: -1, Before: c.Has('b'), Full: c.Has('f')}
	if c.Has('h') {
		s.Axis = layout.X
	}
	joining := c.Name != "split-window"
	plain := c.has(quirk.PlainSizes)
	whole := c.target.p.size[s.Axis]
	if s.Full && !c.has(quirk.FullSplitSizedByPane) && (!joining || !plain) {
		whole = c.target.w.size[s.Axis]
	}
	percent, isPercent := strings.CutSuffix(c.count('l'), "%")
	what := "size"
	most := 100
	switch {
	case c.Has('l') && !isPercent:
		s.Size, err = libc.Number(percent, 0, libc.IntMax)
		if plain && !joining {
			what = "lines"
		}
	case c.Has('p') && !c.Has('l') && (joining && c.has(quirk.JoinPercentFails) || c.has(quirk.SplitPercentFails)):
		err = errors.New("missing")
	case c.Has('l') || c.Has('p'):
		if plain && !joining {
			what = "percentage"
			most = libc.IntMax
		}
		if !c.Has('l') {
			percent = c.count('p')
			what = strings.Replace(what, "percentage", "create pane failed: -p", 1)
		}
		s.Size, err = libc.Number(percent, 0, most)
		s.Size = whole * s.Size / 100
	}
	if err != nil {
		return s, fmt.Errorf("%s %w", what, err)
	}
	return s, nil
}

// beside is the place in a window's order for a pane that goes next to another.
func beside(p *pane, before bool) int {
	at := slices.Index(p.window.panes, p)
	if !before {
		at++
	}
	return at
}

func splitWindow(c *call) error {
	t := c.target
	w := c.target.w
	split, err := c.split()
	if err != nil {
		return err
	}
	w.unzoom()
	cell := w.layout().Split(t.p.cell, split)
	if cell == nil {
		return errors.New("no space for new pane")
	}
	at := beside(t.p, split.Before)
	if split.Full && split.Before {
		at = 0
	} else if split.Full {
		at = len(w.panes)
	}
	p := w.newPane(cell, at, t.s.opts.Number("history-limit"))
	if c.Has('Z') { // it keeps the size that it was made with until the window is unzoomed
		p.offset = layout.Pair{}
		p.resize(w.size)
	}
	c.prepare(p, t.s)
	fed := c.Has('I') && len(c.Args) == 0
	p.empty = fed || len(c.Args) == 1 && c.Arg(0) == ""
	if p.empty {
		p.screen.WriteString("\x1b[?25l")
	} else if err := c.start(p, t.s, c.All('e')); err != nil {
		w.closePane(p)
		return fmt.Errorf("create pane failed: %w", err)
	}
	t.p = p
	if !c.Has('d') {
		w.activate(p, true)
		c.ctx().current = t
	}
	w.notify("window-layout-changed")
	if c.Has('Z') {
		w.zoom(w.active)
	}
	c.announce(c.tc, t, paneAddress)
	c.afterHook("after-split-window", t)
	if fed {
		return c.feed(p)
	}
	return nil
}

// feed draws the client's standard input in an empty pane.
func (c *call) feed(p *pane) error {
	if !p.empty {
		return errors.New("pane is not empty")
	}
	if c.owner == nil || c.owner.session != nil {
		return nil
	}
	resume := c.wait()
	c.owner.stream(func(data []byte, end bool) {
		p.draw([]byte(strings.ReplaceAll(string(data), "\n", "\r\n")))
		if end || p.gone {
			c.owner.onInput = nil
			resume(nil)
		}
	})
	return nil
}

func joinPane(c *call) error {
	t := c.target
	from := c.source.w
	p := c.source.p
	t.w.unzoom()
	from.unzoom()
	if p == t.p {
		return errors.New("source and target panes must be different")
	}
	split, err := c.split()
	if err != nil {
		return err
	}
	cell := t.w.layout().Split(t.p.cell, split)
	if cell == nil {
		return errors.New("create pane failed: pane too small")
	}
	from.release(p)
	p.cell = cell
	t.w.adopt(p, beside(t.p, split.Before))
	t.w.fit()
	c.recalculateSizes(false)
	if !c.Has('d') {
		t.w.activate(p, true)
		t.s.selectLink(t.link)
		c.ctx().current = t.link.target()
	}
	if len(from.panes) == 0 {
		from.kill(true)
	} else {
		from.notify("window-layout-changed")
	}
	t.w.notify("window-layout-changed")
	return nil
}

func breakPane(c *call) error {
	s := c.target.s
	from := c.source.w
	p := c.source.p
	index := c.placeFor(c.target)
	from.unzoom()
	name := func(w *window) {
		if c.Has('n') {
			w.rename(c.Get('n'))
			w.opts.Put("automatic-rename", "off")
		} else if w != from {
			w.rename(p.defaultName())
		}
	}
	if len(from.panes) == 1 {
		if err := s.linkFrom(c.source.link, index, false, !c.Has('d')); err != nil {
			return err
		}
		name(from)
		c.source.s.unlink(c.source.link)
		if !c.has(quirk.SilentLoneBreak) {
			c.announce(c.tc, s.firstLinkTo(from).target(), paneAddress)
		}
		return nil
	}
	if s.linkAt(index) != nil {
		return fmt.Errorf("index in use: %d", index)
	}
	from.drop(p)
	from.closeCell(p)
	w := c.newWindow(from.size)
	w.adopt(p, 0)
	w.active = p
	w.latest = c.tc
	p.changed = true
	name(w)
	w.assign([]*layout.Cell{w.tree.Reset(w.size)})
	l, err := s.link(w, index)
	if !c.Has('d') {
		s.selectLink(l)
		c.ctx().current = l.target()
	}
	c.announce(c.tc, l.target(), paneAddress)
	return err
}

func swapPane(c *call) error {
	a := c.source.p
	b := c.target.p
	defer b.window.unzoomFor(c.Has('Z'))()
	if c.Has('D') {
		a = around(b.window.panes, b, 1)
	} else if c.Has('U') {
		a = around(b.window.panes, b, -1)
	}
	if restore := a.window.unzoomFor(c.Has('Z')); a != b {
		defer restore()
		c.swap(a, b)
	}
	return nil
}

func (c *call) swap(a, b *pane) {
	from := a.window
	to := b.window
	i := slices.Index(from.panes, a)
	j := slices.Index(to.panes, b)
	from.panes[i] = b
	to.panes[j] = a
	a.cell, b.cell, a.window, b.window = b.cell, a.cell, to, from
	a.opts.Parent = &to.opts
	b.opts.Parent = &from.opts
	from.fit()
	to.fit()
	if !c.Has('d') || from.active == a {
		from.activate(b, true)
	}
	if !c.Has('d') && from != to || c.Has('d') && to.active == b {
		to.activate(a, true)
	}
	if from != to {
		from.visited, to.visited = without(from.visited, a), without(to.visited, b)
	}
	if !c.has(quirk.SilentSwap) {
		from.notify("window-layout-changed")
		if from != to {
			to.notify("window-layout-changed")
		}
	}
}

func killPane(c *call) error {
	for _, p := range slices.Clone(c.target.w.panes) {
		if (p == c.target.p) != c.Has('a') {
			c.target.w.closePane(p)
		}
	}
	return nil
}

// switchInput applies -e or -d to a pane, and reports whether there was one.
func (c *call) switchInput(p *pane) bool {
	if c.Has('e') || c.Has('d') {
		p.inputOff = !c.Has('e')
	}
	return c.Has('e') || c.Has('d')
}

func lastPane(c *call) error {
	w, p := c.target.w, first(c.target.w.visited)
	if p == nil && len(w.panes) == 2 {
		p = around(w.panes, w.active, 1)
	}
	if p == nil {
		return errors.New("no last pane")
	}
	if !c.switchInput(p) {
		defer w.unzoomFor(c.Has('Z'))()
		w.activate(p, true)
		c.ctx().current = c.target.link.target()
	}
	return nil
}

func selectPane(c *call) error {
	t := c.target
	w := c.target.w
	switch {
	case c.Has('l'):
		return lastPane(c)
	case c.Has('m') && !t.p.visible():
		return nil
	case c.Has('m') || c.Has('M'):
		if c.Has('M') || c.marked.valid() && c.marked.link == t.link && c.marked.p == t.p {
			t = target{}
		}
		c.marked, c.marked.index = t, anyIndex
		return nil
	}
	if text, ok := c.Lookup('P'); ok {
		t.p.opts.Put("window-style", text)
		t.p.opts.Put("window-active-style", text)
	}
	if c.Has('g') {
		c.print(t.p.opts.Text("window-style"))
		return nil
	}
	if a, side := c.direction(); side != 0 {
		restore := w.unzoomFor(true)
		t.p = t.p.neighbour(a, side)
		restore()
	}
	switch {
	case t.p == nil || c.switchInput(t.p):
	case c.Has('T'):
		if t.p.screen.SetTitle(c.expand(c.Get('T'))) {
			t.p.notify("pane-title-changed")
		}
	case t.p != w.active:
		defer w.unzoomFor(c.Has('Z'))()
		w.activate(t.p, true)
		c.ctx().current = t
		c.afterHook("after-select-pane", t)
	}
	return nil
}
