// Package layout divides a window into panes. Every rule is written once, for
// an Axis, and gives the sizes that tmux does, cell for cell.
package layout

import "slices"

// An Axis is a direction: X for panes side by side, Y for panes in a stack.
type Axis uint8

// The two axes.
const (
	X Axis = iota
	Y
)

// Other is the axis at right angles.
func (a Axis) Other() Axis { return 1 - a }

// A Pair is a size or a position, by Axis.
type Pair [2]int

// A Cell is a pane's place, or a row or column of cells with a border between each two.
type Cell struct {
	Size   Pair
	Offset Pair
	Pane   int // the pane's id, in a leaf
	// Floating says that the cell lies above the others, and takes none of their room.
	Floating bool

	axis   Axis // along which the kids lie
	kids   []*Cell
	parent *Cell
}

// A Tree is a window's layout, with the window's settings that bear on it.
type Tree struct {
	Root *Cell
	// Border is pane-border-status: the panes along that edge give it a row.
	Border         string
	Scrollbar      int  // the columns that a pane must keep for one
	SpareToLast    bool // spreading gives the last cell all that does not divide
	SpareScrollbar bool // spreading leaves a scrollbar's width unused
}

// Reset makes the layout one pane, and returns its cell.
func (t *Tree) Reset(size Pair) *Cell {
	t.Root = &Cell{Size: size}
	return t.Root
}

// Leaves lists the panes' cells from the top left.
func (t *Tree) Leaves() []*Cell { return t.Root.appendLeaves(nil) }

func (c *Cell) appendLeaves(leaves []*Cell) []*Cell {
	if c.kids == nil {
		return append(leaves, c)
	}
	for _, kid := range c.kids {
		leaves = kid.appendLeaves(leaves)
	}
	return leaves
}

func (c *Cell) along(a Axis) bool { return c != nil && c.kids != nil && c.axis == a }
func (c *Cell) index() int        { return slices.Index(c.parent.kids, c) }
func (c *Cell) isLast() bool      { return c.index() == len(c.parent.kids)-1 }

func (c *Cell) insert(at int, kid *Cell) *Cell {
	kid.parent = c
	c.kids = slices.Insert(c.kids, at, kid)
	return kid
}

func (c *Cell) add(size Pair) *Cell { return c.insert(len(c.kids), &Cell{Size: size}) }

func (t *Tree) replace(old, with *Cell) {
	with.parent = old.parent
	if old.parent == nil {
		t.Root = with
	} else {
		old.parent.kids[old.index()] = with
	}
}

// tiled returns the kids that do not float.
func (c *Cell) tiled() []*Cell {
	floats := func(kid *Cell) bool { return kid.Floating }
	if !slices.ContainsFunc(c.kids, floats) {
		return c.kids
	}
	return slices.DeleteFunc(slices.Clone(c.kids), floats)
}

// Float makes a floating cell. As in tmux, it is the root's last kid.
func (t *Tree) Float(size, at, window Pair) *Cell {
	if only := t.Root; only.kids == nil {
		t.Root = &Cell{Size: window, axis: Y}
		t.Root.insert(0, only)
	}
	return t.Root.insert(len(t.Root.kids), &Cell{Size: size, Offset: at, Floating: true})
}

// place sets every offset from the sizes.
func (c *Cell) place(at Pair) {
	if c.Floating {
		return
	}
	c.Offset = at
	for _, kid := range c.tiled() {
		kid.place(at)
		at[c.axis] += kid.Size[c.axis] + 1
	}
}

// BorderRows is 1 if the cell gives up a row for pane-border-status.
func (t *Tree) BorderRows(c *Cell) int {
	if t.Border != "top" && t.Border != "bottom" {
		return 0
	}
	for ; c.parent != nil; c = c.parent {
		stack := c.parent.tiled()
		edge := 0
		if t.Border == "bottom" {
			edge = len(stack) - 1
		}
		if c.parent.axis == Y && (len(stack) == 0 || stack[edge] != c) {
			return 0
		}
	}
	return 1
}

// overhead is what a cell needs along an axis besides its pane.
func (t *Tree) overhead(c *Cell, a Axis) int {
	if a == X {
		return t.Scrollbar
	}
	return t.BorderRows(c)
}

