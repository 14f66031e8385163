package server

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/keys"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// maxKeys bounds the keys that one send-keys may send, with its -N.
const maxKeys = 4_000_000

func (s *Server) encoding(grid *screen.Screen) keys.Encoding {
	m := grid.Mode()
	e := keys.Encoding{
		Version:   s.version,
		Cursor:    m.Has(screen.AppCursor),
		Keypad:    m.Has(screen.AppKeypad),
		Paste:     m.Has(screen.BracketedPaste),
		CSIu:      s.serverOpts.Text("extended-keys-format") == "csi-u",
		Backspace: s.keyOption(s.serverOpts.Text("backspace")),
	}
	if m.Has(screen.ExtendedKeys2) {
		e.Extended = 2
	} else if m.Has(screen.ExtendedKeys) {
		e.Extended = 1
	}
	return e
}

// A typist gathers keys for a pane and those that are synchronized with it, so that each gets one write.
type typist []typing

// A typing is what one pane is about to be sent.
type typing struct {
	pane     *pane
	encoding keys.Encoding
	data     []byte // gathered so far
}

func (p *pane) takesInput() bool { return p.proc != nil && !p.inputOff && p.mode() == nil }

func (p *pane) typist() (t typist) {
	if !p.takesInput() {
		return nil
	}
	t = typist{{pane: p, encoding: p.srv.encoding(p.screen)}}
	for _, q := range p.window.panes {
		if q != p && q.takesInput() && q.visible() && p.opts.On("synchronize-panes") && q.opts.On("synchronize-panes") {
			t = append(t, typing{pane: q, encoding: p.srv.encoding(q.screen)})
		}
	}
	return t
}

// press reports whether the first pane has a way to be sent the key.
func (t typist) press(k keys.Key) bool {
	for i := range t {
		var ok bool
		t[i].data, ok = t[i].encoding.Append(t[i].data, k)
		if !ok && i == 0 {
			return false
		}
	}
	return true
}

func (t typist) flush() {
	for _, each := range t {
		each.pane.write(each.data)
	}
}

// A sender sends send-keys's keys where they belong: to a client, a mode's key table or the program.
type sender struct {
	*call
	typist
	err error // the first that a binding gave
}

func (s *sender) send(k keys.Key) bool {
	p := s.target.p
	switch m := p.mode(); {
	case s.Has('K'):
		if s.tc != nil {
			s.tc.keyPressed(k, nil)
		}
	case m.scrolls():
		if b := s.srv.tables().find(p.modeTable(), k); b != nil && s.err == nil {
			s.err = s.insert(b.commands, &runState{current: s.target})
		}
	case m != nil:
		if s.tc != nil {
			p.modeKey(s.tc, k)
		}
	default:
		return s.press(k)
	}
	return true
}

func (s *sender) sendWord(word string) {
	if s.Has('H') {
		if n, err := strconv.ParseUint(strings.TrimPrefix(strings.ToLower(word), "0x"), 16, 8); err == nil {
			s.send(keys.Literal | keys.Key(n))
		}
		return
	}
	if !s.Has('l') {
		if k, ok := keys.Parse(word, s.srv.version); ok && k != keys.None && s.send(k) {
			return
		}
	}
	for i, r := range word {
		if _, size := utf8.DecodeRuneInString(word[i:]); r == utf8.RuneError && size == 1 {
			s.send(keys.Literal | keys.Key(word[i]))
		} else {
			s.send(keys.FromRune(r))
		}
	}
}

// keyCount is how many keys the operands of send-keys stand for. An empty one counts, since it takes a turn.
func (c *call) keyCount() (count int) {
	for _, word := range c.Operands() {
		if _, isKey := keys.Parse(word, c.srv.version); c.Has('H') || isKey && !c.Has('l') {
			count++
		} else {
			count += max(1, utf8.RuneCountInString(word))
		}
	}
	return count
}

func sendPrefix(c *call) error {
	name := "prefix"
	if c.Has('2') {
		name = "prefix2"
	}
	s := sender{call: c, typist: c.target.p.typist()}
	s.send(c.srv.keyOption(c.target.s.opts.Text(name)))
	s.flush()
	return s.err
}

var errNotInMode = errors.New("not in a mode")

func sendKeys(c *call) (err error) {
	if c.tc.readOnly() && !c.Has('X') && c.has(quirk.ReadOnlyStopsKeys) {
		return errReadOnly
	}
	p := c.target.p
	m := p.mode()
	times := 1
	if c.Has('N') {
		times, err = libc.Number(c.count('N'), 1, math.MaxUint32&math.MaxInt)
		if err != nil {
			return fmt.Errorf("repeat count %w", err)
		}
		if m != nil && (c.Has('X') || len(c.Args) == 0) {
			if !m.scrolls() {
				return errNotInMode
			}
			m.times = times
		}
	}
	switch {
	case c.Has('X') && !m.scrolls():
		return errNotInMode
	case c.Has('X'):
		return c.modeCommand(m, c.Arg(0), c.Operands()[min(1, len(c.Args)):])
	case c.Has('M'):
		return c.forwardMouse()
	case c.Has('R'):
		p.tape.Output([]byte(asReset))
		p.screen.AbandonSequence()
		p.screen.WriteString("\x1bc")
	}
	if times > 1 && times*c.keyCount() > maxKeys {
		return unsupported("send-keys -N: more than 4 million keys")
	}
	s := sender{call: c, typist: p.typist()}
	defer s.flush()
	if len(c.Args) == 0 {
		if c.state().pressed && !c.Has('N') && !c.Has('R') && !c.has(quirk.NoKeysFromEvent) {
			s.send(c.state().key)
		}
		return s.err
	}
	for range times {
		for _, word := range c.Args {
			s.sendWord(word.Text)
		}
	}
	return s.err
}
