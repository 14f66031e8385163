package screen

import (
	"unicode/utf8"
	"unsafe"
)

const (
	esc = 0x1b
	del = 0x7f

	maxString        = 1<<20 - 1 // bytes in an OSC or DCS string
	maxIntermediates = 3
	sweepEvery       = 16 << 10 // bytes of output
)

type state uint8

const (
	inText state = iota
	inEscape
	inCSI
	inDCSHeader
	inDCS
	inDCSEscape
	inOSC
	inAPC
	inRename
	inIgnoredString
)

// A parser is the part of an escape sequence or character that has arrived so far.
type parser struct {
	state state

	// The header of a CSI or DCS sequence, or what follows a bare ESC.
	params        params
	intermediates uint32 // the private marker and intermediate bytes, first byte highest
	closed        bool   // an intermediate has ended the parameters
	malformed     bool   // the sequence will be ignored
	tooLong       bool   // the string has passed its limit

	text    []byte // the body of a string
	pending []byte // the raw bytes of an unfinished sequence

	char [utf8.UTFMax]byte // a UTF-8 character so far
	have int               // how many of its bytes have come
	need int               // how many it has in all, or 0
}

func (p *parser) enter(st state) {
	p.state = st
	p.params.reset()
	p.intermediates = 0
	p.closed = false
	p.malformed = false
	p.tooLong = false
	p.text = p.text[:0]
}

// Pending returns the start of an escape sequence whose end has not arrived, as capture-pane -P does.
func (s *Screen) Pending() []byte { return s.parser.pending }

// InString reports whether the program began an OSC, DCS or similar string and
// has not ended it. tmux abandons one after five seconds.
func (s *Screen) InString() bool { return s.parser.state >= inDCSHeader }

// AbandonSequence forgets an unfinished escape sequence, and resets the pen.
func (s *Screen) AbandonSequence() {
	s.parser.enter(inText)
	s.parser.pending = nil
	s.last = 0
	s.resetPen()
}

// Write draws a program's output. It never fails and does not keep data.
func (s *Screen) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		n := min(len(rest), sweepEvery)
		s.parse(rest[:n])
		s.sweep()
		rest = rest[n:]
	}
	s.joiner = false
	return len(data), nil
}

// WriteString is Write for a string, for callers that have no use for its results.
func (s *Screen) WriteString(data string) {
	_, _ = s.Write(unsafe.Slice(unsafe.StringData(data), len(data)))
}

func (s *Screen) parse(data []byte) {
	p := &s.parser
	start := 0 // of the sequence being read
	for i := 0; i < len(data); {
		switch b := data[i]; {
		case p.state == inText && b == esc:
			p.pending = p.pending[:0]
			start = i
			p.enter(inEscape)
			i++
			if i < len(data) && data[i] == '[' {
				p.state = inCSI
				i++
			}
		case p.state == inText:
			i += s.text(data[i:])
		case p.state == inCSI && b >= '0' && b <= ';' && !p.closed:
			i += p.params.read(data[i:])
		default:
			s.sequenceByte(b)
			i++
		}
	}
	if p.state == inText {
		p.pending = p.pending[:0]
	} else if len(p.pending) < maxString {
		p.pending = append(p.pending, data[start:]...)
	}
}

// text handles one control, one character or one run of ASCII, and returns its length.
func (s *Screen) text(data []byte) int {
	switch b := data[0]; {
	case b < ' ':
		s.control(b)
	case b < del:
		n := 1
		for n < len(data) && data[n]-' ' < del-' ' {
			n++
		}
		s.endCharacter()
		s.printASCII(data[:n])
		return n
	case b > del:
		s.last = 0
		if r, n := utf8.DecodeRune(data); n > 1 && s.parser.need == 0 {
			s.printRune(r)
			return n + s.continueRule(data[:n], data[n:])
		}
		s.characterByte(b)
	}
	return 1
}

