package client

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
	"unsafe"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
)

// A terminal is standard input, which may have been put in raw mode. Package x/term would need unicode.
type terminal struct {
	saved *syscall.Termios // its modes before that
	lent  sync.Mutex       // held while another program has it
}

func ioctl[T any](request uintptr, value *T) error {
	_, _, errno := syscall.Syscall(syscall.SYS_IOCTL, uintptr(syscall.Stdin), request, uintptr(unsafe.Pointer(value)))
	if errno != 0 {
		return errno
	}
	return nil
}

func terminalSize() (cols, rows int, ok bool) {
	var size [4]uint16 // rows, columns, and the same in pixels
	err := ioctl(syscall.TIOCGWINSZ, &size)
	return int(size[1]), int(size[0]), err == nil
}

// read takes no input while the terminal is lent.
func (t *terminal) read(buf []byte) int {
	for {
		ready := await(syscall.Stdin, reading)
		if ready && t.lent.TryLock() {
			t.lent.Unlock()
			return read(syscall.Stdin, buf)
		}
		t.lent.Lock()
		t.lent.Unlock() //nolint:staticcheck // only to wait until it is given back
	}
}

// makeRaw does what cfmakeraw does, and returns the new modes.
func (t *terminal) makeRaw() (modes syscall.Termios, err error) {
	if err := ioctl(getTermios, &modes); err != nil {
		return modes, err
	}
	t.saved = new(modes)
	modes.Iflag &^= syscall.IGNBRK | syscall.BRKINT | syscall.PARMRK | syscall.ISTRIP |
		syscall.INLCR | syscall.IGNCR | syscall.ICRNL | syscall.IXON
	modes.Oflag &^= syscall.OPOST
	modes.Lflag &^= syscall.ECHO | syscall.ECHONL | syscall.ICANON | syscall.ISIG | syscall.IEXTEN
	modes.Cflag &^= syscall.CSIZE | syscall.PARENB
	modes.Cflag |= syscall.CS8
	modes.Cc[syscall.VMIN] = 1
	modes.Cc[syscall.VTIME] = 0
	return modes, ioctl(setTermios, &modes)
}

func (t *terminal) restore() {
	if t.saved != nil {
		_ = ioctl(setTermios, t.saved) // a terminal that has gone needs no restoring
	}
}

// TakeTerminal sets the terminal up for -CC: raw, but with newlines translated both ways.
func (c *Client) TakeTerminal() error {
	modes, err := c.terminal.makeRaw()
	if err != nil {
		return err
	}
	modes.Iflag |= syscall.ICRNL
	modes.Oflag |= syscall.OPOST | syscall.ONLCR
	if err := ioctl(setTermios, &modes); err != nil {
		return err
	}
	Write(syscall.Stdout, "\x1bP1000p")
	return nil
}

func (c *Client) attach() {
	_, _ = c.terminal.makeRaw() // if the terminal has gone, its input ends at once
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

func (c *Client) sendSize() {
	if cols, rows, ok := terminalSize(); ok {
		c.send(wire.Message{Kind: wire.Resize, N: cols, M: rows})
	}
}

// pause gives the terminal up: to the parent shell until it is continued, or to a lock command.
func (c *Client) pause(m wire.Message) {
	c.terminal.lent.Lock()
	defer c.terminal.lent.Unlock()
	c.terminal.restore()
	if m.Kind == wire.Suspend {
		suspend()
	} else {
		runLockCommand(m.Text)
	}
	_, _ = c.terminal.makeRaw()
	c.send(wire.Message{Kind: wire.Resumed})
	c.sendSize()
}

func suspend() {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	if syscall.Kill(os.Getpid(), syscall.SIGTSTP) == nil {
		<-continued
	}
}

// runLockCommand ignores how the command ends, since the client is unlocked either way.
func runLockCommand(line string) {
	streams := &os.ProcAttr{Files: []*os.File{os.Stdin, os.Stdout, os.Stderr}}
	if shell, err := os.StartProcess("/bin/sh", []string{"sh", "-c", line}, streams); err == nil {
		_, _ = shell.Wait()
	}
}
