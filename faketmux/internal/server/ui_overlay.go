package server

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/format"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/keys"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/layout"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/style"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// An overlay covers part of a client's screen, and takes all its keys.
type overlay interface {
	draw(*frame)
	press(keys.Key)
	// close ends it, and lets the command that opened it go on.
	close()
}

func (c *Client) closeOverlay() {
	if o := c.overlay; o != nil {
		c.overlay = nil
		o.close()
	}
}

// A box is the border of a menu or a popup.
type box struct {
	continuation
	at     layout.Pair
	size   layout.Pair
	title  string
	lines  string // the kind of border
	border style.Style
	inside style.Style
}

// newBox reads the flags and options that menus and popups share. It is nil if the client has no room.
func (c *call) newBox(kind string, size layout.Pair) (*box, error) {
	opts := &c.target.w.opts
	sc := c.targetScope()
	b := &box{size: size, title: c.expand(c.Get('T')), lines: c.GetOr('b', opts.Text(kind+"-border-lines"))}
	def := c.srv.table.Def(kind + "-border-lines")
	if def != nil && !slices.Contains(strings.Fields(def.Choices), b.lines) {
		return nil, fmt.Errorf("%s unknown value: %s", def.Name, b.lines)
	}
	b.inside = sc.style(opts, kind+"-style", style.Style{})
	b.border = sc.style(opts, kind+"-border-style", style.Style{})
	b.inside.Apply(c.Get('s'), b.inside)
	b.border.Apply(c.Get('S'), b.border)
	for a, flag := range []byte("xy") {
		room := c.tc.size[a] - size[a]
		if room < 0 {
			return nil, nil
		}
		b.at[a] = max(0, min(c.position(layout.Axis(a), c.GetOr(flag, "C"), size), room))
	}
	return b, nil
}

// position reads -x, which gives a box's left side, or -y, which gives its bottom.
func (c *call) position(a layout.Axis, text string, size layout.Pair) int {
	p := c.target.p
	edge := 0
	switch mouse := c.state().mouse; {
	case text == "C":
		return (c.tc.size[a]-1)/2 - size[a]/2 - int(a)*(size[a]%2)
	case text == "R" || text == "S" || text == "W" && a == layout.Y:
		edge = c.tc.room(nil)[a]
	case text == "P":
		edge = p.offset[a] + int(a)*p.size[a]
	case text == "M" && mouse != nil:
		return layout.Pair{mouse.X - size[a]/2, mouse.Y}[a]
	default:
		edge, _ = strconv.Atoi(c.expand(text))
	}
	return edge - int(a)*size[a]
}

func (b *box) draw(f *frame) { f.box(b.at, b.size, lines(b.lines), b.title, b.border, b.inside) }

// A menu is what display-menu shows.
type menu struct {
	*box
	items    []menuItem
	current  int         // the item that is highlighted
	selected style.Style // its style
	chosen   lang.Word   // the command of the item that was picked
}

// A menuItem with no label is a line, and one that starts with - cannot be chosen.
type menuItem struct {
	label   string
	key     keys.Key
	command string
}

func (i menuItem) enabled() bool { return i.label != "" && i.label[0] != '-' }

func (c *call) menuItems() (items []menuItem, width int, err error) {
	for args := c.Operands(); len(args) > 0; {
		if args[0] == "" {
			args = args[1:]
			if len(items) > 0 && items[len(items)-1].label != "" {
				items = append(items, menuItem{})
			}
			continue
		} else if len(args) < 3 {
			return nil, 0, errors.New("not enough arguments")
		}
		item := menuItem{label: c.expand(args[0]), key: keys.None, command: c.expand(args[2])}
		if k, ok := keys.Parse(args[1], c.srv.version); ok && item.enabled() && k != keys.None {
			item.key = k
			item.label += "#[default] #[align=right](" + k.Name(c.srv.version) + ")"
		}
		args = args[3:]
		if item.label != "" {
			items = append(items, item)
			width = max(width, format.Width(strings.TrimPrefix(item.label, "-")))
		}
	}
	return items, width, nil
}

