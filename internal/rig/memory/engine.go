package memory

import (
	"cmp"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/rig/sim"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
)

var builtins = sync.OnceValue(fakeengines.Names)

// An engine drives a fake's state machine from the scheduler, and is its driver.System.
type engine struct {
	*Backend
	process *sim.Process
	machine *fakeengines.Machine

	wakeAt     time.Time
	cancelWake func()
	launch     string
	start      *start
	last       tape.Follower
}

func (b *Backend) runEngine(p *sim.Process, fake *fakeengines.Fake, s *start) {
	stdin := b.pipedTo(p)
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
	l := driver.Launch{
		Argv:     p.Argv,
		Env:      p.Env,
		BaseEnv:  b.Env(),
		Dir:      p.Dir,
		ID:       strconv.Itoa(len(b.engines)),
		Pid:      p.Pid,
		Terminal: stdin == "",
	}
	l.Cols, l.Rows = p.Size()
	// The runtime keeps its agents' panes, so only the others' screens can be lost.
	followed := host.Getenv(p.Env, "TMUXSIM_AGENT_NAME") == ""
	if followed {
		e.last.Resize(l.Cols, l.Rows)
	}
	p.OnInput = func(data []byte) { e.apply(e.machine.Input(b.Now(), data)) }
	p.OnEOF = func() { e.apply(e.machine.EOF(b.Now())) }
	p.OnSignal = func(sig syscall.Signal) { e.apply(e.machine.Signal(b.Now(), sig)) }
	p.OnResize = func(cols, rows int) {
		if followed {
			e.last.Resize(cols, rows)
		}
		e.apply(e.machine.Resize(b.Now(), cols, rows))
	}
	var first driver.Effects
	e.machine, first = fake.Start(b.Now(), l, e)
	e.apply(first)
	if stdin != "" {
		p.OnInput = func([]byte) {}
		e.apply(e.machine.Input(b.Now(), []byte(stdin)))
		e.apply(e.machine.EOF(b.Now()))
	}
	for _, label := range b.released {
		e.apply(e.machine.Release(b.Now(), label))
	}
}

func (e *engine) apply(effects driver.Effects) {
	for _, event := range effects.Events {
		e.launch = event.Launch
		if event.Kind == journal.Launched {
			e.start.locate(&event)
		}
		_ = e.Note(event)
	}
	for _, w := range effects.Writes {
		_ = e.change(w) // engines run on in a home that cannot be written
	}
	for _, job := range effects.Jobs {
		e.startJob(job)
	}
	e.process.SetRaw(effects.Raw)
	if len(effects.Output) > 0 {
		e.last.Output(effects.Output)
		e.process.Print(effects.Output)
	}
	if effects.Exit != nil {
		effects.WakeAt = time.Time{}
		defer e.process.Exit(*effects.Exit)
	}
	if effects.WakeAt.Equal(e.wakeAt) {
		return
	}
	e.cancelWake()
	e.wakeAt = effects.WakeAt
	if !e.wakeAt.IsZero() {
		e.cancelWake = e.process.After(e.wakeAt.Sub(e.Now()), func() {
			e.wakeAt = time.Time{}
			e.apply(e.machine.Wake(e.Now()))
		})
	}
}

func (e *engine) Fork(c driver.Child) (int, error) {
	child := e.process.Fork([]string{e.process.Argv[0], "child"}, e.process.Env, c.Detached)
	child.OnSignal = func(sig syscall.Signal) {
		if !slices.Contains(c.IgnoreSignals, sig) {
			child.Exit(tty.Exit{Signal: sig})
		}
	}
	return child.Pid, nil
}

func (e *engine) change(w driver.Write) error {
	switch w.Mode {
	case driver.Replace:
		return e.WriteFile(w.Path, w.Data)
	case driver.Revise:
		old, _ := e.ReadFile(w.Path) // it need not exist
		return e.WriteFile(w.Path, w.Revised(old))
	case driver.Remove:
		return e.RemoveAll(w.Path)
	}
	return e.AppendFile(w.Path, w.Data)
}

// startJob can start no process. An MCP server is taken to be there, until a step calls it.
func (e *engine) startJob(job driver.Job) {
	const notFound = 127
	result := driver.Result{ID: job.ID, Status: notFound, Output: "no process can run in memory"}
	switch {
	case job.Connect != nil:
	case job.Call != nil:
		e.lack("the step mcp=" + job.Call.Server + "." + job.Call.Tool)
	default:
		e.lack(job.Command.Purpose)
	}
	e.process.After(0, func() { e.apply(e.machine.Done(e.Now(), result)) })
}

// Order steers an engine, or releases a label.
func (b *Backend) Order(o sandbox.Order) error {
	if o.Label != "" {
		b.released = append(b.released, o.Label)
	}
	for _, e := range b.engines {
		switch {
		case e.process.Ended():
		case o.Label != "":
			e.apply(e.machine.Release(b.Now(), o.Label))
		case o.Launch == e.launch:
			effects, err := e.machine.Steer(b.Now(), o.Settings...)
			e.apply(effects)
			if err != nil {
				return &sandbox.Refusal{Reason: err.Error()}
			}
		}
	}
	return nil
}
