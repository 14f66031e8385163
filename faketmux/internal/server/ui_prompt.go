package server

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/keys"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

var promptTypes = []string{"command", "search", "target", "window-target"}

// A prompt is a line being typed in the status line.
type prompt struct {
	label    string
	input    []rune
	cursor   int    // an index into input
	kind     string // which history it has
	recalled int    // how far back in that
	style    byte   // 1 for one character, k for one key, N for a number, or 0

	onChange func(text string)
	onDone   func(text string, answered bool)
}

func (p *prompt) set(text string) { p.input, p.cursor = []rune(text), len([]rune(text)) }

func (c *Client) closePrompt() { c.answer("", false) }

func (c *Client) answer(text string, answered bool) {
	if p := c.prompt; p != nil {
		c.prompt = nil
		p.onDone(text, answered)
	}
}

// promptKey reports whether the prompt took the key.
func (c *Client) promptKey(k keys.Key) bool {
	p := c.prompt
	name := k.Name(c.srv.version)
	r, isRune := k.Rune()
	switch before := string(p.input); {
	case p.style == 'k':
		c.answer(name, true)
	case p.style == 'N' && (r < '0' || r > '9'):
		c.answer(before, true)
		return false
	case name == "Escape" || name == "C-c" || name == "C-g":
		c.closePrompt()
	case p.style == '1':
		c.answer(string(r), isRune)
	case name == "Enter" || name == "C-j":
		c.srv.remember(p.kind, before)
		c.answer(before, true)
	default:
		if isRune && r >= ' ' {
			p.input = slices.Insert(p.input, p.cursor, r)
			p.cursor++
		} else if !p.edit(name, c.srv.promptHistory[p.kind]) && !k.IsMouse() {
			c.srv.refuse(c, unsupported("the key "+name+" at a prompt"))
		}
		if p.onChange != nil && string(p.input) != before {
			p.onChange(string(p.input))
		}
	}
	return true
}

// edit applies an editing key, and reports whether it is one.
func (p *prompt) edit(name string, history []string) bool {
	cut := func(from, to int) {
		from = max(0, from)
		to = min(to, len(p.input))
		p.input = slices.Delete(p.input, from, to)
		p.cursor = from
	}
	recall := func(step int) {
		p.recalled = max(0, min(p.recalled+step, len(history)))
		p.set(append(slices.Clip(history), "")[len(history)-p.recalled])
	}
	switch name {
	case "Left", "C-b":
		p.cursor = max(0, p.cursor-1)
	case "Right", "C-f":
		p.cursor = min(len(p.input), p.cursor+1)
	case "Home", "C-a":
		p.cursor = 0
	case "End", "C-e":
		p.cursor = len(p.input)
	case "BSpace", "C-h":
		cut(p.cursor-1, p.cursor)
	case "DC", "C-d":
		cut(p.cursor, p.cursor+1)
	case "C-u":
		cut(0, len(p.input))
	case "C-k":
		cut(p.cursor, len(p.input))
	case "C-w":
		words := strings.TrimRight(string(p.input[:p.cursor]), " ")
		cut(len([]rune(words[:strings.LastIndexByte(words, ' ')+1])), p.cursor)
	case "Up", "C-p":
		recall(1)
	case "Down", "C-n":
		recall(-1)
	default:
		return false
	}
	return true
}

func (s *Server) remember(kind, line string) {
	history := s.promptHistory[kind]
	if line == "" || len(history) > 0 && history[len(history)-1] == line {
		return
	}
	if s.promptHistory == nil {
		s.promptHistory = map[string][]string{}
	}
	history = append(history, line)
	s.promptHistory[kind] = history[max(0, len(history)-s.serverOpts.Number("prompt-history-limit")):]
}

// asking is the continuation of a command that waits for a person, unless it is told not to or cannot.
func (c *call) asking() continuation {
	if c.Has('i') || c.has(quirk.PromptsNeverWait) && c.Name != "display-panes" {
		return continuation{call: c}
	}
	return c.continuation()
}

func commandPrompt(c *call) error {
	tc := c.tc
	kind := c.GetOr('T', "command")
	if tc.prompt != nil {
		return nil
	} else if !slices.Contains(promptTypes, kind) {
		return errors.New("unknown type: " + kind)
	}
	template := lang.Word{Text: "%1"}
	labels := ":"
	space := ""
	if len(c.Args) > 0 {
		template = c.Args[0]
		name, _, _ := strings.Cut(template.Text, " ")
		template.Text = c.expandIf('F', template.Text)
		labels = "(" + name + ")"
	}
	labels = c.GetOr('p', labels)
	if c.Has('p') || len(c.Args) > 0 {
		space = " "
	}
	questions := strings.Split(labels, ",")
	inputs := strings.Split(c.Get('I'), ",")
	if c.Has('l') {
		questions = []string{labels}
		inputs = []string{c.Get('I')}
		space = ""
	}
	k := c.asking()
	var ask func(answers []string)
	ask = func(answers []string) {
		sc := c.scope(tc, target{})
		p := &prompt{label: sc.expandTime(questions[len(answers)]) + space, kind: kind, style: pick([]byte("1Nk"), c.Has)}
		if c.Has('i') {
			p.onChange = func(text string) { k.run(filled(template, []string{"=" + text})) }
		} else if len(answers) < len(inputs) {
			p.set(sc.expandTime(inputs[len(answers)]))
		}
		p.onDone = func(text string, answered bool) {
			answers = append(answers, text)
			switch {
			case !answered || c.Has('i'):
				k.finish(nil)
			case len(answers) < len(questions):
				ask(answers)
			default:
				k.run(filled(template, answers))
			}
		}
		tc.prompt = p
	}
	ask(nil)
	return nil
}

func confirmBefore(c *call) error {
	command := c.Args[0]
	yes := c.GetOr('c', "y")
	command.Text = c.expand(command.Text)
	list, err := c.commands(command)
	if err != nil {
		return err
	} else if len(yes) != 1 || yes[0] < ' ' || yes[0] > '~' {
		return errors.New("invalid confirm key")
	}
	label := c.GetOr('p', fmt.Sprintf("Confirm '%s'? (%s/n)", first(list).Name, yes))
	k := c.asking()
	c.tc.closePrompt()
	c.tc.prompt = &prompt{label: c.targetScope().expandTime(label) + " ", style: '1', onDone: func(text string, _ bool) {
		if text == yes || text == "\r" && c.Has('y') {
			k.run(command)
			return
		}
		k.exitWith(1)
		k.finish(nil)
	}}
	return nil
}

func promptHistory(c *call) error {
	kinds := promptTypes
	if kind, ok := c.Lookup('T'); ok {
		kinds = []string{kind}
		if !slices.Contains(promptTypes, kind) {
			return errors.New("invalid type: " + kind)
		}
	}
	for _, kind := range kinds {
		if c.Name == "clear-prompt-history" {
			delete(c.srv.promptHistory, kind)
			continue
		}
		c.print("History for " + kind + ":\n")
		for i, line := range c.srv.promptHistory[kind] {
			c.print(fmt.Sprintf("%d: %s", i+1, line))
		}
		c.print("")
	}
	return nil
}
