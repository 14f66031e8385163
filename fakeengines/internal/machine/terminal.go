package machine

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// The private modes that the interpreter sets itself.
const (
	cursorMode    = 25
	alternateMode = 1049
	pasteMode     = 2004
)

const floodChunk = 256 << 10

// terminal is what the engine has changed about its terminal.
type terminal struct {
	open      bool // it has been set up
	alternate bool // the alternate screen is in use
	hidden    bool // the cursor is
	title     string
	lagging   []byte // output that a slow engine has not printed yet
}

func appendModes(out []byte, on bool, modes ...int) []byte {
	final := byte('l')
	if on {
		final = 'h'
	}
	for _, mode := range modes {
		out = append(out, "\x1b[?"...)
		out = strconv.AppendInt(out, int64(mode), 10)
		out = append(out, final)
	}
	return out
}

func (m *Machine) setUpTerminal() {
	m.view.open = true
	m.view.stale = true
	m.show(appendModes([]byte(m.Terminal.Queries), true, m.Terminal.Modes...))
	if m.set.bracketedPaste {
		m.after(m.set.bracketedPasteAfter, lifeBatch, func() { m.show(appendModes(nil, true, pasteMode)) })
	}
}

// syncModes appends what makes the screen, cursor and title right for the next frame.
func (m *Machine) syncModes(out []byte) []byte {
	v := &m.view
	t := &m.Terminal
	if alternate := t.Alternate != nil && t.Alternate.Holds(m); alternate != v.alternate {
		if alternate && m.phase == running && !m.set.gateHistory {
			out = v.painter.Paint(out, nil, v.cols, v.rows) // or the last gate would be back on exit
		}
		out = appendModes(appendModes(out, alternate, alternateMode), alternate, t.Mouse...)
		out = v.painter.Reset(out)
		v.alternate = alternate
	}
	if hidden := !t.Cursor || m.dialog != nil; hidden != v.hidden {
		out = appendModes(out, !hidden, cursorMode)
		v.hidden = hidden
	}
	if title := t.Title.Text(m); title != "" && title != v.title {
		v.title = title
		out = append(out, "\x1b]0;"+strings.Map(printable, title)+"\a"...)
	}
	return out
}

func printable(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}

func (m *Machine) restoreTerminal() {
	v := &m.view
	if !v.open {
		return
	}
	out := v.lagging
	if v.alternate {
		out = appendModes(out, false, m.Terminal.Mouse...)
	}
	if v.alternate && !m.set.leaveFrame {
		out = appendModes(out, false, alternateMode)
	} else {
		out = v.painter.Leave(out)
	}
	out = appendModes(appendModes(out, false, m.Terminal.Modes...), false, pasteMode)
	out = appendModes(out, true, cursorMode)
	if v.title != "" && !m.Terminal.KeepsTitle && !m.set.leaveFrame {
		out = append(out, "\x1b]0;\a"...)
	}
	v.terminal = terminal{}
	m.effects.Output = append(m.effects.Output, out...)
}

// suspend gives the terminal back, as Ctrl-Z does. In a pane there is no shell to type fg in.
func (m *Machine) suspend() {
	m.restoreTerminal()
	m.view.suspended = true
	m.raw = false
	m.print(m.screens["suspended"].Printed(m))
	m.effects.Suspend = true
}

func (m *Machine) resume() {
	if !m.view.suspended || m.phase >= leaving {
		return
	}
	m.view.suspended = false
	m.raw = true
	m.setUpTerminal()
	m.show(m.view.painter.Reset(nil))
}

// show prints to the screen, late if the scenario says that the engine lags.
func (m *Machine) show(out []byte) {
	v := &m.view
	switch {
	case m.set.repaintLag > 0 && m.phase == running && m.now.After(m.in.readyAt) && len(out) > 0:
		v.lagging = append(v.lagging, out...)
		m.after(m.set.repaintLag, lifeBatch, func() {
			due := min(len(out), len(v.lagging)) // a suspension prints all of it early
			m.effects.Output = append(m.effects.Output, v.lagging[:due]...)
			v.lagging = v.lagging[due:]
		})
	case m.effects.Output == nil:
		m.effects.Output = out
	default:
		m.effects.Output = append(m.effects.Output, out...)
	}
}

// print writes plain output, below the frame if there is one.
func (m *Machine) print(text string) {
	if m.view.open && text != "" {
		m.effects.Output = m.view.painter.Leave(m.effects.Output)
	}
	m.effects.Output = append(m.effects.Output, text...)
}

// emit prints exact bytes, with a pause before each piece.
func (m *Machine) emit(pieces []string) {
	if len(pieces) > 0 {
		m.after(m.set.emitGap, lifeBatch, func() {
			m.paint()
			m.effects.Output = append(m.effects.Output, pieces[0]...)
			m.emit(pieces[1:])
		})
	}
}

// flood prints that many bytes of numbered lines, a piece at a time, and then goes on.
func (m *Machine) flood(size int, then func()) {
	if size <= 0 {
		then()
		return
	}
	var out []byte
	for len(out) < min(size, floodChunk) {
		out = fmt.Appendf(out, "output with %d bytes to go\n", size-len(out))
	}
	m.view.frozen = true
	m.print(string(out))
	m.after(time.Millisecond, lifeBatch, func() {
		m.view.frozen = false
		if m.view.open && (size <= len(out) || !m.turn.active) {
			m.view.forget(m.turn.prompt)
			m.show(m.view.painter.Reset(nil))
		}
		if m.turn.active {
			m.flood(size-len(out), then)
		}
	})
}
