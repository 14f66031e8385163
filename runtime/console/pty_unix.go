//go:build linux || darwin

package console

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
)

const (
	// A background process may keep the terminal open after the program has
	// ended. Output then ends at the first pause, or after more than a terminal holds.
	lastPause  = 100 * time.Millisecond
	lastOutput = 256 << 10

	hangUpGrace  = time.Second
	killGrace    = 5 * time.Second
	longestPause = 50 * time.Millisecond
)

type ptyProcess struct {
	master *os.File
	child  *os.Process
	leader proc.ID
	mark   string // an environment entry that finds the processes that left the tree

	ended  chan struct{}
	status int
	late   int // bytes read since it ended
}

// StartPTY is the default Spawner. It runs the program as the leader of a new
// pseudo-terminal, with TERM=xterm-256color and outside any tmux.
func StartPTY(spec Spec) (Process, error) {
	p := &ptyProcess{mark: "TMUXSIM_CONSOLE_" + rand.Text() + "=1", ended: make(chan struct{})}
	cmd := exec.Command(spec.Argv[0], spec.Argv[1:]...)
	cmd.Dir = spec.Dir
	inherited := slices.DeleteFunc(cmd.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains([]string{"TMUX", "TMUX_PANE", "COLUMNS", "LINES"}, name)
	})
	cmd.Env = append(inherited, "TERM=xterm-256color", "COLORTERM=truecolor", p.mark)
	for name, value := range spec.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}

	master, err := startHearing(cmd, &pty.Winsize{Cols: uint16(spec.Cols), Rows: uint16(spec.Rows)})
	if err != nil {
		return nil, err
	}
	p.child = cmd.Process
	p.leader.Pid = cmd.Process.Pid
	if info, err := (proc.OS{}).Process(p.leader.Pid); err == nil {
		p.leader = info.ID
	}
	p.master, err = pollable(master)
	if err != nil {
		return nil, errors.Join(err, cmd.Process.Kill(), cmd.Wait())
	}
	go p.reap(cmd)
	return p, nil
}

var starting sync.Mutex

// startHearing keeps a program from inheriting a signal that is ignored here, as under nohup or after a
// script's &, which would make it deaf to the hang-up or to Ctrl-C. One that is caught is not inherited.
func startHearing(cmd *exec.Cmd, size *pty.Winsize) (*os.File, error) {
	starting.Lock()
	defer starting.Unlock()
	for _, sig := range []os.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM} {
		if signal.Ignored(sig) {
			signal.Notify(make(chan os.Signal, 1), sig)
			defer signal.Ignore(sig)
		}
	}
	return pty.StartWithSize(cmd, size)
}

// pollable trades a blocking file for one that has deadlines and that Close interrupts.
func pollable(f *os.File) (*os.File, error) {
	defer f.Close()
	fd, err := unix.FcntlInt(f.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	if err := unix.SetNonblock(fd, true); err != nil {
		return nil, errors.Join(err, unix.Close(fd))
	}
	return os.NewFile(uintptr(fd), f.Name()), nil
}

func (p *ptyProcess) reap(cmd *exec.Cmd) {
	_ = cmd.Wait() // the status says it all
	p.status = proc.ExitStatus(cmd.ProcessState)
	close(p.ended)
	_ = p.master.SetDeadline(time.Now())
}

func (p *ptyProcess) Pid() int { return p.leader.Pid }

func (p *ptyProcess) Wait() int {
	<-p.ended
	return p.status
}

func (p *ptyProcess) Write(data []byte) (int, error) { return p.master.Write(data) }

func (p *ptyProcess) Read(data []byte) (int, error) {
	n, err := p.master.Read(data)
	if !errors.Is(err, os.ErrDeadlineExceeded) {
		return n, err
	}
	// The program has ended. Each further read comes here, and gets a pause of its own.
	if p.late > lastOutput {
		return 0, io.EOF
	}
	_ = p.master.SetReadDeadline(time.Now().Add(lastPause))
	n, err = p.master.Read(data)
	p.late += n
	_ = p.master.SetReadDeadline(time.Now())
	return n, err
}

func (p *ptyProcess) Resize(cols, rows int) error {
	conn, err := p.master.SyscallConn()
	if err != nil {
		return err
	}
	var ioctlErr error
	err = conn.Control(func(fd uintptr) {
		ioctlErr = unix.IoctlSetWinsize(int(fd), unix.TIOCSWINSZ, &unix.Winsize{Col: uint16(cols), Row: uint16(rows)})
	})
	return errors.Join(err, ioctlErr)
}

// Close hangs up on the whole tree, and kills what outlasts that.
func (p *ptyProcess) Close() error {
	defer p.master.Close()
	defer func() { _ = p.child.Kill() }() // so that Wait returns even if the process table cannot be read
	left, err := p.endFamily([]proc.ID{p.leader}, syscall.SIGHUP, hangUpGrace)
	if err == nil && len(left) > 0 {
		left, err = p.endFamily(left, syscall.SIGKILL, killGrace)
	}
	if err == nil && len(left) > 0 {
		return fmt.Errorf("%d processes survived, among them %d", len(left), left[0].Pid)
	}
	return err
}

// endFamily signals each descendant of known once, as it appears, and returns those that outlast the grace.
// Only the leader's end can be waited for, so it looks again whenever that comes or a pause is over.
func (p *ptyProcess) endFamily(known []proc.ID, sig syscall.Signal, grace time.Duration) ([]proc.ID, error) {
	signalled := map[proc.ID]bool{}
	ended := p.ended
	var deadline time.Time
	for pause := time.Millisecond; ; pause = min(2*pause, longestPause) {
		// A look is slow on a busy machine, so only one that began after the grace can be the last.
		last := !deadline.IsZero() && time.Now().After(deadline)
		var err error
		known, err = p.family(known)
		if err != nil || len(known) == 0 || last {
			return known, err
		}
		for _, id := range known {
			if !signalled[id] {
				signalled[id] = true
				_ = proc.OS{}.Signal(id, sig) // the next look shows whether it worked
			}
		}
		if deadline.IsZero() {
			deadline = time.Now().Add(grace)
		}
		select {
		case <-ended:
			ended = nil
		case <-time.After(pause):
		}
	}
}

// family returns what still runs of known, of the processes with the mark, and of their descendants.
func (p *ptyProcess) family(known []proc.ID) (alive []proc.ID, err error) {
	table, err := proc.OS{}.Processes()
	if err != nil {
		return nil, err
	}
	marked := proc.OS{}.Marked(table, p.mark)
	for _, info := range table {
		if slices.Contains(marked, info.Pid) {
			known = append(known, info.ID)
		}
	}
	for _, info := range proc.Family(table, known...) {
		alive = append(alive, info.ID)
	}
	return alive, nil
}
