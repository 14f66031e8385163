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
	joining := c.Name == "join-pane" || c.Name == "move-pane"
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
	switch {
	case err == nil:
		return s, nil
	case !c.has(quirk.SplitErrorsSayWhy):
		return s, errors.New("size or position invalid tiled geometry")
	}
	return s, fmt.Errorf("%s %w", what, err)
}

// tiledCell divides the target as the command asks. The text is that of older releases for a lack of room.
func (c *call) tiledCell(noRoom string) (*layout.Cell, error) {
	t := c.target
	if t.p.floats() {
		return nil, errors.New("size or position can't split a floating pane")
	}
	split, err := c.split()
	if err == nil && (split.Full || c.Has('Z')) {
		err = c.tiledOnly(t.w)
	}
	if err != nil {
		return nil, err
	}
	t.w.unzoom()
	if cell := t.w.layout().Split(t.p.cell, split); cell != nil {
		return cell, nil
	}
	if c.has(quirk.SplitErrorsSayWhy) {
		return nil, errors.New(noRoom)
	}
	return nil, errors.New("size or position no space for a new pane")
}

// beside is the place in a window's order for a pane that goes next to another.
func beside(p *pane, before bool) int {
	at := slices.Index(p.window.panes, p)
	if !before {
		at++
	}
	return at
}

// placeNewPane finds a new pane's cell, and its place in the window's order.
func (c *call) placeNewPane() (cell *layout.Cell, at int, err error) {
	floats := c.Name == "new-pane" && !c.Has('L')
	if floats {
		cell, err = c.floatingCell()
	} else {
		cell, err = c.tiledCell("no space for new pane")
	}
	switch {
	case c.Has('f') && c.Has('b'):
		return cell, 0, err
	case c.Has('f') || floats && !c.Has('b'):
		return cell, len(c.target.w.panes), err
	}
	return cell, beside(c.target.p, c.Has('b')), err
}

// paneFlags gives the options of a new pane that each flag's value sets.
var paneFlags = []struct {
	flag   byte
	option string
}{
	{'s', "window-style"},
	{'s', "window-active-style"},
	{'S', "pane-active-border-style"},
	{'R', "pane-border-style"},
	{'m', "remain-on-exit-format"},
}

func (c *call) setPaneOptions(p *pane) {
	for _, f := range paneFlags {
		if value, ok := c.Lookup(f.flag); ok {
			p.opts.Put(f.option, value)
		}
	}
	if c.Has('k') || c.Has('m') {
		p.opts.Put("remain-on-exit", "key")
	}
}

// splitWindow is split-window and new-pane.
func splitWindow(c *call) error {
	t := c.target
	w := c.target.w
	blankCommand := len(c.Args) == 1 && c.Arg(0) == ""
	fed := c.Has('I') && (len(c.Args) == 0 || !c.has(quirk.SplitErrorsSayWhy))
	empty := fed || blankCommand || c.Has('E')
	if empty && len(c.Args) > 0 && !blankCommand {
		return errors.New("command cannot be given for empty pane")
	}
	cell, at, err := c.placeNewPane()
	if err != nil {
		return err
	}
	p := w.newPane(cell, at, t.s.opts.Number("history-limit"))
	w.bringForward(p)
	c.setPaneOptions(p)
	if c.Has('Z') { // it keeps the size that it was made with until the window is unzoomed
		p.offset = layout.Pair{}
		p.resize(w.size)
	}
	c.prepare(p, t.s)
	p.empty = empty
	if p.empty {
		p.tape.Output([]byte(asHideCursor))
		p.screen.WriteString(asHideCursor)
	} else if err := c.start(p, t.s, c.All('e')); err != nil {
		w.closePane(p)
		return fmt.Errorf("create pane failed: %w", err)
	}
	t.p = p
	if !c.Has('d') {
		w.activate(p, true)
		c.state().current = t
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
	if err := c.tiledOnly(t.w, from); err != nil {
		return err
	}
	cell, err := c.tiledCell("create pane failed: pane too small")
	if err != nil {
		return err
	}
	from.release(p)
	p.cell = cell
	t.w.adopt(p, beside(t.p, c.Has('b') && !c.has(quirk.JoinIgnoresBefore)))
	t.w.fit()
	c.srv.recalculateSizes(false)
	if !c.Has('d') {
		t.w.activate(p, true)
		t.s.selectLink(t.link)
		c.state().current = t.link.target()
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
	if _, err := c.srv.cleanName(c.Get('n'), "window"); err != nil {
		return err
	}
	if err := c.tiledOnly(from); err != nil {
		return err
	}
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
	w := c.srv.newWindow(from.size)
	w.adopt(p, 0)
	w.active = p
	w.latest = c.tc
	p.changed = true
	name(w)
	w.assign([]*layout.Cell{w.tree.Reset(w.size)})
	l, err := s.link(w, index)
	if !c.Has('d') {
		s.selectLink(l)
		c.state().current = l.target()
	}
	c.announce(c.tc, l.target(), paneAddress)
	return err
}

func swapPane(c *call) error {
	a := c.source.p
	b := c.target.p
	if err := c.tiledOnly(a.window, b.window); err != nil {
		return err
	}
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
	a.cell, b.cell = b.cell, a.cell
	a.window = to
	b.window = from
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
		from.visited = without(from.visited, a)
		to.visited = without(to.visited, b)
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
	w := c.target.w
	p := first(w.visited)
	if p == nil && len(w.panes) == 2 {
		p = around(w.panes, w.active, 1)
	}
	if p == nil {
		return errors.New("no last pane")
	}
	if !c.switchInput(p) {
		defer w.unzoomFor(c.Has('Z'))()
		w.activate(p, true)
		c.state().current = c.target.link.target()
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
		if t.p.floats() {
			w.activate(t.p, true)
		}
		if c.Has('M') || c.srv.marked.valid() && c.srv.marked.link == t.link && c.srv.marked.p == t.p {
			t = target{}
		}
		c.srv.marked = t
		c.srv.marked.index = anyIndex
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
		c.state().current = t
		c.afterHook("after-select-pane", t)
	}
	return nil
}
