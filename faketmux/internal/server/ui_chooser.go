package server

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/format"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/keys"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// A chooser is a list in a pane, from which a key picks something to run a command on.
type chooser struct {
	choices  []choice
	current  int       // the choice that is highlighted
	template lang.Word // the command to run on it
	unzoom   bool      // it zoomed the pane, and undoes that
}

// A choice is one line of a chooser.
type choice struct {
	key   string // that picks it
	label string
	name  string // takes the place of %% in the template
}

// offer lists something, by -F or the fallback, if it passes the test.
func (ch *chooser) offer(c *call, sc *scope, test, name, fallback string) {
	sc = sc.with("line", strconv.Itoa(len(ch.choices)))
	if format.True(sc.expand(test)) {
		key := sc.expand(c.GetOr('K', "#{?#{e|<:#{line},10},#{line},}"))
		ch.choices = append(ch.choices, choice{key, sc.expand(c.GetOr('F', fallback)), name})
	}
}

// sorted lists a loop's scopes in the order that -O and -r ask for.
func (c *call) sorted(sc *scope, kind byte) []*scope {
	order := c.Get('O')[:min(1, len(c.Get('O')))]
	if c.Has('r') && c.Name != "find-window" {
		order += "r"
	}
	scopes, _, _ := sc.loop(kind, order, true)
	return scopes
}

func (c *call) choose(name string, ch *chooser, template string) error {
	ch.template.Text = template
	if len(c.Args) > 0 && c.Name != "find-window" {
		ch.template = c.Args[0]
	}
	t := c.target
	t.p.enter(name, func(m *mode) {
		m.chooser = ch
		ch.unzoom = c.Has('Z') && t.w.zoomed == nil
		if ch.unzoom {
			t.w.zoom(t.p)
		}
	})
	return nil
}

func chooseBuffer(c *call) error {
	ch := &chooser{}
	buffers := slices.Clone(c.srv.buffers)
	slices.SortStableFunc(buffers, func(a, b *buffer) int {
		return map[string]int{"name": strings.Compare(a.name, b.name), "size": len(b.data) - len(a.data)}[c.Get('O')]
	})
	if c.Has('r') {
		slices.Reverse(buffers)
	}
	for _, b := range buffers {
		sc := c.scope(nil, target{})
		sc.buffer = b
		ch.offer(c, sc, c.GetOr('f', "1"), b.name, "#{buffer_name}: #{t/p:buffer_created}: #{buffer_sample}")
	}
	if len(c.srv.buffers) == 0 {
		return nil
	}
	return c.choose("buffer-mode", ch, "paste-buffer -p -b '%%'")
}

func chooseClient(c *call) error {
	ch := &chooser{}
	attached := filter(c.sorted(c.scope(nil, target{}), 'L'), func(sc *scope) bool { return sc.client.session != nil })
	for _, sc := range attached {
		ch.offer(c, sc, c.GetOr('f', "1"), sc.client.name, "#{client_name}: #{t/p:client_activity}: session #{session_name}")
	}
	if len(attached) == 0 {
		return nil
	}
	return c.choose("client-mode", ch, "detach-client -t '%%'")
}

func chooseTree(c *call) error { return c.chooseAmong(c.GetOr('f', "1")) }

func (c *call) chooseAmong(test string) error {
	ch := &chooser{}
	for _, sc := range c.sorted(c.scope(nil, target{}), 'S') {
		s := sc.s
		if s == c.target.s {
			ch.current = len(ch.choices)
		}
		ch.offer(c, sc, test, "="+s.name+":", "#S: #{session_windows} windows#{?session_attached, (attached),}")
		if c.Has('s') {
			continue
		}
		for _, sc := range c.sorted(sc, 'W') {
			if sc.link == c.target.link {
				ch.current = len(ch.choices)
			}
			ch.offer(c, sc, test, fmt.Sprintf("=%s:%d.", s.name, sc.link.index), "  #I: #W#F")
		}
	}
	return c.choose("tree-mode", ch, "switch-client -Zt '%%'")
}

