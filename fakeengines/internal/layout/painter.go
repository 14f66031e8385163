package layout

import "strconv"

// A Painter keeps a terminal up to date by printing only the rows that changed.
// It moves relative to where it began, so a frame that outgrows the screen
// scrolls into history as it would from a real inline program.
type Painter struct {
	shown  []string // every row that the frame has ever reached
	length int      // how many of them the last frame used
	x      int
	y      int
	skip   bool // the next frame leaves out what does not fit
}

// Paint appends what turns the last frame into rows, on a terminal of the given size.
func (p *Painter) Paint(out []byte, rows []Row, cols, height int) []byte {
	start := len(out)
	if top := len(p.shown) - height; top > 0 && p.changedAbove(rows, top) {
		out = p.Reset(out)
	}
	if top := len(rows) - height; p.skip && top > 0 {
		for _, r := range rows[:top] {
			p.shown = append(p.shown, r.Text)
		}
		p.y = top
	}
	x := 0
	y := max(len(rows)-1, 0)
	for i := range max(len(rows), p.length) {
		var row Row
		if i < len(rows) {
			row = rows[i]
		}
		if row.Cursor > 0 {
			x = row.Cursor - 1
			y = i
		}
		if i == len(p.shown) {
			p.shown = append(p.shown, "")
		} else if p.shown[i] == row.Text {
			continue
		}
		p.shown[i] = row.Text
		out = append(p.moveTo(out, i), row.Text...)
		if row.Width < cols {
			out = append(out, "\x1b[K"...)
		}
	}
	p.length = len(rows)
	p.skip = false
	y = max(y, len(p.shown)-height)
	if len(out) > start || x != p.x || y != p.y {
		out = p.moveTo(out, y)
		if x > 0 {
			out = appendMove(out, x, 'C')
		}
		p.x = x
	}
	return out
}

// changedAbove reports whether rows differ in the part that has scrolled out of reach.
func (p *Painter) changedAbove(rows []Row, top int) bool {
	if len(rows) <= top {
		return true
	}
	for i, text := range p.shown[:top] {
		if rows[i].Text != text {
			return true
		}
	}
	return false
}

// Reset clears the screen, for the next frame to be painted from the top.
func (p *Painter) Reset(out []byte) []byte {
	*p = Painter{shown: p.shown[:0], skip: true}
	return append(out, "\x1b[H\x1b[J"...)
}

// Leave moves below the last frame and leaves it there.
func (p *Painter) Leave(out []byte) []byte {
	end := p.length
	for end > 0 && p.shown[end-1] == "" {
		end--
	}
	if p.length > 0 {
		out = p.moveTo(out, end)
	}
	*p = Painter{shown: p.shown[:0]}
	return out
}

func (p *Painter) moveTo(out []byte, y int) []byte {
	if y < p.y {
		out = appendMove(out, p.y-y, 'A')
	}
	for ; p.y < y; p.y++ {
		out = append(out, '\n')
	}
	p.y = y
	return append(out, '\r')
}

func appendMove(out []byte, n int, direction byte) []byte {
	return append(strconv.AppendInt(append(out, "\x1b["...), int64(n), 10), direction)
}
