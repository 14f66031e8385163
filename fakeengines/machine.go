package fakeengines

import (
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/machine"
)

// A Machine is one life of a fake engine. Input, signals, resizes and the time
// go in, and each call returns a Step.
type Machine struct{ life *machine.Machine }

// Input gives the engine one read of its standard input.
func (m *Machine) Input(now time.Time, p []byte) Step { return m.life.Input(now, p) }

// EOF tells the engine that its standard input has ended.
func (m *Machine) EOF(now time.Time) Step { return m.life.EOF(now) }

// Signal delivers a signal.
func (m *Machine) Signal(now time.Time, sig syscall.Signal) Step { return m.life.Signal(now, sig) }

// Resize changes the size of the terminal.
func (m *Machine) Resize(now time.Time, cols, rows int) Step { return m.life.Resize(now, cols, rows) }

// Wake lets time pass, up to the last Step's WakeAt.
func (m *Machine) Wake(now time.Time) Step { return m.life.Wake(now) }

// Settled reports whether the input so far has had all the effect that it can have by itself.
func (m *Machine) Settled() bool { return m.life.Settled() }

// Pasting reports whether a bracketed paste has begun and not ended.
func (m *Machine) Pasting() bool { return m.life.Pasting() }
