// Package process runs a fake engine as a real process, on its own terminal.
package process

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/machine"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
)

// A Recorder is told what an engine process does.
type Recorder interface {
	Event(journal.Event)
	Output(p []byte)
	Resize(cols, rows int)
	// Drained answers SIGUSR2, once all the input so far has had its effect.
	Drained(bytesRead int64)
}

// ownFailure is the exit status when the fake itself cannot run.
const ownFailure = 125

// stuckPaste is how long a drain waits for the end of a paste that has stopped coming.
const stuckPaste = 2 * time.Second

var ending = []os.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM}

type loop struct {
	machine  *machine.Machine
	recorder Recorder
	signals  int // a pipe that holds a byte for each signal
	cooked   *unix.Termios
	buffer   []byte

	read     int64
	lastRead time.Time
	wakeAt   time.Time
	eof      bool
	draining bool
	exit     *tty.Exit
}

// Run is the life of an engine process. It returns the exit status, unless the engine dies of a signal.
func Run(p *machine.Program, set *machine.Settings, id string, baseEnv []string, r Recorder) int {
	status, err := run(p, set, id, baseEnv, r)
	if err != nil {
		fmt.Fprintf(os.Stderr, "tmuxsim: fake %s: %v\n", p.Name, err)
		return ownFailure
	}
	return status
}

func run(p *machine.Program, set *machine.Settings, id string, baseEnv []string, r Recorder) (int, error) {
	role := takeRole()
	if role.Child != nil {
		idle(*role.Child)
	}
	argv := rename(set.ProcessName)
	if role.Depth < set.Wrappers {
		return wrap(argv, role.Depth+1)
	}
	l := &loop{recorder: r, buffer: make([]byte, 64<<10)}
	if err := l.catchSignals(); err != nil {
		return 0, err
	}
	dir, _ := syscall.Getwd() // a deleted directory has no name, and engines start there all the same
	cols, rows := size()
	r.Resize(cols, rows)
	launch := machine.Launch{
		Argv: argv, Env: os.Environ(), BaseEnv: baseEnv, Dir: dir, ID: id,
		Pid: os.Getpid(), Cols: cols, Rows: rows, Terminal: term.IsTerminal(0),
	}
	var step machine.Step
	l.machine, step = machine.Start(p, set, time.Now(), launch, newSystem(argv[0]))
	l.apply(step)
	for l.exit == nil {
		if err := l.wait(); err != nil {
			return 0, err
		}
	}
	return die(*l.exit), nil
}

func size() (cols, rows int) {
	cols, rows, _ = term.GetSize(1) // no terminal, no size
	return cmp.Or(cols, 80), cmp.Or(rows, 24)
}

// catchSignals turns signals into input, so that one poll waits for everything.
func (l *loop) catchSignals() error {
	var pipe [2]int
	if err := unix.Pipe(pipe[:]); err != nil {
		return err
	}
	unix.CloseOnExec(pipe[0])
	unix.CloseOnExec(pipe[1])
	l.signals = pipe[0]
	caught := make(chan os.Signal, 16)
	signal.Notify(caught, ending...)
	signal.Notify(caught, syscall.SIGWINCH, syscall.SIGUSR2)
	go func() {
		for sig := range caught {
			_, _ = unix.Write(pipe[1], []byte{byte(sig.(syscall.Signal))}) // the pipe is ours, and open
		}
	}()
	return nil
}

// wait handles the next thing that happens. Input goes before timers, so that a
// process that was kept waiting for the CPU does not mistake that for a pause in its input.
func (l *loop) wait() error {
	fds := []unix.PollFd{{Fd: int32(l.signals), Events: unix.POLLIN}, {Fd: 0, Events: unix.POLLIN}}
	watched := fds
	if l.eof {
		watched = fds[:1]
	}
	if err := poll(watched, l.timeout()); errors.Is(err, unix.EINTR) {
		return nil
	} else if err != nil {
		return err
	}
	now := time.Now()
	if fds[1].Revents != 0 {
		l.input(now)
	}
	switch {
	case fds[0].Revents != 0:
		l.signal(now)
	case fds[1].Revents != 0:
	case !l.wakeAt.IsZero() && !now.Before(l.wakeAt):
		l.apply(l.machine.Wake(now))
	case l.draining && l.settled():
		l.draining = false
		l.recorder.Drained(l.read)
	}
	return nil
}

