// Package machine is the interpreter of fake engines: a state machine that has
// no clock, randomness, files or processes of its own.
//
// A key goes through input.go to the draft or to a dialog. A prompt goes through intake.go, where hooks vet it, to
// turn.go and steps.go. A tool call passes permission.go. Whatever takes time is a timer or a job (jobs.go), whose
// end calls a function that carries on. session.go joins the machine to the protocol that keeps the engine's record.
package machine

import (
	"slices"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/cmdline"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/protocol"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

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
	set      *Settings
	script   *Script
	protocol protocol.Protocol
	launch   driver.Launch
	sys      driver.System
	origin   journal.Event // its first event, whose identity every other has

	now     time.Time
	effects driver.Effects // of the input that is being handled
	timers  []timer        // in the order that they are due
	jobs    []job
	lastJob int      // the id last given to one
	chores  []func() // the first is under way
	phase   phase
	state   string // the true state that was last journaled
	raw     bool   // the terminal's input is
	entered []any  // the actions and blocks that are under way

	line   cmdline.Line
	values map[string]string // flags, facts already read, and what actions have set
	serial int               // how many ids were made
	gates  []*spec.Dialog    // those not yet reached

	opened      bool               // the session has begun
	configured  *protocol.Settings // nil until they are read
	connections map[string]*connection
	// worktreeFate is what git is to do with the worktree at the exit.
	worktreeFate string
	remembered   []string       // the calls that the user has allowed for good
	released     []string       // the labels that no longer hold a turn
	answered     *protocol.Call // that of the dialog last answered
	subagents    []*subagent

	dialog *dialog // the open one
	draft  draft
	in     input
	intake intake
	turn   turn
	view   view
}

// Start begins a life.
func Start(set *Settings, now time.Time, l driver.Launch, sys driver.System) (*Machine, driver.Effects) {
	m := &Machine{
		Program: set.program,
		set:     set,
		script:  NewScript(set),
		launch:  l,
		sys:     sys,
		origin:  launched(set, l),
		now:     now,
		values:  make(map[string]string, 64),
	}
	m.protocol = protocol.New(string(m.Protocol), host{m})
	m.view.resize(l.Cols, l.Rows)
	m.boot()
	return m, m.finish()
}

// Input gives the engine one read of its standard input.
func (m *Machine) Input(now time.Time, p []byte) driver.Effects {
	m.cancel(escapeBatch) // however late it is read, the rest of a sequence is not a second key
	m.advance(now)
	m.receive(p)
	return m.finish()
}

// EOF tells the engine that its standard input has ended.
func (m *Machine) EOF(now time.Time) driver.Effects {
	m.advance(now)
	if m.in.piped {
		m.oneShot()
	}
	return m.finish()
}

// Signal delivers a signal.
func (m *Machine) Signal(now time.Time, sig syscall.Signal) driver.Effects {
	m.advance(now)
	m.signal(sig)
	return m.finish()
}

// Resize changes the size of the terminal.
func (m *Machine) Resize(now time.Time, cols, rows int) driver.Effects {
	m.advance(now)
	m.resized(cols, rows)
	return m.finish()
}

// Wake lets time pass.
func (m *Machine) Wake(now time.Time) driver.Effects {
	m.advance(now)
	return m.finish()
}

// Done gives the engine the result of a job.
func (m *Machine) Done(now time.Time, r driver.Result) driver.Effects {
	m.advance(now)
	m.finishJob(r)
	return m.finish()
}

// Release ends every wait for a label, now and later.
func (m *Machine) Release(now time.Time, label string) driver.Effects {
	m.advance(now)
	m.released = append(m.released, label)
	m.view.stale = true
	m.endWait()
	return m.finish()
}

// Steer changes the settings of turns from the next prompt, and exits, opens a dialog or sets the draft now.
func (m *Machine) Steer(now time.Time, words ...string) (driver.Effects, error) {
	m.advance(now)
	keys, err := m.script.Steer(words...)
	m.set = m.script.set
	m.view.stale = true
	if slices.Contains(keys, "dialog-text") {
		m.values["dialog-text"] = m.set.facts["dialog-text"]
	}
	if slices.Contains(keys, "draft") && m.phase == running { // otherwise it appears when the engine is ready
		m.draft = draft{}
		m.draft.insert(m.clean(m.set.draft))
	}
	if slices.Contains(keys, "dialog") {
		m.in.raised = true
		m.raise()
	}
	if slices.Contains(keys, "exit") || slices.Contains(keys, "exit-text") {
		m.scriptedExit()
	}
	return m.finish(), err
}

// Settled reports whether the input so far has had all the effect that it can have by itself.
func (m *Machine) Settled() bool {
	if m.phase >= leaving {
		return true
	}
	unread := m.phase == booting && len(m.in.held) > 0
	beforeGates := m.phase < running && m.in.waiting && m.dialog == nil
	delayed := slices.ContainsFunc(m.timers, func(t timer) bool { return t.batch == inputBatch || t.batch == escapeBatch })
	return !unread && !beforeGates && !delayed && !m.in.decoder.Pasting() && len(m.intake.prompts) == 0
}

func (m *Machine) finish() driver.Effects {
	m.noteState()
	m.paint()
	effects := m.effects
	effects.Raw = m.raw
	if len(m.timers) > 0 {
		effects.WakeAt = m.timers[0].at
	}
	m.effects = driver.Effects{}
	return effects
}

func (m *Machine) noteState() {
	state := m.trueState()
	if state == m.state || m.phase == exited {
		return
	}
	m.state = state
	m.record(journal.Event{Kind: journal.State, Name: state})
	if m.opened {
		m.announce(protocol.Event{Kind: protocol.Changed, Text: state, Subagents: m.subagentCalls()})
	}
}

func (m *Machine) trueState() string {
	switch {
	case m.phase >= leaving:
		return "exiting"
	case m.view.suspended:
		return "suspended"
	case m.dialog != nil:
		return m.dialog.state
	case m.phase < running || m.in.deaf:
		return "starting"
	case m.turn.blocked:
		return "blocked"
	case m.busy() || m.phase == headless || len(m.subagents) > 0:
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
		m.effects.Events = append(m.effects.Events, e)
	}
}
