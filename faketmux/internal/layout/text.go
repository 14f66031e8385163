package layout

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// MaxSize is the most columns or rows that a window may have.
const MaxSize = 10000

const (
	opening  = "{[" // by Axis
	closing  = "}]"
	maxDepth = 100
)

var errInvalid = errors.New("invalid layout")

// Text writes the layout as window_layout shows it. Its floating cells are listed again at the end, in the order given.
func (t *Tree) Text(floating ...*Cell) string {
	body := t.Root.appendText(nil)
	separator := byte('<')
	for _, c := range floating {
		body = c.appendText(append(body, separator))
		separator = ','
	}
	if len(floating) > 0 {
		body = append(body, '>')
	}
	return fmt.Sprintf("%04x,%s", checksum(string(body)), body)
}

func checksum(s string) (sum uint16) {
	for i := range len(s) {
		sum = sum>>1 + sum<<15 + uint16(s[i])
	}
	return sum
}

func (c *Cell) appendText(b []byte) []byte {
	b = fmt.Appendf(b, "%dx%d,%d,%d", c.Size[X], c.Size[Y], c.Offset[X], c.Offset[Y])
	if c.kids == nil {
		return fmt.Appendf(b, ",%d", c.Pane)
	}
	separator := opening[c.axis]
	for _, kid := range c.kids {
		b = kid.appendText(append(b, separator))
		separator = ','
	}
	return append(b, closing[c.axis])
}

// Parse replaces the layout with one that Text wrote, cut down to n panes.
func (t *Tree) Parse(text string, n int) error {
	sum, body, _ := strings.Cut(text, ",")
	if want, err := strconv.ParseUint(sum, 16, 16); err != nil || len(sum) != 4 || uint16(want) != checksum(body) {
		return errInvalid
	}
	parsed := *t
	r := reader{body}
	parsed.Root = r.cell(0)
	if parsed.Root == nil || r.rest != "" {
		return errInvalid
	}
	leaves := parsed.Leaves()
	if len(leaves) < n {
		return fmt.Errorf("have %d panes but need %d", n, len(leaves))
	}
	for i := len(leaves) - 1; i >= n; i-- {
		parsed.Remove(leaves[i])
	}
	if root := parsed.Root; root.kids != nil { // old releases wrote a wrong size here
		root.Size = root.kids[len(root.kids)-1].Size
		root.Size[root.axis] = root.span()
	}
	if !parsed.Root.consistent() {
		return errors.New("size mismatch after applying layout")
	}
	parsed.Root.place(Pair{})
	*t = parsed
	return nil
}

// span is the room that a cell's kids take along its axis.
func (c *Cell) span() int {
	total := -1
	for _, kid := range c.kids {
		total += kid.Size[c.axis] + 1
	}
	return total
}

func (c *Cell) consistent() bool {
	for _, kid := range c.kids {
		if across := c.axis.Other(); kid.Size[across] != c.Size[across] || !kid.consistent() {
			return false
		}
	}
	return max(c.Size[X], c.Size[Y]) <= MaxSize && (c.kids == nil || c.span() == c.Size[c.axis])
}

type reader struct{ rest string }

func (r *reader) take(prefix string) (ok bool) {
	r.rest, ok = strings.CutPrefix(r.rest, prefix)
	return ok
}

// number reads a prefix and the digits after it.
func (r *reader) number(prefix string, n *int) bool {
	if !r.take(prefix) {
		return false
	}
	after := strings.TrimLeft(r.rest, "0123456789")
	value, err := strconv.ParseUint(r.rest[:len(r.rest)-len(after)], 10, 31)
	*n = int(value)
	r.rest = after
	return err == nil
}

func (r *reader) cell(depth int) *Cell {
	c := &Cell{}
	if depth > maxDepth || !r.number("", &c.Size[X]) || !r.number("x", &c.Size[Y]) ||
		!r.number(",", &c.Offset[X]) || !r.number(",", &c.Offset[Y]) || max(c.Size[X], c.Size[Y]) > MaxSize {
		return nil
	}
	// The pane's id may be left out, and then the number is the next cell's width.
	if before := r.rest; r.number(",", &c.Pane) && strings.HasPrefix(r.rest, "x") {
		r.rest = before
	}
	if r.take("[") {
		c.axis = Y
	} else if !r.take("{") {
		return c
	}
	for more := true; more; more = r.take(",") {
		kid := r.cell(depth + 1)
		if kid == nil {
			return nil
		}
		c.insert(len(c.kids), kid)
	}
	if !r.take(closing[c.axis : c.axis+1]) {
		return nil
	}
	if len(c.kids) == 1 {
		c.kids[0].parent = nil
		return c.kids[0]
	}
	return c
}
