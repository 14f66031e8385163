package machine

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/layout"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
)

// Only the end of a huge text is laid out; the rest would scroll past anyway.
const (
	longestEntry = 128 << 10
	mostEntries  = 400
	mostScrolled = 100 // rows of a draft
)

// view is the state of the screen.
type view struct {
	cols       int
	rows       int
	canvas     layout.Canvas
	painter    layout.Painter
	transcript []entry
	frame      int // of animations

	stale     bool // the terminal needs a new frame
	frozen    bool // it gets none
	pausing   bool // the next gate must wait
	suspended bool // by Ctrl-Z
	terminal
}

// An entry is a piece of the transcript. It keeps its rows until the width changes.
type entry struct {
	template *spec.Template // nil if its rows never change
	text     string
	width    int // that its rows were laid out for
	rows     []layout.Row
}

func (v *view) resize(cols, rows int) {
	v.cols = cmp.Or(cols, 80)
	v.rows = cmp.Or(rows, 24)
}

// forget removes the last entry, if it has this text.
func (v *view) forget(text string) {
	if last := len(v.transcript) - 1; last >= 0 && v.transcript[last].text == tail(text, longestEntry) {
		v.transcript = v.transcript[:last]
	}
}

func tail(text string, size int) string {
	start := max(0, len(text)-size)
	for start < len(text) && !utf8.RuneStart(text[start]) {
		start++
	}
	return text[start:]
}

func (m *Machine) sayScreen(name, text string) {
	m.say(m.screens[name], text)
}

func (m *Machine) say(t *spec.Template, text string) {
	v := &m.view
	if t.IsZero() || m.phase == headless {
		return
	}
	if len(v.transcript) >= mostEntries {
		v.transcript = slices.Delete(v.transcript, 0, mostEntries/2)
	}
	v.transcript = append(v.transcript, entry{template: t, text: tail(text, longestEntry)})
}

// sayFrozen adds a screen to the transcript as it looks now.
func (m *Machine) sayFrozen(name string) {
	var c layout.Canvas
	c.Draw(m.screens[name], m, m.view.cols, "")
	m.view.transcript = append(m.view.transcript, entry{rows: c.Rows})
}

// Block draws {>name}.
func (m *Machine) Block(c *layout.Canvas, name string, width int, base layout.Style) {
	if !m.enter(name) {
		return
	}
	defer m.exit()
	switch name {
	case "menu":
		m.eachOption(func(row *spec.Template) { c.Draw(row, m, width, base) })
	case "transcript":
		m.drawTranscript(c, width, base)
	case "box":
		m.drawBox(c, width, base)
	case "queue":
		for _, text := range m.queuedTexts() {
			m.values["text"] = tail(text, m.view.cols*m.view.rows)
			c.Draw(m.screens["queued"], m, width, base)
		}
	default:
		c.Draw(m.screens[name], m, width, base)
	}
}

// drawBox returns how many of the input's rows have scrolled out of it.
func (m *Machine) drawBox(c *layout.Canvas, width int, base layout.Style) (hidden int) {
	start := len(c.Rows)
	c.Draw(m.screens["box"], m, width, base)
	if m.Spec.Input.Scrolls != nil {
		hidden = max(0, len(c.Rows)-start-max(3, m.view.rows/2-*m.Spec.Input.Scrolls))
		c.Rows = slices.Delete(c.Rows, start, start+hidden)
	}
	return hidden
}

func (m *Machine) hiddenRows() int {
	if m.draft.empty() || !m.enter("{hidden}") {
		return 0
	}
	defer m.exit()
	return m.drawBox(new(layout.Canvas), m.view.cols, "")
}

func (m *Machine) drawTranscript(c *layout.Canvas, width int, base layout.Style) {
	for i := range m.view.transcript {
		e := &m.view.transcript[i]
		if e.width == width || e.template == nil {
			c.Rows = append(c.Rows, e.rows...)
			continue
		}
		start := len(c.Rows)
		m.values["text"] = e.text
		e.width = width
		if m.view.alternate {
			m.values["text"] = tail(e.text, 4*m.view.cols*m.view.rows)
		}
		c.Draw(e.template, m, width, base)
		e.rows = slices.Clone(c.Rows[start:])
	}
}

