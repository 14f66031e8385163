package server

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/keys"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/layout"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
)

// workDir is where a client's files and programs start from. Either argument may be nil.
func (s *Server) workDir(c *Client, in *session) string {
	switch {
	case !s.config.loaded:
		return s.cfg.Starter.Dir
	case c != nil && c.session == nil:
		return c.caller.Dir
	case in != nil:
		return in.dir
	case c != nil:
		return c.session.dir
	}
	return cmp.Or(s.home(), "/")
}

// existingDir is a directory if it can be entered, or else where tmux goes instead.
func (s *Server) existingDir(dir string) string {
	if dir != "" && !strings.HasPrefix(dir, "/") {
		dir = s.cfg.Starter.Dir + "/" + dir
	}
	for _, candidate := range [...]string{dir, s.home()} {
		if s.sys.IsDir(candidate) {
			return candidate
		}
	}
	return "/"
}

func (s *Server) shellOf(in *session) string {
	opts := &s.sessionOpts
	if in != nil {
		opts = &in.opts
	}
	if shell := opts.Text("default-shell"); s.isShell(shell) {
		return shell
	}
	return "/bin/sh"
}

// startDir is the directory that the command's -c asks for, or the fallback.
func (c *call) startDir(fallback string) string {
	text, ok := c.Lookup('c')
	if !ok {
		return fallback
	}
	dir := c.scope(c.client, target{s: c.target.s}).expand(text)
	if strings.HasPrefix(dir, "/") || c.has(quirk.RelativeDirInServer) {
		return dir
	}
	if base := c.srv.workDir(c.client, c.target.s); dir != "" || c.has(quirk.EmptyDirKeepsSlash) {
		return base + "/" + dir
	}
	return c.srv.workDir(c.client, c.target.s)
}

// prepare sets what a new pane will run, from the command's operands and -c.
func (c *call) prepare(p *pane, s *session) {
	p.shell = c.srv.shellOf(s)
	p.dir = c.startDir(c.srv.workDir(c.client, c.target.s))
	p.argv = c.Operands()
	if command := s.opts.Text("default-command"); len(p.argv) == 0 && command != "" {
		p.argv = []string{command}
	}
}

// programFor runs one word through a shell, none as a login shell, and more as they are.
func programFor(argv []string, shell string) Program {
	switch len(argv) {
	case 0:
		return Program{Command: tty.Command{Argv: []string{shell}}, Name: "-" + libc.Base(shell)}
	case 1:
		return Program{Command: tty.Command{Argv: []string{shell, "-c", argv[0]}}, Name: libc.Base(shell)}
	}
	return Program{Command: tty.Command{Argv: argv}, Name: argv[0]}
}

// start runs a pane's program, with some more variables.
func (c *call) start(p *pane, s *session, variables []string) error {
	env := c.srv.environFor(s, true)
	env.putAll(variables)
	env.set("TMUX_PANE", p.ref())
	env.set("SHELL", p.shell)
	if c.client != nil && c.client.session == nil && c.client.caller.Getenv("PATH") != "" {
		env.set("PATH", c.client.caller.Getenv("PATH"))
	} else if _, ok := env.find("PATH"); !ok {
		env.set("PATH", "/usr/bin:/bin")
	}
	program := programFor(p.argv, p.shell)
	program.Dir = c.srv.existingDir(p.dir)
	if !c.has(quirk.NoPWD) {
		env.set("PWD", program.Dir)
	}
	if c.has(quirk.MissingDirIsServers) && !c.srv.sys.IsDir(p.dir) {
		program.Dir = c.srv.existingDir(c.srv.cfg.Starter.Dir)
	}
	program.Env = env.export()
	program.Parent = c.srv.cfg.Pid
	program.Erase = c.srv.encoding(p.screen).Erase()
	program.Cols, program.Rows = p.screen.Size()
	proc, err := c.srv.sys.Spawn(program, p)
	if err != nil {
		return systemError(err, "fork failed")
	}
	p.proc = proc
	p.pid = proc.Pid()
	p.device = proc.Device()
	p.tape.Fact(tape.Change{Kind: tape.Started, Pid: p.pid})
	return nil
}

