// Package keys names keys, and converts between them and a terminal's bytes.
package keys

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// A Key is a key with its modifiers. Keys sort as list-keys orders them: ASCII,
// mouse events, named keys, user keys and other characters, and then by modifier.
type Key uint64

// Modifiers, and the mark of a byte that is sent as it is.
const (
	Meta Key = 1 << (32 + iota)
	Ctrl
	Shift
	Literal
	modifiers = Meta | Ctrl | Shift
)

// Keys that are characters.
const (
	Tab    Key = '\t'
	Enter  Key = '\r'
	Escape Key = 0x1b
)

// Events that are not keys, and the bases of the other ranges.
const (
	FocusIn Key = 0x100 + iota
	FocusOut
	Any
	PasteStart
	PasteEnd
	None

	mouseBase Key = 0x1000
	namedBase Key = 0x4000
	userBase  Key = 0x5000
	runeBase  Key = 0x10000
	userKeys      = 1000
)

// The named keys that the server itself looks at.
const (
	BSpace = namedBase
	Delete = namedBase + 13 + iota // after F1 to F12 and Insert
	Home
	End
	PageDown
	PageUp
	BTab
	Up
	Down
	Left
	Right
)

// A namedKey is a key that a terminal sends as a sequence.
type namedKey struct {
	names       string // the first is the one printed
	plain       string
	application string // in cursor or keypad mode
	modified    string // with _ for the modifiers' number
}

var named = [...]namedKey{
	{names: "BSpace"},
	{"F1", "\x1bOP", "", "\x1b[1;_P"}, {"F2", "\x1bOQ", "", "\x1b[1;_Q"},
	{"F3", "\x1bOR", "", "\x1b[1;_R"}, {"F4", "\x1bOS", "", "\x1b[1;_S"},
	{"F5", "\x1b[15~", "", "\x1b[15;_~"}, {"F6", "\x1b[17~", "", "\x1b[17;_~"},
	{"F7", "\x1b[18~", "", "\x1b[18;_~"}, {"F8", "\x1b[19~", "", "\x1b[19;_~"},
	{"F9", "\x1b[20~", "", "\x1b[20;_~"}, {"F10", "\x1b[21~", "", "\x1b[21;_~"},
	{"F11", "\x1b[23~", "", "\x1b[23;_~"}, {"F12", "\x1b[24~", "", "\x1b[24;_~"},
	{"IC Insert", "\x1b[2~", "", "\x1b[2;_~"}, {"DC Delete", "\x1b[3~", "", "\x1b[3;_~"},
	{"Home", "\x1b[1~", "", "\x1b[1;_H"}, {"End", "\x1b[4~", "", "\x1b[1;_F"},
	{"NPage PageDown PgDn", "\x1b[6~", "", "\x1b[6;_~"}, {"PPage PageUp PgUp", "\x1b[5~", "", "\x1b[5;_~"},
	{"BTab", "\x1b[Z", "", ""},
	{"Up", "\x1b[A", "\x1bOA", "\x1b[1;_A"}, {"Down", "\x1b[B", "\x1bOB", "\x1b[1;_B"},
	{"Left", "\x1b[D", "\x1bOD", "\x1b[1;_D"}, {"Right", "\x1b[C", "\x1bOC", "\x1b[1;_C"},
	{"KP/", "/", "\x1bOo", ""}, {"KP*", "*", "\x1bOj", ""}, {"KP-", "-", "\x1bOm", ""},
	{"KP7", "7", "\x1bOw", ""}, {"KP8", "8", "\x1bOx", ""}, {"KP9", "9", "\x1bOy", ""},
	{"KP+", "+", "\x1bOk", ""},
	{"KP4", "4", "\x1bOt", ""}, {"KP5", "5", "\x1bOu", ""}, {"KP6", "6", "\x1bOv", ""},
	{"KP1", "1", "\x1bOq", ""}, {"KP2", "2", "\x1bOr", ""}, {"KP3", "3", "\x1bOs", ""},
	{"KPEnter", "\n", "\x1bOM", ""}, {"KP0", "0", "\x1bOp", ""}, {"KP.", ".", "\x1bOn", ""},
}

var asciiNames = [...]string{
	"[NUL]", "[SOH]", "[STX]", "[ETX]", "[EOT]", "[ENQ]", "[ASC]", "[BEL]", "[BS]", "Tab", "[LF]",
	"[VT]", "[FF]", "Enter", "[SO]", "[SI]", "[DLE]", "[DC1]", "[DC2]", "[DC3]", "[DC4]", "[NAK]",
	"[SYN]", "[ETB]", "[CAN]", "[EM]", "[SUB]", "Escape", "[FS]", "[GS]", "[RS]", "[US]", "Space",
}

var eventNames = [...]string{"FocusIn", "FocusOut", "Any", "PasteStart", "PasteEnd", "None"}

