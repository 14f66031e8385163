package memory

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/rig/sim"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
)

var builtins = sync.OnceValue(fakeengines.Names)

// An engine drives a fake's state machine from the scheduler, and is its fakeengines.System.
type engine struct {
	*Backend
	process *sim.Process
	machine *fakeengines.Machine

	wakeAt     time.Time
	cancelWake func()
	cast       journal.Terminal
	recorded   int
	start      *start
	last       journal.LastScreen
}

func (b *Backend) runEngine(p *sim.Process, fake *fakeengines.Fake, s *start) {
	name, wrappers := fake.Process()
	for range wrappers {
		child := p.Fork(p.Argv, p.Env, false)
		p.OnSignal = child.Kill
		p.OnChildExit = p.Exit
		p = child
	}
	p.Name = cmp.Or(name, p.Name)

	e := &engine{Backend: b, process: p, start: s, cancelWake: func() {}}
	b.engines = append(b.engines, e)
	l := fakeengines.Launch{
		Argv:     p.Argv,
		Env:      p.Env,
		BaseEnv:  b.Env(),
		Dir:      p.Dir,
		ID:       strconv.Itoa(len(b.engines)),
		Pid:      p.Pid,
		Terminal: true,
	}
	l.Cols, l.Rows = p.Size()
	e.keep(journal.Change{Cols: l.Cols, Rows: l.Rows})
	p.OnInput = func(data []byte) { e.apply(e.machine.Input(b.Now(), data)) }
	p.OnEOF = func() { e.apply(e.machine.EOF(b.Now())) }
	p.OnSignal = func(sig syscall.Signal) { e.apply(e.machine.Signal(b.Now(), sig)) }
	p.OnResize = func(cols, rows int) {
		e.keep(journal.Change{Cols: cols, Rows: rows})
		e.apply(e.machine.Resize(b.Now(), cols, rows))
	}
	var first fakeengines.Step
	e.machine, first = fake.Start(b.Now(), l, e)
	e.apply(first)
}

func (e *engine) apply(step fakeengines.Step) {
	for _, event := range step.Events {
		e.cast.Name = event.Who()
		e.cast.Launch = event.Launch
		if event.Kind == journal.Launched {
			e.start.locate(&event)
		}
		_ = e.Note(event)
	}
	e.process.SetRaw(step.Raw)
	if len(step.Output) > 0 {
		e.keep(journal.Change{Output: step.Output})
		e.process.Print(step.Output)
	}
	if step.Exit != nil {
		step.WakeAt = time.Time{}
		defer e.process.Exit(*step.Exit)
	}
	if step.WakeAt.Equal(e.wakeAt) {
		return
	}
	e.cancelWake()
	e.wakeAt = step.WakeAt
	if !e.wakeAt.IsZero() {
		e.cancelWake = e.process.After(e.wakeAt.Sub(e.Now()), func() {
			e.wakeAt = time.Time{}
			e.apply(e.machine.Wake(e.Now()))
		})
	}
}

func (e *engine) keep(c journal.Change) {
	// The runtime keeps its agents' panes, so only the others' screens can be lost.
	if host.Getenv(e.process.Env, "TMUXSIM_AGENT_NAME") == "" {
		e.last.Add(c)
	}
	e.recorded += len(c.Output)
	if e.record && e.recorded <= journal.MaxRecording {
		c.Time = e.Now()
		c.Output = slices.Clone(c.Output)
		e.cast.Changes = append(e.cast.Changes, c)
	}
}

func (e *engine) Fork(c fakeengines.Child) (int, error) {
	child := e.process.Fork([]string{e.process.Argv[0], "child"}, e.process.Env, c.Detached)
	child.OnSignal = func(sig syscall.Signal) {
		if !slices.Contains(c.IgnoreSignals, sig) {
			child.Exit(tty.Exit{Signal: sig})
		}
	}
	return child.Pid, nil
}

func (e *engine) Run(argv, _ []string, _ string, _ []byte) ([]byte, int, error) {
	e.lack("the hook " + argv[len(argv)-1])
	return nil, 0, errors.New("hooks cannot run in memory")
}
