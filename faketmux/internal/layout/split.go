package layout

// A Split says how to divide a cell.
type Split struct {
	Axis   Axis
	Size   int  // of the new cell, or negative for half
	Before bool // the new cell goes above or to the left
	Full   bool // divide the whole window instead
}

// Split makes a cell for a new pane, or returns nil if there is no room.
func (t *Tree) Split(c *Cell, s Split) *Cell {
	if s.Full {
		c = t.Root
	}
	a := s.Axis
	whole := c.Size[s.Axis]
	least := 3 + t.BorderRows(c)
	if a == X {
		least = max(3, 2+t.Scrollbar)
	}
	if whole < least {
		return nil
	}
	second := s.Size
	if s.Size < 0 {
		second = (whole - 1) / 2
	} else if s.Before {
		second = whole - 1 - s.Size
	}
	if second < 0 { // tmux's sizes are unsigned
		second = whole
	}
	second = max(1, min(second, whole-2))
	kept := whole - 1 - second
	after := 1
	if s.Before {
		kept = second
		after = 0
	}
	if s.Full && !t.fits(c, a, kept) {
		return nil
	}

	fresh := &Cell{Size: c.Size}
	fresh.Size[a] = whole - 1 - kept
	c.Size[a] = kept
	t.scale(c)
	switch {
	case c.parent.along(a):
		c.parent.insert(c.index()+after, fresh)
	case c.along(a):
		c.Size[a] = whole
		c.insert(after*len(c.kids), fresh)
	default:
		row := &Cell{Size: c.Size, axis: a}
		row.Size[a] = whole
		t.replace(c, row)
		row.insert(0, c)
		row.insert(after, fresh)
	}
	t.Root.place(Pair{})
	return fresh
}

// shares gives the sizes of a cell's kids if it had a new size, in their present proportions.
func (t *Tree) shares(c *Cell, size int) []int {
	a := c.axis
	was := -1
	for _, kid := range c.kids {
		was += kid.Size[a] + 1
	}
	sizes := make([]int, len(c.kids))
	left := size
	for i, kid := range c.kids {
		sizes[i] = left
		if later := len(c.kids) - 1 - i; later > 0 {
			sizes[i] = kid.Size[a] * size / was
			if most := left - max(2*later, kid.Size[a]-t.slack(kid, a)); most >= 0 {
				sizes[i] = min(sizes[i], most)
			}
			sizes[i] = max(sizes[i], 1)
		}
		left -= sizes[i] + 1
	}
	return sizes
}

// fits reports whether a cell can be scaled to a size.
func (t *Tree) fits(c *Cell, a Axis, size int) bool {
	var sizes []int
	if c.along(a) {
		sizes = t.shares(c, size)
	}
	for i, kid := range c.kids {
		kidSize := size
		if sizes != nil {
			kidSize = sizes[i]
		}
		if !t.fits(kid, a, kidSize) {
			return false
		}
	}
	return size >= max(1, 2*len(sizes)-1)
}

// scale makes a cell's kids fill it.
func (t *Tree) scale(c *Cell) {
	for i, size := range t.shares(c, c.Size[c.axis]) {
		kid := c.kids[i]
		kid.Size = c.Size
		kid.Size[c.axis] = size
		t.scale(kid)
	}
}
