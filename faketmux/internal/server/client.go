package server

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
	"unicode/utf8"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/layout"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
	"github.com/tmuxsim/tmuxsim/internal/tmux/cmdline"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// A Client is one run of the tmux program, as the server sees it.
type Client struct {
	srv    *Server
	conn   Conn
	caller *wire.Caller   // what it said of itself
	global cmdline.Global // its command line
	name   string         // its terminal, or client-PID
	queue  queue          // of its own commands
	outbox []wire.Message // sent at the end of the turn

	session     *session  // that it is attached to, if any
	lastSession *session  // for switch-client -l
	terminal    *terminal // once attached, unless in control mode
	controlState
	overlays
	flags       map[string]bool     // of clientFlags
	keyTable    string              // or "" for the session's own
	size        layout.Pair         // of its terminal
	windowSizes map[int]layout.Pair // that a control client has set, by window id

	created     time.Time
	activity    time.Time                   // of its last key
	used        int                         // the same, by Server.tick
	written     int                         // bytes drawn on its terminal
	status      int                         // that it will exit with
	exit        *wire.Message               // set when it is to leave
	onResult    func([]byte, error)         // of the file that it was asked for
	onInput     func(data []byte, end bool) // takes its standard input, once that is streamed
	sourceDepth int                         // of source-file, in its queue

	stage        clientStage
	utf8         bool // it may be sent more than ASCII
	control      bool // it was started with -C
	attached     bool // it has been given a session at some time
	sized        bool // in control mode, it has said what size it is
	suspended    bool // its terminal has been given up, to the shell or to a lock command
	unfocused    bool // its terminal has said so
	printed      bool // something has gone to its standard output
	stdoutClosed bool // that has been handed over for a file, which works once
	stdinClosed  bool // its standard input has been read as a file, which works once
	refused      bool // it asked for something unsupported, and so exits with 70
}

// A clientStage is how far a client is from its connection to its end.
type clientStage uint8

const (
	clientConnected clientStage = iota // it has yet to say Hello
	clientGreeted
	clientLeaving  // it has been told to exit
	clientFinished // its connection is closed at the end of the turn
)

func (c *Client) finished() bool { return c.stage == clientFinished }

// Connect takes a new connection, whose first message is to be a Hello.
func (s *Server) Connect(conn Conn) *Client {
	c := &Client{
		srv:     s,
		conn:    conn,
		caller:  &wire.Caller{},
		size:    layout.Pair{80, 24},
		created: s.sys.Now(),
		used:    s.tick(),
	}
	c.activity = c.created
	s.clients = append(s.clients, c)
	return c
}

// Receive takes a message from the client. It does not keep the message's Data.
func (c *Client) Receive(m wire.Message) {
	c.srv.handle(func() {
		switch {
		case c.finished():
		case (c.stage == clientConnected) != (m.Kind == wire.Hello):
			c.drop()
		case m.Kind == wire.Hello:
			c.hello(m.Caller)
		case m.Kind == wire.Result && c.onResult != nil:
			done := c.onResult
			err := error(nil)
			c.onResult = nil
			if m.N != 0 {
				err = syscall.Errno(m.N)
			}
			done(slices.Clone(m.Data), err)
		case m.Kind == wire.InputEnd && m.Text != "":
			c.leave(m.Text).N = 1
		case (m.Kind == wire.Input || m.Kind == wire.InputEnd) && c.onInput != nil:
			c.onInput(m.Data, m.Kind == wire.InputEnd)
		case m.Kind == wire.Resize && c.terminal != nil:
			c.resize(layout.Pair{m.N, m.M})
		case m.Kind == wire.Resumed && c.suspended:
			c.resume()
		}
	})
}

// Lost says that the connection has ended.
func (c *Client) Lost() { c.srv.handle(c.drop) }

