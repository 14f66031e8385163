// Package machine is the interpreter of fake engines: a state machine that has
// no clock, randomness or files of its own.
package machine

import (
	"slices"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
)

// A Launch is how one life of an engine begins.
type Launch struct {
	Argv     []string
	Env      []string
	BaseEnv  []string // the sandbox's own environment, which the `launched` event leaves out
	Dir      string
	ID       string // the `launch` field of its events
	Pid      int
	Cols     int
	Rows     int
	Terminal bool // standard input is one
}

// A System is an engine's files and child processes. Writes make parent folders.
type System interface {
	ReadFile(path string) ([]byte, error)
	WriteFile(path string, data []byte) error
	AppendFile(path string, data []byte) error
	Exists(path string) bool
	Fork(Child) (pid int, err error)
	// Run runs a user's hook to its end.
	Run(argv, env []string, dir string, stdin []byte) (stdout []byte, status int, err error)
}

// A Child is an idle child process.
type Child struct {
	Detached      bool // it is in a session of its own
	IgnoreSignals []syscall.Signal
}

// A Step is what a Machine did. Its driver journals Events, sets the terminal's mode, then prints Output.
type Step struct {
	Events []journal.Event
	Output []byte
	Stderr bool      // Output is a complaint, which belongs on standard error
	WakeAt time.Time // when to call Wake; zero is never
	Raw    bool      // input should be raw. Output processing, of LF to CR LF, is always wanted
	Exit   *tty.Exit
}

type phase uint8

const (
	booting  phase = iota // nothing is painted yet
	starting              // the start screen
	gating
	running
	headless // one prompt, and no screen
	leaving
	exited
)

// A Machine is one life of a fake engine.
type Machine struct {
	*Program
	set    *Settings
	launch Launch
	sys    System
	origin journal.Event // its first event, whose identity every other has

	now     time.Time
	step    Step
	timers  []timer
	phase   phase
	state   string
	raw     bool
	entered []any

	values map[string]string // flags, facts already read, and what actions have set
	serial int               // how many ids were made
	gates  []*spec.Dialog    // those not yet reached
	hooks  []hookFile
	dialog *dialog
	draft  draft
	in     input
	turn   turn
	view   view
}

// Start begins a life.
func Start(p *Program, set *Settings, now time.Time, l Launch, sys System) (*Machine, Step) {
	m := &Machine{Program: p, set: set, launch: l, sys: sys, now: now, values: make(map[string]string, 32)}
	m.origin = Launched(p, set, l)
	m.view.resize(l.Cols, l.Rows)
	m.boot()
	return m, m.finish()
}

// Input gives the engine one read of its standard input.
func (m *Machine) Input(now time.Time, p []byte) Step {
	m.cancel(escapeTimer) // however late it is read, the rest of a sequence is not a second key
	m.advance(now)
	m.receive(p)
	return m.finish()
}

// EOF tells the engine that its standard input has ended.
func (m *Machine) EOF(now time.Time) Step {
	m.advance(now)
	if m.in.piped {
		m.oneShot()
	}
	return m.finish()
}

// Signal delivers a signal.
func (m *Machine) Signal(now time.Time, sig syscall.Signal) Step {
	m.advance(now)
	m.signal(sig)
	return m.finish()
}

// Resize changes the size of the terminal.
func (m *Machine) Resize(now time.Time, cols, rows int) Step {
	m.advance(now)
	m.resized(cols, rows)
	return m.finish()
}

// Wake lets time pass.
func (m *Machine) Wake(now time.Time) Step {
	m.advance(now)
	return m.finish()
}

// Settled reports whether the input so far has had all the effect that it can have by itself.
func (m *Machine) Settled() bool {
	if m.phase >= leaving {
		return true
	}
	waiting := m.phase == booting && len(m.in.held) > 0 || m.phase < running && m.in.waiting && m.dialog == nil
	return !waiting && !m.in.decoder.Pasting() &&
		!slices.ContainsFunc(m.timers, func(t timer) bool { return t.group == inputTimer || t.group == escapeTimer })
}

func (m *Machine) finish() Step {
	m.noteState()
	m.paint()
	step := m.step
	step.Raw = m.raw
	if len(m.timers) > 0 {
		step.WakeAt = m.timers[0].at
	}
	m.step = Step{}
	return step
}

func (m *Machine) noteState() {
	if state := m.trueState(); state != m.state && m.phase != exited {
		m.state = state
		m.record(journal.Event{Kind: journal.State, Name: state})
	}
}

func (m *Machine) trueState() string {
	switch {
	case m.phase >= leaving:
		return "exiting"
	case m.dialog != nil:
		return m.dialog.state
	case m.phase < running || m.in.deaf:
		return "starting"
	case m.turn.blocked:
		return "blocked"
	case m.turn.active || m.phase == headless:
		return "busy"
	case !m.draft.empty():
		return "draft"
	}
	return "ready"
}

func (m *Machine) record(e journal.Event) {
	if m.phase != exited {
		e.Engine = m.origin.Engine
		e.Agent = m.origin.Agent
		e.Pane = m.origin.Pane
		e.Launch = m.origin.Launch
		e.Pid = m.origin.Pid
		m.step.Events = append(m.step.Events, e)
	}
}

// A timerGroup lets timers be cancelled together.
type timerGroup uint8

const (
	lifeTimer timerGroup = iota
	inputTimer
	escapeTimer
	armedTimer
	turnTimer
	frameTimer
)

type timer struct {
	at    time.Time
	group timerGroup
	fire  func()
}

// after calls f once d has passed, or at once if d is zero.
func (m *Machine) after(d time.Duration, group timerGroup, f func()) {
	switch {
	case m.phase == exited:
	case d <= 0:
		f()
	default:
		t := timer{m.now.Add(d), group, f}
		i := len(m.timers)
		for i > 0 && m.timers[i-1].at.After(t.at) {
			i--
		}
		m.timers = slices.Insert(m.timers, i, t)
	}
}

func (m *Machine) cancel(group timerGroup) {
	m.timers = slices.DeleteFunc(m.timers, func(t timer) bool { return t.group == group })
}

// advance fires the timers that are due. What they start counts from now, not from
// when they were due, so a late wake-up cannot skip a state that should have been seen.
func (m *Machine) advance(now time.Time) {
	m.now = now
	for len(m.timers) > 0 && !m.timers[0].at.After(now) {
		t := m.timers[0]
		m.timers = slices.Delete(m.timers, 0, 1)
		m.view.stale = true
		t.fire()
	}
}
