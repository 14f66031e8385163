// Package world carries out a scenario's commands on any backend.
package world

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/rig/fault"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
)

// A Backend is a machine with a tmux and engines on it: simulated, or a sandbox of real processes.
type Backend interface {
	proc.System
	Env() []string
	WorkDir() string
	Host(env []string, dir string) host.Host
	// Lacks returns an Skip once something was asked for that this backend cannot do.
	Lacks() error
	Close() error

	Now() time.Time
	Sleep(time.Duration)
	Go(func()) (wait func())

	SetEngine(sandbox.Engine, *fakeengines.Fake) error
	// Drain waits until the engines, and those starting under these pids, have dealt with all their input.
	Drain(starting []int) error
	// Runs reports whether a pid from the journal is still that engine or child.
	Runs(pid int) bool
	Argvs() ([][]string, error)

	// Tmux and Do go past any fault.
	Tmux(args, env []string, dir string) (host.Reply, error)
	Do(line, dir string)
	RemoveSocket(path string) error

	Arm(*fault.Fault) error
	Disarm() error
	Faults() (fault.Set, error)
	TakeFault(func() fault.Subject) (*fault.Fault, error)

	Note(journal.Event) error
	Events() ([]journal.Event, error)
	Terminals() []journal.Terminal
}

// A World is a Backend, and what a scenario has done on it so far.
type World struct {
	Backend
	Live    Engines       // nil with fake engines
	Timeout time.Duration // of each verb and assertion

	mutex    sync.Mutex        // guards the rest, and is never held across a wait
	panes    map[string]string // of each agent that a verb tried to spawn; empty if it has none yet
	screens  map[string]string // the last of each agent, for when its pane has gone
	starting []int
	jobs     []*job
	callers  int // how many verbs and tmux commands are running
	people   int // how many tmux commands the scenario has run
}

// A Step is one command.
type Step struct {
	Words   []string
	Negated bool
	Env     []string // nil is the backend's own
	Dir     string   // empty is the backend's own
}

// Output is what a command printed.
type Output struct {
	Stdout string
	Stderr string
}

// A call is a Step in progress.
type call struct {
	Step
	Output
	ctx  context.Context
	args []string
}

// Finish waits for background verbs, and returns what a run must not end with:
// a fault that never fired, or a call that the fake does not support.
func (w *World) Finish() error {
	errs := []error{w.join(new(call))}
	faults, err := w.Faults()
	events, damage := w.Events()
	for _, e := range events {
		if e.Kind == journal.Unsupported {
			errs = append(errs,
				fmt.Errorf("the fake %s does not support `%s`: %s", cmp.Or(e.Engine, "tmux"), strings.Join(e.Argv, " "), e.Reason))
		}
	}
	if skip := w.Lacks(); skip != nil {
		return skip
	}
	return errors.Join(append(errs, err, damage, faults.Unfired())...)
}

// eventually polls until probe says that it is done, or the time is up.
func (w *World) eventually(c *call, timeout time.Duration, probe func() (done bool)) bool {
	for began := w.Now(); !probe(); {
		waited := w.Now().Sub(began)
		if waited >= timeout || c.ctx.Err() != nil || w.Lacks() != nil {
			return false
		}
		w.Sleep(min(max(waited/4, time.Millisecond), 100*time.Millisecond))
	}
	return true
}

// Settle lets the engines drain their input, and returns the journal after that.
func (w *World) Settle() ([]journal.Event, error) {
	w.mutex.Lock()
	starting := w.starting
	w.starting = nil
	w.mutex.Unlock()
	if err := w.Drain(starting); err != nil {
		return nil, err
	}
	return w.Events()
}