// FromRune is the key that types a character.
func FromRune(r rune) Key {
	if r < utf8.RuneSelf {
		return Key(r)
	}
	return runeBase + Key(r)
}

// Base is the key without its modifiers.
func (k Key) Base() Key { return k &^ (modifiers | Literal) }

// Rune is the character of a key that has no modifiers, if it is one.
func (k Key) Rune() (rune, bool) {
	if k >= runeBase && k < Meta {
		return rune(k - runeBase), true
	}
	return rune(k), k < utf8.RuneSelf
}

// Control is the key of a letter with Ctrl held.
func Control(letter byte, v lang.Version) Key {
	k, _ := (Key(letter) | Ctrl).fold(v)
	return k
}

// Parse reads a key's name, such as "C-a", "M-Up", "Enter" or "0x41".
func Parse(name string, v lang.Version) (Key, bool) {
	switch {
	case strings.EqualFold(name, "None"):
		return None, true
	case strings.EqualFold(name, "Any"):
		return Any, true
	case strings.HasPrefix(name, "0x"):
		digits := name[2 : len(name)-len(strings.TrimLeft(name[2:], "0123456789abcdefABCDEF"))]
		n, err := strconv.ParseUint(digits, 16, 31)
		return FromRune(rune(n)), err == nil && utf8.ValidRune(rune(n)) && (n > 0 || !quirk.NoControlCodes.In(v))
	}
	var mods Key
	if len(name) > 1 && name[0] == '^' {
		mods = Ctrl
		name = name[1:]
		if len(name) == 1 {
			name = string(unicode.ToLower(rune(name[0])))
		}
	}
	for ; len(name) > 1 && name[1] == '-'; name = name[2:] {
		at := strings.IndexByte("mcs", name[0]|0x20)
		if at < 0 {
			return 0, false
		}
		mods |= Meta << at
	}
	k, ok := parseBase(name, v)
	if !ok {
		return 0, false
	}
	return (k | mods).fold(v)
}

// fold turns Ctrl and a character into its control byte, in the releases that do.
func (k Key) fold(v lang.Version) (Key, bool) {
	base := k.Base()
	if !quirk.ControlKeysAreBytes.In(v) || k&Ctrl == 0 || base >= utf8.RuneSelf ||
		strings.IndexByte("!#()+,-.0123456789:;<=>'`/\r\t\x1b\x7f\x00", byte(base)) >= 0 {
		return k, true
	}
	rest := k & (Meta | Shift)
	if base == '?' {
		return rest | 0x7f, true
	}
	return rest | base&0x1f, base == ' ' || base >= '@' && base <= 'z'
}

func parseBase(name string, v lang.Version) (Key, bool) {
	if r, size := utf8.DecodeRuneInString(name); size == len(name) {
		return FromRune(r), r >= ' ' && (r != utf8.RuneError || size > 1)
	}
	for b, known := range asciiNames {
		if strings.EqualFold(name, known) && (known[0] != '[' || !quirk.ControlKeysAreBytes.In(v)) {
			return Key(b), true
		}
	}
	for i := range named {
		for known := range strings.SplitSeq(named[i].names, " ") {
			if strings.EqualFold(name, known) {
				return namedBase + Key(i), true
			}
		}
	}
	if digits, ok := strings.CutPrefix(name, "User"); ok {
		n, err := strconv.ParseUint(digits, 10, 16)
		return userBase + Key(n), err == nil && (n < userKeys || n == userKeys && !quirk.LastUserKeyMissing.In(v))
	}
	return parseMouse(name, v)
}

// Name is a key's name as tmux prints it.
func (k Key) Name(v lang.Version) string {
	if k&Literal != 0 {
		return string([]byte{byte(k)})
	}
	prefix := ""
	for _, m := range [...]struct {
		bit  Key
		name string
	}{{Ctrl, "C-"}, {Meta, "M-"}, {Shift, "S-"}} {
		if k&m.bit != 0 {
			prefix += m.name
		}
	}
	switch base := k.Base(); {
	case base < ' ' && asciiNames[base][0] == '[' && quirk.ControlKeysAreBytes.In(v):
		if k == 0 {
			return "C-Space"
		}
		return prefix + "C-" + strings.ToLower(string(rune('@'+base)))
	case base <= ' ':
		return prefix + asciiNames[base]
	case base == 0x7f:
		return prefix + "C-?"
	case base >= FocusIn && base <= None:
		return prefix + eventNames[base-FocusIn]
	case k.IsMouse():
		return prefix + mouseName(base)
	case base >= namedBase && base < userBase:
		name, _, _ := strings.Cut(named[base-namedBase].names, " ")
		return prefix + name
	case base >= userBase && base < runeBase:
		return prefix + "User" + strconv.Itoa(int(base-userBase))
	}
	r, _ := k.Base().Rune()
	return prefix + string(r)
}
