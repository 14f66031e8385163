package server

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/layout"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/options"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/style"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// How long a program may leave something unfinished.
const (
	stringTimeout = 5 * time.Second // an OSC or DCS string
	syncTimeout   = time.Second     // a synchronized update
)

// A pane is a program's terminal and its screen.
type pane struct {
	srv    *Server
	id     int
	window *window
	opts   options.Set
	screen *screen.Screen
	tape   *tape.Writer // nil unless the server records
	modes  []*mode      // the last is on top
	pipe   *job         // of pipe-pane

	cell   *layout.Cell // its place in the window's layout
	offset layout.Pair  // in the window
	size   layout.Pair

	argv   []string    // as given to the command that started it
	shell  string      // that runs an argv of one word or none
	dir    string      // that it was asked to start in
	proc   tty.Process // nil once the terminal is closed
	pid    int
	device string    // the terminal's path
	exit   *tty.Exit // set once the program has ended
	died   time.Time // when the banner was drawn

	used         int    // when it was last made active, by Server.tick
	search       string // the last one in copy mode
	cancelString func() // set while an OSC or DCS string is unfinished
	cancelSync   func() // set while a synchronized update is unfinished

	empty    bool // it was made with no program
	inputOff bool // by select-pane -d
	focused  bool // as its program was last told
	unseen   bool // it has changed behind a mode
	gone     bool // it has been destroyed
	changed  bool // since the window's name was last checked
}

// newPane makes a pane in a cell, at a place in the window's order.
func (w *window) newPane(cell *layout.Cell, at, historyLimit int) *pane {
	s := w.srv
	p := &pane{srv: s, id: s.nextPane, opts: w.opts.Child(), cell: cell}
	s.nextPane++
	w.adopt(p, at)
	w.fit()
	p.screen = screen.New(screen.Options{
		Cols:         p.size[layout.X],
		Rows:         p.size[layout.Y],
		HistoryLimit: historyLimit,
		Quirks:       screen.QuirksOf(s.version.String()),
		Reply:        p.write,
		Rename:       p.renameWindow,
		Copy:         p.setClipboard,
		Colors:       p.reportedColours,
		Option:       p.option,
		Clipboard:    p.clipboard,
		Bell:         func() { p.window.alerts |= alertBell },
		TitleChanged: func() { p.notify("pane-title-changed") },
	})
	p.startTape()
	p.screen.SetTitle(s.sys.Hostname())
	return p
}

func (p *pane) ref() string { return "%" + strconv.Itoa(p.id) }

func (p *pane) index() int {
	return p.window.opts.Number("pane-base-index") + slices.Index(p.window.panes, p)
}

func (p *pane) visible() bool { return p.window.zoomed == nil || p.window.zoomed == p }

func (p *pane) startCommand() string { return p.srv.version.QuoteAll(p.argv) }

func (p *pane) defaultName() string { return programName(cmp.Or(p.startCommand(), p.shell)) }

func (p *pane) foreground() (command, dir string) {
	if p.proc != nil {
		command, dir = p.proc.Foreground()
	}
	return command, dir
}

func (p *pane) write(data []byte) {
	if p.proc != nil && len(data) > 0 {
		p.proc.Write(data)
	}
}

func (p *pane) resize(size layout.Pair) {
	if size == p.size {
		return
	}
	p.size = size
	if p.screen != nil {
		p.resizeScreen(size[layout.X], size[layout.Y])
	}
	if p.proc != nil {
		p.proc.Resize(size[layout.X], size[layout.Y])
	}
	for _, m := range p.modes {
		m.resize(size)
	}
}

func (p *pane) hangUp() {
	if p.proc != nil {
		p.proc.Hangup()
		p.proc = nil
	}
	stop(&p.cancelString)
}

func (p *pane) destroy() {
	p.gone = true
	p.tape.Fact(tape.Change{Kind: tape.Closed})
	if len(p.modes) > 0 {
		p.modes = nil
		p.notify("pane-mode-changed")
	}
	p.hangUp()
	p.closePipe()
}

// Output takes what the program printed.
func (p *pane) Output(data []byte) {
	p.srv.handle(func() {
		if p.pipe != nil && p.pipe.script.Stdin {
			p.pipe.Write(data)
		}
		for _, c := range p.srv.clients {
			c.sendOutput(p, data)
		}
		p.draw(data)
	})
}

func (p *pane) draw(data []byte) {
	p.changed = true
	p.unseen = len(p.modes) > 0
	p.window.touch()
	before := p.screen.Mode()
	p.tape.Output(data)
	_, _ = p.screen.Write(data) // it never fails
	if (before ^ p.screen.Mode()).Has(screen.Alternate) && p.window.scrollbars() != "off" {
		p.window.fit()
	}
	if !p.screen.Mode().Has(screen.Synchronized) {
		stop(&p.cancelSync)
	} else if p.cancelSync == nil {
		p.cancelSync = p.srv.after(syncTimeout, func() {
			p.cancelSync = nil
			p.screen.EndSynchronized()
		})
	}
	if !p.screen.InString() {
		stop(&p.cancelString)
	} else if p.cancelString == nil {
		p.cancelString = p.srv.after(stringTimeout, func() {
			p.cancelString = nil
			p.tape.Output([]byte(asAbandon))
			p.screen.AbandonSequence()
		})
	}
}

