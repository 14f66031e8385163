package console

import "github.com/tmuxsim/tmuxsim/internal/tmux/screen"

// maxResizes bounds the resizes that a buffer remembers.
const maxResizes = 1024

// A buffer is the end of a session's output, with the resizes that fell within
// it. What drops out of it is drawn on a screen, so that a late viewer can be
// brought to the exact state in which the buffered bytes begin.
type buffer struct {
	size    int
	before  *screen.Screen
	first   position
	data    []byte // never overwritten, so viewers send parts of it without the lock
	resizes []resize
}

// A position counts the bytes and resizes since the session began.
type position struct {
	bytes   int64
	resizes int64
}

type resize struct {
	after int64 // bytes
	cols  int
	rows  int
}

func newBuffer(size, cols, rows int) *buffer {
	return &buffer{size: size, before: screen.New(screen.Options{Cols: cols, Rows: rows})}
}

func (b *buffer) end() int64 { return b.first.bytes + int64(len(b.data)) }

func (b *buffer) holds(p position) bool {
	return p.bytes >= b.first.bytes && p.resizes >= b.first.resizes
}

func (b *buffer) write(data []byte) {
	if n := len(b.data) + len(data); n > cap(b.data) {
		b.data = append(make([]byte, 0, 2*n), b.data...)
	}
	b.data = append(b.data, data...)
	b.trim()
}

func (b *buffer) resize(cols, rows int) {
	b.resizes = append(b.resizes, resize{b.end(), cols, rows})
	b.trim()
}

func (b *buffer) trim() {
	for len(b.data) > b.size || len(b.resizes) > maxResizes {
		limit := len(b.data) - b.size
		if limit <= 0 {
			limit = len(b.data)
		}
		event, next, _ := b.read(b.first, limit)
		if event.Type == EventResize {
			b.before.Resize(event.Cols, event.Rows)
			b.resizes = b.resizes[1:]
		} else {
			_, _ = b.before.Write(event.Output)
			b.data = b.data[len(event.Output):]
		}
		b.first = next
	}
}

// read returns the resize or the output at a position that the buffer holds, or false at its end.
func (b *buffer) read(at position, limit int) (Event, position, bool) {
	end := min(b.end(), at.bytes+int64(limit))
	if later := b.resizes[at.resizes-b.first.resizes:]; len(later) > 0 {
		if later[0].after == at.bytes {
			return Event{Type: EventResize, Cols: later[0].cols, Rows: later[0].rows}, position{at.bytes, at.resizes + 1}, true
		}
		end = min(end, later[0].after)
	}
	output := b.data[at.bytes-b.first.bytes : end-b.first.bytes : end-b.first.bytes]
	return Event{Type: EventOutput, Output: output}, position{end, at.resizes}, len(output) > 0
}

// preamble returns what takes a terminal in any state to the one in which the buffer begins.
func (b *buffer) preamble() []Event {
	cols, rows := b.before.Size()
	reset := []byte("\x1bc")
	if b.first.bytes > 0 {
		// A viewer that fell behind may be inside a string, and not every
		// terminal's full reset leaves the alternate screen or clears the history.
		reset = b.before.Paint([]byte("\x1b\\\x1b[?1049l\x1bc\x1b[3J"), 0)
	}
	return []Event{{Type: EventResize, Cols: cols, Rows: rows}, {Type: EventOutput, Output: reset}}
}
