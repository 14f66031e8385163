// Package screen is the screen of a tmux pane: a grid with history, and the
// parser that draws a program's output on it. Where tmux differs from other
// terminals, even by accident, this package sides with tmux; docs/screen.md says
// how that is checked.
//
// A Screen is not safe for concurrent use. It calls back from inside Write, and
// a callback must not write to or resize the Screen.
package screen

import (
	"math"
	"slices"
)

// Options describe a new Screen. Any function may be nil.
type Options struct {
	Cols         int
	Rows         int
	HistoryLimit int // 0 keeps no history
	Quirks       Quirks

	// Reply receives the answer to a query. The bytes are valid only during the call.
	Reply func([]byte)
	Bell  func()
	// TitleChanged follows a title that the program set or restored.
	TitleChanged func()
	// PathChanged follows a directory that the program announced with OSC 7.
	PathChanged func()
	// Rename receives the window name that the program asked for with ESC k.
	Rename func(name string)
	// Copy receives the text that the program put on the clipboard with OSC 52.
	Copy func(data []byte)
	// Clipboard gives the text for an OSC 52 query, or false for no answer.
	Clipboard func() (data []byte, ok bool)
	// Colors turns the default colours that the program set, if any, into those
	// that an OSC 10 or 11 query reports. Default gets no answer.
	Colors func(fg, bg Color) (Color, Color)
	// Option gives the value of a tmux option as show-options prints it, or ""
	// for its default. The screen asks for allow-set-title, alternate-screen,
	// cursor-style, extended-keys, scroll-on-clear and variation-selector-always-wide.
	Option func(name string) string
}

// A Screen is what a program has drawn, and the state of its terminal.
type Screen struct {
	grid
	opts   Options
	parser parser

	x           int // the cursor's column, which is cols while a wrap is pending
	y           int // the cursor's row
	top         int // the scroll region's first row
	bottom      int // its last
	mode        Mode
	cursorStyle int    // the steady form of what DECSCUSR chose, or 0
	tabs        []bool // nil while the stops are the default ones

	pen   pen
	ink   ink
	saved savedCursor // by DECSC
	alt   alternate

	last   rune // what REP repeats, or 0
	joiner bool // a zero-width joiner awaits the next character

	title    string
	path     string   // from OSC 7
	titles   []string // that were pushed, oldest first
	progress Progress
	colors   palette
	links    linkTable
}

// A pen is what the next character is drawn with.
type pen struct {
	Style
	shifted     int     // which of G0 and G1 is in use
	lineDrawing [2]bool // whether each holds the line-drawing set
}

type savedCursor struct {
	x      int
	y      int
	pen    pen
	origin bool
}

// New returns a blank screen. A size below 1 is taken as 1.
func New(o Options) *Screen {
	s := &Screen{opts: o}
	s.grid = grid{cols: max(o.Cols, 1), rows: max(o.Rows, 1), limit: o.HistoryLimit, keepsHistory: o.HistoryLimit > 0}
	s.quirks = &s.opts.Quirks
	s.lines = make([]line, s.rows)
	s.bottom = s.rows - 1
	s.resetMode()
	return s
}

// Reset prepares the screen for a new program, as respawn-pane does. The history and title stay.
func (s *Screen) Reset() {
	s.x = 0
	s.y = 0
	s.leaveAlternate(false)
	s.alt = alternate{}
	s.top = 0
	s.bottom = s.rows - 1
	s.resetMode()
	s.clearLines(s.history, s.rows, 0)
	s.tabs = nil
	s.titles = nil
	s.progress = Progress{}
	s.ForgetLinks()
	s.AbandonSequence()
	s.parser.need = 0
}

// Size returns the number of columns and rows.
func (s *Screen) Size() (cols, rows int) { return s.cols, s.rows }

// Cursor returns the cursor's column and row, from 0. After a character in the
// last column, x is the number of columns.
func (s *Screen) Cursor() (x, y int) { return s.x, s.y }

