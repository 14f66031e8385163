package format

import (
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// A modifier is one of the items before the colon in #{...:...}.
type modifier struct {
	name string
	args []string
}

func (m modifier) arg(i int) string {
	if i < len(m.args) {
		return m.args[i]
	}
	return ""
}

func (m modifier) flag(i int, letter string) bool { return strings.Contains(m.arg(i), letter) }

type modifiers []modifier

// last finds the last modifier with one of some names and at least so many arguments.
func (ms modifiers) last(args int, names ...string) (found modifier, ok bool) {
	for _, m := range ms {
		for _, name := range names {
			if m.name == name && len(m.args) >= args {
				found = m
				ok = true
			}
		}
	}
	return found, ok
}

func (ms modifiers) has(name string) bool {
	_, ok := ms.last(0, name)
	return ok
}

// syntax says whether a name is a modifier in this release, and whether it takes arguments.
func (e expander) syntax(name string) (known, takesArgs bool) {
	switch name {
	case "l", "a", "b", "d", "n", "w", "E", "T", "<", ">", "||", "&&", "!=", "==", "<=", ">=":
		return true, false
	case "m", "C", "N", "s", "t", "=", "p", "e", "q":
		return true, true
	case "c":
		return !e.has(quirk.NoColourModifier), false
	case "!", "!!", "R":
		return !e.has(quirk.BinaryLogic), name == "R"
	case "S", "W", "P", "L":
		return name != "L" || !e.has(quirk.NoClientLoop), !e.has(quirk.UnsortedLoops)
	}
	return false, false
}

func endsModifier(s string) bool { return s != "" && (s[0] == ';' || s[0] == ':') }

func isPunct(c byte) bool {
	return c > ' ' && c < 0x7f && (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z')
}

// parse takes the modifiers from the front of a key, if all of them are well formed.
func (e expander) parse(key string) (modifiers, string) {
	var list modifiers
	for rest := key; strings.Contains(rest, ":"); {
		if rest[0] == ':' {
			return list, rest[1:]
		}
		var m modifier
		m, rest = e.parseOne(strings.TrimPrefix(rest, ";"))
		if m.name == "" && !strings.HasPrefix(rest, ":") {
			break
		}
		list = append(list, m)
	}
	return nil, key
}

func (e expander) parseOne(s string) (m modifier, rest string) {
	for n := 1; n <= 2 && n < len(s); n++ {
		if known, _ := e.syntax(s[:n]); known && endsModifier(s[n:]) {
			return modifier{name: s[:n]}, s[n:]
		}
	}
	if known, takesArgs := e.syntax(s[:1]); !known || !takesArgs {
		return m, s
	}
	m.name = s[:1]
	rest = s[1:]
	if !isPunct(rest[0]) || rest[0] == '-' {
		end := Skip(rest, ":;")
		if end < 0 {
			return modifier{}, s
		}
		m.args = []string{e.expand(rest[:end])}
		return m, rest[end:]
	}
	for stops := rest[:1] + ";:"; !endsModifier(rest); {
		if endsModifier(rest[1:]) {
			return m, rest[1:]
		}
		end := Skip(rest[1:], stops) + 1
		if end == 0 {
			break
		}
		m.args = append(m.args, e.expand(rest[1:end]))
		rest = rest[end:]
	}
	return m, rest
}

// replace expands the inside of #{...}. A failure ends the format around it.
func (e expander) replace(key string) (string, bool) {
	mods, body := e.parse(key)
	value, ok := e.evaluate(mods, body)
	if !ok {
		e.log("failed ", key)
		return "", false
	}
	if len(mods) > 0 {
		value = e.finish(mods, value)
	}
	e.log("replaced '", key, "' with '", value, "'")
	return value, true
}

// finish applies the modifiers that work on any value.
func (e expander) finish(mods modifiers, value string) string {
	if mods.has("E") {
		value = e.expand(value)
	} else if mods.has("T") {
		timed := e
		timed.timed = true
		value = timed.expand(value)
	}
	for _, m := range mods {
		if m.name == "s" && len(m.args) >= 2 {
			value = e.substitute(value, e.expand(m.args[0]), e.expand(m.args[1]), m.flag(2, "i"))
		}
	}
	if m, ok := mods.last(1, "="); ok {
		value = truncate(value, e.width(m.args[0]), m.arg(1))
	}
	if m, ok := mods.last(1, "p"); ok {
		width := e.width(m.args[0])
		if missing := max(width, -width) - screen.StringWidth(value); missing > 0 && e.spend(missing) {
			if padding := strings.Repeat(" ", missing); width > 0 {
				value += padding
			} else {
				value = padding + value
			}
		}
	}
	if mods.has("n") {
		value = strconv.Itoa(len(value))
	}
	if mods.has("w") {
		value = strconv.Itoa(Width(value))
	}
	return value
}

// The most that a width and a precision may be, in the releases that bound them.
const (
	maxWidth     = 10_000
	maxPrecision = 100
)

// bounded reads a modifier's number, which may be negative.
func (e expander) bounded(s string, most int) (int, error) {
	if e.has(quirk.UnboundedFormats) {
		return libc.Number(s, libc.IntMin, libc.IntMax)
	}
	return libc.Number(s, -most, most)
}

// width reads the number of = or p, which is 0 if it is none.
func (e expander) width(s string) int {
	n, _ := e.bounded(s, maxWidth)
	return n
}

func truncate(value string, limit int, marker string) string {
	if limit > 0 {
		if short := KeepLeft(value, limit); short != value {
			return short + marker
		}
	} else if limit < 0 {
		if short := KeepRight(value, -limit); short != value {
			return marker + short
		}
	}
	return value
}