// paint brings the terminal up to date.
func (m *Machine) paint() {
	v := &m.view
	if !v.stale || !v.open || v.frozen || m.phase >= leaving {
		return
	}
	v.stale = false
	v.canvas.Rows = v.canvas.Rows[:0]
	screen := m.screens["main"]
	switch {
	case m.dialog != nil && m.dialog.Screen.IsZero():
		screen = m.screens["dialog"]
	case m.dialog != nil:
		screen = &m.dialog.Screen
	case m.phase < running:
		screen = m.screens["starting"]
	}
	out := m.syncModes(make([]byte, 0, 1024))
	v.canvas.Draw(screen, m, cmp.Or(m.set.fixedCols, v.cols), "")
	height := 0
	if v.alternate {
		height = v.rows
	}
	v.canvas.Stretch(height)
	rows := v.canvas.Rows
	if v.alternate {
		rows = rows[max(0, len(rows)-v.rows):]
	}
	m.show(v.painter.Paint(out, rows, v.cols, v.rows))
}

// keepFrame leaves what is on the screen where it is, and starts a new frame below.
func (m *Machine) keepFrame() {
	m.paint()
	if !m.view.alternate {
		m.show(m.view.painter.Leave(nil))
	}
	m.view.stale = true
}

func (m *Machine) resized(cols, rows int) {
	v := &m.view
	if v.open && m.phase < leaving {
		m.release()
		v.frozen = v.frozen || m.set.freezeOnResize
		if !v.frozen && (cols != v.cols || rows != v.rows) {
			m.show(v.painter.Reset(nil))
		}
	}
	v.resize(cols, rows)
	v.stale = true
}

// animate turns spinners while a turn lasts, more slowly once it is a long one.
func (m *Machine) animate() {
	if m.turn.script.Silent || m.phase == headless {
		return
	}
	every := 150 * time.Millisecond
	if m.now.Sub(m.turn.began) > 3*time.Second {
		every = time.Second
	}
	m.after(every, frameBatch, func() {
		m.view.frame++
		m.animate()
	})
}

// tickStatus keeps a harmless status line changing for ever.
func (m *Machine) tickStatus() {
	if m.set.ticker > 0 {
		m.values["ticks"] = m.now.Format("15:04:05.000")
		m.after(max(m.set.ticker, time.Millisecond), lifeBatch, m.tickStatus) // the clock shows nothing finer
	}
}

// inputLine is {input}: the draft or its placeholder, with the cursor.
func (m *Machine) inputLine() string {
	if !m.enter("{input}") {
		return ""
	}
	defer m.exit()
	d := &m.draft
	in := &m.Spec.Input
	label := func(c chip) string { return layout.Styled(in.ChipStyle.SGR, c.label) }
	rows := max(1, m.view.rows/2)
	if in.Scrolls != nil {
		rows = mostScrolled
	}
	visible := m.view.cols * rows
	before := tail(d.spell(max(0, d.cursor-2*visible), d.cursor, label), visible)
	for n := strings.Count(before, "\n"); n >= rows; n-- {
		_, before, _ = strings.Cut(before, "\n")
	}
	after := d.spell(d.cursor, min(len(d.text), d.cursor+visible), func(c chip) string { return c.label })
	style := layout.Style("")
	if d.empty() {
		after = cmp.Or(m.suggestion(), in.Placeholder.Text(m))
		style = in.PlaceholderStyle.SGR
		if m.suggestion() != "" && m.set.suggestStyle != nil {
			style = *m.set.suggestStyle
		}
	}
	if in.CaretStyle.SGR == "" {
		return before + layout.Cursor + layout.Styled(style, after)
	}
	if after == "" && !d.empty() {
		return before + layout.Cursor + layout.Styled(in.CaretStyle.SGR, " "+in.EndMark)
	}
	if after == "" || after[0] == '\n' {
		after = " " + after
	}
	_, size := utf8.DecodeRuneInString(after)
	return before + layout.Cursor + layout.Styled(in.CaretStyle.SGR, after[:size]) + layout.Styled(style, after[size:])
}