func displayMenu(c *call) error {
	items, width, err := c.menuItems()
	if err != nil || len(items) == 0 || c.tc.overlay != nil {
		return err
	}
	m := &menu{items: items, current: -1}
	m.box, err = c.newBox("menu", layout.Pair{max(width, format.Width(c.expand(c.Get('T')))) + 4, len(items) + 2})
	if m.box == nil {
		return err
	}
	if start := c.GetOr('C', "0"); start != "-" {
		m.current, err = libc.Number(start, 0, libc.IntMax)
		if err != nil {
			return fmt.Errorf("starting choice %w", err)
		}
		m.current = min(m.current, len(items)-1) - 1
		m.step(1)
	}
	m.selected.Apply(
		c.GetOr('H', cmp.Or(c.target.w.opts.Text("menu-selected-style"), c.target.w.opts.Text("mode-style"))),
		style.Style{})
	m.continuation = continuation{call: c, resume: c.wait()}
	c.tc.overlay = m
	return nil
}

func (m *menu) step(by int) {
	for range m.items {
		m.current = (m.current + by + 2*len(m.items)) % len(m.items)
		if m.items[m.current].enabled() {
			return
		}
	}
}

func (m *menu) draw(f *frame) {
	m.box.draw(f)
	x := m.at[layout.X]
	width := m.size[layout.X]
	set := lines(m.lines)
	for i, item := range m.items {
		y := m.at[layout.Y] + 1 + i
		st := m.inside
		switch {
		case item.label == "":
			f.fill(x, y, width, cellOf(string(set[12]), m.border))
			f.put(x, y, cellOf(string(set[11]), m.border))
			f.put(x+width-1, y, cellOf(string(set[7]), m.border))
		case !item.enabled():
			st.Attr |= screen.Dim
		case i == m.current:
			st = m.selected
			f.fill(x+1, y, width-2, cellOf(" ", st))
		}
		f.text(x+2, y, width-4, strings.TrimPrefix(item.label, "-"), st)
	}
}

func (m *menu) press(k keys.Key) {
	at := slices.IndexFunc(m.items, func(i menuItem) bool { return i.enabled() && i.key == k })
	switch name := k.Name(m.srv.version); {
	case at >= 0:
	case name == "Enter":
		at = m.current
	case name == "Up" || name == "k":
		m.step(-1)
		return
	case name == "Down" || name == "j":
		m.step(1)
		return
	case name != "q" && name != "Escape" && name != "C-c" && name != "C-g":
		return
	}
	if at >= 0 && m.items[at].enabled() {
		m.chosen.Text = m.items[at].command
	}
	m.tc.closeOverlay()
}

// close lets the opener go on, and runs the choice for the client that made it.
func (m *menu) close() {
	m.finish(nil)
	m.srv.later(m.tc, func(c *call) error {
		c.state().current = m.target
		return c.runTemplate(m.chosen)
	})
}

// A popup is a program in a box.
type popup struct {
	*box
	screen *screen.Screen
	proc   tty.Process // nil once it has ended
	margin int         // 1 with a border, or else 0
	status int         // its program's, once that has ended
}

func displayPopup(c *call) (err error) {
	if c.Has('C') {
		c.tc.closeOverlay()
	}
	if _, open := c.tc.overlay.(*popup); open && c.srv.version >= v36 {
		return unsupported("display-popup: an open popup cannot be changed")
	} else if c.Has('C') || c.tc.overlay != nil {
		return nil
	}
	p := &popup{margin: 1}
	size := c.tc.size
	for _, a := range [...]layout.Axis{layout.Y, layout.X} {
		size[a], err = libc.Share(c.GetOr("wh"[a], "50%"), size[a], size[a])
		if size[a] == 0 {
			err = cmp.Or(err, libc.ErrTooSmall)
		}
		if err != nil {
			return fmt.Errorf("%s %w", axisNames[a], err)
		}
	}
	p.box, err = c.newBox("popup", size)
	if p.box == nil {
		return err
	}
	if c.Has('B') || p.lines == "none" {
		p.margin = 0
	}
	if min(size[0], size[1]) <= 2*p.margin {
		return nil
	}
	if err := p.start(c, size[layout.X]-2*p.margin, size[layout.Y]-2*p.margin); err != nil {
		return err
	}
	p.continuation = continuation{call: c, resume: c.wait()}
	c.tc.overlay = p
	return nil
}

