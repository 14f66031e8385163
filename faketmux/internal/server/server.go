package server

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/options"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// Config describes a server to start.
type Config struct {
	Version lang.Version
	System  System
	Socket  string
	Pid     int
	// Starter is the client whose call starts the server. Its flags, directory
	// and environment become the server's.
	Starter *wire.Caller
	// Refused, if set, is told of each call that the fake cannot answer.
	Refused func(argv []string, r Refusal)
	// Shelf, if set, gets a recording of each pane.
	Shelf tape.Shelf
	// Exit is called once, when the server has ended.
	Exit func()
}

// A Server is one tmux server.
type Server struct {
	cfg     Config
	sys     System
	version lang.Version
	started time.Time
	config  configState

	table       *options.Table // of the options that this release has
	serverOpts  options.Set
	sessionOpts options.Set // the global ones
	windowOpts  options.Set // the global ones
	env         environ     // the global one

	sessions   []*session // by name
	groups     []*group
	windows    []*window  // by id
	clients    []*Client  // oldest first
	buffers    []*buffer  // newest first
	keyTables  keyTables  // nil until they are needed
	channels   []*channel // of wait-for
	jobs       []*job
	formatJobs map[formatJobKey]*formatJob // of #()
	marked     target                      // by select-pane -m
	queue      queue                       // of the commands that no client owns

	log           []logEntry          // for show-messages
	promptHistory map[string][]string // by the type of prompt
	lastOperand   parsedOperand
	scratch       []byte // room for the next capture-pane

	nextSession int // id
	nextWindow  int // id
	nextPane    int // id
	nextBuffer  int // number in an automatic name
	nextItem    int // number of a command, which control clients see
	ticks       int // orders events that the clock cannot

	busy     bool // an event is being handled
	refocus  bool // a client has come or gone since focus was last checked
	shutdown shutdownStage
}

// A shutdownStage is how far a server is on its way out.
type shutdownStage uint8

const (
	shutdownNone  shutdownStage = iota
	shutdownAsked               // by kill-server or a signal, in this turn
	shutdownBegun               // its sessions are gone, and it waits for its clients and jobs
	shutdownDone                // it takes no more events
)

// New starts a server. It ends as soon as it has nothing to do, so Connect the starter at once.
func New(cfg Config) *Server {
	s := &Server{
		cfg:     cfg,
		sys:     cfg.System,
		version: cfg.Version,
		started: cfg.System.Now(),
		table:   options.For(cfg.Version),
	}
	s.serverOpts = s.table.Global(options.Server)
	s.sessionOpts = s.table.Global(options.Session)
	s.windowOpts = s.table.Global(options.Window)
	s.env.putAll(cfg.Starter.Env)
	s.env.set("PWD", cfg.Starter.Dir)

	shell := cfg.Starter.Getenv("SHELL")
	if !s.isShell(shell) {
		shell = s.sys.User("").Shell
	}
	if s.isShell(shell) {
		s.sessionOpts.Put("default-shell", shell)
	}
	if editor := cmp.Or(cfg.Starter.Getenv("VISUAL"), cfg.Starter.Getenv("EDITOR")); editor != "" {
		s.serverOpts.Put("editor", editor)
		if strings.Contains(libc.Base(editor), "vi") {
			s.sessionOpts.Put("status-keys", "vi")
			s.windowOpts.Put("mode-keys", "vi")
		}
	}
	return s
}

// StayUp keeps the server running while it has no session, as tmux -D does.
func (s *Server) StayUp() {
	s.serverOpts.Put("exit-empty", "off")
	s.handle(func() { s.loadConfig(nil) })
}

// Stop ends the server in good order, as SIGTERM does.
func (s *Server) Stop() { s.handle(s.askToStop) }

func (s *Server) askToStop() { s.shutdown = max(s.shutdown, shutdownAsked) }

