package keys

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// An Encoding is all that decides which bytes a key sends to a program.
type Encoding struct {
	Version   lang.Version
	Cursor    bool // the application mode of the cursor keys
	Keypad    bool // that of the keypad
	Paste     bool // bracketed paste is on
	Extended  int  // the modifyOtherKeys level
	CSIu      bool // extended keys are written CSI code;modifiers u
	Backspace Key
}

// Append adds the bytes of a key to b. It fails if the key has none in this encoding.
func (e Encoding) Append(b []byte, k Key) ([]byte, bool) {
	old := quirk.ControlKeysAreBytes.In(e.Version)
	switch base := k.Base(); {
	case k&Literal != 0:
		return append(b, byte(k)), true
	case k == BSpace:
		return append(b, e.Erase()), true
	case base == BSpace:
		k = Key(e.Erase()) | k&modifiers
	case base == BTab && !old && (e.Extended == 2 || e.Extended == 1 && quirk.OldExtendedKeys.In(e.Version)):
		k = Tab | Shift | k&modifiers
	case base == BTab && !old:
		k = BTab
	case base >= FocusIn && base < namedBase, base >= userBase && base < runeBase:
		if e.Paste && (k == PasteStart || k == PasteEnd) {
			b = fmt.Appendf(b, "\x1b[%d~", 200+k-PasteStart)
		}
		return b, !old || k != Any && (base < userBase || quirk.NoControlTab.In(e.Version))
	}
	r, isRune := k.Base().Rune()
	switch {
	case !isRune:
		return e.appendNamed(b, k)
	case old:
		return e.appendOld(b, k, r)
	case k&modifiers == 0 && (r >= ' ' || k == Tab || k == Enter || k == Escape):
		return utf8.AppendRune(b, r), true
	case e.Extended == 0, e.Extended == 1 && e.classicInMode1(k, r):
		return appendClassic(b, k, r)
	}
	return appendExtended(b, k, r, e.CSIu)
}

// Erase is the byte that the backspace key sends.
func (e Encoding) Erase() byte {
	switch k := e.Backspace; {
	case k < 0x7f:
		return byte(k)
	case k&modifiers == Ctrl && k.Base() >= '@' && k.Base() <= 'z' && !quirk.OldExtendedKeys.In(e.Version):
		return byte(k) & 0x1f
	}
	return 0x7f
}

// modifierNumber is xterm's parameter for a key's modifiers.
func modifierNumber(k Key) int {
	n := 1
	for i, bit := range [...]Key{Shift, Meta, Ctrl} {
		if k&bit != 0 {
			n += 1 << i
		}
	}
	return n
}

func appendMeta(b []byte, k Key) []byte {
	if k&Meta != 0 {
		return append(b, 0x1b)
	}
	return b
}

func (e Encoding) appendNamed(b []byte, k Key) ([]byte, bool) {
	key := &named[k.Base()-namedBase]
	isKeypad := k.Base() > Right
	switch {
	case k&modifiers != 0 && key.modified != "":
		return append(b, strings.Replace(key.modified, "_", string(rune('0'+modifierNumber(k))), 1)...), true
	case k&(Ctrl|Shift) != 0 && k.Base() == BTab && e.Extended != 0: // tmux's own number for the key leaks out
		if quirk.NoExtraButtons.In(e.Version) {
			return appendExtended(b, k, 0x10e0ab, true)
		}
		return appendExtended(b, k, 0x10e1a7, true)
	case k&(Ctrl|Shift) != 0:
		return b, k&modifiers == Ctrl && quirk.ControlKeysAreBytes.In(e.Version)
	case key.application != "" && (isKeypad && e.Keypad || !isKeypad && e.Cursor):
		return append(appendMeta(b, k), key.application...), true
	}
	return append(appendMeta(b, k), key.plain...), true
}

func (e Encoding) classicInMode1(k Key, r rune) bool {
	if k&Ctrl == 0 {
		return k&Meta != 0
	}
	hasByte := r == ' ' || r == '/' || r >= '2' && r <= '8' || r >= '@' && r <= '~'
	return hasByte && (k&Meta == 0 || !quirk.OldExtendedKeys.In(e.Version))
}

// appendClassic encodes as a VT100 would, which drops Shift and most of Ctrl.
func appendClassic(b []byte, k Key, r rune) ([]byte, bool) {
	const from = "1!9(0)=+;:'\",<.>/-8?2 34567\r\n\t"
	const to = "119900=+;;'',,..\x1f\x1f\x7f\x7f\x00\x00\x1b\x1c\x1d\x1e\x1f\r\n\t"
	b = appendMeta(b, k)
	if k&Ctrl != 0 && r < utf8.RuneSelf {
		switch at := strings.IndexRune(from, r); {
		case at >= 0:
			r = rune(to[at])
		case r >= '@' && r <= '~':
			r &= 0x1f
		default:
			return b, false
		}
	}
	return utf8.AppendRune(b, r), true
}

func appendExtended(b []byte, k Key, r rune, csiU bool) ([]byte, bool) {
	switch n := modifierNumber(k); {
	case n == 1:
		return b, false
	case csiU:
		return fmt.Appendf(b, "\x1b[%d;%du", r, n), true
	default:
		return fmt.Appendf(b, "\x1b[27;%d;%d~", n, r), true
	}
}

// appendOld encodes for the releases in which a control key is already its byte.
func (e Encoding) appendOld(b []byte, k Key, r rune) ([]byte, bool) {
	const from = "26-/"
	const to = "\x00\x1e\x1f\x1f"
	ownTab := !quirk.NoControlTab.In(e.Version)
	switch {
	case k&(Ctrl|Shift) == 0 || r >= utf8.RuneSelf:
		return utf8.AppendRune(appendMeta(b, k), r), true
	case ownTab && k&^Meta == Tab|Ctrl|Shift && (e.Extended == 0 || k&Meta != 0):
		return append(appendMeta(b, k), "\x1b[Z"...), true
	case ownTab && k == Tab|Ctrl|Shift:
		return append(b, "\x1b[1;5Z"...), true
	case ownTab && k&^Meta == Tab|Ctrl && (e.Extended == 0 || k&Meta != 0):
		return append(appendMeta(b, k), '\t'), true
	case e.Extended != 0:
		if r < ' ' && k.Base() != Tab && k.Base() != Enter && k.Base() != Escape && !quirk.NoControlCodes.In(e.Version) {
			k = k | Ctrl
			r += '@'
		}
		return appendExtended(b, k, r, true)
	}
	if at := strings.IndexRune(from, r); at >= 0 && k&modifiers == Ctrl {
		b = append(b, to[at])
	}
	return b, k&modifiers == Ctrl
}
