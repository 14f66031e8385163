package world

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig/fault"
	"github.com/tmuxsim/tmuxsim/internal/rig/lineup"
	"github.com/tmuxsim/tmuxsim/internal/rig/sim"
	"github.com/tmuxsim/tmuxsim/internal/rig/verbs"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
	"github.com/tmuxsim/tmuxsim/internal/text/textfile"
	"github.com/tmuxsim/tmuxsim/internal/text/yamlfile"
)

func (w *World) readFile(c *call, name string) ([]byte, error) {
	return verbs.ReadFile(host.Refer(w.Host(c.Env, c.Dir)), name)
}

// engine replaces the earlier line for the same launches, so that one line says all there is to know about them.
func (w *World) engine(c *call) error {
	if len(c.args) == 0 {
		return errOperands
	}
	line, err := w.parseEngine(c)
	if err != nil {
		return usage("%v", err)
	}
	if w.Live != nil {
		if err := w.Live.Accepts(line); err != nil {
			return err
		}
	}
	return w.AddEngine(line)
}

func (w *World) parseEngine(c *call) (lineup.Line, error) {
	spec := c.args[0]
	settings := c.args[1:]
	if !yamlfile.IsName(spec) {
		return lineup.Parse(strings.ToLower(spec), "", settings)
	}
	data, err := w.readFile(c, spec)
	if err == nil {
		data, err = textfile.Clean(spec, data)
	}
	if err != nil {
		return lineup.Line{}, err
	}
	return lineup.Parse(spec, cmp.Or(string(data), "\n"), settings)
}

func (w *World) fault(c *call) error {
	f, err := fault.Parse(c.args)
	if err != nil {
		return usage("%v", err)
	}
	caller, err := w.Host(c.Env, c.Dir).Caller()
	if err != nil {
		return err
	}
	f.Dir = caller.Dir
	return w.Arm(f)
}

func (w *World) calm(*call) error {
	excuse := func(u *lineup.Lineup) { u.Settle(func(lineup.Line) bool { return true }) }
	return errors.Join(w.Disarm(), w.ChangeLineup(excuse))
}

func (w *World) tmux(c *call) error {
	w.countCaller(1)
	defer w.countCaller(-1)
	w.mutex.Lock()
	w.people++
	w.mutex.Unlock()
	anyStatus := len(c.args) > 2 && c.args[0] == "--want" && c.args[1] == anyOutcome
	if anyStatus {
		c.args = c.args[2:]
	}
	reply, err := w.Tmux(c.args, c.Env, c.Dir)
	err = errors.Join(err, w.Note(journal.Event{Kind: journal.Person, Argv: c.args}))
	c.Output = Output{Stdout: reply.Stdout, Stderr: reply.Stderr}
	switch {
	case err != nil || anyStatus:
		return err
	case reply.Status != 0 && !c.Negated:
		return fmt.Errorf("tmux exited with status %d: %s", reply.Status, strings.TrimSpace(reply.Stderr))
	case reply.Status == 0 && c.Negated:
		return errors.New("tmux succeeded, and was expected to fail")
	}
	return nil
}

var signals = map[string]syscall.Signal{
	"HUP":  syscall.SIGHUP,
	"INT":  syscall.SIGINT,
	"TERM": syscall.SIGTERM,
	"KILL": syscall.SIGKILL,
	"CONT": syscall.SIGCONT,
}

func (w *World) signal(c *call) error {
	if len(c.args) != 2 {
		return errOperands
	}
	sig, ok := signals[strings.TrimPrefix(strings.ToUpper(c.args[1]), "SIG")]
	if !ok {
		return usage("unknown signal %q%s", c.args[1], suggest.Hint(c.args[1], slices.Sorted(maps.Keys(signals))))
	}
	if w.Live != nil {
		return Skip("only a fake engine can be signalled by name")
	}
	events, err := w.settle(c.ctx, w.Timeout)
	if err != nil {
		return err
	}
	agent, err := w.resolve(name{text: c.args[0]}, events)
	if err != nil {
		return err
	}
	for _, e := range agent.launches {
		if info, err := w.Process(e.Pid); err == nil && w.Runs(e.Pid) {
			if sig == syscall.SIGKILL {
				w.Remark(journal.Event{Kind: Killed, Engine: e.Engine, Launch: e.Launch})
			}
			_ = w.Signal(info.ID, sig) // it may have ended by itself
		}
	}
	return nil
}

// strangers is what a backend needs in order to reuse pids.
type strangers interface{ Stranger(pid int) *sim.Process }

func (w *World) reusePids(*call) error {
	machine, ok := w.Machine.(strangers)
	if !ok {
		return Skip("only the memory backend can reuse a pid")
	}
	events, err := w.Events()
	for _, e := range events {
		if pid := cmp.Or(e.Child, e.Pid); e.Kind == journal.Launched || e.Kind == journal.Forked {
			if _, err := w.Process(pid); err != nil {
				machine.Stranger(pid).OnSignal = func(sig syscall.Signal) {
					_ = w.Note(journal.Event{Kind: journal.Signalled, Engine: journal.Stranger, Pid: pid, Name: sig.String()})
				}
			}
		}
	}
	return err
}

func (w *World) loseSocket(c *call) error {
	reply, err := w.Tmux([]string{"display-message", "-p", "#{socket_path}"}, c.Env, c.Dir)
	if err != nil || reply.Status != 0 {
		return cmp.Or(err, errors.New(strings.TrimSpace(reply.Stderr)))
	}
	return w.RemoveSocket(strings.TrimSpace(reply.Stdout))
}

func (w *World) elapse(c *call) error {
	if len(c.args) != 1 {
		return errOperands
	}
	d, err := time.ParseDuration(strings.ToLower(c.args[0]))
	if err != nil || d < 0 {
		return errOperands
	} else if d > 24*time.Hour {
		return usage("%s is past the limit of 24h", c.args[0])
	}
	for until := w.Now().Add(d); w.Now().Before(until) && c.ctx.Err() == nil; {
		w.Sleep(min(until.Sub(w.Now()), time.Second))
	}
	return c.ctx.Err()
}