// characterByte collects UTF-8 that is split or broken. Like tmux, it takes as
// many bytes as the first one promises before it looks at them.
func (s *Screen) characterByte(b byte) {
	p := &s.parser
	if p.need == 0 {
		p.have = 0
		switch {
		case b < 0xc2 || b > 0xf4:
			p.need = 1
		case b < 0xe0:
			p.need = 2
		case b < 0xf0:
			p.need = 3
		default:
			p.need = 4
		}
	}
	p.char[p.have] = b
	p.have++
	if p.have < p.need {
		return
	}
	if r, n := utf8.DecodeRune(p.char[:p.have]); n > 1 {
		p.need = 0
		s.printRune(r)
	}
	s.endCharacter()
}

// endCharacter gives up on a character whose bytes stopped coming.
func (s *Screen) endCharacter() {
	if s.parser.need != 0 {
		s.parser.need = 0
		s.printReplacement()
	}
}

func (s *Screen) printReplacement() {
	if !s.quirks.dropsBrokenUTF8 {
		s.printCell(glyph(utf8.RuneError, 1) | s.ink.bits(s.pen.Style, &s.ink.pen))
	}
}

// sequenceByte takes one byte inside an escape sequence.
func (s *Screen) sequenceByte(b byte) {
	p := &s.parser
	switch {
	case p.state == inDCS && b == esc:
		p.state = inDCSEscape
	case p.state == inDCSEscape && b == '\\':
		p.state = inText
		s.deviceControl()
	case p.state == inDCS, p.state == inDCSEscape:
		p.state = inDCS
		p.collect(b)
	case b == esc:
		s.endString("\x1b\\")
		p.enter(inEscape)
	case b == 0x18, b == 0x1a:
		s.control(b)
		s.endString("\x1b\\")
	case p.state == inOSC && b == '\a':
		s.endString("\a")
	case p.state > inDCSHeader:
		if b >= ' ' && p.state != inIgnoredString {
			p.collect(b)
		}
	case b < ' ':
		if p.state != inDCSHeader {
			s.control(b)
		}
	case b >= del:
	case b < '0':
		p.intermediate(b)
		p.closed = true
	case p.state == inEscape:
		s.escapeFinal(b)
	default:
		s.headerByte(b)
	}
}

// headerByte takes a parameter, private marker or final byte of a CSI or DCS sequence.
func (s *Screen) headerByte(b byte) {
	p := &s.parser
	switch {
	case b >= '@' && p.state == inDCSHeader:
		p.state = inDCS
		p.collect(b)
	case b >= '@':
		p.state = inText
		if !p.malformed && !p.tooLong && p.params.finish() {
			s.controlSequence(b)
		}
	case p.closed, b == ':', b >= '<' && (p.intermediates != 0 || p.params.size > 0):
		p.malformed = true
		if p.state == inDCSHeader {
			p.state = inIgnoredString
		}
	case b >= '<':
		p.intermediate(b)
	default:
		p.params.read([]byte{b})
	}
}

func (s *Screen) escapeFinal(b byte) {
	p := &s.parser
	next := inText
	if p.intermediates == 0 {
		next = introducers[b]
	}
	switch next {
	case inText:
		p.state = inText
		if !p.tooLong {
			s.escape(b)
		}
	case inCSI:
		p.state = inCSI
	default:
		p.state = next
		s.last = 0
	}
}

// introducers are the bytes after ESC that begin a longer sequence.
var introducers = [del]state{
	'[': inCSI, 'P': inDCSHeader, ']': inOSC, '_': inAPC, 'k': inRename, 'X': inIgnoredString, '^': inIgnoredString,
}

func (p *parser) intermediate(b byte) {
	if p.intermediates>>(8*(maxIntermediates-1)) != 0 {
		p.tooLong = true
		return
	}
	p.intermediates = p.intermediates<<8 | uint32(b)
}

func (p *parser) collect(b byte) {
	if len(p.text) == maxString {
		p.tooLong = true
		return
	}
	p.text = append(p.text, b)
}

// endString acts on the string that has just ended, if there is one.
func (s *Screen) endString(terminator string) {
	p := &s.parser
	ended := p.state
	p.state = inText
	if p.tooLong {
		return
	}
	switch ended {
	case inOSC:
		s.osCommand(string(p.text), terminator)
	case inAPC:
		s.programTitle(string(p.text))
	case inRename:
		if name := string(p.text); s.opts.Rename != nil && Printable(name) {
			s.opts.Rename(name)
		}
	}
}
