// Package memory is the backend that runs the fake tmux and the fake engines in
// this process, on a simulated machine with a seeded, virtual clock.
package memory

import (
	"errors"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/hosted"
	"github.com/tmuxsim/tmuxsim/internal/rig/fault"
	"github.com/tmuxsim/tmuxsim/internal/rig/lineup"
	"github.com/tmuxsim/tmuxsim/internal/rig/sim"
	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

const (
	home    = sim.Root + "/home"
	sockets = sim.Root + "/tmp"
	uid     = 1000
	// drainLimit bounds a drain, since an engine can be told never to settle.
	drainLimit  = 30 * time.Second
	usualEvents = 128
)

// Backend is one simulated machine.
type Backend struct {
	*sim.Machine
	tmux *hosted.Memory
	// shelf has what the panes showed. It is nil unless that is recorded.
	shelf tape.Shelf
	// remarks are for the replay alone.
	remarks []journal.Event
	// seed is the run's.
	seed uint64
	// slowestClient is the longest that a tmux client takes to reach its server.
	slowestClient time.Duration

	// events is the journal.
	events []journal.Event
	faults fault.Set
	lineup lineup.Lineup
	// engines are all that were launched, the ended ones too.
	engines []*engine
	// released are the labels that hold no turn.
	released []string
	// launches stand for the runtime's launch scripts, by path.
	launches map[string]*launch
	// locks are those that are held, by path.
	locks map[string]*lock
	// lastCall saves parsing a call that a wait repeats.
	lastCall struct {
		args    []string
		subject fault.Subject
	}
	// lacks is the first thing that was asked for and needs real processes.
	lacks string
}

// New returns a machine with nothing running. Work is a real folder to show as its working directory, or "".
func New(seed uint64, tmuxVersion, work string, record bool) (*Backend, error) {
	b := &Backend{
		Machine:       sim.NewMachine(seed),
		seed:          seed,
		slowestClient: slowestClients[seed%uint64(len(slowestClients))],
		events:        make([]journal.Event, 0, usualEvents),
		launches:      map[string]*launch{},
		locks:         map[string]*lock{},
	}
	if record {
		b.shelf = tape.Memory{}
	}
	b.Work = work
	b.Exec = b.exec
	b.MakeDir(home)
	b.MakeDir(sockets)
	version, err := lang.ParseVersion(tmuxVersion)
	b.tmux = hosted.NewMemory(hosted.MemoryConfig{
		Version:        version,
		Machine:        b.Machine,
		Unsupported:    b.unsupported,
		NeedsProcesses: b.lack,
		Shelf:          b.shelf,
	})
	return b, err
}

func (b *Backend) unsupported(argv []string, reason string) {
	_ = b.Note(journal.Event{Kind: journal.Unsupported, Argv: argv, Reason: reason})
}

func (b *Backend) lack(what string) {
	if b.lacks == "" {
		b.lacks = what
	}
}

// Lacks returns a Skip once something has needed a real process.
func (b *Backend) Lacks() error {
	if b.lacks == "" {
		return nil
	}
	return world.Skip("it needs real processes: " + b.lacks)
}

// Env is the machine's own environment.
func (*Backend) Env() []string {
	return []string{
		"PATH=" + sim.Root + "/bin:/usr/bin:/bin",
		"HOME=" + home,
		"TMUX_TMPDIR=" + sockets,
		"LANG=C.UTF-8",
		"SHELL=/bin/sh",
	}
}

// WorkDir is where callers start.
func (*Backend) WorkDir() string { return sim.WorkDir }

// Note adds an event to the journal.
func (b *Backend) Note(e journal.Event) error {
	e.Seq = int64(len(b.events) + 1)
	e.Time = b.Now()
	b.events = append(b.events, e)
	return nil
}

// Events returns the journal so far.
func (b *Backend) Events() ([]journal.Event, error) { return b.events, nil }

// Arm adds a fault.
func (b *Backend) Arm(f *fault.Fault) error {
	if f.Target == fault.PS || f.Do != "" && fault.AsTmux(f.Do) == nil {
		b.lack("the fault " + f.Spec)
	}
	b.faults.Add(f, b.seed)
	return nil
}

// Faults returns every fault that was armed.
func (b *Backend) Faults() (fault.Set, error) { return b.faults, nil }

// Disarm forgets every fault.
func (b *Backend) Disarm() error {
	b.faults = nil
	return nil
}

// TakeFault returns the fault that hits a call, if any.
func (b *Backend) TakeFault(subject func() fault.Subject) (*fault.Fault, error) {
	if !b.faults.Live(b.Now()) {
		return nil, nil
	}
	return b.faults.Take(subject().Locate(b.faults, b.Now()), b.Now()), nil
}

// Do runs a race's command.
func (b *Backend) Do(race *fault.Fault) {
	b.newCall(hosted.Call{Env: b.Env(), Dir: sim.WorkDir}, time.Hour).Do(race)
}

// Tmux makes a call past any fault.
func (b *Backend) Tmux(args, env []string, dir string) (host.Reply, error) {
	c := b.newCall(hosted.Call{Args: args, Env: env, Dir: dir}, time.Minute)
	return c.result(c.Run())
}

// RemoveSocket deletes a socket from under its server.
func (b *Backend) RemoveSocket(path string) error {
	b.tmux.RemoveSocket(path)
	return nil
}

// Drain runs until every engine has dealt with all its input.
func (b *Backend) Drain([]int) error {
	for began := b.Now(); b.Now().Sub(began) < drainLimit; {
		b.Sleep(5 * time.Millisecond)
		settled := b.Quiet()
		for _, e := range b.engines {
			settled = settled && (e.process.Ended() || e.machine.Settled() || e.machine.Pasting())
		}
		if settled {
			return nil
		}
	}
	return errors.New("an engine is still busy with its input")
}

// Runs reports whether a pid that the journal names is still that engine or child.
func (b *Backend) Runs(pid int) bool {
	p := b.Lookup(pid)
	return p != nil && p.Env != nil // a stranger has none
}

// Argvs returns the command line of every process.
func (b *Backend) Argvs() (argvs [][]string, err error) {
	table, _ := b.Processes()
	for _, p := range table {
		argvs = append(argvs, b.Lookup(p.Pid).Argv)
	}
	return argvs, nil
}

// Terminals returns what the panes showed, if that was recorded.
func (b *Backend) Terminals() []tape.Terminal {
	if b.shelf == nil {
		return nil
	}
	return tape.ReadAll(b.shelf)
}

// Remark keeps an event for the replay alone.
func (b *Backend) Remark(e journal.Event) {
	if b.shelf != nil {
		e.Time = b.Now()
		b.remarks = append(b.remarks, e)
	}
}

// Remarks returns those so far.
func (b *Backend) Remarks() []journal.Event { return b.remarks }

// Halt has nothing to end.
func (*Backend) Halt() error { return nil }

// Close has nothing to end.
func (*Backend) Close() error { return nil }
