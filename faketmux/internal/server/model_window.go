package server

import (
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/layout"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/options"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/style"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// renameInterval is how often a window may take its program's name.
const renameInterval = 500 * time.Millisecond

// A window is panes in a layout. It may be linked into several sessions.
type window struct {
	srv   *Server
	id    int
	name  string
	opts  options.Set
	links []*link // with none, the window is destroyed at the end of the turn
	held  int     // by events not yet heard of, which tmux counts as links

	panes    []*pane // in the order of their indexes
	active   *pane
	visited  []*pane // most recent first, without active
	zoomed   *pane   // that alone is shown, if any
	floating []*pane // from front to back

	size       layout.Pair
	manualSize layout.Pair // for window-size manual
	wantedSize layout.Pair // taken when a client next looks at it, unless zero
	lastFloat  layout.Pair // where new-pane last put a pane that was given no place
	tree       layout.Tree
	preset     string  // the last named layout
	oldLayout  string  // for select-layout -o
	latest     *Client // that last used it

	activity      time.Time
	used          int    // when it was last active, by Server.tick
	alerts        alert  // not yet raised
	cancelRename  func() // set while an automatic rename is due
	cancelSilence func() // set while silence is watched for
}

func (s *Server) newWindow(size layout.Pair) *window {
	w := &window{srv: s, id: s.nextWindow, opts: s.windowOpts.Child(), size: size, manualSize: size}
	s.nextWindow++
	s.windows = append(s.windows, w)
	w.touch()
	return w
}

func (w *window) destroy() {
	for _, p := range w.panes {
		p.destroy()
	}
	stop(&w.cancelRename)
	stop(&w.cancelSilence)
}

// stop cancels a timer, if it is set.
func stop(cancel *func()) {
	if *cancel != nil {
		(*cancel)()
		*cancel = nil
	}
}

// kill unlinks the window from every session.
func (w *window) kill(renumber bool) {
	for _, s := range slices.Clone(w.srv.sessions) {
		if s.linkTo(w) == nil {
			continue
		}
		w.unzoom()
		for l := s.firstLinkTo(w); l != nil; l = s.firstLinkTo(w) {
			s.unlink(l)
		}
		if renumber && !s.gone {
			s.renumberIfWanted()
		}
	}
	w.srv.recalculateSizes(false)
}

// renameFor renames the window after its program. From 3.7, such a name cannot start a shell command in a format.
func (w *window) renameFor(name string) {
	if !w.srv.has(quirk.NamesRewritten) {
		name = strings.ReplaceAll(name, "#(", "_(")
	}
	w.rename(name)
}

func (w *window) rename(name string) {
	if _, err := w.srv.cleanName(name, "window"); err != nil {
		return
	}
	w.name = w.srv.version.Escape(name, 0)
	w.notify("window-renamed")
}

// programName cuts a command line down to the name that a window takes from it.
func programName(command string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(command, `"`), `"`)
	name, _, _ = strings.Cut(strings.TrimLeft(strings.TrimPrefix(name, "exec "), " -"), " ")
	for len(name) > 1 && (name[len(name)-1] <= ' ' || name[len(name)-1] > '~') {
		name = name[:len(name)-1]
	}
	if strings.HasPrefix(name, "/") {
		return libc.Base(name)
	}
	return name
}

// scheduleRename applies automatic-rename a little after the active pane changes.
func (w *window) scheduleRename() {
	if w.cancelRename != nil || w.active == nil || !w.active.changed || !w.opts.On("automatic-rename") {
		return
	}
	w.cancelRename = w.srv.after(renameInterval, func() {
		w.cancelRename = nil
		w.active.changed = false
		name := w.active.scope().expand(w.opts.Text("automatic-rename-format"))
		if w.opts.On("automatic-rename") && name != w.name {
			w.renameFor(name)
		}
	})
}

