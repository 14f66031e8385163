package client

import (
	"errors"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"github.com/tmuxsim/tmuxsim/internal/tmux/wire"
)

// A terminal is standard input, which may have been put in raw mode.
type terminal struct {
	saved *term.State
	lent  sync.Mutex // held while another program has it
}

func terminalSize() (cols, rows int, ok bool) {
	cols, rows, err := term.GetSize(syscall.Stdin)
	return cols, rows, err == nil
}

// retry waits until a descriptor that somebody made non-blocking is ready, and reports whether to try again.
func retry(fd int, err error, writing bool) bool {
	if errors.Is(err, syscall.EAGAIN) {
		await(fd, writing)
		return true
	}
	return errors.Is(err, syscall.EINTR)
}

// await blocks until a descriptor is ready. It uses select, since macOS cannot poll a terminal.
func await(fd int, writing bool) (ready bool) {
	var sets [2]unix.FdSet
	if writing {
		sets[1].Set(fd)
	} else {
		sets[0].Set(fd)
	}
	_, err := unix.Select(fd+1, &sets[0], &sets[1], nil, nil)
	return !errors.Is(err, syscall.EINTR)
}

// read takes no input while the terminal is lent.
func (t *terminal) read(buf []byte) int {
	for {
		ready := await(syscall.Stdin, false)
		if ready && t.lent.TryLock() {
			t.lent.Unlock()
			return read(syscall.Stdin, buf)
		}
		t.lent.Lock()
		t.lent.Unlock() //nolint:staticcheck // only to wait until it is given back
	}
}

func (t *terminal) makeRaw() (err error) {
	t.saved, err = term.MakeRaw(syscall.Stdin)
	return err
}

// forControl sets the terminal up for -CC: raw, but with newlines translated both ways.
func (t *terminal) forControl() error {
	if err := t.makeRaw(); err != nil {
		return err
	}
	modes, err := unix.IoctlGetTermios(syscall.Stdin, getTermios)
	if err != nil {
		return err
	}
	modes.Iflag |= unix.ICRNL
	modes.Oflag |= unix.OPOST | unix.ONLCR
	return unix.IoctlSetTermios(syscall.Stdin, setTermios, modes)
}

func (t *terminal) restore() {
	if t.saved != nil {
		_ = term.Restore(syscall.Stdin, t.saved) // a terminal that has gone needs no restoring
	}
}

func (c *client) attach() {
	_ = c.terminal.makeRaw() // if the terminal has gone, its input ends at once
	c.attached = true
	// tmux draws on standard input's terminal, wherever standard output goes.
	c.screen = syscall.Stdin
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, syscall.SIGWINCH, syscall.SIGHUP, syscall.SIGTERM)
	c.sendSize()
	go func() {
		for sig := range signals {
			switch sig {
			case syscall.SIGWINCH:
				c.sendSize()
			case syscall.SIGTERM:
				c.send(wire.Message{Kind: wire.InputEnd, Text: "terminated"})
			default:
				c.send(wire.Message{Kind: wire.InputEnd})
			}
		}
	}()
}

func (c *client) sendSize() {
	if cols, rows, ok := terminalSize(); ok {
		c.send(wire.Message{Kind: wire.Resize, N: cols, M: rows})
	}
}

// pause gives the terminal up: to the parent shell until it is continued, or to a lock command.
func (c *client) pause(m wire.Message) {
	c.terminal.lent.Lock()
	defer c.terminal.lent.Unlock()
	c.terminal.restore()
	if m.Kind == wire.Suspend {
		continued := make(chan os.Signal, 1)
		signal.Notify(continued, syscall.SIGCONT)
		if syscall.Kill(os.Getpid(), syscall.SIGTSTP) == nil {
			<-continued
		}
		signal.Stop(continued)
	} else if p, err := os.StartProcess("/bin/sh", []string{"sh", "-c", m.Text}, &os.ProcAttr{Files: []*os.File{os.Stdin, os.Stdout, os.Stderr}}); err == nil {
		_, _ = p.Wait() // however it ends, the client is unlocked
	}
	_ = c.terminal.makeRaw()
	c.send(wire.Message{Kind: wire.Resumed})
	c.sendSize()
}
