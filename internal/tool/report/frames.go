package report

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
	"github.com/tmuxsim/tmuxsim/internal/web"
)

// A frame is a screen, as the rows that differ from the frame before.
type frame struct {
	Time moment `json:"time"`
	web.View
	// Changed has each such row's number, and then its place in the replay's Rows.
	Changed []int `json:"changed,omitempty"`
	// Kind is set for a sample, and for a gap, which has no screen.
	Kind tape.Kind `json:"kind,omitempty"`
}

// draw plays a pane's changes, and returns its asciicast.
// It keeps each screen that stood at a tick or at one of the moments that are shown, so the page never shows another.
func (r *replay) draw(p *pane, shown []moment, title string) []byte {
	p.Frames = []frame{}
	cast := newAsciicast(title+": "+p.Name, p.changes)
	var differ web.Differ
	inGap := false
	for i, s := range p.play {
		c := p.changes[i]
		inGap = c.Kind == tape.Gap || inGap && c.Kind != tape.Still && c.Kind != tape.Sample
		cast.add(c, s)

		from := r.at(c.Time)
		if i+1 < len(p.changes) && !isSeen(from, r.at(p.changes[i+1].Time), shown) {
			continue
		}
		f := frame{Time: from, Kind: tape.Gap}
		if !inGap {
			f = frame{Time: from, View: web.ViewOf(s), Changed: r.numberRows(differ.Changed(s))}
		}
		if c.Kind == tape.Sample {
			f.Kind = tape.Sample
		}
		p.Frames = append(p.Frames, f)
	}
	return cast.Bytes()
}

// play yields the place of each change, and the screen that it leaves.
func (p *pane) play(yield func(int, *screen.Screen) bool) {
	s := screen.New(screen.Options{})
	for i, c := range p.changes {
		switch c.Kind {
		case tape.Still, tape.Sample:
			s = p.newScreen(c)
		case tape.Resized:
			s.Resize(c.Cols, c.Rows)
		}
		_, _ = s.Write(c.Output) // it never fails
		if !yield(i, s) {
			return
		}
	}
}

// newScreen is a blank screen that treats output as the pane's tmux did.
func (p *pane) newScreen(c tape.Change) *screen.Screen {
	place := p.lastPlace()
	o := screen.Options{Cols: c.Cols, Rows: c.Rows, HistoryLimit: 2000}
	if place.Version != "" {
		o.Quirks = screen.QuirksOf(place.Version)
	}
	if place.NoAlternate {
		o.Option = func(name string) string { return map[string]string{"alternate-screen": "off"}[name] }
	}
	return screen.New(o)
}

// isSeen reports whether the page can show a moment from one up to, but not at, another.
func isSeen(from, until moment, shown []moment) bool {
	nextTick := (from + tick - 1) / tick * tick
	next, _ := slices.BinarySearch(shown, from)
	return nextTick < until || next < len(shown) && shown[next] < until
}

func (r *replay) numberRows(changed map[int][]web.Span) (pairs []int) {
	for _, y := range slices.Sorted(maps.Keys(changed)) {
		key, _ := json.Marshal(changed[y]) // it has nothing that cannot be encoded
		number, known := r.rowNumbers[string(key)]
		if !known {
			number = len(r.Rows)
			r.rowNumbers[string(key)] = number
			r.Rows = append(r.Rows, changed[y])
		}
		pairs = append(pairs, y, number)
	}
	return pairs
}
