package screen

// A line is one row of the screen or its history.
type line struct {
	// cells may stop short of the row's end. Its length follows tmux's own
	// allocation, which capture-pane -N shows.
	cells   []cell
	used    int32 // one past the last column that was written, as opposed to erased
	wrapped bool  // the text goes on in the next row
	large   bool  // it has held a large cell
	prompt  bool  // a shell's prompt starts here
	output  bool  // a command's output starts here
}

func (l *line) at(x int) cell {
	if x < len(l.cells) {
		return l.cells[x]
	}
	return 0
}

// A grid is the history followed by the screen's rows. Its methods number lines
// from the top of the history.
type grid struct {
	quirks       *Quirks
	cols         int
	rows         int
	lines        []line   // the history, and then the screen
	history      int      // how many of the lines are history
	scrolled     int      // how many of those a taller screen takes back
	limit        int      // on the history
	keepsHistory bool     // rows that scroll off are kept
	spare        [][]cell // storage of dropped lines
	backing      []line   // the array that lines slides along
}

// grow makes sure that a line has n cells, in steps of a quarter, a half and a whole row.
func (g *grid) grow(l *line, n int) {
	had := len(l.cells)
	switch {
	case n <= had:
		return
	case n < g.cols/4:
		n = g.cols / 4
	case n < g.cols/2:
		n = g.cols / 2
	default:
		n = max(n, g.cols)
	}
	if n > cap(l.cells) {
		l.cells = append(g.storage(n), l.cells...)
	}
	l.cells = l.cells[:n]
	clear(l.cells[had:])
}

// storage returns room for at least n cells, and for a whole row unless rows are very long.
func (g *grid) storage(n int) []cell {
	if last := len(g.spare) - 1; last >= 0 {
		cells := g.spare[last]
		g.spare[last] = nil
		g.spare = g.spare[:last]
		if cap(cells) >= n {
			return cells[:0]
		}
	}
	return make([]cell, 0, max(n, min(g.cols, 160)))
}

// put writes one cell.
func (g *grid) put(l *line, x int, c cell) {
	g.grow(l, x+1)
	l.used = max(l.used, int32(x+1))
	c = c&^isLarge | isWritten
	switch {
	case l.cells[x].has(isLarge) || c.has(isRich|isCluster|isTab|textBits&^0x7f),
		c.has(isPadding) && g.quirks.weightlessPadding:
		c |= isLarge
		l.large = true
	case c.has(isPadding):
		c = c.withWidth(1)
	}
	l.cells[x] = c
}

// erase blanks the cells from x up to end, which must exist.
func (l *line) erase(x, end int, blank cell) {
	for ; x < end; x++ {
		l.cells[x] = blank
		l.large = l.large || blank.has(isLarge)
	}
}

// empty makes a line blank, keeping its storage.
func (g *grid) empty(l *line, blank cell) {
	*l = line{cells: l.cells[:0]}
	if blank != 0 {
		g.grow(l, g.cols)
		l.erase(0, g.cols, blank)
	}
}

// clearCells blanks n cells of line y from x.
func (g *grid) clearCells(y, x, n int, blank cell) {
	l := &g.lines[y]
	end := x + n
	switch {
	case n == 0:
	case x == 0 && n == g.cols:
		g.clearLines(y, 1, blank)
	case blank == 0:
		g.erase(l, x, min(end, g.cols, len(l.cells)), 0)
	default:
		g.grow(l, end)
		g.erase(l, x, end, blank)
	}
}

// erase is line.erase, but in some releases a large cell stays one.
func (g *grid) erase(l *line, from, to int, blank cell) {
	if !g.quirks.erasingKeepsLarge || !l.large {
		l.erase(from, to, blank)
		return
	}
	for x := from; x < to; x++ {
		large := l.cells[x] & isLarge
		l.erase(x, x+1, blank|large)
	}
}

// clearLines blanks n lines from y. With a negative n, it only unwraps the line above.
func (g *grid) clearLines(y, n int, blank cell) {
	if n == 0 || y >= len(g.lines) {
		return
	}
	for i := range n {
		g.empty(&g.lines[y+i], blank)
	}
	g.unwrap(y - 1)
}

func (g *grid) unwrap(y int) {
	if y >= 0 {
		g.lines[y].wrapped = false
	}
}

// moveLines moves n lines, and blanks those of them that nothing replaced.
func (g *grid) moveLines(to, from, n int, blank cell) {
	if n == 0 || to == from {
		return
	}
	g.unwrap(to - 1)
	for i := range n {
		if to > from {
			i = n - 1 - i
		}
		g.lines[to+i], g.lines[from+i] = g.lines[from+i], g.lines[to+i]
	}
	first, end := vacated(to, from, n)
	for y := first; y < end; y++ {
		g.empty(&g.lines[y], blank)
	}
	if first == from {
		g.unwrap(from - 1)
	}
}

// moveCells moves n cells within a line, and blanks those of them that nothing replaced.
func (g *grid) moveCells(l *line, to, from, n int, blank cell) {
	if n <= 0 || to == from {
		return
	}
	g.grow(l, from+n)
	g.grow(l, to+n)
	copy(l.cells[to:], l.cells[from:from+n])
	l.used = max(l.used, int32(to+n))
	first, end := vacated(to, from, n)
	l.erase(first, end, blank)
}

// vacated returns the part of a moved range that its new place does not cover.
func vacated(to, from, n int) (first, end int) {
	if to > from {
		return from, min(to, from+n)
	}
	return max(from, to+n), from + n
}

// scrollUp scrolls the screen's rows from top to bottom by one. The row that
// leaves goes to the history, even from the middle of the screen.
func (g *grid) scrollUp(top, bottom int, blank cell) {
	if !g.keepsHistory {
		g.moveLines(g.history+top, g.history+top+1, bottom-top, blank)
		return
	}
	if g.history >= g.limit {
		g.dropHistory(min(max(g.limit/10, 1), g.history))
	}
	g.addLine()
	rows := g.lines[g.history:]
	if top != 0 || bottom != g.rows-1 {
		leaving := rows[top]
		copy(rows[1:top+1], rows)
		rows[0] = leaving
		copy(rows[bottom+2:], rows[bottom+1:])
		rows[bottom+1] = line{}
	}
	g.empty(&rows[bottom+1], blank)
	g.history++
	g.scrolled++
}

// addLine appends a blank line. A full history slides along one array, and so allocates nothing.
func (g *grid) addLine() {
	if n := len(g.lines); n == cap(g.lines) {
		if len(g.backing) < n+n/2+1 {
			g.backing = make([]line, 2*n)
		}
		g.lines = g.backing[:copy(g.backing, g.lines)]
		clear(g.backing[n:])
	}
	g.lines = append(g.lines, line{})
}

// dropHistory forgets the oldest n lines.
func (g *grid) dropHistory(n int) {
	for _, l := range g.lines[:n] {
		if cap(l.cells) > 0 && len(g.spare) <= g.limit/10 {
			g.spare = append(g.spare, l.cells)
		}
	}
	clear(g.lines[:n])
	g.lines = g.lines[n:]
	g.history -= n
	g.scrolled = min(g.scrolled, g.history)
}

// scrollAway clears the screen by moving its written rows to the history.
func (g *grid) scrollAway(blank cell) {
	written := g.rows
	for written > 0 && g.lines[g.history+written-1].used == 0 {
		written--
	}
	for range written {
		g.scrollUp(0, g.rows-1, blank)
		g.scrolled = 0
	}
	g.clearLines(g.history, g.rows-written, blank)
}