func (p *popup) start(c *call, cols, rows int) (err error) {
	s := c.target.s
	argv := c.Operands()
	if len(argv) == 0 {
		argv = []string{s.opts.Text("default-command")}
	}
	program := programFor(without(argv, ""), c.srv.shellOf(s))
	env := c.srv.environFor(s, true)
	env.putAll(c.All('e'))
	program.Dir = c.srv.existingDir(cmp.Or(c.expand(c.Get('d')), c.srv.workDir(c.tc, s)))
	env.set("PWD", program.Dir)
	program.Name = strings.TrimPrefix(program.Name, "-")
	program.Env = env.export()
	program.Erase = 0x7f
	program.Cols = cols
	program.Rows = rows
	program.Parent = c.srv.cfg.Pid
	p.screen = screen.New(
		screen.Options{Cols: cols, Rows: rows, Quirks: screen.QuirksOf(c.srv.version.String()), Reply: p.write})
	p.proc, err = c.srv.sys.Spawn(program, p)
	if err != nil {
		return systemError(err, "fork failed")
	}
	return nil
}

func (p *popup) write(data []byte) {
	if p.proc != nil {
		p.proc.Write(data)
	}
}

func (p *popup) Output(data []byte) { p.srv.handle(func() { p.screen.WriteString(string(data)) }) }
func (p *popup) Closed()            {}
func (p *popup) Congested() bool    { return false }

func (p *popup) Exited(exit tty.Exit) {
	p.srv.handle(func() {
		p.proc.Hangup()
		p.proc = nil
		p.status = exit.Status + int(exit.Signal)
		if p.Count('E') == 1 || p.Count('E') > 1 && p.status == 0 {
			p.tc.closeOverlay()
		}
	})
}

func (p *popup) draw(f *frame) {
	if p.margin > 0 {
		p.box.draw(f)
	}
	left := p.at[layout.X] + p.margin
	top := p.at[layout.Y] + p.margin
	_, rows := p.screen.Size()
	for y := range rows {
		f.put(left, top+y, tint(p.screen.Row(y), p.inside)...)
	}
	x, y := p.screen.Cursor()
	f.cursor = layout.Pair{left + x, top + y}
	f.mode |= p.screen.Mode() & screen.CursorVisible
}

func (p *popup) press(k keys.Key) {
	cancels := k == keys.Escape || k == keys.Control('c', p.srv.version)
	if cancels && (p.proc == nil || !p.Has('E')) || p.proc == nil && p.Has('k') {
		p.tc.closeOverlay()
		return
	}
	data, _ := p.srv.encoding(p.screen).Append(nil, k)
	p.write(data)
}

func (p *popup) close() {
	if p.proc != nil {
		p.proc.Hangup()
		p.status = 129 // as if by SIGHUP
	}
	p.exitWith(p.status)
	p.finish(nil)
}

// paneNumbers is the overlay of display-panes.
type paneNumbers struct {
	continuation
	cancel func()    // its timer
	chosen lang.Word // the command for the pane that was picked
}

func displayPanes(c *call) error {
	delay, err := c.delay(time.Duration(c.tc.session.opts.Number("display-panes-time")) * time.Millisecond)
	if err != nil || c.tc.overlay != nil {
		return err
	}
	o := &paneNumbers{continuation: c.asking()}
	c.tc.overlay = o
	if delay > 0 {
		o.cancel = c.srv.after(delay, c.tc.closeOverlay)
	}
	return nil
}

func (o *paneNumbers) draw(f *frame) {
	for _, p := range filter(o.tc.session.current.window.panes, (*pane).visible) {
		const number = "#[align=centre fg=#{?pane_active,#{display-panes-active-colour},#{display-panes-colour}}]#P"
		f.text(p.offset[layout.X], o.tc.windowTop()+p.offset[layout.Y]+p.size[layout.Y]/2, p.size[layout.X],
			o.tc.paneScope(p).expand(number), style.Style{})
	}
}

func (o *paneNumbers) press(k keys.Key) {
	index, err := strconv.ParseInt(k.Name(o.srv.version), 36, 0)
	w := o.tc.session.current.window
	if p := pick(w.panes, func(p *pane) bool { return p.index() == int(index) }); p != nil && err == nil && !o.Has('N') {
		w.unzoom()
		o.chosen = filled(append(slices.Clip(o.Args), lang.Word{Text: `select-pane -t "%%%"`})[0], []string{p.ref()})
	}
	o.tc.closeOverlay()
	if err != nil || o.Has('N') {
		o.tc.keyPressed(k, nil)
	}
}

func (o *paneNumbers) close() {
	stop(&o.cancel)
	o.run(o.chosen)
}
