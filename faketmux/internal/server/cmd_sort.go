package server

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/layout"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
)

// An order is how -O and -r ask for a listing to be sorted.
type order struct {
	by       string // or "" to leave the listing as it is
	reversed bool
}

// orderNames gives the order that each word of -O stands for.
var orderNames = map[string]string{
	"activity": "activity",
	"creation": "creation",
	"index":    "index",
	"key":      "index",
	"modifier": "modifier",
	"name":     "name",
	"title":    "name",
	"order":    "order",
	"size":     "size",
	"z":        "z",
}

func (c *call) order() (order, error) {
	word, given := c.Lookup('O')
	by, known := orderNames[strings.ToLower(word)]
	if given && !known {
		return order{}, errors.New("invalid sort order")
	}
	return order{by: by, reversed: c.Has('r')}, nil
}

// inOrder makes a chooser check its -O first.
func inOrder(choose func(*call) error) func(*call) error {
	return func(c *call) error {
		if _, err := c.order(); err != nil && !c.has(quirk.UncheckedSortOrder) {
			return err
		}
		return choose(c)
	}
}

// A sortable is a thing in a listing.
type sortable interface {
	// sortKey places it in an order that it knows, and is zero for any other.
	sortKey(by string) [2]int
	// sortName breaks ties.
	sortName() string
}

// sorted returns a list in an order, and leaves the list itself alone.
func sorted[T sortable](list []T, o order) []T {
	if o.by == "" {
		return list
	}
	list = slices.Clone(list)
	if o.by == "order" {
		if o.reversed {
			slices.Reverse(list)
		}
		return list
	}
	slices.SortStableFunc(list, func(a, b T) int {
		if o.reversed {
			a, b = b, a
		}
		x, y := a.sortKey(o.by), b.sortKey(o.by)
		return cmp.Or(slices.Compare(x[:], y[:]), strings.Compare(a.sortName(), b.sortName()))
	})
	return list
}

func (s *session) sortName() string { return s.name }

func (s *session) sortKey(by string) [2]int {
	return [2]int{map[string]int{"index": s.id, "creation": s.id, "activity": -s.used}[by]}
}

func (l *link) sortName() string { return l.window.name }

func (l *link) sortKey(by string) [2]int {
	w := l.window
	return [2]int{map[string]int{"index": l.index, "creation": w.id, "activity": -w.used, "size": area(w.size)}[by]}
}

// sortName is the title of the screen that is shown. A mode's has none.
func (p *pane) sortName() string {
	if p.mode() != nil {
		return ""
	}
	return p.screen.Title()
}

func (p *pane) sortKey(by string) [2]int {
	keys := map[string]int{"activity": p.used, "creation": p.id, "size": area(p.size), "index": p.index(), "z": p.depth()}
	return [2]int{keys[by]}
}

func (c *Client) sortName() string { return c.name }

func (c *Client) sortKey(by string) [2]int {
	return map[string][2]int{"size": c.size, "creation": {slices.Index(c.srv.clients, c)}, "activity": {-c.used}}[by]
}

func (b *buffer) sortName() string { return b.name }

func (b *buffer) sortKey(by string) [2]int {
	return [2]int{map[string]int{"creation": -b.number, "size": len(b.data)}[by]}
}

func area(size layout.Pair) int { return size[layout.X] * size[layout.Y] }
