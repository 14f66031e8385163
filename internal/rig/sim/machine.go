package sim

import (
	"path"
	"slices"
	"strconv"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
)

const firstPid = 1000

// A Machine is a tty.Machine and a proc.System.
type Machine struct {
	*Scheduler
	*Files
	// Exec gives a new process its behaviour, by its Argv. With none, it idles until a signal ends it.
	Exec func(*Process)

	// table has the living, oldest first.
	table []*Process
	// started counts every process so far.
	started int
	// terminals are all that were opened.
	terminals []*terminal
}

// NewMachine returns a machine with no processes.
func NewMachine(seed uint64) *Machine {
	m := &Machine{Scheduler: NewScheduler(seed), Files: new(Files), Exec: func(*Process) {}}
	m.MakeDir(WorkDir)
	return m
}

// A Process is a program's place in the process table. The program fills in the callbacks that it needs.
type Process struct {
	proc.Info
	Argv []string
	Env  []string
	Dir  string

	// OnInput is given each read of its terminal.
	OnInput func([]byte)
	// OnEOF is called when that input ends.
	OnEOF func()
	// OnResize is told the terminal's new size.
	OnResize func(cols, rows int)
	// OnSignal replaces the default, which is to end.
	OnSignal func(syscall.Signal)
	// OnChildExit is told how a child ended.
	OnChildExit func(tty.Exit)

	machine *Machine
	// terminal is its controlling one, if it has one.
	terminal *terminal
	// killed tells a daemon that a signal has ended it.
	killed func()
	ended  bool
}

func (m *Machine) add(p *Process, pid int) *Process {
	m.started++
	p.machine = m
	p.Pid = pid
	if pid == 0 {
		p.Pid = firstPid + m.started
	}
	p.Start = strconv.Itoa(m.started)
	p.Name = path.Base(p.Argv[0])
	if p.Session == 0 {
		p.Session = p.Pid
	}
	m.table = append(m.table, p)
	return p
}

// Stranger starts an idle process that belongs to nobody, under a pid that is free.
func (m *Machine) Stranger(pid int) *Process {
	return m.add(&Process{Info: proc.Info{Parent: 1}, Argv: []string{"stranger"}}, pid)
}

// Daemon implements tty.Machine.
func (m *Machine) Daemon(argv []string, killed func()) (pid int, exit func()) {
	p := m.add(&Process{Info: proc.Info{Parent: 1}, Argv: argv, killed: killed}, 0)
	return p.Pid, func() { p.Exit(tty.Exit{}) }
}

// Fork starts an idle child, in a session of its own if it is detached.
func (p *Process) Fork(argv, env []string, detached bool) *Process {
	child := &Process{Info: proc.Info{Parent: p.Pid}, Argv: argv, Env: env, Dir: p.Dir}
	if !detached {
		child.Session = p.Session
		child.terminal = p.terminal
	}
	return p.machine.add(child, 0)
}

// Ended reports whether the process has exited.
func (p *Process) Ended() bool { return p.ended }

// Exit ends the process. Its children go to init, and a session leader takes its terminal's jobs with it.
func (p *Process) Exit(exit tty.Exit) {
	if p.ended {
		return
	}
	m := p.machine
	p.ended = true
	m.table = slices.DeleteFunc(m.table, func(q *Process) bool { return q == p })
	leads := p.terminal != nil && p.terminal.leader == p
	for _, q := range m.table {
		if q.Parent == p.Pid {
			q.Parent = 1
		}
		if leads && q.terminal == p.terminal {
			q.Kill(syscall.SIGHUP)
		}
		if q.Pid == p.Parent && q.OnChildExit != nil {
			q.Soon(func() { q.OnChildExit(exit) })
		}
	}
	if leads {
		p.terminal.leaderExited(exit)
	}
}

// Soon calls f when the process next gets the processor, if it still lives.
func (p *Process) Soon(f func()) {
	p.After(p.machine.Between(10*time.Microsecond, 300*time.Microsecond), f)
}

// After calls f once d has passed, if the process still lives.
func (p *Process) After(d time.Duration, f func()) (cancel func()) {
	return p.machine.After(d, func() {
		if !p.ended {
			f()
		}
	})
}

// Kill sends the process a signal.
func (p *Process) Kill(sig syscall.Signal) {
	p.Soon(func() {
		if p.OnSignal != nil && sig != syscall.SIGKILL {
			p.OnSignal(sig)
			return
		}
		p.Exit(tty.Exit{Signal: sig})
		if p.killed != nil {
			p.killed()
		}
	})
}

// Lookup returns the living process with that pid, or nil.
func (m *Machine) Lookup(pid int) *Process {
	for _, p := range m.table {
		if p.Pid == pid {
			return p
		}
	}
	return nil
}

// Processes implements proc.System.
func (m *Machine) Processes() ([]proc.Info, error) {
	table := make([]proc.Info, len(m.table))
	for i, p := range m.table {
		table[i] = p.Info
	}
	return table, nil
}

// Process implements proc.System.
func (m *Machine) Process(pid int) (proc.Info, error) {
	if p := m.Lookup(pid); p != nil {
		return p.Info, nil
	}
	return proc.Info{}, proc.ErrGone
}

// Marked implements proc.System.
func (m *Machine) Marked(among []proc.Info, entry string) (pids []int) {
	for _, info := range among {
		if p := m.Lookup(info.Pid); p != nil && slices.Contains(p.Env, entry) {
			pids = append(pids, p.Pid)
		}
	}
	return pids
}

// Signal implements proc.System.
func (m *Machine) Signal(id proc.ID, sig syscall.Signal) error {
	if err := proc.CheckTarget(id); err != nil {
		return err
	}
	p := m.Lookup(id.Pid)
	if p == nil || p.ID != id {
		return proc.ErrGone
	}
	p.Kill(sig)
	return nil
}