// slack is how far a cell can shrink.
func (t *Tree) slack(c *Cell, a Axis) int {
	if c.kids == nil {
		return max(0, c.Size[a]-1-t.overhead(c, a))
	}
	total := t.slack(c.kids[0], a)
	for _, kid := range c.kids[1:] {
		if c.axis == a {
			total += t.slack(kid, a)
		} else {
			total = min(total, t.slack(kid, a))
		}
	}
	return total
}

// grow changes a cell's size, dealing the change to its kids one cell at a time.
func (t *Tree) grow(c *Cell, a Axis, by int) {
	c.Size[a] += by
	if !c.along(a) {
		for _, kid := range c.tiled() {
			t.grow(kid, a, by)
		}
		return
	}
	step := max(-1, min(by, 1))
	for before := 0; by != before; {
		before = by
		for _, kid := range c.tiled() {
			if by > 0 || by < 0 && t.slack(kid, a) > 0 {
				t.grow(kid, a, step)
				by -= step
			}
		}
	}
}

// Resize brings the layout as near to a size as its panes allow.
func (t *Tree) Resize(size Pair) {
	if t.Root.Floating {
		return
	}
	for _, a := range [...]Axis{X, Y} {
		t.grow(t.Root, a, max(size[a]-t.Root.Size[a], -t.slack(t.Root, a)))
	}
	t.Root.place(Pair{})
}

// Remove takes a cell out, and gives its room to its neighbour.
func (t *Tree) Remove(c *Cell) {
	row := c.parent
	if row == nil {
		return
	}
	at := c.index()
	row.kids = slices.Delete(row.kids, at, at+1)
	if heir := row.kids[max(at-1, 0)]; !c.Floating && !heir.Floating {
		t.grow(heir, row.axis, c.Size[row.axis]+1)
	}
	if len(row.kids) == 1 {
		t.replace(row, row.kids[0])
	}
	t.Root.place(Pair{})
}

// within finds the cell, or its ancestor, that has neighbours along an axis.
func (c *Cell) within(a Axis) *Cell {
	for c != nil && !c.parent.along(a) {
		c = c.parent
	}
	return c
}

// ResizeTo moves one of a cell's borders so that it has a size. It reports whether it has such a border.
func (t *Tree) ResizeTo(c *Cell, a Axis, size int) bool {
	c = c.within(a)
	if c == nil {
		return false
	}
	if c.isLast() {
		return t.MoveBorder(c, a, c.Size[a]-size)
	}
	return t.MoveBorder(c, a, size-c.Size[a])
}

// MoveBorder moves the border after a cell, or before it if it is the last. It reports whether there is one.
func (t *Tree) MoveBorder(c *Cell, a Axis, by int) bool {
	c = c.within(a)
	if c == nil {
		return false
	}
	row := c.parent.kids
	at := min(c.index(), len(row)-2)
	givers := slices.Clone(row[:at+1])
	slices.Reverse(givers)
	taker := row[at+1]
	if by > 0 {
		taker = row[at]
		givers = slices.Concat(row[at+1:], givers[1:])
	}
	needed := max(by, -by)
	for _, giver := range givers {
		n := min(needed, t.slack(giver, a))
		t.grow(taker, a, n)
		t.grow(giver, a, -n)
		needed -= n
	}
	t.Root.place(Pair{})
	return true
}

// Spread evens out the nearest row or column around a cell that is not even yet.
func (t *Tree) Spread(c *Cell) {
	c = c.parent
	for c != nil && !t.even(c) {
		c = c.parent
	}
	t.Root.place(Pair{})
}

// even gives a cell's kids equal sizes, and reports whether any changed.
func (t *Tree) even(c *Cell) (changed bool) {
	a := c.axis
	n := len(c.kids)
	room := c.Size[a] - (n - 1)
	if a == Y || t.SpareScrollbar {
		room -= t.overhead(c, a)
	}
	if n <= 1 || room < n {
		return false
	}
	for i, kid := range c.kids {
		size := room / n
		if a == Y {
			size += t.BorderRows(kid)
		}
		if t.SpareToLast && i == n-1 {
			size += room % n
		} else if !t.SpareToLast && i < room%n {
			size++
		}
		changed = changed || size != kid.Size[a]
		t.grow(kid, a, size-kid.Size[a])
	}
	return changed
}
