// Package layout turns the screen templates of a fake engine into terminal output.
package layout

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
)

const (
	mostErrors = 50
	mostNested = 16 // styles within styles, or filters on a value
)

// A Vocabulary is the names that templates and conditions may use.
type Vocabulary struct {
	Variables []string // sorted
	Blocks    []string
	Styles    map[string]Style
}

func (v *Vocabulary) checkVariable(name string) error {
	if _, ok := slices.BinarySearch(v.Variables, name); ok || len(name) > 1 && name[0] == '$' {
		return nil
	}
	return fmt.Errorf("unknown variable %q%s", name, suggest.Hint(name, v.Variables))
}

// A Scope gives a template its values.
type Scope interface {
	Value(name string) string
	// Block appends the rows of {>name} to the canvas.
	Block(c *Canvas, name string, width int, base Style)
	// Overflow is told that a template was cut short, having passed MaxText.
	Overflow()
}

// A Template is text with <style> tags and {directives}, which lays itself out at any width.
type Template struct {
	source string
	lines  []line
}

type line struct {
	ops  []op
	gap  bool // it stretches to take up spare rows
	flow bool // it wraps at any character, as a terminal does
	cut  bool // it ends in an ellipsis instead of wrapping
}

type kind uint8

const (
	opText kind = iota
	opValue
	opChoice
	opBlock
	opFill
	opHang
	opCursor
	opIf
	opElse
)

type op struct {
	kind    kind
	text    string // the text, glyph or name
	width   int
	style   Style
	filters []func(string) string
	choices []string
	cond    *Cond
	jump    int // the op to go on from when a branch is not taken or has ended
}

// A LineError is a fault in one line of a template.
type LineError struct {
	Line int // from 0
	Err  error
}

func (e *LineError) Error() string { return e.Err.Error() }

// UnmarshalText keeps the source for Compile.
func (t *Template) UnmarshalText(text []byte) error {
	*t = Template{source: string(text)}
	return nil
}

// IsZero reports whether the template is empty.
func (t *Template) IsZero() bool { return t.source == "" }

// Compile checks the template and prepares it for use. Each error is a *LineError.
func (t *Template) Compile(v *Vocabulary) (errs []error) {
	t.lines = nil
	for text := range strings.Lines(t.source) {
		p := parser{vocabulary: v}
		if err := p.parse(strings.TrimSuffix(text, "\n")); err != nil {
			errs = append(errs, &LineError{len(t.lines), err})
			if len(errs) == mostErrors {
				break
			}
		}
		t.lines = append(t.lines, p.line)
	}
	return errs
}

// Uses lists the blocks that a compiled template includes.
func (t *Template) Uses() (blocks []string) {
	for _, l := range t.lines {
		for _, o := range l.ops {
			if o.kind == opBlock {
				blocks = append(blocks, o.text)
			}
		}
	}
	return blocks
}

type parser struct {
	line
	vocabulary *Vocabulary
	styles     []Style
	open       []int // the if or else op of each branch that has not ended
}

func (p *parser) parse(text string) error {
	var literal strings.Builder
	flush := func() {
		if literal.Len() > 0 {
			p.add(op{kind: opText, text: literal.String(), width: Width(literal.String())})
			literal.Reset()
		}
	}
	for text != "" {
		if len(text) > 1 && text[0] == '\\' && (text[1] == '{' || text[1] == '<') {
			literal.WriteByte(text[1])
			text = text[2:]
			continue
		}
		body, ok := tag(text)
		if !ok {
			literal.WriteByte(text[0])
			text = text[1:]
			continue
		}
		flush()
		handle := p.directive
		if text[0] == '<' {
			handle = p.style
		}
		if err := handle(body); err != nil {
			return err
		}
		text = text[len(body)+2:]
	}
	flush()
	for _, i := range p.open {
		p.ops[i].jump = len(p.ops) + 1 // past the end: an untaken branch with no {end}
	}
	return nil
}

