package server

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/layout"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
)

// cascade is how far each new floating pane lies from the one before, unless it is given a place.
var cascade = layout.Pair{4, 2}

func (p *pane) floats() bool { return p.cell != nil && p.cell.Floating }

// depth is pane_z: how many floating panes lie above this one, and one more if it is tiled.
func (p *pane) depth() int {
	if at := slices.Index(p.window.floating, p); at >= 0 {
		return at
	}
	return len(p.window.floating) + 1
}

// bringForward puts a floating pane in front of the others.
func (w *window) bringForward(p *pane) {
	if p.floats() {
		w.floating = slices.Insert(without(w.floating, p), 0, p)
	}
}

// tiledOnly refuses a command that rearranges windows with floating panes.
// tmux counts their cells among the tiled ones there, with results that it does not mean to keep.
func (c *call) tiledOnly(windows ...*window) error {
	if slices.ContainsFunc(windows, func(w *window) bool { return len(w.floating) > 0 }) {
		return unsupported(c.Name + " in a window that has a floating pane")
	}
	return nil
}

// layoutText is a layout as window_layout shows it, with the floating panes from front to back.
func (w *window) layoutText(tree *layout.Tree) string {
	var cells []*layout.Cell
	for _, p := range w.floating {
		cells = append(cells, p.cell)
	}
	return tree.Text(cells...)
}

// floatingCell makes the cell that new-pane's -x, -y, -X and -Y ask for.
func (c *call) floatingCell() (cell *layout.Cell, err error) {
	w := c.target.w
	if c.Has('Z') {
		return nil, unsupported("new-pane -Z")
	}
	size := layout.Pair{w.size[layout.X] / 2, w.size[layout.Y] / 4}
	var at layout.Pair
	for a, flag := range []byte("xy") {
		if err == nil && c.Has(flag) {
			size[a], err = c.share(flag, 0, w.size[a]-1, w.size[a])
		}
	}
	for a, flag := range []byte("XY") {
		if err == nil && c.Has(flag) {
			at[a], err = c.share(flag, -size[a], w.size[a], w.size[a])
		}
	}
	if err != nil {
		return nil, fmt.Errorf("size or position %w", err)
	}
	if area(size) == 0 {
		return nil, unsupported("new-pane: a pane with no columns or no rows")
	}
	for a, flag := range []byte("XY") {
		if !c.Has(flag) {
			if w.lastFloat[a] > w.size[a] {
				w.lastFloat[a] = 0
			}
			w.lastFloat[a] += cascade[a]
			at[a] = w.lastFloat[a]
		}
	}
	w.unzoom()
	return w.layout().Float(size, at, w.size), nil
}

// share reads a flag's number, or its percentage of a whole.
func (c *call) share(flag byte, least, most, whole int) (int, error) {
	percent, isPercent := strings.CutSuffix(c.expand(c.Get(flag)), "%")
	if !isPercent {
		return libc.Number(percent, least, most)
	}
	n, err := libc.Number(percent, 0, 100)
	n = whole * n / 100
	switch {
	case err != nil:
		return 0, err
	case n > most:
		return 0, errors.New("too large")
	}
	return n, nil
}
