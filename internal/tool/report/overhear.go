package report

import (
	"os"
	"os/exec"
	"os/signal"
	"sync"
	"syscall"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
)

// The size of the screen that shows a command's output, unless that goes to a terminal.
const (
	outputCols = 120
	outputRows = 40
)

// Overhear records what a command prints on its way to its Stdout and Stderr, which must be files.
// A command that would have printed to a terminal still does.
// Once the command has ended, finish returns the recording, for [Run.Output].
func Overhear(cmd *exec.Cmd) (finish func() []tape.Change) {
	shelf := tape.Memory{}
	l := &listener{screen: tape.Follower{Shelf: shelf, Name: outputName}}
	stdout, stderr := cmd.Stdout.(*os.File), cmd.Stderr.(*os.File)
	cols, rows, err := term.GetSize(int(stdout.Fd()))
	if err != nil || cols == 0 || rows == 0 {
		cols, rows = outputCols, outputRows
	}
	l.screen.Resize(cols, rows)
	cmd.Stdout = l.tap(stdout)
	if out, err := stdout.Stat(); err == nil && isFile(stderr, out) {
		cmd.Stderr = cmd.Stdout // two taps would lose the order between them
	} else {
		cmd.Stderr = l.tap(stderr)
	}
	return func() []tape.Change {
		l.finish()
		if changes := tape.ReadAll(shelf)[0].Changes; len(changes) > 1 {
			return changes
		}
		return nil
	}
}

func isFile(f *os.File, other os.FileInfo) bool {
	info, err := f.Stat()
	return err == nil && os.SameFile(info, other)
}

// A listener copies a command's outputs to their files and to one screen.
type listener struct {
	mutex  sync.Mutex
	screen tape.Follower

	copying sync.WaitGroup
	// given are the command's ends of the taps.
	given []*os.File
	// ended says that the command has.
	ended bool
}

// tap returns what to give the command in place of a file, which is that file if no tap can be made.
func (l *listener) tap(file *os.File) *os.File {
	open := os.Pipe
	isTerminal := term.IsTerminal(int(file.Fd()))
	if isTerminal {
		open = pty.Open
	}
	// Go ends a program whose write to standard output finds a broken pipe. That is for the command to suffer.
	fd, err := unix.FcntlInt(file.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return file
	}
	to := os.NewFile(uintptr(fd), file.Name())
	ours, theirs, err := open()
	if err != nil {
		_ = to.Close()
		return file
	}
	l.given = append(l.given, theirs)
	passModes := func() {}
	if isTerminal {
		l.imitate(file, theirs)
		passModes = modePasser(ours, to)
	}
	l.copying.Go(func() {
		defer to.Close()
		defer ours.Close()
		l.copy(to, ours, passModes)
	})
	return theirs
}

// copy goes on until the tap is closed. What the command left in the background may hold it open, so it also stops
// once the command has ended and the tap is empty, or has given more than it can hold.
func (l *listener) copy(to, from *os.File, passModes func()) {
	const pollMilliseconds = 50
	const readsToEmpty = 32
	buffer := make([]byte, 64<<10)
	watched := []unix.PollFd{{Fd: int32(from.Fd()), Events: unix.POLLIN}}
	for readsSinceEnd := 0; readsSinceEnd < readsToEmpty; {
		ended := l.hasEnded()
		if ready, err := unix.Poll(watched, pollMilliseconds); ready <= 0 {
			passModes()
			if ended && err == nil {
				return
			}
			continue
		}
		n, err := from.Read(buffer)
		l.mutex.Lock()
		l.screen.Output(buffer[:n])
		l.mutex.Unlock()
		passModes()
		if _, unwritten := to.Write(buffer[:n]); err != nil || unwritten != nil {
			return
		}
		if ended {
			readsSinceEnd++
		}
	}
}

func (l *listener) hasEnded() bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.ended
}

func (l *listener) finish() {
	l.mutex.Lock()
	l.ended = true
	for _, f := range l.given {
		_ = f.Close()
	}
	l.mutex.Unlock()
	l.copying.Wait()
}

// imitate keeps a tap the size of the terminal that it stands for.
func (l *listener) imitate(terminal, tap *os.File) {
	_ = pty.InheritSize(terminal, tap) // at worst it has none
	resized := make(chan os.Signal, 1)
	signal.Notify(resized, syscall.SIGWINCH)
	go func() {
		for range resized {
			l.mutex.Lock()
			if cols, rows, err := term.GetSize(int(terminal.Fd())); err == nil && !l.ended {
				_ = pty.InheritSize(terminal, tap)
				l.screen.Resize(cols, rows)
			}
			l.mutex.Unlock()
		}
	}()
}

// modePasser gives a tap the terminal's modes. What it returns passes back any change that the command has made,
// as curses does through its output. The terminal alone processes the output.
func modePasser(tap, terminal *os.File) func() {
	known, err := unix.IoctlGetTermios(int(terminal.Fd()), tty.GetModes)
	if err != nil {
		return func() {}
	}
	processes := known.Oflag & unix.OPOST
	known.Oflag &^= unix.OPOST
	_ = unix.IoctlSetTermios(int(tap.Fd()), tty.SetModes, known) // at worst it has a new terminal's
	return func() {
		if now, err := unix.IoctlGetTermios(int(tap.Fd()), tty.GetModes); err == nil && *now != *known {
			*known = *now
			now.Oflag |= processes
			_ = unix.IoctlSetTermios(int(terminal.Fd()), tty.SetModes, now) // it may have hung up
		}
	}
}