func (c *Client) hello(caller *wire.Caller) {
	s := c.srv
	c.stage = clientGreeted
	c.caller = caller
	c.global, _ = s.version.ParseGlobal(caller.Args) // the client has checked them
	c.utf8 = lang.WantsUTF8(c.global, caller.Getenv)
	c.control = c.global.Control > 0
	c.name = cmp.Or(caller.Terminal, "client-"+strconv.Itoa(caller.Pid))
	if caller.Cols > 0 && caller.Rows > 0 && !c.control {
		c.size = clampSize(layout.Pair{caller.Cols, caller.Rows})
	}
	if s.stopping() {
		c.drop()
		return
	}
	if c.global.Shell != "" {
		c.exit = &wire.Message{Kind: wire.Exec, Text: s.shellOf(nil), Data: []byte(c.global.Shell)}
		return
	}
	// The command is parsed before the configuration runs, so that it knows none of its aliases.
	list, err := s.parser().Words(lang.Strings(c.global.Command))
	if len(c.global.Command) == 0 {
		list, err = s.parser().Script(cmp.Or(s.serverOpts.Text("default-client-command"), "new-session"))
	}
	if err == nil && len(list) == 0 && s.has(quirk.EmptyCommandRefused) {
		err = errEmptyCommand
	}
	if !s.config.started {
		s.loadConfig(c)
	}
	c.queue.enqueue(nil, 0, list, &runState{})
	s.later(c, func(*call) error {
		if !c.attached {
			c.leave("")
		} else if c.control {
			c.stream(c.controlInput)
		}
		return err
	})
}

var errReadOnly = errors.New("client is read-only")

// readOnly may be asked of no client at all.
func (c *Client) readOnly() bool { return c != nil && c.flags["read-only"] }

// present reports whether the client counts as attached, if it has a session.
func (c *Client) present() bool { return c.exit == nil && !c.suspended && !c.finished() }

func (c *Client) sees(w *window) bool {
	return c.session != nil && c.present() && c.session.current != nil && c.session.current.window == w
}

func (c *Client) send(m wire.Message) { c.outbox = append(slices.Grow(c.outbox, 2), m) }

// emit adds to what the client is to print.
func emit[T string | []byte](c *Client, kind wire.Kind, text T) {
	const spare = 128 // for the short lines that tend to follow
	if n := len(c.outbox); n == 0 || c.outbox[n-1].Kind != kind {
		c.send(wire.Message{Kind: kind})
	}
	last := &c.outbox[len(c.outbox)-1]
	if len(text) > cap(last.Data)-len(last.Data) {
		last.Data = slices.Grow(last.Data, len(text)+spare)
	}
	last.Data = append(last.Data, text...)
}

func write[T string | []byte](c *Client, text T) {
	c.printed = true
	if !c.stdoutClosed && c.stage < clientLeaving {
		emit(c, wire.Stdout, text)
	}
}

func (c *Client) write(text string) { write(c, text) }

func (c *Client) writeLine(text string) {
	c.write(text)
	c.write("\n")
}

func (c *Client) flush() {
	outbox := c.outbox
	c.outbox = nil
	for _, m := range outbox {
		c.conn.Send(m)
	}
}

// stream asks for the client's standard input, as it comes.
func (c *Client) stream(take func(data []byte, end bool)) {
	c.onInput = take
	c.send(wire.Message{Kind: wire.Stream})
}

// sanitize replaces what a client with no UTF-8 locale cannot be sent.
func (c *Client) sanitize(text string) string {
	text, _, _ = strings.Cut(text, "\x00")
	if c.utf8 {
		return text
	}
	var b strings.Builder
	for _, r := range text {
		switch {
		case r >= ' ' && r <= '~':
			b.WriteRune(r)
		case r < utf8.RuneSelf || r == utf8.RuneError:
			b.WriteByte('_')
		default:
			b.WriteString("__"[:screen.RuneWidth(r)])
		}
	}
	return b.String()
}

// print shows a line of a command's output: in a pane, if the client is attached to a terminal.
func (c *Client) print(text string) {
	if c.srv.has(quirk.OutputEscaped) {
		text = c.srv.version.Escape(text, lang.KeepSpace|lang.KeepBackslash)
	}
	if c.session != nil && !c.control {
		c.session.current.window.active.view(text)
	} else {
		c.writeLine(c.sanitize(text))
	}
}

func (c *call) print(text string) {
	if c.client != nil {
		c.client.print(text)
	}
}

func (c *Client) showError(text string) {
	if c.session != nil && !c.control {
		if !strings.HasPrefix(text, wire.UnsupportedPrefix) && text[0] < utf8.RuneSelf {
			text = strings.ToUpper(text[:1]) + text[1:]
		}
		c.showMessage(text, defaultDelay)
		return
	}
	c.srv.record(logEntry{client: c, message: text})
	c.status = 1
	if c.control {
		c.writeLine(c.sanitize(text))
	} else {
		emit(c, wire.Stderr, c.sanitize(text)+"\n")
	}
}

// leave makes the client exit at the end of the turn. The first reason stands.
func (c *Client) leave(reason string) *wire.Message {
	if c.exit == nil {
		c.exit = &wire.Message{Kind: wire.Exit, Text: reason}
	}
	return c.exit
}