// End ends the server at once, in a crash or when it has nothing left to do.
// Its clients get no more output, and its panes are hung up.
func (s *Server) End() {
	if s.shutdown == shutdownDone {
		return
	}
	s.shutdown = shutdownDone
	for _, w := range s.windows {
		w.destroy()
	}
	s.cfg.Exit()
	for _, c := range s.clients {
		c.conn.Close()
	}
}

// crash is the panic of a command that brings real tmux down.
type crash struct{}

func (s *Server) stopping() bool { return s.shutdown >= shutdownBegun }

func (s *Server) has(q quirk.Quirk) bool { return q.In(s.version) }

func (s *Server) tick() int {
	s.ticks++
	return s.ticks
}

func (s *Server) isShell(path string) bool {
	return strings.HasPrefix(path, "/") && libc.Base(path) != "tmux" && s.sys.IsExecutable(path)
}

func (s *Server) home() string {
	if home := s.cfg.Starter.Getenv("HOME"); home != "" {
		return home
	}
	return s.sys.User("").Home
}

// after is System.After for the server's own work.
func (s *Server) after(d time.Duration, f func()) (cancel func()) {
	return s.sys.After(d, func() { s.handle(f) })
}

// handle is how every event gets in: it runs f, and then all that follows from it.
func (s *Server) handle(f func()) {
	if s.shutdown == shutdownDone {
		return
	}
	if s.busy {
		f()
		return
	}
	s.busy = true
	if !s.survives(f) {
		s.End()
		return
	}
	s.busy = false
	s.deliver()
}

func (s *Server) survives(f func()) (ok bool) {
	defer func() {
		if p := recover(); p != nil && p != (crash{}) {
			panic(p)
		}
	}()
	f()
	for again := true; again; {
		s.runQueues()
		s.tidy()
		again = s.queue.ready() || slices.ContainsFunc(s.clients, func(c *Client) bool { return c.queue.ready() })
	}
	for _, c := range s.clients {
		c.draw()
	}
	return true
}

// tidy does what tmux leaves to the end of a turn of its loop.
func (s *Server) tidy() {
	if s.shutdown == shutdownAsked {
		s.shutDown()
	}
	for _, c := range slices.Clone(s.clients) {
		c.checkExit()
	}
	s.windows = slices.DeleteFunc(s.windows, func(w *window) bool {
		if len(w.links) == 0 {
			w.destroy()
		}
		return len(w.links) == 0
	})
	for _, w := range s.windows {
		w.applyWantedSize()
		w.raiseAlerts()
		w.scheduleRename()
		w.tapePlaces()
	}
	s.updateFocus()
	if s.unwanted() {
		s.releaseWaiters()
	}
}

func (s *Server) shutDown() {
	s.shutdown = shutdownBegun
	s.releaseWaiters()
	for _, c := range s.clients {
		if c.exit == nil {
			c.status = 0
		}
		if c.exit == nil && c.attached && !c.control {
			c.leave("server exited").N = 1
		}
		c.leave("")
		c.session = nil
	}
	for len(s.sessions) > 0 {
		s.sessions[0].destroy()
	}
}

// unwanted reports whether the server should end once its clients and jobs have.
func (s *Server) unwanted() bool {
	if len(s.sessions) > 0 && !s.serverOpts.On("exit-unattached") || !s.stopping() && !s.serverOpts.On("exit-empty") {
		return false
	}
	return !slices.ContainsFunc(s.clients, func(c *Client) bool { return c.session != nil })
}

// deliver sends clients what is theirs. The server ends before the last one is
// answered, so that a caller never meets a server that is on its way out.
func (s *Server) deliver() {
	var finished []*Client
	s.clients = slices.DeleteFunc(s.clients, func(c *Client) bool {
		if c.finished() {
			finished = append(finished, c)
		} else {
			c.flush()
		}
		return c.finished()
	})
	awaited := func(j *job) bool { return j.awaited }
	if len(s.clients) == 0 && s.unwanted() && !slices.ContainsFunc(s.jobs, awaited) {
		s.End()
	}
	for _, c := range finished {
		c.flush()
		c.conn.Close()
	}
}