func (l *loop) settled() bool {
	return l.machine.Settled() || l.machine.Pasting() && time.Since(l.lastRead) >= stuckPaste
}

// timeout is how long to wait for input; a negative one is for ever.
func (l *loop) timeout() time.Duration {
	switch {
	case l.draining && l.settled():
		return 0
	case l.draining && l.wakeAt.IsZero():
		return stuckPaste
	case l.wakeAt.IsZero():
		return -1
	}
	return max(0, time.Until(l.wakeAt))
}

func (l *loop) input(now time.Time) {
	n, err := unix.Read(0, l.buffer)
	switch {
	case n > 0:
		l.read += int64(n)
		l.lastRead = now
		l.apply(l.machine.Input(now, l.buffer[:n]))
	case errors.Is(err, unix.EINTR) || errors.Is(err, unix.EAGAIN):
	case err == nil && l.cooked == nil && term.IsTerminal(0): // Ctrl-D in line mode
	default:
		l.eof = true
		l.apply(l.machine.EOF(now))
	}
}

func (l *loop) signal(now time.Time) {
	var b [1]byte
	if n, _ := unix.Read(l.signals, b[:]); n != 1 {
		return
	}
	switch sig := syscall.Signal(b[0]); sig {
	case syscall.SIGUSR2:
		l.draining = true
	case syscall.SIGWINCH:
		cols, rows := size()
		l.recorder.Resize(cols, rows)
		l.apply(l.machine.Resize(now, cols, rows))
	default:
		l.apply(l.machine.Signal(now, sig))
	}
}

func (l *loop) apply(step machine.Step) {
	for _, e := range step.Events {
		l.recorder.Event(e)
	}
	l.setRaw(step.Raw)
	if out := step.Output; len(out) > 0 {
		file := os.Stdout
		fd := 1
		if step.Stderr {
			file = os.Stderr
			fd = 2
		}
		if step.Exit != nil && !term.IsTerminal(fd) {
			out = regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAll(out, nil)
		}
		l.recorder.Output(out)
		_, _ = file.Write(out) // an engine that ignores SIGHUP outlives its terminal
	}
	l.wakeAt = step.WakeAt
	l.exit = cmp.Or(l.exit, step.Exit)
}

// setRaw changes only how input is treated, and keeps what was already typed.
// It fails when there is no terminal, or none any more, and then has nothing to do.
func (l *loop) setRaw(raw bool) {
	if !raw && l.cooked != nil {
		_ = unix.IoctlSetTermios(0, setTermios, l.cooked)
		l.cooked = nil
	}
	if !raw || l.cooked != nil {
		return
	}
	if cooked, err := unix.IoctlGetTermios(0, getTermios); err == nil {
		t := *cooked
		t.Iflag &^= unix.BRKINT | unix.ICRNL | unix.INLCR | unix.IGNCR | unix.ISTRIP | unix.IXON
		t.Lflag &^= unix.ECHO | unix.ECHONL | unix.ICANON | unix.IEXTEN | unix.ISIG
		t.Cc[unix.VMIN], t.Cc[unix.VTIME] = 1, 0
		_ = unix.IoctlSetTermios(0, setTermios, &t)
		l.cooked = cooked
	}
}

// die ends the process by the exit's signal, if it has one, so that its parent sees that.
func die(exit tty.Exit) int {
	if exit.Signal == 0 {
		return exit.Status
	}
	if exit.Signal != syscall.SIGQUIT { // on which Go would print every stack
		signal.Reset(exit.Signal)
		_ = syscall.Kill(os.Getpid(), exit.Signal)
		time.Sleep(time.Second) // the signal arrives on another thread, unless it is ignored by inheritance
	}
	return 128 + int(exit.Signal)
}
