package sim

import (
	"bytes"
	"slices"
	"strconv"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
)

// readSize is the most that Linux hands over in one read, and so also the longest line.
const readSize = 4095

// A terminal is a pseudo-terminal with its line discipline.
type terminal struct {
	machine  *Machine
	device   string
	leader   *Process
	listener tty.Listener // nil once hung up
	cols     int
	rows     int
	raw      bool

	line    []byte // typed in line mode, and not yet entered
	input   []byte // ready to be read
	output  []byte // printed, and not yet read by tmux
	feeding bool   // a read of input is scheduled
}

// Start implements tty.Machine.
func (m *Machine) Start(c tty.Command, listener tty.Listener) (tty.Process, error) {
	t := &terminal{
		machine:  m,
		device:   "/dev/pts/" + strconv.Itoa(len(m.terminals)),
		listener: listener,
		cols:     c.Cols,
		rows:     c.Rows,
	}
	t.leader = m.add(&Process{Info: proc.Info{Parent: c.Parent}, Argv: c.Argv, Env: c.Env, Dir: c.Dir, terminal: t}, 0)
	m.terminals = append(m.terminals, t)
	t.leader.Soon(func() { m.Exec(t.leader) })
	return t, nil
}

// LineMode reports whether a terminal holds input back until a newline.
func (m *Machine) LineMode(device string) bool {
	return slices.ContainsFunc(m.terminals, func(t *terminal) bool { return t.device == device && !t.raw })
}

// Quiet reports whether no bytes are on their way to or from any program.
func (m *Machine) Quiet() bool {
	return !slices.ContainsFunc(m.terminals, func(t *terminal) bool { return t.feeding || len(t.output) > 0 })
}

func (t *terminal) Pid() int       { return t.leader.Pid }
func (t *terminal) Device() string { return t.device }

func (t *terminal) Foreground() (command, dir string) {
	if t.leader.ended {
		return "", ""
	}
	return t.leader.Name, t.leader.Dir
}

// each visits the processes that have this terminal.
func (t *terminal) each(visit func(*Process)) {
	for _, p := range t.machine.table {
		if p.terminal == t {
			visit(p)
		}
	}
}

func (t *terminal) Write(p []byte) {
	if t.raw {
		t.input = append(t.input, p...)
	} else {
		for _, c := range p {
			t.cook(c)
		}
	}
	t.feed()
}

func (t *terminal) cook(c byte) {
	const interrupt, killLine, erase = 'C' - '@', 'U' - '@', 0x7f
	switch {
	case c == interrupt:
		t.line = nil
		t.each(func(p *Process) { p.Kill(syscall.SIGINT) })
	case c == killLine:
		t.print(bytes.Repeat([]byte("\b \b"), len(t.line)))
		t.line = nil
	case c == erase && len(t.line) > 0:
		t.print([]byte("\b \b"))
		t.line = t.line[:len(t.line)-1]
	case c == '\r' || c == '\n':
		t.print([]byte{'\n'})
		t.input = append(append(t.input, t.line...), '\n')
		t.line = nil
	case c == erase || len(t.line) == readSize:
	case c < ' ' && c != '\t':
		t.print([]byte{'^', c + '@'})
		t.line = append(t.line, c)
	default:
		t.print([]byte{c})
		t.line = append(t.line, c)
	}
}

// feed hands the input to the newest process that reads, a piece at a time.
func (t *terminal) feed() {
	if t.feeding || len(t.input) == 0 {
		return
	}
	t.feeding = true
	t.machine.After(t.latency(), func() {
		var reader *Process
		t.each(func(p *Process) {
			if p.OnInput != nil {
				reader = p
			}
		})
		t.feeding = false
		if reader != nil {
			piece := t.input[:min(len(t.input), readSize)]
			t.input = t.input[len(piece):]
			reader.OnInput(piece)
			t.feed()
		}
	})
}

func (t *terminal) latency() time.Duration {
	return t.machine.Between(20*time.Microsecond, 400*time.Microsecond)
}

func (t *terminal) print(p []byte) {
	if len(t.output) == 0 && len(p) > 0 {
		t.machine.After(t.latency(), t.flush)
	}
	for line := range bytes.Lines(p) {
		text, ended := bytes.CutSuffix(line, []byte{'\n'})
		t.output = append(t.output, text...)
		if ended {
			t.output = append(t.output, '\r', '\n')
		}
	}
}

func (t *terminal) flush() {
	output := t.output
	t.output = nil
	if t.listener != nil && len(output) > 0 {
		t.listener.Output(output)
	}
	if t.output == nil {
		t.output = output[:0]
	}
}

func (t *terminal) Resize(cols, rows int) {
	t.cols = cols
	t.rows = rows
	t.each(func(p *Process) {
		if p.OnResize != nil {
			p.Soon(func() { p.OnResize(t.cols, t.rows) })
		}
	})
}

func (t *terminal) Hangup() {
	t.listener = nil
	t.leader.Kill(syscall.SIGHUP)
	t.each(func(p *Process) {
		if p.OnEOF != nil {
			p.After(time.Millisecond, p.OnEOF)
		}
	})
}

func (t *terminal) leaderExited(exit tty.Exit) {
	t.machine.After(t.latency(), func() {
		t.flush()
		if t.listener != nil {
			t.listener.Exited(exit)
		}
	})
}

// Print writes to the process's terminal.
func (p *Process) Print(data []byte) { p.terminal.print(data) }

// Size is that of the process's terminal.
func (p *Process) Size() (cols, rows int) { return p.terminal.cols, p.terminal.rows }

// SetRaw switches the terminal's line discipline off or on. A line that was begun becomes readable.
func (p *Process) SetRaw(raw bool) {
	t := p.terminal
	t.raw = raw
	if raw {
		t.input = append(t.input, t.line...)
		t.line = nil
	}
	t.feed()
}
