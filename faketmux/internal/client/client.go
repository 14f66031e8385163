// Package client is the fake tmux's side of a call: it greets a server, and does what that asks with its output, its
// files and its terminal. A plain call takes one write and one read, and starts no goroutine.
//
// It may import nothing that needs package unicode, for the reason that package early gives.
package client

import (
	"cmp"
	"io"
	"os"
	"path"
	"slices"
	"sync"
	"syscall"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
	"github.com/tmuxsim/tmuxsim/internal/tmux/cmdline"
)

// A Client is one connection to a server.
type Client struct {
	flags    cmdline.Global
	fd       int           // of the connection
	sending  sync.Mutex    // input and signals are sent from goroutines of their own
	received []byte        // not yet a whole message
	screen   int           // where Stdout messages go
	terminal terminal      // standard input
	attached bool          // the server draws on the terminal
	lines    chan struct{} // closed at the end of streamed input, or at a blank line of it
}

// ServerLost is the Exit that a client makes up when its connection ends without one.
var ServerLost = wire.Message{Kind: wire.Exit, N: 1, Text: "server exited unexpectedly"}

// New returns the client of a connection.
func New(fd int, flags cmdline.Global) *Client {
	return &Client{flags: flags, fd: fd, screen: syscall.Stdout}
}

// Call greets the server with a Hello or an Offer, and obeys it. It returns the last message, an Exit or a Declined.
func (c *Client) Call(greeting wire.Kind, args []string) wire.Message {
	c.send(wire.Message{Kind: greeting, Caller: describeSelf(args)})
	for {
		switch m := c.receive(); m.Kind {
		case wire.Stdout:
			Write(c.screen, m.Data)
		case wire.Stderr:
			Write(syscall.Stderr, m.Data)
		case wire.Read:
			data, err := readFile(m.Text)
			c.send(wire.Message{Kind: wire.Result, Data: data, N: wire.Errno(err)})
		case wire.Write:
			err := wire.WriteFile(m.Text, m.Data, m.N == 1)
			c.send(wire.Message{Kind: wire.Result, N: wire.Errno(err)})
		case wire.Stream:
			c.stream()
		case wire.Attach:
			c.attach()
		case wire.Suspend, wire.Lock:
			c.pause(m)
		case wire.Exec:
			c.become(m.Text, string(m.Data))
			return wire.Message{Kind: wire.Exit, N: 1}
		case wire.Exit:
			c.takeLeave(m)
			return m
		case wire.Declined:
			return m
		}
	}
}

func describeSelf(args []string) *wire.Caller {
	dir, _ := os.Getwd()
	caller := &wire.Caller{Pid: os.Getpid(), Dir: cmp.Or(dir, os.Getenv("HOME"), "/"), Args: args, Env: os.Environ()}
	if cols, rows, ok := terminalSize(); ok {
		caller.Terminal = terminalName()
		caller.Cols = cols
		caller.Rows = rows
	}
	return caller
}

func (c *Client) send(m wire.Message) {
	c.sending.Lock()
	defer c.sending.Unlock()
	Write(c.fd, m.Append(nil))
}

func (c *Client) receive() wire.Message {
	for {
		m, size, err := wire.Parse(c.received)
		if err != nil {
			return ServerLost
		}
		if size > 0 {
			c.received = c.received[size:]
			return m
		}
		c.received = slices.Grow(c.received, max(4096, len(c.received)))
		n := read(c.fd, c.received[len(c.received):cap(c.received)])
		if n == 0 {
			return ServerLost
		}
		c.received = c.received[:len(c.received)+n]
	}
}

// readFile reads a file, or for "-", standard input.
func readFile(name string) ([]byte, error) {
	f := os.Stdin
	if name != "-" {
		var err error
		f, err = os.Open(name)
		if err != nil {
			return nil, err
		}
		defer f.Close()
	}
	data, err := io.ReadAll(io.LimitReader(f, wire.MaxSize+1))
	if len(data) > wire.MaxSize {
		return nil, syscall.EFBIG
	}
	return data, err
}

// stream sends standard input to the server from now on.
func (c *Client) stream() {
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

// become replaces this process with a shell. Like tmux, it says nothing if it cannot.
func (c *Client) become(shell, command string) {
	c.terminal.restore()
	name := path.Base(shell)
	if c.flags.Login {
		name = "-" + name
	}
	os.Setenv("SHELL", shell)
	_ = syscall.Exec(shell, []string{name, "-c", command}, os.Environ())
}

// takeLeave gives the terminal back, and prints why the client ends.
func (c *Client) takeLeave(exit wire.Message) {
	switch {
	case c.attached:
		if exit.Text == ServerLost.Text {
			Write(c.screen, wire.LeaveScreen)
		}
		c.terminal.restore()
		Write(syscall.Stdout, "["+cmp.Or(exit.Text, "exited")+"]\n")
		if parent := os.Getppid(); exit.M&wire.HangUpParent != 0 && parent > 1 {
			_ = syscall.Kill(parent, syscall.SIGHUP) // it may have gone
		}
	case c.flags.Control > 0:
		Write(syscall.Stdout, ControlExit(exit.Text))
		if exit.M&wire.AwaitBlankLine != 0 && c.lines != nil {
			<-c.lines
		}
		if c.terminal.saved != nil {
			Write(syscall.Stdout, "\x1b\\")
			c.terminal.restore()
		}
	case exit.Text != "":
		Write(syscall.Stderr, exit.Text+"\n")
	}
}

// ControlExit is the last line that a control client prints.
func ControlExit(reason string) string {
	if reason == "" {
		return "%exit\n"
	}
	return "%exit " + reason + "\n"
}