// activate reports whether it changed the active pane.
func (w *window) activate(p *pane, notify bool) bool {
	if p == w.active {
		return false
	}
	if !w.srv.has(quirk.ActivatingKeepsZoom) {
		w.unzoom()
	}
	w.bringForward(p)
	w.visited = without(w.visited, p)
	if w.active != nil {
		w.visited = slices.Insert(w.visited, 0, w.active)
	}
	if w.srv.has(quirk.OneLastPane) {
		w.visited = w.visited[:min(1, len(w.visited))]
	}
	w.active = p
	p.used = w.srv.tick()
	p.changed = true
	if notify {
		w.notify("window-pane-changed")
	}
	return true
}

// adopt makes a pane the window's, at a place in its order.
func (w *window) adopt(p *pane, at int) {
	p.window = w
	p.opts.Parent = &w.opts
	w.panes = slices.Insert(w.panes, at, p)
}

// release takes a pane and its cell out of the window.
func (w *window) release(p *pane) {
	w.closeCell(p)
	w.drop(p)
}

func (w *window) closeCell(p *pane) {
	cell := p.cell
	p.cell = nil
	w.layout().Remove(cell)
	w.fit()
	w.notify("window-layout-changed")
}

// drop takes a pane out of the window's order.
func (w *window) drop(p *pane) {
	if w.srv.marked.p == p {
		w.srv.marked = target{}
	}
	at := slices.Index(w.panes, p)
	w.panes = without(w.panes, p)
	w.visited = without(w.visited, p)
	w.floating = without(w.floating, p)
	if w.active != p {
		return
	}
	w.active = first(w.visited)
	if w.active == nil && len(w.panes) > 0 {
		w.active = w.panes[max(at-1, 0)]
	}
	if w.active != nil {
		w.visited = without(w.visited, w.active)
		w.active.changed = true
		w.notify("window-pane-changed")
	}
}

// closePane ends a pane, and the window if that was its last.
func (w *window) closePane(p *pane) {
	if len(w.panes) == 1 {
		w.kill(true)
		return
	}
	w.unzoom()
	w.release(p)
	p.destroy()
}

// layout is the window's tree, with its settings brought up to date.
func (w *window) layout() *layout.Tree {
	w.tree.Border = w.opts.Text("pane-border-status")
	w.tree.SpareToLast = w.srv.has(quirk.SpareCellToLast)
	w.tree.SpareScrollbar = w.srv.has(quirk.SpreadSparesScrollbar)
	w.tree.Scrollbar = 0
	if w.active != nil && w.scrollbars() != "off" {
		w.tree.Scrollbar = w.active.scrollbarWidth()
	}
	return &w.tree
}

func (w *window) scrollbars() string {
	if w.srv.has(quirk.NoScrollbars) {
		return "off"
	}
	return w.opts.Text("pane-scrollbars")
}

func (p *pane) scrollbarWidth() int {
	bar := style.Style{Width: 1}
	bar.Apply(p.opts.Text("pane-scrollbars-style"), style.Style{})
	return max(1, bar.Width) + bar.Pad
}

// visibleLayout is the layout that is shown, which for a zoomed window is one pane.
func (w *window) visibleLayout() *layout.Tree {
	tree := w.layout()
	if w.zoomed != nil {
		alone := *tree
		alone.Reset(w.size).Pane = w.zoomed.id
		return &alone
	}
	return tree
}

// fit gives each visible pane the place and size of its cell.
func (w *window) fit() {
	tree := w.visibleLayout()
	bars := w.scrollbars()
	for _, p := range w.panes {
		cell := p.cell
		if cell == nil || !p.visible() {
			continue
		}
		cell.Pane = p.id
		if w.zoomed != nil {
			cell = tree.Root
		}
		at := cell.Offset
		size := cell.Size
		if rows := tree.BorderRows(cell); !cell.Floating {
			size[layout.Y] -= rows
			if tree.Border == "top" {
				at[layout.Y] += rows
			}
		}
		if (bars == "on" || bars == "modal" && p.mode().scrolls()) &&
			(p.screen == nil || !p.screen.Mode().Has(screen.Alternate)) {
			size[layout.X] = max(1, size[layout.X]-p.scrollbarWidth())
			if w.opts.Text("pane-scrollbars-position") == "left" {
				at[layout.X] += cell.Size[layout.X] - size[layout.X]
			}
		}
		p.offset = at
		p.resize(size)
	}
}

