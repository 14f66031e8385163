package screen

import (
	"fmt"
	"slices"
	"strings"
)

// The size of a cell in pixels, as tmux assumes it with no client.
const cellWidth, cellHeight = 16, 32

func (s *Screen) reply(format string, args ...any) {
	if s.opts.Reply != nil {
		s.opts.Reply(fmt.Appendf(nil, format, args...))
	}
}

// query answers a control sequence that asks something, and reports whether it is one.
func (s *Screen) query(name uint32, p *params) bool {
	q := s.quirks
	n := p.get(0, 0)
	switch name {
	case 'c':
		if n == 0 && q.noGraphics {
			s.reply("\x1b[?1;2c")
		} else if n == 0 {
			s.reply("\x1b[?1;2;4c")
		}
	case secondary | 'c':
		if n == 0 {
			s.reply("\x1b[>84;0;0c")
		}
	case secondary | 'q':
		if n == 0 {
			s.reply("\x1bP>|tmux %s\x1b\\", q.name())
		}
	case 'n':
		switch n {
		case 5:
			s.reply("\x1b[0n")
		case 6:
			s.reply("\x1b[%d;%dR", s.y+1, s.x+1)
		}
	case private | 'S':
		if action := p.get(1, 0); q.noGraphics || p.n > 3 {
			return !q.noGraphics
		} else if n == 1 && (action == 1 || action == 2 || action == 4) {
			s.reply("\x1b[?1;0;1024S")
		} else {
			s.reply("\x1b[?%d;3;%dS", n, p.get(2, 0))
		}
	case private | 'n':
		if n == 996 && !q.noModeReports {
			s.reportTheme()
		}
		return !q.noModeReports
	case request | 'p':
		if !q.noModeReports {
			s.reportMode(n)
		}
		return !q.noModeReports
	case requestANSI | 'p':
		if q.reportsEveryMode && n == 4 {
			s.reply("\x1b[4;%d$y", modeState(s.mode.Has(Insert)))
		} else if q.reportsEveryMode && n > 0 {
			s.reply("\x1b[%d;%d$y", n, modeUnknown)
		}
		return q.reportsEveryMode
	default:
		return false
	}
	return true
}

// What DECRQM says of a mode.
const (
	modeUnknown   = 0
	modeOn        = 1
	modeOff       = 2
	modeAlwaysOff = 4
)

func modeState(on bool) int {
	if on {
		return modeOn
	}
	return modeOff
}

func (s *Screen) reportMode(number int) {
	mode := s.Mode()
	if !s.quirks.reportsEveryMode {
		mode &^= ThemeUpdates // tmux always calls it off
	}
	if s.cursorStyle == 0 && !s.mode.Has(blinkChosen) {
		mode.set(CursorBlinking, s.defaultCursorStyle()%2 == 1)
	}
	state := modeUnknown
	reported := s.quirks.reportsEveryMode && number > 0
	switch number {
	case 3:
		state = modeAlwaysOff
	case 6:
		state = modeState(mode.Has(Origin))
	case 47, 1047, 1049:
		state = modeState(mode.Has(Alternate))
	case 2026:
		state = modeState(mode.Has(Synchronized))
	}
	for _, m := range &privateModes {
		if m.number == number {
			state = modeState(mode.Has(m.mode))
			reported = reported || m.reported
		}
	}
	if reported {
		s.reply("\x1b[?%d;%d$y", number, state)
	}
}

func (s *Screen) defaultCursorStyle() int {
	names := []string{"blinking-block", "block", "blinking-underline", "underline", "blinking-bar", "bar"}
	return slices.Index(names, s.option("cursor-style")) + 1
}

// reportTheme says whether the background is dark or light, if it is known.
func (s *Screen) reportTheme() {
	_, bg := s.reportedColors()
	if bg == Default {
		return
	}
	theme := 1
	if r, g, b := bg.RGB(); int(r)+int(g)+int(b) > 382 {
		theme = 2
	}
	s.reply("\x1b[?997;%dn", theme)
}

// deviceControl handles a DCS string. Only DECRQSS gets an answer; images and passthrough are dropped.
func (s *Screen) deviceControl() {
	p := &s.parser
	if p.tooLong || p.intermediates != '$' || p.text[0] != 'q' || s.quirks.noModeReports {
		return
	}
	switch {
	case !strings.HasPrefix(string(p.text), "q q"):
		s.reply("\x1bP0$r\x1b\\")
	case s.cursorStyle == 0:
		s.reply("\x1bP1$r q%d q\x1b\\", s.defaultCursorStyle())
	default:
		s.reply("\x1bP1$r q%d q\x1b\\", s.CursorStyle())
	}
}

// windowOperations handles CSI t, whose parameters are operations, each followed by its operands.
func (s *Screen) windowOperations(p *params) {
	for i := 0; p.get(i, invalid) != invalid; i++ {
		op := p.values[i]
		operands := 0
		switch op {
		case 3, 4, 8:
			operands = 2
		case 9, 10, 22, 23:
			operands = 1
		}
		for range operands {
			i++
			if p.get(i, invalid) == invalid {
				return
			}
		}
		switch ofTitle := p.values[i] == 0 || p.values[i] == 2; {
		case op == 22 && ofTitle:
			s.pushTitle()
		case op == 23 && ofTitle:
			s.popTitle()
		default:
			s.reportSize(op)
		}
	}
}

func (s *Screen) reportSize(op int) {
	height := s.rows
	width := s.cols
	switch {
	case op == 18 && s.quirks.columnsFirst:
		height, width = width, height
	case s.quirks.columnsFirst:
		return
	case op == 14, op == 15:
		height *= cellHeight
		width *= cellWidth
	case op == 16:
		height = cellHeight
		width = cellWidth
	case op != 18 && op != 19:
		return
	}
	s.reply("\x1b[%d;%d;%dt", op-10, height, width)
}