// CursorStyle returns the shape that the program chose with DECSCUSR, from 1 to 6, or 0.
func (s *Screen) CursorStyle() int {
	if s.cursorStyle != 0 && s.mode.Has(CursorBlinking) {
		return s.cursorStyle - 1
	}
	return s.cursorStyle
}

// ScrollRegion returns the first and last rows that scroll.
func (s *Screen) ScrollRegion() (top, bottom int) { return s.top, s.bottom }

// Title returns the pane's title.
func (s *Screen) Title() string { return s.title }

// SetTitle sets the title, unless it holds control characters or broken UTF-8.
func (s *Screen) SetTitle(title string) bool {
	if !Printable(title) {
		return false
	}
	if s.quirks.cleansTitles {
		title = escapeBackslashes(title)
	}
	s.title = title
	return true
}

// Path returns what the program last announced with OSC 7.
func (s *Screen) Path() string { return s.path }

// HistorySize returns the number of rows above the screen.
func (s *Screen) HistorySize() int { return s.history }

// SetHistoryLimit changes the limit, and drops the rows that are past it.
func (s *Screen) SetHistoryLimit(limit int) {
	s.limit = limit
	if s.history > 0 && s.history >= limit {
		s.dropHistory(max(1, s.history-limit))
	}
}

// DefaultColors returns those that the program set with OSC 10, 11 and 12.
func (s *Screen) DefaultColors() (fg, bg, cursor Color) {
	return s.colors.dynamic[0], s.colors.dynamic[1], s.colors.dynamic[2]
}

// Snapshot returns a screen with a copy of the rows and the cursor, whose history has no limit.
func (s *Screen) Snapshot() *Screen {
	frozen := New(Options{Cols: s.cols, Rows: s.rows, HistoryLimit: math.MaxInt32, Quirks: *s.quirks})
	frozen.lines = slices.Clone(s.lines)
	for i := range frozen.lines {
		frozen.lines[i].cells = slices.Clone(frozen.lines[i].cells)
	}
	frozen.history = s.history
	frozen.scrolled = s.scrolled
	frozen.x = s.x
	frozen.y = s.y
	frozen.ink.styles = s.ink.styles.clone()
	frozen.ink.clusters = s.ink.clusters.clone()
	frozen.ink.sweepAt = s.ink.sweepAt
	frozen.links.links = slices.Clone(s.links.links)
	frozen.links.forgotten = s.links.forgotten
	return frozen
}

// HistoryLimit returns how many rows are kept above the screen.
func (s *Screen) HistoryLimit() int { return s.limit }

// ClearHistory drops the rows above the screen.
func (s *Screen) ClearHistory() { s.dropHistory(s.history) }

// Banner scrolls the screen by a row and writes a dead pane's notice on the
// last one, cut to fit. The text may hold SGR sequences. An empty notice only
// hides the cursor.
func (s *Screen) Banner(text string) {
	if text != "" {
		s.setRegion(0, s.rows-1)
		s.x = 0
		s.y = s.rows - 1
		s.wrapLine()
		notice := New(Options{Cols: max(s.cols, len(text)), Rows: 1, Quirks: *s.quirks})
		notice.WriteString(text)
		x := 0
		for _, c := range notice.Row(0)[:min(notice.x, s.cols)] {
			s.pen.Style = c.Style
			x += c.Width
			if x <= s.cols {
				for _, r := range c.Text {
					s.printRune(r)
				}
			}
		}
		if !s.quirks.fixedBanner {
			s.x = 0
		}
	}
	if !s.quirks.fixedBanner {
		s.mode &^= CursorVisible
	}
}

// option returns the value of a tmux option, or "" for its default.
func (s *Screen) option(name string) string {
	if s.opts.Option == nil {
		return ""
	}
	return s.opts.Option(name)
}

func notify(f func()) {
	if f != nil {
		f()
	}
}
