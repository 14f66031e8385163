package tape

import (
	"bytes"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

const (
	// reelSize is about how many bytes a reel takes.
	reelSize = 2 << 20
	// overhead is what a change takes besides its output.
	overhead = 32
	// standing is how long a screen must stand to outlast its reel. It doubles with each batch of stills in one reel.
	standing   = 200 * time.Millisecond
	stillBatch = 50
	// stillReels is how many of the latest reels keep their stills.
	stillReels = 16
)

// A Writer records one terminal. Tell it of each change before the screen takes it. A nil Writer records nothing.
type Writer struct {
	shelf  Shelf
	name   string
	now    func() time.Time
	screen func() *screen.Screen

	reel    int
	used    int       // bytes of this reel
	stills  int       // of this reel
	last    time.Time // of the latest change
	midLine bool      // the latest output did not end its line
	place   Place
}

// NewWriter starts a recording with the screen as it stands. Without a shelf it returns nil.
func NewWriter(shelf Shelf, name string, now func() time.Time, current func() *screen.Screen) *Writer {
	if shelf == nil {
		return nil
	}
	w := &Writer{shelf: shelf, name: name, now: now, screen: current, last: now()}
	shelf.Append(wholeOf(name, 0), w.still())
	return w
}

// Output records bytes that the terminal gets.
func (w *Writer) Output(p []byte) { w.Change(Change{Output: p}) }

// Resize records a new size.
func (w *Writer) Resize(cols, rows int) { w.Change(Change{Kind: Resized, Cols: cols, Rows: rows}) }

// Change records anything that changes the screen.
func (w *Writer) Change(c Change) {
	if w == nil {
		return
	}
	c.Time = w.now()
	stood := c.Time.Sub(w.last)
	switch {
	// A reel ends between lines if it can, since a secret that it cut in two would not be found.
	case w.used >= reelSize && (!w.midLine || stood >= standing) || w.used >= 2*reelSize:
		w.nextReel(c.Time)
	case w.reel > 0 && stood >= standing<<(w.stills/stillBatch):
		w.keepStill(w.still(), c.Time)
	}
	w.shelf.Append(wholeOf(w.name, w.reel), c)
	w.used += len(c.Output) + overhead
	w.last = c.Time
	w.midLine = c.Kind == Output && !bytes.HasSuffix(c.Output, []byte{'\n'})
}

func (w *Writer) nextReel(now time.Time) {
	w.reel++
	w.used = 0
	w.stills = 0
	opening := w.still()
	w.shelf.Append(wholeOf(w.name, w.reel), opening)
	w.keepStill(opening, now)
	if old := w.reel - 2; old > 0 {
		w.shelf.Remove(wholeOf(w.name, old))
	}
	if old := w.reel - stillReels; old > 1 { // the stills of reel 1 mark where the first gap begins
		w.shelf.Remove(stillsOf(w.name, old))
	}
}

// still is the screen as it has stood since the latest change.
func (w *Writer) still() Change {
	s := w.screen()
	c := Change{Time: w.last, Kind: Still, Output: s.Paint(nil, Context)}
	c.Cols, c.Rows = s.Size()
	return c
}

func (w *Writer) keepStill(still Change, until time.Time) {
	w.stills++
	w.shelf.Append(stillsOf(w.name, w.reel), still)
	w.shelf.Append(stillsOf(w.name, w.reel), Change{Time: until, Kind: Gap})
}

// Fact records what became of the pane.
func (w *Writer) Fact(c Change) {
	if w != nil {
		c.Time = w.now()
		w.shelf.Append(factsOf(w.name), c)
	}
}

// Place records where the pane is, if that is news.
func (w *Writer) Place(p Place) {
	if w != nil && p != w.place {
		w.place = p
		w.Fact(Change{Kind: Placed, Place: new(p)})
	}
}
