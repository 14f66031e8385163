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
	open      bool
	alternate bool
	hidden    bool
	title     string
	lagging   []byte // output that a slow engine has not printed yet
}

func appendModes(out []byte, on bool, modes ...int) []byte {
	final := byte('l')
	if on {
		final = 'h'
	}
	for _, mode := range modes {
		out = append(strconv.AppendInt(append(out, "\x1b[?"...), int64(mode), 10), final)
	}
	return out
}

func (m *Machine) setUpTerminal() {
	m.view.open = true
	m.view.stale = true
	m.show(appendModes([]byte(m.Terminal.Queries), true, m.Terminal.Modes...))
	if m.set.bracketedPaste {
		m.after(m.set.bracketedPasteAfter, lifeTimer, func() { m.show(appendModes(nil, true, pasteMode)) })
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
		out = append(append(append(out, "\x1b]0;"...), strings.Map(printable, title)...), '\a')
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
	m.step.Output = append(m.step.Output, out...)
}

// show prints to the screen, late if the scenario says that the engine lags.
func (m *Machine) show(out []byte) {
	v := &m.view
	switch {
	case m.set.repaintLag > 0 && m.phase == running && m.now.After(m.in.readyAt) && len(out) > 0:
		v.lagging = append(v.lagging, out...)
		m.after(m.set.repaintLag, lifeTimer, func() {
			m.step.Output = append(m.step.Output, v.lagging[:len(out)]...)
			v.lagging = v.lagging[len(out):]
		})
	case m.step.Output == nil:
		m.step.Output = out
	default:
		m.step.Output = append(m.step.Output, out...)
	}
}

// print writes plain output, below the frame if there is one.
func (m *Machine) print(text string) {
	if m.view.open && text != "" {
		m.step.Output = m.view.painter.Leave(m.step.Output)
	}
	m.step.Output = append(m.step.Output, text...)
}

// emit prints exact bytes, with a pause before each piece.
func (m *Machine) emit(pieces []string) {
	if len(pieces) > 0 {
		m.after(m.set.emitGap, lifeTimer, func() {
			m.paint()
			m.step.Output = append(m.step.Output, pieces[0]...)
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
	m.after(time.Millisecond, lifeTimer, func() {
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
