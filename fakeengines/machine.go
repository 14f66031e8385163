package fakeengines

import (
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/machine"
)

// A Machine is one life of a fake engine. Input, signals, resizes, results and
// the time go in, and each call returns the effects for its driver to carry out.
type Machine struct{ life *machine.Machine }

// Start begins a life of the engine.
func (f *Fake) Start(now time.Time, l driver.Launch, sys driver.System) (*Machine, driver.Effects) {
	life, first := machine.Start(f.settings, now, l, sys)
	return &Machine{life: life}, first
}

// Input gives the engine one read of its standard input.
func (m *Machine) Input(now time.Time, p []byte) driver.Effects { return m.life.Input(now, p) }

// EOF tells the engine that its standard input has ended.
func (m *Machine) EOF(now time.Time) driver.Effects { return m.life.EOF(now) }

// Signal delivers a signal.
func (m *Machine) Signal(now time.Time, sig syscall.Signal) driver.Effects {
	return m.life.Signal(now, sig)
}

// Resize changes the size of the terminal.
func (m *Machine) Resize(now time.Time, cols, rows int) driver.Effects {
	return m.life.Resize(now, cols, rows)
}

// Wake lets time pass, up to the last WakeAt.
func (m *Machine) Wake(now time.Time) driver.Effects { return m.life.Wake(now) }

// Done gives the engine the result of one of its jobs.
func (m *Machine) Done(now time.Time, r driver.Result) driver.Effects { return m.life.Done(now, r) }

// Steer changes the settings of turns from the next prompt, and carries out exit=, dialog= and draft= now.
// With an error, it has changed nothing.
func (m *Machine) Steer(now time.Time, settings ...string) (driver.Effects, error) {
	return m.life.Steer(now, settings...)
}

// Release ends every wait= for the label, now and later.
func (m *Machine) Release(now time.Time, label string) driver.Effects {
	return m.life.Release(now, label)
}

// Settled reports whether the input so far has had all the effect that it can have by itself.
func (m *Machine) Settled() bool { return m.life.Settled() }

// Pasting reports whether a bracketed paste has begun and not ended.
func (m *Machine) Pasting() bool { return m.life.Pasting() }

// A Script chooses the turns of one launch, for a program that plays the model to a real engine.
type Script struct{ rules *machine.Script }

// Script begins a launch's script.
func (f *Fake) Script() *Script { return &Script{rules: machine.NewScript(f.settings)} }

// Launched is the effect that a life begins with: its `launched` event.
func (s *Script) Launched(l driver.Launch) driver.Effects { return s.rules.Launched(l) }

// Next says how the next prompt is answered.
func (s *Script) Next(prompt string) driver.Turn { return s.rules.Next(prompt) }

// Steer changes the settings of turns from the next prompt.
func (s *Script) Steer(settings ...string) error {
	_, err := s.rules.Steer(settings...)
	return err
}
