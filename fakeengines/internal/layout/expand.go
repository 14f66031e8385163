package layout

import (
	"strconv"
	"strings"
)

// MaxText bounds a template with its values filled in.
const MaxText = 32 << 20

// A span is a piece of a line with its value filled in.
type span struct {
	kind  kind
	text  string
	width int // -1 until it is measured
	style Style
}

// expand appends the line's spans. A line that opens with a false {if}, with
// neither {else} nor {end}, is left out altogether.
func (l *line) expand(spans []span, s Scope, base Style) (_ []span, shown bool) {
	for i, size := 0, 0; i < len(l.ops); {
		o := &l.ops[i]
		i++
		switch o.kind {
		case opIf:
			if !o.cond.Holds(s) {
				if i == 1 && o.jump > len(l.ops) {
					return spans, false
				}
				i = o.jump
			}
		case opElse:
			i = o.jump
		case opValue, opChoice:
			value := o.value(s)
			size += len(value)
			if size > MaxText {
				s.Overflow()
				return spans, false
			}
			spans = append(spans, span{opValue, value, -1, base + o.style})
		default:
			spans = append(spans, span{o.kind, o.text, o.width, base + o.style})
		}
	}
	return spans, true
}

func (o *op) value(s Scope) string {
	value := s.Value(o.text)
	if o.kind == opChoice {
		n, _ := strconv.Atoi(value)
		return o.choices[max(n, 0)%len(o.choices)]
	}
	for _, f := range o.filters {
		if len(value) <= MaxText {
			value = f(value)
		}
	}
	return value
}

// Text fills in the template as plain text, with no layout: for titles, paths and files.
func (t *Template) Text(s Scope) string {
	return t.join(s, func(_ Style, text string) string { return text })
}

// Marked is Text with its styles kept as marks, for use as a value in another template.
func (t *Template) Marked(s Scope) string { return t.join(s, Styled) }

// Printed is Text with its styles as escape sequences, for a terminal to wrap as it will.
func (t *Template) Printed(s Scope) string {
	return t.join(s, func(style Style, text string) string {
		if style == "" {
			return text
		}
		return string(appendStyle(nil, style)) + text + "\x1b[0m"
	})
}

func (t *Template) join(s Scope, styled func(Style, string) string) string {
	var buffer [8]span
	var b strings.Builder
	for i := range t.lines {
		if b.Len() > MaxText {
			s.Overflow()
			return ""
		}
		spans, shown := t.lines[i].expand(buffer[:0], s, "")
		if len(t.lines) == 1 && len(spans) == 1 && spans[0].kind <= opValue && !strings.HasSuffix(t.source, "\n") {
			return styled(spans[0].style, spans[0].text)
		}
		for _, sp := range spans {
			if sp.kind <= opValue {
				b.WriteString(styled(sp.style, sp.text))
			}
		}
		if shown && (i < len(t.lines)-1 || strings.HasSuffix(t.source, "\n")) {
			b.WriteByte('\n')
		}
	}
	return b.String()
}