func (c *Client) checkExit() {
	if c.exit == nil || c.stage >= clientLeaving {
		return
	}
	c.exit.N = max(c.exit.N, c.status)
	if c.refused && c.terminal == nil {
		c.exit.N = wire.StatusUnsupported
	}
	if c.flags["wait-exit"] {
		c.exit.M |= wire.AwaitBlankLine
	}
	c.releaseTerminal()
	c.send(*c.exit)
	// A control client that is stopped keeps a dying server alive, as in tmux.
	c.stage = clientLeaving
	if !c.attached || !c.control || !c.srv.stopping() {
		c.drop()
	}
}

// drop forgets a client that has been told to go, or has gone.
func (c *Client) drop() {
	if c.finished() {
		return
	}
	s := c.srv
	c.stage = clientFinished
	c.queue = queue{}
	c.release()
	s.forgetFormatJobs(c)
	if c.attached {
		c.notify("client-detached")
		s.refocus = true
		for _, w := range s.windows {
			if w.latest == c {
				w.latest = pick(s.clients, func(c *Client) bool { return c.sees(w) })
			}
		}
	}
	c.session = nil
	s.recalculateSizes(false)
	s.destroyUnattached()
}

// canOpen reports why a client cannot attach.
func (c *Client) canOpen() error {
	switch name := c.caller.Getenv("TERM"); {
	case c.control || c.terminal != nil:
		return nil
	case c.caller.Terminal == "":
		return errors.New("open terminal failed: not a terminal")
	case name == "" || name == "dumb" || name == "unknown":
		return errors.New("open terminal failed: terminal does not support clear")
	}
	return nil
}

var errNested = errors.New("sessions should be nested with care, unset $TMUX to force")

func (c *Client) nested() bool {
	return c.caller.Getenv("TMUX") != "" &&
		c.srv.findPane(func(p *pane) bool { return p.device == c.caller.Terminal }) != nil
}

// setSession attaches the client, or moves it.
func (c *Client) setSession(s *session) {
	if c.session != nil && c.session != s {
		c.lastSession = c.session
	}
	if !c.attached && !c.control {
		c.takeTerminal()
	}
	c.session = s
	c.attached = true
	c.unfocused = false
	c.srv.refocus = true
	s.touch()
	s.lastAttached = s.activity
	s.current.alerts = 0
	s.current.window.latest = c
	c.srv.recalculateSizes(false)
	c.notify("client-session-changed")
	c.srv.destroyUnattached()
}

func (c *Client) detach(hangUp bool) {
	if c.session == nil || c.exit != nil {
		return
	}
	c.status = 0
	switch {
	case c.control:
		c.leave("")
	case hangUp:
		c.leave("detached and SIGHUP (from session " + c.session.name + ")").M = wire.HangUpParent
	default:
		c.leave("detached (from session " + c.session.name + ")")
	}
}

// clientFlags is the flags that can be set, in the order of client_flags.
var clientFlags = [...]struct {
	name        string
	controlOnly bool // other clients ignore it
}{
	{"ignore-size", false}, {"no-detach-on-destroy", false}, {"no-output", true}, {"wait-exit", true},
	{"pause-after", true}, {"read-only", false}, {"active-pane", false},
}

func (c *Client) setFlags(list string) {
	if c.flags == nil {
		c.flags = map[string]bool{}
	}
	for word := range strings.SplitSeq(list, ",") {
		word, off := strings.CutPrefix(word, "!")
		name, seconds, _ := strings.Cut(word, "=")
		if name == "pause-after" {
			c.pauseAfter, _ = strconv.Atoi(seconds)
		} else if name == "active-pane" && !off {
			c.srv.refuse(c, unsupported("the client flag active-pane"))
		}
		for _, flag := range clientFlags {
			if flag.name == name && (c.control || !flag.controlOnly) && (name != "read-only" || !off) {
				c.flags[name] = !off
			}
		}
	}
}

func (c *Client) flagList() string {
	var names []string
	add := func(has bool, name string) {
		if has {
			names = append(names, name)
		}
	}
	add(c.attached, "attached")
	add(!c.unfocused, "focused")
	add(c.control, "control-mode")
	for _, flag := range clientFlags {
		add(c.flags[flag.name], strings.Replace(flag.name, "pause-after", "pause-after="+strconv.Itoa(c.pauseAfter), 1))
	}
	add(c.suspended, "suspended")
	add(c.utf8, "UTF-8")
	return strings.Join(names, ",")
}
