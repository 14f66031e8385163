package keys

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// maxSequence is longer than any sequence that is a key.
const maxSequence = 32

// An Input is a key, or a report of the mouse.
type Input struct {
	Key   Key
	Mouse *Report
}

// A Report is what a terminal says of the mouse, in xterm's codes.
type Report struct {
	Code     int
	X        int // from 0
	Y        int // from 0
	Released bool
}

// Action is what the mouse did, with which button and modifiers. Button 4 is none.
func (r Report) Action() (a Action, button int, mods Key) {
	for i, bit := range [...]Key{Shift, Meta, Ctrl} {
		if r.Code&(4<<i) != 0 {
			mods |= bit
		}
	}
	button = r.Code&3 + 1
	switch {
	case r.Code&64 != 0:
		return WheelUp + Action(r.Code&1), 0, mods
	case r.Released:
		return MouseUp, button, mods
	case r.Code&32 != 0:
		return MouseDrag, button, mods
	}
	return MouseDown, button, mods
}

// Decode reads the first key of a terminal's input. It takes nothing if the
// rest of a sequence may still come, unless that has been waited for.
func Decode(b []byte, waited bool, v lang.Version) (in Input, size int) {
	switch r, n := utf8.DecodeRune(b); {
	case !waited && (!utf8.FullRune(b) || len(b) == 1 && r == 0x1b):
		return in, 0
	case r == utf8.RuneError && n == 1:
		return Input{Key: Literal | Key(b[0])}, 1
	case r != 0x1b || len(b) == 1:
		return Input{Key: fromCharacter(r, v)}, n
	}
	if b[1] == '[' || b[1] == 'O' {
		end := bytes.IndexFunc(b[2:min(len(b), maxSequence)], func(r rune) bool { return r < '0' || r > '?' }) + 3
		if end == 2 && len(b) < maxSequence && !waited {
			return in, 0
		} else if in, ok := sequence(string(b[:end]), v); ok {
			return in, end
		}
	}
	if b[1] == 0x1b {
		return Input{Key: Escape}, 1
	}
	in, size = Decode(b[1:], waited, v)
	if size == 0 {
		return in, 0
	}
	return Input{Key: in.Key | Meta}, size + 1
}

func fromCharacter(r rune, v lang.Version) Key {
	switch k := FromRune(r); {
	case r == 0x7f:
		return BSpace
	case r >= ' ' || k == Tab || k == Enter || k == Escape || quirk.ControlKeysAreBytes.In(v):
		return k
	case r == 0:
		return ' ' | Ctrl
	case r <= 26:
		return k + 'a' - 1 | Ctrl
	default:
		return k + '@' | Ctrl
	}
}

var otherSequences = [...]struct {
	text string
	key  Key
}{
	{"\x1b[H", Home}, {"\x1bOH", Home}, {"\x1b[F", End}, {"\x1bOF", End}, {"\x1b[I", FocusIn}, {"\x1b[O", FocusOut},
	{"\x1b[200~", PasteStart}, {"\x1b[201~", PasteEnd},
}

func sequence(s string, v lang.Version) (Input, bool) {
	for _, other := range otherSequences {
		if s == other.text {
			return Input{Key: other.key}, true
		}
	}
	var n []int
	for field := range strings.SplitSeq(strings.TrimPrefix(s[2:max(2, len(s)-1)], "<"), ";") {
		number, _ := strconv.Atoi(field)
		n = append(n, number)
	}
	mods := Key(0)
	final := s[len(s)-1]
	for i, bit := range [...]Key{Shift, Meta, Ctrl} {
		if len(n) > 1 && (n[1]-1)&(1<<i) != 0 {
			mods |= bit
		}
	}
	code := -1
	switch {
	case strings.HasPrefix(s, "\x1b[<") && len(n) == 3 && final|0x20 == 'm':
		return Input{Mouse: &Report{n[0], n[1] - 1, n[2] - 1, final == 'm'}}, true
	case len(n) == 2 && final == 'u':
		code = n[0]
	case len(n) == 3 && n[0] == 27 && final == '~':
		code = n[2]
	}
	if code > 0 && code <= utf8.MaxRune {
		k, ok := (fromCharacter(rune(code), v) | mods).fold(v)
		return Input{Key: k}, ok
	}
	for i, key := range &named {
		if s == key.plain || s == key.application {
			return Input{Key: namedBase + Key(i)}, true
		} else if s == strings.Replace(key.modified, "_", strconv.Itoa(modifierNumber(mods)), 1) {
			return Input{Key: namedBase + Key(i) | mods}, true
		}
	}
	return Input{}, false
}
