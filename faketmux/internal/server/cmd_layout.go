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

// presets names the layouts, in the order that next-layout goes through them.
func (s *Server) presets() []string {
	return filter([]string{
		"even-horizontal", "even-vertical", "main-horizontal", "main-horizontal-mirrored",
		"main-vertical", "main-vertical-mirrored", "tiled",
	}, func(name string) bool { return !strings.HasSuffix(name, "mirrored") || !s.has(quirk.NoMirroredLayouts) })
}

func (w *window) arrange(preset string) {
	w.preset = preset
	tree := w.layout()
	n := len(w.panes)
	if n == 1 {
		return
	}
	var cells []*layout.Cell
	switch kind, rest, _ := strings.Cut(preset, "-"); {
	case kind == "tiled":
		tree.Tiled(w.size, n, w.opts.Number("tiled-layout-max-columns"))
	case kind == "main":
		cells = w.arrangeMain(strings.HasPrefix(rest, "horizontal"), strings.HasSuffix(rest, "mirrored"))
	case rest == "horizontal":
		tree.Even(w.size, n, layout.X)
	default:
		tree.Even(w.size, n, layout.Y)
	}
	if cells == nil {
		cells = tree.Leaves()
	}
	w.assign(cells)
	w.notify("window-layout-changed")
}

func (w *window) arrangeMain(horizontal, mirrored bool) []*layout.Cell {
	a := layout.X
	fallback := 80
	if horizontal {
		a = layout.Y
		fallback = 24
	}
	room := w.size[a] - 1
	main, err := libc.Share(w.opts.Text("main-pane-"+axisNames[a]), room, room)
	if err != nil {
		main = fallback
	}
	other, _ := libc.Share(w.opts.Text("other-pane-"+axisNames[a]), room, room)
	return w.tree.Main(w.size, len(w.panes), a, main, other, mirrored)
}

func selectLayout(c *call) error {
	w := c.target.w
	if err := c.tiledOnly(w); err != nil {
		return err
	}
	presets := c.srv.presets()
	w.unzoom()
	before := w.tree.Text()
	text := c.Arg(0)
	preset := w.preset
	isPreset := preset != ""
	if len(c.Args) > 0 {
		preset, isPreset = match(presets, func(name string) string { return name }, text, false)
		if !strings.HasPrefix(preset, text) {
			isPreset = false
		}
	} else if c.Has('o') {
		text = w.oldLayout
	}
	switch {
	case c.Name == "next-layout" || c.Has('n'):
		w.arrange(around(presets, w.preset, 1))
	case c.Name == "previous-layout" || c.Has('p'):
		w.arrange(around(presets, presets[max(0, slices.Index(presets, w.preset))], -1))
	case c.Has('E'):
		w.layout().Spread(c.target.p.cell)
		w.fit()
	case isPreset && !c.Has('o'):
		w.arrange(preset)
	case len(c.Args) > 0 || text != "":
		if c.has(quirk.BadLayoutCrashes) && strings.IndexAny(strings.ToLower(text), "0123456789abcdef") != 0 {
			panic(crash{})
		}
		if err := w.layout().Parse(text, len(w.panes)); err != nil && c.has(quirk.TerseLayoutError) {
			return errors.New("can't set layout: " + text)
		} else if err != nil {
			return fmt.Errorf("%w: %s", err, text)
		}
		size := w.size
		w.assign(w.tree.Leaves())
		if len(w.panes) == 1 && c.has(quirk.LoneCellKeepsSize) {
			w.size = size
		}
		w.notify("window-layout-changed")
	default:
		w.oldLayout = before
		return nil
	}
	w.oldLayout = before
	c.srv.recalculateSizes(false)
	w.notify("window-layout-changed")
	return nil
}

func resizePane(c *call) error {
	w := c.target.w
	p := c.target.p
	if err := c.tiledOnly(w); err != nil && !c.Has('T') {
		return err
	}
	switch {
	case c.Has('T'):
		if p.mode() == nil {
			p.trimBelowCursor()
		}
		return nil
	case c.Has('M'):
		c.dragBorder()
		return nil
	case c.Has('Z') && w.zoomed == nil:
		w.zoom(p)
		return nil
	}
	w.unzoom()
	if c.Has('Z') {
		return nil
	}
	axis, by, err := c.step()
	if err != nil {
		return err
	}
	changed := func(moved bool) {
		if moved {
			w.fit()
			w.notify("window-layout-changed")
		}
	}
	for a, flag := range []byte("xy") {
		if !c.Has(flag) {
			continue
		}
		size, err := libc.Share(c.Get(flag), libc.IntMax, w.size[a])
		if c.Get(flag) == "" && c.has(quirk.PlainSizes) {
			err = libc.ErrInvalid
		}
		if err != nil {
			return fmt.Errorf("%s %w", axisNames[a], err)
		}
		if flag == 'y' && !c.has(quirk.BorderRowResized) {
			size += w.layout().BorderRows(p.cell)
		}
		changed(w.layout().ResizeTo(p.cell, layout.Axis(a), size))
	}
	changed(by != 0 && w.layout().MoveBorder(p.cell, axis, by))
	return nil
}

// trimBelowCursor drops the rows under the cursor, and fills the top from the history.
func (p *pane) trimBelowCursor() {
	cols, rows := p.screen.Size()
	_, y := p.screen.Cursor()
	p.resizeScreen(cols, rows-min(rows-1-y, p.screen.HistorySize()))
	p.resizeScreen(cols, rows)
}