// Congested holds the program back while its pipe or a control client catches up.
func (p *pane) Congested() bool {
	return p.pipe != nil && p.pipe.Congested() ||
		slices.ContainsFunc(p.srv.clients, func(c *Client) bool { return c.wantsOutput(p) && c.congested() })
}

// Exited takes the program's end.
func (p *pane) Exited(exit tty.Exit) {
	p.srv.handle(func() {
		p.exit = &exit
		p.tape.Fact(tape.Change{Kind: tape.Exited, Status: exit.Status, Signal: int(exit.Signal)})
		p.end()
	})
}

// Closed takes the end of the terminal, before that of the program.
func (p *pane) Closed() {
	p.srv.handle(func() {
		if p.opts.Text("remain-on-exit") == "off" {
			p.end()
		}
	})
}

func (p *pane) end() {
	if p.gone {
		return
	}
	p.hangUp()
	remain := p.opts.Text("remain-on-exit")
	if remain == "off" || remain == "failed" && *p.exit == (tty.Exit{}) {
		p.notify("pane-exited")
		p.window.closePane(p)
		return
	}
	p.died = p.srv.sys.Now()
	p.notify("pane-died")
	if !p.srv.has(quirk.FixedDeadBanner) {
		p.drawBanner(p.banner())
		return
	}
	how := fmt.Sprint("status ", p.exit.Status)
	if p.exit.Signal != 0 {
		how = fmt.Sprint("signal ", int(p.exit.Signal))
	}
	p.drawBanner(fmt.Sprintf("Pane is dead (%s, %s)", how, p.died.Format(time.ANSIC)))
}

func (p *pane) banner() string {
	text := p.scope().expand(p.opts.Text("remain-on-exit-format"))
	line := newCanvas(layout.Pair{p.size[layout.X], 1})
	line.text(0, 0, p.size[layout.X], text, style.Style{})
	return string(screen.PaintCells(nil, screen.TrimBlanks(line.rows[0])))
}

func (p *pane) option(name string) string {
	return cmp.Or(p.opts.Text(name), p.srv.serverOpts.Text(name))
}

func (p *pane) renameWindow(name string) {
	if w := p.window; p.opts.On("allow-rename") && name == "" {
		w.opts.Unset(options.Ref{Name: "automatic-rename", Index: options.Whole})
	} else if p.opts.On("allow-rename") {
		w.opts.Put("automatic-rename", "off")
		w.renameFor(name)
	}
}

func (p *pane) setClipboard(data []byte) {
	if p.srv.serverOpts.On("set-clipboard") {
		p.notify("pane-set-clipboard")
		p.srv.addBuffer("buffer", slices.Clone(data))
		for _, c := range p.srv.clients {
			if c.sees(p.window) {
				c.setClipboard(data)
			}
		}
	}
}

func (p *pane) clipboard() (data []byte, ok bool) {
	if b := p.srv.topBuffer(); b != nil {
		data = b.data
	}
	// From 3.7 an option says where the answer comes from. The terminal itself is never asked.
	source := p.srv.serverOpts.Text("get-clipboard")
	return data, p.srv.serverOpts.On("set-clipboard") && (source == "" || source == "buffer" && data != nil)
}

// style is the pane's default colours, by window-style and window-active-style.
func (p *pane) style() style.Style {
	st := p.scope().style(&p.opts, "window-style", style.Style{})
	if p == p.window.active {
		st = p.scope().style(&p.opts, "window-active-style", st)
	}
	return st
}

// colours is the pane's default colours as they are shown: those of its styles, or else those that its program set.
func (p *pane) colours() style.Style {
	fg, bg, _ := p.screen.DefaultColors()
	own := func(option string) style.Style {
		st := p.scope().style(&p.opts, option, style.Style{})
		return style.Style{Fg: cmp.Or(st.Fg, style.ColourOf(fg)), Bg: cmp.Or(st.Bg, style.ColourOf(bg))}
	}
	st := own("window-style")
	if p == p.window.active {
		active := own("window-active-style")
		st.Fg = cmp.Or(active.Fg, st.Fg)
		st.Bg = cmp.Or(active.Bg, st.Bg)
	}
	return st
}

// reportedColours answers a program that asks for its terminal's colours.
func (p *pane) reportedColours(fg, bg screen.Color) (screen.Color, screen.Color) {
	st := p.style()
	fallback := screen.Default
	watching := func(c *Client) bool { return c.control && c.session != nil && c.session.linkTo(p.window) != nil }
	if slices.ContainsFunc(p.srv.clients, watching) && !p.srv.has(quirk.NoControlMessages) {
		fallback = screen.Named(0)
	}
	return cmp.Or(fg, st.Fg.Color, fallback), cmp.Or(bg, st.Bg.Color, fallback)
}

// updateFocus tells programs and hooks which panes a client is now looking at.
func (s *Server) updateFocus() {
	for _, w := range s.windows {
		seen := slices.ContainsFunc(s.clients, func(c *Client) bool { return c.sees(w) && !c.unfocused })
		for _, p := range w.panes {
			focused := seen && p == w.active
			// Without focus-events, only a client's coming and going counts.
			if focused == p.focused || !s.serverOpts.On("focus-events") && !s.refocus {
				continue
			}
			hook := "pane-focus-out"
			report := "\x1b[O"
			p.focused = focused
			if focused {
				hook = "pane-focus-in"
				report = "\x1b[I"
			}
			p.notify(hook)
			if p.screen.Mode().Has(screen.FocusEvents) {
				p.write([]byte(report))
			}
		}
	}
	s.refocus = false
}
