// Package world carries out a scenario's commands on any backend.
//
// commands.go is the table of commands. Each assertion has a file of its own, names.go finds
// what a name stands for, settle.go waits until the journal is whole, and verdict.go ends a run.
package world

import (
	"context"
	"sync"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig/fault"
	"github.com/tmuxsim/tmuxsim/internal/rig/lineup"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/text/redact"
)

// A Clock is a backend's time, real or virtual.
type Clock interface {
	Now() time.Time
	Sleep(time.Duration)
	// Go runs a function concurrently. What it returns waits for that.
	Go(func()) (wait func())
}

// A Machine is where a backend's processes run.
type Machine interface {
	proc.System
	// Env and WorkDir are what a caller starts with.
	Env() []string
	WorkDir() string
	Host(env []string, dir string) host.Host
	// Argvs returns the command line of every process that the sandbox started.
	Argvs() ([][]string, error)
	// Halt ends every process, and leaves the record to be read.
	Halt() error
	Close() error
}

// A Person reaches tmux past any fault.
type Person interface {
	Tmux(args, env []string, dir string) (host.Reply, error)
	// Do carries out the `do` of a race.
	Do(race *fault.Fault)
	RemoveSocket(path string) error
}

// A Stage has the engines.
type Stage interface {
	AddEngine(lineup.Line) error
	// Order returns once the running engines that it is for have obeyed, or with a *sandbox.Refusal.
	Order(sandbox.Order) error
	Lineup() (lineup.Lineup, error)
	ChangeLineup(func(*lineup.Lineup)) error
	// Drain waits until the engines, and those starting under these pids, have dealt with all their input.
	Drain(starting []int) error
	// Runs reports whether a pid from the journal is still that engine or child.
	Runs(pid int) bool
	// LastScreen is what a launch showed as it ended, if that was kept.
	LastScreen(launch string) string
}

// An Armoury has the faults.
type Armoury interface {
	Arm(*fault.Fault) error
	Disarm() error
	Faults() (fault.Set, error)
	TakeFault(func() fault.Subject) (*fault.Fault, error)
}

// A Record is the journal, and what the terminals showed.
type Record interface {
	Note(journal.Event) error
	// Events returns every event so far. Once the journal is damaged, each call says so.
	Events() ([]journal.Event, error)
	Terminals() []tape.Terminal
	// Remark keeps an event for the replay alone, if one is being recorded.
	Remark(journal.Event)
	Remarks() []journal.Event
}

// A World is a backend's parts, and what a scenario has done with them so far.
type World struct {
	Clock
	Machine
	Person
	Stage
	Armoury
	Record
	// Live is the real engines. It is nil with fake ones.
	Live Engines
	// Timeout bounds each verb and assertion that has no limit of its own.
	Timeout time.Duration

	// secrets has what was learnt so far. Secrets brings it up to date.
	secrets redact.Redactor

	// mutex guards the rest, and is never held across a wait.
	mutex sync.Mutex
	// panes has that of each agent that a verb tried to spawn, or "" if it has none yet.
	panes map[string]string
	// screens has the last of each such agent, for when its pane has gone.
	screens map[string]string
	// starting are the pids that verbs have launched since the last drain.
	starting []int
	// jobs are the verbs in the background.
	jobs []*job
	// callers counts the verbs and tmux commands that are running.
	callers int
	// judged is how many events an earlier test of the same sandbox has answered for.
	judged int
	// people counts the tmux commands that the scenario has run.
	people int
}

// A Step is one command.
type Step struct {
	// Words are its name and what follows.
	Words []string
	// Negated says that `!` stood before it.
	Negated bool
	// Env is its caller's. Nil is the backend's own.
	Env []string
	// Dir is its caller's. Empty is the backend's own.
	Dir string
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
	ctx context.Context
	// args are the words after the command's name.
	args []string
}

// lacks returns a Skip once something was asked for that the backend cannot do.
func (w *World) lacks() error {
	if limited, ok := w.Machine.(interface{ Lacks() error }); ok {
		return limited.Lacks()
	}
	return nil
}

// eventually polls until probe is done or fails, or the time is up. It returns the probe's last answer.
func (w *World) eventually(ctx context.Context, timeout time.Duration, probe func() (bool, error)) (bool, error) {
	began := w.Now()
	for {
		done, err := probe()
		waited := w.Now().Sub(began)
		if done || err != nil || waited >= timeout || w.lacks() != nil {
			return done, err
		}
		if err := ctx.Err(); err != nil {
			return false, err
		}
		w.Sleep(min(max(waited/4, time.Millisecond), 100*time.Millisecond))
	}
}