// assign gives the panes, in order, the cells of a new layout.
func (w *window) assign(cells []*layout.Cell) {
	for i, p := range w.panes {
		p.cell = cells[i]
	}
	w.size = w.tree.Root.Size
	w.fit()
}

func (w *window) zoom(p *pane) {
	if w.zoomed == nil && len(w.panes) > 1 {
		w.activate(p, true)
		w.zoomed = p
		w.fit()
		w.notify("window-layout-changed")
	}
}

func (w *window) unzoom() {
	if w.zoomed != nil {
		w.zoomed = nil
		w.fit()
		w.notify("window-layout-changed")
	}
}

// unzoomFor unzooms the window, and returns what zooms it again if it was zoomed and keep is set.
func (w *window) unzoomFor(keep bool) (restore func()) {
	keep = keep && w.zoomed != nil
	w.unzoom()
	return func() {
		if keep {
			w.zoom(w.active)
		}
	}
}

// span is the first and last column or row in which there are panes.
func (w *window) span(a layout.Axis) (low, high int) {
	high = w.size[a] - 1
	if border := w.opts.Text("pane-border-status"); a == layout.Y && border == "top" {
		low++
	} else if a == layout.Y && border == "bottom" {
		high--
	}
	return low, high
}

// paneAt finds the pane at a position. A border belongs to the pane before it.
func (w *window) paneAt(at layout.Pair) *pane {
	return pick(slices.Concat(w.floating, w.panes), func(p *pane) bool {
		x := at[layout.X] - p.offset[layout.X]
		y := at[layout.Y] - p.offset[layout.Y]
		return p.visible() && x >= 0 && x <= p.size[layout.X] && y >= 0 && y <= p.size[layout.Y]
	})
}

// paneAtEdge finds the pane at a place such as "top" or "bottom-left".
func (w *window) paneAtEdge(place string) *pane {
	left, right := w.span(layout.X)
	top, bottom := w.span(layout.Y)
	x := w.size[layout.X] / 2
	y := w.size[layout.Y] / 2
	at, ok := map[string]layout.Pair{
		"top":          {x, top},
		"bottom":       {x, bottom},
		"left":         {left, y},
		"right":        {right, y},
		"top-left":     {left, top},
		"top-right":    {right, top},
		"bottom-left":  {left, bottom},
		"bottom-right": {right, bottom},
	}[place]
	if !ok {
		return nil
	}
	return w.paneAt(at)
}

// neighbour is the most recently active pane that touches one side of this one, going round the window's edge.
func (p *pane) neighbour(a layout.Axis, side int) (best *pane) {
	low, high := p.window.span(a)
	start := func(p *pane) int { return p.offset[a] }
	end := func(p *pane) int { return p.offset[a] + p.size[a] - 1 }
	touches := func(q *pane) bool { return end(q) == start(p)-2 || start(p) == low && end(q) == high }
	if side > 0 {
		touches = func(q *pane) bool {
			return start(q) == end(p)+2 && end(p)+1 < high || end(p)+1 >= high && start(q) == low
		}
	}
	b := a.Other()
	for _, q := range p.window.panes {
		overlaps := q.offset[b] <= p.offset[b]+p.size[b] && q.offset[b]+q.size[b] > p.offset[b]
		if q != p && touches(q) && overlaps && (best == nil || q.used > best.used) {
			best = q
		}
	}
	return best
}
