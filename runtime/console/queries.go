package console

import (
	"bytes"
	"slices"
)

const (
	esc = 0x1b

	// maxQuery is the length past which an unfinished sequence is passed on unexamined.
	maxQuery = 4096
)

// A queryFilter removes the sequences that would make a viewer's terminal type an answer.
type queryFilter struct {
	held []byte // the start of a sequence
	out  []byte
}

// apply returns the output without its queries, valid until the next call.
// Unless this is the last output, a sequence that is cut off waits for its end.
func (f *queryFilter) apply(data []byte, last bool) []byte {
	if len(f.held) > 0 {
		data = slices.Concat(f.held, data)
	}
	f.held = f.held[:0]
	f.out = f.out[:0]
	for {
		start := bytes.IndexByte(data, esc)
		if start < 0 {
			f.out = append(f.out, data...)
			return f.out
		}
		f.out = append(f.out, data[:start]...)
		data = data[start:]
		n, query := scanSequence(data[:min(len(data), maxQuery)])
		switch {
		case n == 0 && !last && len(data) < maxQuery:
			f.held = append(f.held, data...)
			return f.out
		case n == 0:
			n = 1
		}
		if !query {
			f.out = append(f.out, data[:n]...)
		}
		data = data[n:]
	}
}

// scanSequence returns the length of the escape sequence that begins data, or 0
// if it is cut off, and whether it is a query.
func scanSequence(data []byte) (n int, query bool) {
	if len(data) < 2 {
		return 0, false
	}
	switch data[1] {
	case 'Z':
		return 2, true
	case '[':
		for i := 2; i < len(data); i++ {
			if data[i] == esc {
				return i, false
			}
			if data[i] >= '@' {
				return i + 1, isControlQuery(data[2:i], data[i])
			}
		}
	case ']', 'P':
		body := bytes.IndexAny(data[2:], "\a\x1b")
		end := 2 + body + 1
		switch {
		case body < 0, data[end-1] == esc && end == len(data):
			return 0, false
		case data[end-1] == esc && data[end] == '\\':
			end++
		case data[end-1] == esc:
			end--
		}
		return end, isStringQuery(data[1], data[2:2+body])
	default:
		return 1, false
	}
	return 0, false
}

func isControlQuery(params []byte, final byte) bool {
	starts := func(prefix string) bool { return bytes.HasPrefix(params, []byte(prefix)) }
	switch final {
	case 'c': // device attributes
		return true
	case 'n': // status and cursor position
		return !starts(">")
	case 'p': // a mode's state
		return bytes.HasSuffix(params, []byte("$"))
	case 'q': // the terminal's version
		return starts(">")
	case 'm', 'u', 'S': // key modifiers, the kitty keyboard and graphics
		return starts("?")
	case 't': // the window's place, size and title
		return len(params) >= 2 && (starts("1") && params[1] != ';' || starts("20") || starts("21"))
	}
	return false
}

func isStringQuery(introducer byte, body []byte) bool {
	if introducer == 'P' {
		return bytes.HasPrefix(body, []byte("$q")) || bytes.HasPrefix(body, []byte("+q"))
	}
	fields := bytes.Split(body, []byte(";"))
	isText := slices.Contains([]string{"0", "1", "2", "7", "8"}, string(fields[0]))
	return !isText && slices.ContainsFunc(fields, func(field []byte) bool { return string(field) == "?" })
}
