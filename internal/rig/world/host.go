package world

import (
	"context"
	"errors"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig/fault"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
)

// probeLimit ends a hung probe, which has no deadline of its own.
const probeLimit = 2 * time.Second

// A faultyHost brings the faults that are not tmux's to an in-process runtime.
type faultyHost struct {
	host.Host
	world  *World
	mortal bool // something will recover its death
}

// RuntimeHost returns the host for a runtime that a Go test uses.
func (w *World) RuntimeHost() host.Ref {
	return host.Refer(faultyHost{Host: w.Host(w.Env(), w.WorkDir()), world: w})
}

func (h faultyHost) take(target string) *fault.Fault {
	f, _ := h.world.TakeFault(func() fault.Subject { return fault.Other(target) })
	if f != nil {
		_ = h.world.Note(journal.Event{Kind: journal.Faulted, Fault: f.Spec})
	}
	return f
}

func (h faultyHost) Took(b host.Branch) {
	_ = h.world.Note(journal.Event{Kind: journal.Branch, Name: string(b)})
}

// A death unwinds a verb. The runtime defers only the release of its locks, which a real death releases too.
type death struct{}

// act does something to the world, unless the orchestrator dies just before or after.
func (h faultyHost) act(do func()) {
	var f *fault.Fault
	if h.mortal {
		f = h.take(fault.Caller)
	}
	if f == nil || f.After {
		do()
	}
	if f != nil {
		panic(death{})
	}
}

func (h faultyHost) Tmux(ctx context.Context, c host.Call) (reply host.Reply, err error) {
	h.act(func() { reply, err = h.Host.Tmux(ctx, c) })
	return reply, err
}

func (h faultyHost) WriteFile(path string, data []byte) (err error) {
	h.act(func() { err = h.Host.WriteFile(path, data) })
	return err
}

func (h faultyHost) PrepareLaunch(l host.Launch) (words []string, err error) {
	h.world.secrets.LearnEnv(l.Env)
	h.act(func() { words, err = h.Host.PrepareLaunch(l) })
	return words, err
}

func (h faultyHost) DiscardLaunch(path string) (err error) {
	h.act(func() { err = h.Host.DiscardLaunch(path) })
	return err
}

func (h faultyHost) Signal(id proc.ID, sig syscall.Signal) (err error) {
	h.act(func() { err = h.Host.Signal(id, sig) })
	return err
}

func (h faultyHost) Processes() (table []proc.Info, err error) {
	err = h.probe(func() (err error) { table, err = h.Host.Processes(); return err })
	return table, err
}

func (h faultyHost) Process(pid int) (info proc.Info, err error) {
	err = h.probe(func() (err error) { info, err = h.Host.Process(pid); return err })
	return info, err
}

// A probe is a reading of the process table, as a fault.Call.
type probe struct {
	Clock
	Person
	read func()
}

func (h faultyHost) probe(read func() error) (err error) {
	f := h.take(fault.Procs)
	if f == nil {
		return read()
	}
	if reply := f.Apply(
		probe{Clock: h.world.Clock, Person: h.world.Person, read: func() { err = read() }}); reply.Status != 0 ||
		len(reply.Stdout) > 0 {
		return errors.New("the process table cannot be read: " + f.Spec)
	}
	return err
}

func (p probe) Run() fault.Reply {
	p.read()
	return fault.Reply{}
}

func (p probe) Wait(d time.Duration) bool {
	if d == 0 {
		d = probeLimit
	}
	p.Sleep(d)
	return true
}

func (probe) Crash()               {}
func (probe) Linger(time.Duration) {}
