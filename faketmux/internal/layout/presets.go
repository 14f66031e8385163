package layout

// Even lays n panes out in one row or column.
func (t *Tree) Even(window Pair, n int, a Axis) {
	size := window
	size[a] = max(size[a], 2*n-1)
	t.fill(t.Reset(size), a, n, window)
	t.Root.place(Pair{})
}

func (t *Tree) fill(c *Cell, a Axis, n int, start Pair) {
	c.axis = a
	for range n {
		c.add(start)
	}
	t.even(c)
}

// Main puts the first pane before the others along an axis, or after them if
// mirrored. The sizes are those wished for; other may be 0. It returns the
// panes' cells in their order.
func (t *Tree) Main(window Pair, n int, a Axis, main, other int, mirrored bool) []*Cell {
	room := window[a] - 1
	switch {
	case main+1 >= room:
		main = max(room-1, 1)
		other = 1
	case other == 0 || room-other < main:
		other = room - main
	default:
		main = room - other
	}
	size := window
	size[a] = main + other + 1
	size[a.Other()] = max(window[a.Other()], 2*(n-1)-1)
	t.Reset(size).axis = a
	size[a] = main
	first := t.Root.add(size)
	size[a] = other
	rest := &Cell{Size: size}
	if mirrored {
		t.Root.insert(0, rest)
	} else {
		t.Root.insert(1, rest)
	}
	size[a.Other()] = 1
	if n > 2 {
		t.fill(rest, a.Other(), n-1, size)
	}
	t.Root.place(Pair{})
	return rest.appendLeaves([]*Cell{first})
}

// Tiled lays n panes out in a grid of at most maxColumns, unless that is 0.
func (t *Tree) Tiled(window Pair, n, maxColumns int) {
	count := Pair{1, 1}
	for count[X]*count[Y] < n {
		count[Y]++
		if count[X]*count[Y] < n && (maxColumns == 0 || count[X] < maxColumns) {
			count[X]++
		}
	}
	var tile, size Pair
	for a := range count {
		tile[a] = max(1, (window[a]-count[a]+1)/count[a])
		size[a] = max(window[a], (tile[a]+1)*count[a]-1)
	}
	t.Reset(size).axis = Y
	var row *Cell
	for ; n > 0; n -= count[X] {
		row = t.Root.add(Pair{window[X], tile[Y]})
		if across := min(n, count[X]); across > 1 {
			for range across {
				row.add(tile)
			}
			row.kids[across-1].Size[X] += max(0, window[X]-(across*(tile[X]+1)-1))
		}
	}
	t.grow(row, Y, size[Y]-(count[Y]*(tile[Y]+1)-1))
	t.Root.place(Pair{})
}