func findWindowByText(c *call) error {
	flags := ""
	pattern := "*" + c.Arg(0) + "*"
	if c.Has('r') {
		flags = "r"
		pattern = c.Arg(0)
	}
	if c.Has('i') {
		flags += "i"
	}
	test := "0"
	for i, term := range [...]string{"C/%[1]s:%[3]s", "m/%[1]s:%[2]s,#{window_name}", "m/%[1]s:%[2]s,#{pane_title}"} {
		if c.Has("CNT"[i]) || !c.Has('C') && !c.Has('N') && !c.Has('T') {
			test = "#{||:" + test + ",#{" + fmt.Sprintf(term, flags, pattern, c.Arg(0)) + "}}"
		}
	}
	return c.chooseAmong(test)
}

func customizeMode(c *call) error {
	ch := &chooser{}
	for _, def := range c.srv.table.Defs {
		if !def.IsHook() {
			ch.offer(c, c.targetScope(), c.GetOr('f', "1"), "", def.Name+": #{"+def.Name+"}")
		}
	}
	return c.choose("options-mode", ch, "")
}

func (ch *chooser) press(c *Client, p *pane, k keys.Key) {
	n := max(1, len(ch.choices))
	name := k.Name(p.srv.version)
	chosen := slices.IndexFunc(ch.choices, func(x choice) bool { return x.key == name })
	switch {
	case chosen >= 0 && ch.template.Text != "":
	case name == "Up" || name == "k" || name == "C-p":
		ch.current = (ch.current + n - 1) % n
		return
	case name == "Down" || name == "j" || name == "C-n":
		ch.current = (ch.current + 1) % n
		return
	case name == "q" || name == "Escape" || name == "C-g":
		chosen = n
	case ch.template.Text == "" || name != "Enter":
		if !k.IsMouse() {
			p.srv.refuse(c, unsupported("the key "+name+" in "+p.mode().name))
		}
		return
	default:
		chosen = ch.current
	}
	p.leaveMode()
	if ch.unzoom {
		p.window.unzoom()
	}
	if chosen < len(ch.choices) {
		p.srv.later(c, func(call *call) error {
			call.state().current = p.window.target(0).withPane(p)
			return call.runTemplate(ch.template, ch.choices[chosen].name)
		})
	}
}

// fill puts an answer in place of %1 (for the first), of the first %%, and with its quotes escaped, of %%%.
func fill(template, answer string, number int) string {
	var b strings.Builder
	for used := false; ; {
		before, rest, found := strings.Cut(template, "%")
		b.WriteString(before)
		if !found {
			return b.String()
		}
		template = rest
		if rest == "" || rest[0] != '0'+byte(number) && (rest[0] != '%' || used) {
			b.WriteByte('%')
			continue
		}
		used = used || rest[0] == '%'
		var quoted bool
		template, quoted = strings.CutPrefix(rest[1:], "%")
		if quoted {
			b.WriteString(strings.NewReplacer(`"`, `\"`, `\`, `\\`, `$`, `\$`, `;`, `\;`, `~`, `\~`).Replace(answer))
		} else {
			b.WriteString(answer)
		}
	}
}

// filled gives commands some answers: in their text, or if they are already parsed, in each of their words.
func filled(w lang.Word, answers []string) lang.Word {
	for i, answer := range answers {
		w.Text = fill(w.Text, answer, i+1)
	}
	block := w.Block
	w.Block = block[:0:0]
	for _, command := range block {
		flags := command.Flags
		args := command.Args
		command.Flags = nil
		command.Args = nil
		for _, f := range flags {
			f.Value = filled(lang.Word{Text: f.Value}, answers).Text
			command.Flags = append(command.Flags, f)
		}
		for _, arg := range args {
			command.Args = append(command.Args, filled(arg, answers))
		}
		w.Block = append(w.Block, command)
	}
	return w
}

func (c *call) runTemplate(template lang.Word, answers ...string) error {
	list, err := c.commands(filled(template, answers))
	return cmp.Or(err, c.insert(list, c.state()))
}