// restart runs a pane's program again, or the one that the command names.
func (c *call) restart(p *pane) error {
	p.hangUp()
	p.leaveModes()
	p.tape.Output([]byte(asRespawn))
	p.screen.Reset()
	p.exit = nil
	p.died = time.Time{}
	p.dir = c.startDir(p.dir)
	if len(c.Args) > 0 {
		p.argv = c.Operands()
	}
	return c.start(p, c.target.s, c.All('e'))
}

// windowName expands and checks -n.
func (c *call) windowName(in target) (string, error) {
	if !c.Has('n') {
		return "", nil
	}
	return c.srv.cleanName(c.scope(c.client, in).expand(c.Get('n')), "window")
}

// A windowPlan is the window that new-session or new-window asks for.
type windowPlan struct {
	index     int
	name      string  // if the command has -n
	sizer     *Client // whose size it may take
	selected  bool
	variables []string // to add to its program's environment
}

// spawnWindow makes a window with one pane.
func (c *call) spawnWindow(s *session, plan windowPlan) (*link, error) {
	index := plan.index
	if old := s.linkAt(index); old != nil && !c.Has('k') {
		return nil, fmt.Errorf("create window failed: index %d in use", index)
	}
	w := c.srv.newWindow(s.defaultSize(plan.sizer, nil, c.srv.windowOpts.Text("window-size")))
	p := w.newPane(w.tree.Reset(w.size), 0, s.opts.Number("history-limit"))
	w.latest = plan.sizer
	w.activate(p, false)
	c.prepare(p, s)
	if err := c.start(p, s, plan.variables); err != nil {
		return nil, fmt.Errorf("create window failed: %w", err)
	}
	if old := s.linkAt(index); old != nil {
		s.removeLink(old)
	}
	l := s.addLink(w, index)
	if s.current == nil {
		s.current = l
	}
	if c.Has('n') {
		w.name = plan.name
		if c.has(quirk.NamesRewritten) { // there the name can tell of its own window
			w.name, _ = c.windowName(target{s: s})
		}
		w.opts.Put("automatic-rename", "off")
	} else {
		w.name, _ = c.srv.cleanName(p.defaultName(), "window")
	}
	if plan.selected {
		s.selectLink(l)
	}
	s.notifyWindow("window-linked", w)
	s.syncGroup()
	return l, nil
}

func respawnPane(c *call) error {
	t := c.target
	if t.p.proc != nil && !c.Has('k') {
		return fmt.Errorf("respawn pane failed: pane %s:%d.%d still active", t.s.name, t.link.index, t.p.index())
	}
	if err := c.restart(t.p); err != nil {
		return fmt.Errorf("respawn pane failed: %w", err)
	}
	return nil
}

func respawnWindow(c *call) error {
	t := c.target
	w := c.target.w
	if pick(w.panes, func(p *pane) bool { return p.proc != nil }) != nil && !c.Has('k') {
		return fmt.Errorf("respawn window failed: window %s:%d still active", t.s.name, t.link.index)
	}
	for _, p := range w.panes[1:] {
		p.destroy()
	}
	w.panes = w.panes[:1]
	w.visited = nil
	w.active = nil
	w.zoomed = nil
	w.floating = nil
	w.activate(w.panes[0], false)
	w.assign([]*layout.Cell{w.tree.Reset(w.size)})
	if err := c.restart(w.active); err != nil {
		return fmt.Errorf("respawn window failed: %w", err)
	}
	t.s.selectLink(t.link)
	t.s.syncGroup()
	return nil
}

// keyOption reads an option whose value is a key.
func (s *Server) keyOption(text string) keys.Key {
	k, _ := keys.Parse(text, s.version)
	return k
}
