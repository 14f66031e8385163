package screen

// A place is a position in the text that does not depend on the width.
type place struct {
	paragraph int // a run of wrapped lines
	offset    int
	atEnd     bool
}

func (g *grid) placeOf(x, y int) place {
	p := place{atEnd: x >= int(g.lines[y].used)}
	for _, l := range g.lines[:y] {
		p.offset += int(l.used)
		if !l.wrapped {
			p.paragraph++
			p.offset = 0
		}
	}
	p.offset += x
	return p
}

func (g *grid) find(p place) (x, y int) {
	last := len(g.lines) - 1
	for ; y < last && p.paragraph > 0; y++ {
		if !g.lines[y].wrapped {
			p.paragraph--
		}
	}
	for ; y < last && g.lines[y].wrapped && (p.atEnd || p.offset >= int(g.lines[y].used)); y++ {
		p.offset -= int(g.lines[y].used)
	}
	if p.atEnd {
		return int(g.lines[y].used), y
	}
	return p.offset, y
}

// A reflower builds the lines for a new width out of the old ones.
type reflower struct {
	*grid
	next int // the first old line not yet taken
	out  []line
}

// reflow splits the lines that are too long for the grid, and refills the wrapped ones that are too short.
func (g *grid) reflow() {
	r := reflower{grid: g, out: make([]line, 0, len(g.lines))}
	for r.next < len(g.lines) {
		l := g.lines[r.next]
		r.next++
		r.out = append(r.out, l)
		width, fitting := g.measure(&l)
		if width > g.cols {
			width = r.split(fitting)
		}
		if width < g.cols && l.wrapped {
			r.refill(width)
		}
	}
	for len(r.out) < g.rows {
		r.out = append(r.out, line{})
	}
	g.lines = r.out
	g.backing = nil
	g.history = len(g.lines) - g.rows
	g.scrolled = min(g.scrolled, g.history)
}

// measure returns the width of a line's text, and how many of its cells fit in a row.
func (g *grid) measure(l *line) (width, fitting int) {
	for x, c := range l.cells[:l.used] {
		width += c.width()
		if fitting == 0 && width > g.cols {
			fitting = x
		}
	}
	return width, fitting
}

// split spreads the newest line over new ones from cell x on, and returns the width of the last.
func (r *reflower) split(x int) (width int) {
	first := len(r.out) - 1
	long := r.out[first]
	r.out[first] = line{cells: long.cells[:x], used: int32(x), wrapped: true, large: long.large}
	r.out = append(r.out, line{})
	for _, c := range long.cells[x:long.used] {
		if width+c.width() > r.cols {
			r.out[len(r.out)-1].wrapped = true
			r.out = append(r.out, line{})
			width = 0
		}
		width += c.width()
		r.add(c)
	}
	r.out[len(r.out)-1].wrapped = long.wrapped
	if r.next-1 <= r.scrolled {
		r.scrolled += len(r.out) - 1 - first
	}
	return width
}

func (r *reflower) add(c cell) {
	l := &r.out[len(r.out)-1]
	r.put(l, int(l.used), c)
}

// refill moves cells up from the following lines of its paragraph to the newest line, which has that width.
func (r *reflower) refill(width int) {
	var from *line // the last line that gave cells
	taken := 0
	seen := 0
	ended := false
	for !ended && width < r.cols && r.next+seen < len(r.lines) {
		l := &r.lines[r.next+seen]
		ended = !l.wrapped
		if l.used == 0 {
			if !ended {
				seen++
			}
			continue
		}
		n := 0
		for ; n < int(l.used) && width+l.cells[n].width() <= r.cols; n++ {
			width += l.cells[n].width()
			r.add(l.cells[n])
		}
		if n == 0 {
			break
		}
		from = l
		taken = n
		seen++
		if n < int(l.used) {
			break
		}
	}
	if from == nil {
		return
	}
	at := len(r.out) - 1
	if left := int(from.used) - taken; left > 0 {
		from.cells, from.used = from.cells[:copy(from.cells, from.cells[taken:from.used])], int32(left)
		seen--
	} else if ended {
		r.out[at].wrapped = false
	}
	r.next += seen
	if r.scrolled > at {
		r.scrolled = max(r.scrolled-seen, at)
	}
}
