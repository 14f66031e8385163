// Package process drives a fake engine as a real process: on its own terminal, with real commands and MCP servers.
//
// One loop polls the terminal and a pipe. A signal, or the end of a job, puts a byte in that pipe.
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

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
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
	// Obey calls obey with each order that is new.
	Obey(obey func(sandbox.Order) *sandbox.Refusal)
}

// ownFailure is the exit status when the fake itself cannot run.
const ownFailure = 125

// stuckPaste is how long a drain waits for the end of a paste that has stopped coming.
const stuckPaste = 2 * time.Second

var ending = []os.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM}

// jobEnded is the byte in the pipe that is no signal.
const jobEnded = 0

type loop struct {
	machine  *fakeengines.Machine
	recorder Recorder
	system   *system
	jobs     *jobs
	pipe     [2]int        // holds a byte for each signal, and for each job that has ended
	cooked   *unix.Termios // the terminal's own mode, while it is raw
	buffer   []byte

	read     int64 // how many bytes of input
	lastRead time.Time
	wakeAt   time.Time
	eof      bool
	draining bool // someone waits to be told that the input has had its effect
	exit     *tty.Exit
}

// Run is the life of an engine process. It returns the exit status, unless the engine dies of a signal.
// id names the launch in the journal, and baseEnv is what its `launched` event leaves out.
// Children and wrappers are further copies of this executable, which must call Run in the same way.
func Run(fake *fakeengines.Fake, id string, baseEnv []string, r Recorder) int {
	status, err := run(fake, id, baseEnv, r)
	if err != nil {
		fmt.Fprintf(os.Stderr, "tmuxsim: fake %s: %v\n", fake.Name(), err)
		return ownFailure
	}
	return status
}

func run(fake *fakeengines.Fake, id string, baseEnv []string, r Recorder) (int, error) {
	role := takeRole()
	if role.Child != nil {
		idle(*role.Child)
	}
	name, wrappers := fake.Process()
	argv := rename(name)
	if role.Depth < wrappers {
		return wrap(argv, role.Depth+1)
	}
	l := &loop{recorder: r, system: newSystem(argv[0]), buffer: make([]byte, 64<<10)}
	l.jobs = newJobs(func() { l.poke(jobEnded) })
	if err := l.catchSignals(); err != nil {
		return 0, err
	}
	dir, _ := syscall.Getwd() // a deleted directory has no name, and engines start there all the same
	cols, rows := size()
	r.Resize(cols, rows)
	launch := driver.Launch{
		Argv:     argv,
		Env:      os.Environ(),
		BaseEnv:  baseEnv,
		Dir:      dir,
		ID:       id,
		Pid:      os.Getpid(),
		Cols:     cols,
		Rows:     rows,
		Terminal: term.IsTerminal(0),
	}
	var first driver.Effects
	l.machine, first = fake.Start(time.Now(), launch, l.system)
	l.apply(first)
	r.Obey(l.obey)
	for l.exit == nil {
		if err := l.wait(); err != nil {
			return 0, err
		}
	}
	l.jobs.close()
	return die(*l.exit), nil
}

func size() (cols, rows int) {
	cols, rows, _ = term.GetSize(1) // no terminal, no size
	return cmp.Or(cols, 80), cmp.Or(rows, 24)
}

// catchSignals turns signals into input, so that one poll waits for everything.
func (l *loop) catchSignals() error {
	if err := unix.Pipe(l.pipe[:]); err != nil {
		return err
	}
	unix.CloseOnExec(l.pipe[0])
	unix.CloseOnExec(l.pipe[1])
	caught := make(chan os.Signal, 16)
	signal.Notify(caught, ending...)
	signal.Notify(caught, syscall.SIGWINCH, syscall.SIGCONT, syscall.SIGUSR2, sandbox.OrderSignal)
	go func() {
		for sig := range caught {
			l.poke(byte(sig.(syscall.Signal)))
		}
	}()
	return nil
}

func (l *loop) poke(news byte) {
	_, _ = unix.Write(l.pipe[1], []byte{news}) // the pipe is ours, and open
}

// wait handles the next thing that happens. Input goes before timers, so that a
// process that was kept waiting for the CPU does not mistake that for a pause in its input.
func (l *loop) wait() error {
	fds := []unix.PollFd{{Fd: int32(l.pipe[0]), Events: unix.POLLIN}, {Fd: 0, Events: unix.POLLIN}}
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
	if n, _ := unix.Read(l.pipe[0], b[:]); n != 1 {
		return
	}
	switch sig := syscall.Signal(b[0]); sig {
	case jobEnded:
		l.apply(l.machine.Done(now, l.jobs.take()))
	case sandbox.OrderSignal:
		l.recorder.Obey(l.obey)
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

func (l *loop) obey(o sandbox.Order) *sandbox.Refusal {
	if o.Label != "" {
		l.apply(l.machine.Release(time.Now(), o.Label))
		return nil
	}
	effects, err := l.machine.Steer(time.Now(), o.Settings...)
	l.apply(effects)
	if err != nil {
		return &sandbox.Refusal{Reason: err.Error()}
	}
	return nil
}

func (l *loop) apply(effects driver.Effects) {
	for _, e := range effects.Events {
		l.recorder.Event(e)
	}
	for _, w := range effects.Writes {
		_ = l.system.change(w) // engines run on in a home that cannot be written
	}
	l.setRaw(effects.Raw)
	l.print(effects)
	for _, job := range effects.Jobs {
		l.jobs.start(job)
	}
	for _, id := range effects.Cancel {
		l.jobs.cancel(id)
	}
	if effects.Suspend {
		// In a pane with no shell to come back to, the system ignores this.
		_ = syscall.Kill(os.Getpid(), syscall.SIGTSTP)
	}
	l.wakeAt = effects.WakeAt
	l.exit = cmp.Or(l.exit, effects.Exit)
}

func (l *loop) print(effects driver.Effects) {
	out := effects.Output
	if len(out) == 0 {
		return
	}
	file := os.Stdout
	fd := 1
	if effects.Stderr {
		file = os.Stderr
		fd = 2
	}
	if effects.Exit != nil && !term.IsTerminal(fd) {
		out = regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAll(out, nil)
	}
	l.recorder.Output(out)
	_, _ = file.Write(out) // an engine that ignores SIGHUP outlives its terminal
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
		t.Cc[unix.VMIN] = 1
		t.Cc[unix.VTIME] = 0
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
