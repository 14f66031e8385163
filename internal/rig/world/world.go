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
	"github.com/tmuxsim/tmuxsim/internal/rig/extend"
	"github.com/tmuxsim/tmuxsim/internal/rig/fault"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
)

// A Backend is a machine with a tmux and engines on it: simulated, or a sandbox of real processes.
type Backend interface {
	proc.System
	Env() []string
	WorkDir() string
	Host(env []string, dir string) host.Host
	// Lacks returns an extend.Skip once something was asked for that this backend cannot do.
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
	Live    extend.Engines // nil with fake engines
	Timeout time.Duration  // of each verb and assertion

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

func usage(format string, args ...any) error { return extend.Usage(fmt.Sprintf(format, args...)) }

// A Command is a scenario command, with its manual.
type Command struct {
	Name      string
	Operands  string
	Summary   string
	Negatable bool
	run       func(*World, *call) error
}

// A call is a Step in progress.
type call struct {
	Step
	Output
	ctx  context.Context
	args []string
}

// Commands lists the scenario commands, the agent verbs last.
var Commands = sync.OnceValue(func() []Command {
	return append([]Command{
		{"engine", "NAME[@VERSION]|FILE [KEY=VALUE...]", "Set up a fake engine for later launches.", false, (*World).engine},
		{
			"fault",
			"TARGET EFFECT [KEY=VALUE...]",
			"Arm a fault. One that never fires fails the scenario.",
			false,
			(*World).fault,
		},
		{"calm", "", "Disarm all faults, whether or not they fired.", false, (*World).calm},
		{"tmux", "[--want any] ARG...", "Call tmux as a person would, past any fault.", true, (*World).tmux},
		{
			"received",
			"NAME [TEXT...] [--file F]... [--any-order]",
			"Across respawns, the agent's engine got exactly these prompts, in order.",
			true,
			(*World).received,
		},
		{
			"happened",
			"KIND [KEY=REGEXP...] [--count N]",
			"The journal holds such an event. A regexp matches the whole value.",
			true,
			(*World).happened,
		},
		{"screen", "NAME REGEXP", "The agent's pane comes to show this.", true, (*World).screen},
		{
			"leaked",
			"TEXT",
			"The text is in a process's arguments, tmux's log, the registry or the journal. Use it with `!`.",
			true,
			(*World).leaked,
		},
		{"check", "", "Judge what the verbs claimed against what the journal says happened.", false, (*World).check},
		{"join", "", "Wait for the verbs that were started with --background.", false, (*World).join},
		{
			"signal",
			"NAME HUP|INT|TERM|KILL",
			"Signal the agent's engine from outside. For an ending signal, `await NAME exited` waits.",
			false,
			(*World).signal,
		},
		{
			"reuse-pids",
			"",
			"Give the pid of every engine that has ended to a stranger, who must be left alone. In memory only.",
			false,
			(*World).reusePids,
		},
		{"lose-socket", "", "Delete the socket from under the running server.", false, (*World).loseSocket},
		{
			"elapse",
			"DURATION",
			"Let time pass. It is for what time itself causes; assertions wait by themselves.",
			false,
			(*World).elapse,
		},
	}, verbCommands()...)
})

// Do carries out one command. Its error is an extend.Usage, an extend.Skip or a failure.
func (w *World) Do(ctx context.Context, step Step) (Output, error) {
	c := &call{Step: step, ctx: ctx, args: step.Words[1:]}
	if c.Env == nil {
		c.Env = w.Env()
	}
	if c.Dir == "" {
		c.Dir = w.WorkDir()
	}
	var known []string
	for _, command := range Commands() {
		if command.Name != step.Words[0] {
			known = append(known, command.Name)
			continue
		}
		if step.Negated && !command.Negatable {
			return Output{}, usage("%s cannot be negated", command.Name)
		}
		if command.Operands == "" && len(c.args) > 0 && !command.Negatable {
			return Output{}, usage("%s takes no words", command.Name)
		}
		err := command.run(w, c)
		if skip := w.Lacks(); skip != nil {
			return c.Output, skip
		}
		if errors.Is(err, errOperands) {
			err = usage("usage: %s %s", command.Name, command.Operands)
		}
		return c.Output, err
	}
	return Output{}, usage("unknown command %q%s", step.Words[0], suggest.Hint(step.Words[0], known))
}

var errOperands = errors.New("wrong operands")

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
