package daemon

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/server"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
)

const (
	// exitGrace is how long after its terminal closes a program's exit is waited for.
	exitGrace = 250 * time.Millisecond
	// lastReads bounds the output that is taken after an exit, which a surviving child may keep up.
	lastReads = 64
)

// A child is a pane's program or a job, with the server's end of its terminal or socket.
type child struct {
	*stream
	pid      int
	device   string       // its terminal's path, if it has one
	isJob    bool         // it is a shell command, and no pane
	listener tty.Listener // nil once it is to hear no more
	exit     *tty.Exit    // set once it has been reaped
}

func (c *child) Pid() int       { return c.pid }
func (c *child) Device() string { return c.device }

// Write leaves the writing to the next turn, so that keys typed together arrive together.
func (c *child) Write(p []byte) { c.queue(p) }

func (c *child) Hangup() {
	c.listener = nil
	c.close()
}

func (c *child) Close() {
	c.listener = nil
	c.closeWhenWritten()
}

func (c *child) Congested() bool {
	backlog, moving := c.Backlog()
	return backlog > 1<<20 && moving
}

func (c *child) Resize(cols, rows int) { setSize(c.fd, cols, rows) }

func setSize(fd, cols, rows int) {
	size := unix.Winsize{
		Col:    uint16(cols),
		Row:    uint16(rows),
		Xpixel: uint16(cols * server.CellWidth),
		Ypixel: uint16(rows * server.CellHeight),
	}
	_ = unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &size) // a closed terminal has no size
}

func (c *child) Foreground() (command, dir string) {
	group, err := unix.IoctlGetInt(c.fd, unix.TIOCGPGRP)
	if err != nil {
		return "", ""
	}
	command, dir = describe(int(int32(group)))
	if dir == "" {
		_, dir = describe(c.pid)
	}
	return command, dir
}

func (c *child) reportExit() {
	if l := c.listener; l != nil && c.exit != nil {
		c.listener = nil
		l.Exited(*c.exit)
	}
}

func (d *daemon) adopt(pid, fd int, l tty.Listener) *child {
	c := &child{stream: d.open(fd), pid: pid, listener: l}
	c.onData = l.Output
	d.children[pid] = c
	return c
}

func (d *daemon) reap() {
	for {
		var status syscall.WaitStatus
		pid, err := syscall.Wait4(-1, &status, syscall.WNOHANG|syscall.WUNTRACED, nil)
		if pid <= 0 && !errors.Is(err, syscall.EINTR) {
			return
		}
		switch c := d.children[pid]; {
		case c == nil:
		case !status.Stopped():
			delete(d.children, pid)
			c.exited(status)
		case status.StopSignal() != syscall.SIGTTIN && status.StopSignal() != syscall.SIGTTOU:
			if syscall.Kill(-pid, syscall.SIGCONT) != nil {
				_ = syscall.Kill(pid, syscall.SIGCONT) // it may just have been killed
			}
		}
	}
}

// exited reports an exit: for a pane after what it had printed, and for a job at the end of its output.
func (c *child) exited(status syscall.WaitStatus) {
	exit := tty.Exit{Status: status.ExitStatus()}
	if status.Signaled() {
		exit = tty.Exit{Signal: status.Signal()}
	}
	for range lastReads {
		if c.isJob || !c.read() {
			break
		}
	}
	c.exit = &exit
	if !c.isJob || c.ended {
		c.reportExit()
	}
}

// Spawn starts a program on a new terminal.
func (d *daemon) Spawn(p server.Program, l server.PaneListener) (tty.Process, error) {
	master, slave, err := pty.Open()
	if err != nil {
		return nil, err
	}
	defer master.Close()
	defer slave.Close()
	fd, err := unix.FcntlInt(master.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	tty := slave.Fd()
	setSize(int(tty), p.Cols, p.Rows)
	if modes, err := unix.IoctlGetTermios(int(tty), getTermios); err == nil {
		modes.Iflag |= unix.IUTF8
		modes.Cc[unix.VERASE] = p.Erase
		_ = unix.IoctlSetTermios(int(tty), setTermios, modes) // the defaults will do
	}
	pid, err := execute(p, &syscall.ProcAttr{
		Dir: p.Dir, Env: p.Env, Files: []uintptr{tty, tty, tty}, Sys: &syscall.SysProcAttr{Setsid: true, Setctty: true},
	})
	if err != nil {
		syscall.Close(fd)
		return nil, err
	}
	c := d.adopt(pid, fd, l)
	c.device = slave.Name()
	c.paused = l.Congested
	// Closing the master at once would hang up a program that closes its files on its way out, and lose its status.
	c.onEnd = func() {
		d.After(exitGrace, func() {
			d.reap()
			if c.listener != nil {
				c.close()
				l.Closed()
			}
		})
	}
	return c, nil
}

// execute starts a program as execvp would in a forked child, which exits with 1 if it cannot.
func execute(p server.Program, attr *syscall.ProcAttr) (pid int, err error) {
	candidates := []string{p.Argv[0]}
	if !strings.Contains(p.Argv[0], "/") {
		candidates = nil
		for _, dir := range filepath.SplitList((&wire.Caller{Env: p.Env}).Getenv("PATH")) {
			path := filepath.Join(dir, p.Argv[0])
			if !filepath.IsAbs(path) {
				path = filepath.Join(p.Dir, path)
			}
			if unix.Access(path, unix.X_OK) == nil {
				candidates = append(candidates, path)
			}
		}
	}
	for _, path := range candidates {
		pid, err = syscall.ForkExec(path, append([]string{p.Name}, p.Argv[1:]...), attr)
		if errors.Is(err, syscall.ENOEXEC) {
			pid, err = syscall.ForkExec("/bin/sh", append([]string{"sh", path}, p.Argv[1:]...), attr)
		}
		if err == nil {
			return pid, nil
		}
	}
	attr.Env = nil
	attr.Dir = "/"
	return syscall.ForkExec("/bin/sh", []string{"sh", "-c", "exit 1"}, attr)
}

// Shell starts a job on one end of a socket pair.
func (d *daemon) Shell(script server.Script, l tty.Listener) (server.Job, error) {
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	defer null.Close()
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return nil, err
	}
	defer syscall.Close(pair[1])
	syscall.CloseOnExec(pair[0])
	syscall.CloseOnExec(pair[1])
	files := []uintptr{null.Fd(), null.Fd(), null.Fd()}
	for i, connected := range [...]bool{script.Stdin, script.Stdout, script.Stderr} {
		if connected {
			files[i] = uintptr(pair[1])
		}
	}
	pid, err := syscall.ForkExec("/bin/sh", []string{"sh", "-c", script.Command},
		&syscall.ProcAttr{Dir: script.Dir, Env: script.Env, Files: files})
	if err != nil {
		syscall.Close(pair[0])
		return nil, err
	}
	c := d.adopt(pid, pair[0], l)
	c.isJob = true
	c.onEnd = c.reportExit
	return c, nil
}
