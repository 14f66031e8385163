// Package format expands tmux's #{...} formats.
package format

import (
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// Limits on one expansion. The depth is tmux's own; past the others, which keep
// a format that feeds on itself from taking the server down, it is refused.
const (
	maxDepth = 100
	maxWork  = 64 << 20 // bytes read and written, with stepCost for each step
	stepCost = 64
	maxTimed = 8191 // the longest text that goes through strftime
)

// A Scope is what a format is about: a client, a session, a window and a pane.
type Scope interface {
	Version() lang.Version
	Now() time.Time
	// Lookup finds an option, a variable or an environment variable.
	Lookup(name string) (string, bool)
	// Loop lists the scopes of an S, W, P or L loop, sorted by a modifier's
	// argument, and says which is active if wanted. It fails if there is nothing to loop over.
	Loop(kind byte, order string, wantActive bool) (scopes []Scope, active int, ok bool)
	// Lines is the text of the pane's screen.
	Lines() []string
	// Job is the latest output of a #() command, given as written and as expanded.
	Job(written, command string) string
	// Refuse reports something that tmux can do and this package cannot.
	Refuse(reason string)
}

// Expand expands a format.
func Expand(s Scope, format string) string { return expander{Scope: s}.start(format) }

// ExpandTime expands a format, and strftime's conversions in it.
func ExpandTime(s Scope, format string) string { return expander{Scope: s, timed: true}.start(format) }

// Trace is ExpandTime, and logs each step as display-message -v does.
func Trace(s Scope, format string, log func(string)) string {
	return expander{Scope: s, timed: true, logger: log}.start(format)
}

// True reports whether an expansion counts as true.
func True(s string) bool { return s != "" && s != "0" }

// Bool is a truth as formats write it.
func Bool(b bool) string {
	if b {
		return "1"
	}
	return "0"
}

func (e expander) start(format string) string {
	e.work = new(int)
	text := e.expand(format)
	if *e.work > maxWork {
		e.Refuse("a format that takes more than 64 MB of work")
		return ""
	}
	return text
}

// An expander is one expansion of a format.
type expander struct {
	Scope
	work   *int         // counts towards the limit on one expansion
	depth  int          // of formats within formats
	timed  bool         // strftime is applied first
	noJobs bool         // #() expands to nothing
	logger func(string) // for display-message -v, or nil
}

func (e expander) log(words ...string) {
	if e.logger != nil {
		e.logger("#" + strings.Repeat(" ", min(e.depth, 10)) + strings.Join(words, ""))
	}
}

func (e expander) has(q quirk.Quirk) bool { return q.In(e.Version()) }

// spend counts work, and reports whether it is within the limit.
func (e expander) spend(bytes int) bool {
	*e.work += bytes + stepCost
	return *e.work <= maxWork
}

var shorthands = [256]string{
	'D': "pane_id", 'F': "window_flags", 'H': "host", 'I': "window_index", 'P': "pane_index",
	'S': "session_name", 'T': "pane_title", 'W': "window_name", 'h': "host_short",
}

func (e expander) expand(format string) string {
	e.depth++
	if format == "" || e.depth > maxDepth || !e.spend(len(format)) {
		return ""
	}
	e.log("expanding format: ", format)
	text := e.scan(format)
	e.log("result is: ", text)
	return text
}

func (e expander) scan(format string) string {
	if e.timed && strings.Contains(format, "%") {
		format = libc.Strftime(format, e.Now())
		if len(format) > maxTimed {
			return ""
		}
	}
	if !strings.Contains(format, "#") {
		return format
	}
	var b strings.Builder
	b.Grow(min(len(format), 128))
	afterStyle := len(format) // how much is left once the last #[...] has ended
	for {
		at := strings.IndexByte(format, '#')
		if at == len(format)-1 && at >= 0 && !e.has(quirk.LastHashKept) {
			return b.String() + format[:at]
		}
		if at < 0 || at == len(format)-1 {
			return b.String() + format
		}
		b.WriteString(format[:at])
		format = format[at:]
		hashes := len(format) - len(strings.TrimLeft(format, "#"))
		text := format[:2]
		used := 2
		ok := true
		switch c := format[1]; {
		case strings.HasPrefix(format[hashes:], "["): // a style, or an escaped one, is left to whoever draws it
			text = format[:hashes+1]
			used = hashes + 1
			if end := Skip(format, "]"); end >= 0 && !e.has(quirk.RawLiterals) {
				afterStyle = len(format) - end
			}
		case c == '(':
			text, used, ok = e.job(format)
		case c == '{':
			used = Skip(format, "}") + 1
			if used == 0 {
				return b.String()
			}
			e.log("found #{}: ", format[2:used-1])
			text, ok = e.replace(format[2 : used-1])
		case c == '#' || c == '}' || c == ',':
			text = format[1:2]
		case shorthands[c] != "" && len(format)-2 < afterStyle:
			e.log("found ", text, ": ", shorthands[c])
			text, _ = e.replace(shorthands[c])
		}
		if !ok || !e.spend(len(text)+hashes) {
			return b.String()
		}
		b.WriteString(text)
		format = format[used:]
	}
}

func (e expander) job(format string) (text string, used int, ok bool) {
	for depth := 0; used < len(format); {
		c := format[used]
		used++
		if c == '(' {
			depth++
		} else if c == ')' {
			depth--
			if depth > 0 {
				continue
			}
			if written := format[2 : used-1]; !e.noJobs {
				e.noJobs = true
				e.timed = false
				text = e.expand(e.Job(written, e.expand(written)))
			}
			return text, used, true
		}
	}
	return "", 0, false
}

func isEscape(s string, i int) bool {
	return s[i] == '#' && i+1 < len(s) && strings.IndexByte(",#{}:", s[i+1]) >= 0
}

// Skip finds the first of some bytes that is neither escaped nor inside #{...}, or returns -1.
func Skip(s, stops string) int {
	depth := 0
	for i := 0; i < len(s); i++ {
		if isEscape(s, i) {
			i++
			if s[i] == '{' {
				depth++
			}
			continue
		}
		if s[i] == '}' {
			depth--
		}
		if depth == 0 && strings.IndexByte(stops, s[i]) >= 0 {
			return i
		}
	}
	return -1
}

// cut divides operands at the first comma.
func cut(s string) (first, rest string, found bool) {
	if at := Skip(s, ","); at >= 0 {
		return s[:at], s[at+1:], true
	}
	return s, "", false
}

// unescape removes the # of each escape that is outside #{...}.
func unescape(s string) string {
	var b strings.Builder
	for i, depth := 0, 0; i < len(s); i++ {
		switch {
		case strings.HasPrefix(s[i:], "#{"):
			depth++
		case depth == 0 && isEscape(s, i):
			i++
		case s[i] == '}':
			depth--
		}
		b.WriteByte(s[i])
	}
	return b.String()
}