// tag returns what is inside the tag that text starts with. Brackets that do not
// open on a name, as in JSON or "a < b", are ordinary text.
func tag(text string) (body string, ok bool) {
	closer := "}"
	openers := "abcdefghijklmnopqrstuvwxyz$->"
	if text[0] == '<' {
		closer = ">"
		openers = "abcdefghijklmnopqrstuvwxyz0123456789#/"
	} else if text[0] != '{' {
		return "", false
	}
	body, _, ok = strings.Cut(text[1:], closer)
	return body, ok && body != "" && strings.Contains(openers, body[:1])
}

func (p *parser) add(o op) {
	for _, s := range p.styles {
		o.style += s
	}
	p.ops = append(p.ops, o)
}

func (p *parser) style(body string) error {
	if body == "/" {
		if len(p.styles) == 0 {
			return errors.New("</> closes no style")
		}
		p.styles = p.styles[:len(p.styles)-1]
		return nil
	}
	if len(p.styles) == mostNested {
		return fmt.Errorf("more than %d styles are open; </> closes one", mostNested)
	}
	style, err := ParseStyle(body, p.vocabulary.Styles)
	if err != nil {
		return fmt.Errorf(`%w (write \< for a plain <)`, err)
	}
	p.styles = append(p.styles, style)
	return nil
}

func (p *parser) directive(body string) error {
	word, rest, _ := strings.Cut(body, " ")
	switch word {
	case "if":
		cond := &Cond{source: rest}
		p.open = append(p.open, len(p.ops))
		p.add(op{kind: opIf, cond: cond})
		return cond.Compile(p.vocabulary)
	case "else", "end":
		return p.endBranch(word)
	case "fill":
		if rest == "" {
			rest = " "
		}
		if Width(rest) != 1 {
			return fmt.Errorf("{fill %s}: want one narrow character", rest)
		}
		p.add(op{kind: opFill, text: rest})
	case "spin":
		p.add(op{kind: opChoice, text: "frame", choices: strings.Split(rest, "|")})
	case "pick":
		p.add(op{kind: opChoice, text: "turns", choices: strings.Split(rest, "|")})
	case "hang":
		p.add(op{kind: opHang})
	case "cursor":
		p.add(op{kind: opCursor})
	case "blank": // YAML drops a last line that is empty, and editors drop spaces at a line's end
	case "gap":
		p.gap = true
	case "flow":
		p.flow = true
	case "cut":
		p.cut = true
	default:
		return p.reference(body)
	}
	return nil
}

func (p *parser) endBranch(word string) error {
	last := len(p.open) - 1
	if last < 0 {
		return fmt.Errorf("{%s} with no {if} before it on the line", word)
	}
	branch := p.open[last]
	p.open = p.open[:last]
	if word == "else" {
		p.open = append(p.open, len(p.ops))
		p.add(op{kind: opElse})
	}
	p.ops[branch].jump = len(p.ops)
	return nil
}

func (p *parser) reference(body string) error {
	if name, ok := strings.CutPrefix(body, ">"); ok {
		if !slices.Contains(p.vocabulary.Blocks, name) {
			return fmt.Errorf("unknown screen %q%s", name, suggest.Hint(name, p.vocabulary.Blocks))
		}
		p.add(op{kind: opBlock, text: name})
		return nil
	}
	words := strings.Split(body, "|")
	if len(words) > 1+mostNested {
		return fmt.Errorf("more than %d filters on one value", mostNested)
	}
	o := op{kind: opValue, text: words[0]}
	for _, word := range words[1:] {
		f, err := parseFilter(word)
		if err != nil {
			return err
		}
		o.filters = append(o.filters, f)
	}
	p.add(o)
	if err := p.vocabulary.checkVariable(o.text); err != nil {
		return fmt.Errorf(`%w (write \{ for a plain {)`, err)
	}
	return nil
}
