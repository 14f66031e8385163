// Package client is the tmux program as a caller meets it: it finds or starts
// the server, and does what that asks with its files and its terminal. A plain
// call takes one write and one read, and starts no goroutine.
package client

import (
	"cmp"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
	"github.com/tmuxsim/tmuxsim/internal/tmux/wire"
)

// Config describes one run of the program.
type Config struct {
	Version     lang.Version
	Argv        []string
	TempDir     string // in place of /tmp
	Unsupported func(argv []string, reason string)
	// Serve makes this process the server, for -D.
	Serve func(handover string) int
}

type client struct {
	Plan
	cfg      Config
	socket   string
	mode     uint32 // of a new socket
	handover string

	fd       int
	screen   int // where Stdout messages go
	sending  sync.Mutex
	received []byte
	terminal terminal
	lines    chan struct{} // ends with standard input, or a blank line of it, once that is streamed
	attached bool
}

// Run is the client, and returns its exit status.
func Run(cfg Config) int {
	c := &client{
		cfg:    cfg,
		screen: syscall.Stdout,
		Plan:   NewPlan(cfg.Version, strings.TrimPrefix(libc.Base(cfg.Argv[0]), "-"), cfg.Argv[1:]),
	}
	if call := wire.Underway; call != nil {
		c.fd = call.FD
		c.received = call.Received
		return c.obey()
	}
	write(syscall.Stdout, c.Stdout)
	write(syscall.Stderr, c.Stderr)
	if c.Done {
		return c.Status
	}
	err := c.findSocket()
	if err != nil {
		return fail(err.Error())
	}
	c.fd, err = c.connect()
	switch {
	case errors.Is(err, errRealServer):
		reason := c.socket + ": " + err.Error()
		if cfg.Unsupported != nil {
			cfg.Unsupported(cfg.Argv[1:], reason)
		}
		fail(wire.UnsupportedPrefix + reason)
		return wire.StatusUnsupported
	case err != nil:
		return fail(Unreachable(c.socket, err))
	case c.handover != "":
		return cfg.Serve(c.handover)
	}
	if err := lang.CheckSize(c.Command); err != nil {
		return fail(err.Error())
	}
	if c.Control > 1 {
		if err := c.terminal.forControl(); err != nil {
			return fail("tcgetattr failed: " + libc.Reason(err))
		}
		write(syscall.Stdout, "\x1bP1000p")
	}
	c.greet()
	return c.obey()
}

func fail(message string) int {
	write(syscall.Stderr, message+"\n")
	return 1
}

// write gives up silently on an error, as tmux's client does.
func write[T string | []byte](fd int, text T) {
	for data := []byte(text); len(data) > 0; {
		n, err := syscall.Write(fd, data)
		if err != nil && !retry(fd, err, true) {
			return
		}
		data = data[max(n, 0):]
	}
}

// read returns 0 at the end, or on an error.
func read(fd int, buf []byte) int {
	for {
		if n, err := syscall.Read(fd, buf); err == nil || !retry(fd, err, false) {
			return max(n, 0)
		}
	}
}

func (c *client) send(m wire.Message) {
	c.sending.Lock()
	defer c.sending.Unlock()
	write(c.fd, m.Append(nil))
}

func (c *client) receive() wire.Message {
	for {
		m, size, err := wire.Parse(c.received)
		if size > 0 && err == nil {
			c.received = c.received[size:]
			return m
		}
		c.received = slices.Grow(c.received, max(4096, len(c.received)))
		n := read(c.fd, c.received[len(c.received):cap(c.received)])
		if n == 0 || err != nil {
			return ServerLost
		}
		c.received = c.received[:len(c.received)+n]
	}
}

func (c *client) greet() {
	dir, _ := os.Getwd()
	caller := &wire.Caller{
		Pid:  os.Getpid(),
		Dir:  cmp.Or(dir, os.Getenv("HOME"), "/"),
		Args: c.cfg.Argv[1:],
		Env:  os.Environ(),
	}
	if cols, rows, ok := terminalSize(); ok {
		caller.Terminal = terminalName()
		caller.Cols = cols
		caller.Rows = rows
	}
	c.send(wire.Message{Kind: wire.Hello, Hello: caller})
}

// obey does what the server asks, until that is to exit.
func (c *client) obey() int {
	for {
		switch m := c.receive(); m.Kind {
		case wire.Stdout:
			write(c.screen, m.Data)
		case wire.Stderr:
			write(syscall.Stderr, m.Data)
		case wire.Read:
			data, err := readFile(m.Text)
			c.send(wire.Message{Kind: wire.Result, Data: data, N: wire.Errno(err)})
		case wire.Write:
			c.send(wire.Message{Kind: wire.Result, N: wire.Errno(wire.WriteFile(m.Text, m.Data, m.N == 1))})
		case wire.Stream:
			c.stream()
		case wire.Attach:
			c.attach()
		case wire.Suspend, wire.Lock:
			c.pause(m)
		case wire.Exec:
			return c.exec(m.Text, string(m.Data))
		case wire.Exit:
			return c.exit(m)
		}
	}
}

func readFile(path string) ([]byte, error) {
	f := os.Stdin
	if path != "-" {
		var err error
		f, err = os.Open(path)
		if err != nil {
			return nil, err
		}
		defer f.Close()
	}
	data, err := io.ReadAll(io.LimitReader(f, wire.MaxSize+1))
	if len(data) > wire.MaxSize {
		return nil, syscall.EFBIG
	} else if errors.Is(err, syscall.EISDIR) { // to tmux, a failed read is the end of the file
		return nil, nil
	}
	return data, err
}

func (c *client) stream() {
	c.lines = make(chan struct{})
	ended := sync.OnceFunc(func() { close(c.lines) })
	go func() {
		defer ended()
		buf := make([]byte, 32<<10)
		for n := c.terminal.read(buf); n > 0; n = c.terminal.read(buf) {
			c.send(wire.Message{Kind: wire.Input, Data: buf[:n]})
			if buf[0] == '\n' {
				ended()
			}
		}
		c.send(wire.Message{Kind: wire.InputEnd})
	}()
}

func (c *client) exec(shell, command string) int {
	c.terminal.restore()
	name := libc.Base(shell)
	if c.Login {
		name = "-" + name
	}
	os.Setenv("SHELL", shell)
	return fail(libc.Reason(syscall.Exec(shell, []string{name, "-c", command}, os.Environ())))
}

func (c *client) exit(m wire.Message) int {
	switch {
	case c.attached:
		if m.Text == ServerLost.Text {
			write(c.screen, wire.LeaveScreen)
		}
		c.terminal.restore()
		write(syscall.Stdout, "["+cmp.Or(m.Text, "exited")+"]\n")
		if parent := os.Getppid(); m.M&wire.HangUpParent != 0 && parent > 1 {
			_ = syscall.Kill(parent, syscall.SIGHUP) // it may have gone
		}
	case c.Control > 0:
		write(syscall.Stdout, ControlExit(m.Text))
		if m.M&wire.AwaitBlankLine != 0 && c.lines != nil {
			<-c.lines
		}
		if c.Control > 1 {
			write(syscall.Stdout, "\x1b\\")
			c.terminal.restore()
		}
	case m.Text != "":
		fail(m.Text)
	}
	return m.N
}
