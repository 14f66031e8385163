package runtime

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
)

// ladder is the signals that end a process tree, and the wait after each.
var ladder = []struct {
	signal syscall.Signal
	grace  time.Duration
}{
	{syscall.SIGHUP, 500 * time.Millisecond},
	{syscall.SIGTERM, 2 * time.Second},
	{syscall.SIGKILL, time.Second},
	{syscall.SIGKILL, 2 * time.Second}, // for what was forked meanwhile
}

// onExitGrace is how long an on-exit line may run before a close or respawn ends it.
const onExitGrace = 10 * time.Second

// A tree is an agent's live processes.
type tree struct {
	all    []proc.Info
	engine []proc.Info // without the pane's shell and the on-exit line
	veiled []proc.Info // orphans that started after the engine, and may or may not be its own
}

// census finds the agent's processes: those under its pane, those that carry
// its launch's mark wherever they have gone, and those on record. It adds them
// to the record, since they cannot all be found again once their parents have ended.
func (o *op) census(l *look) (tree, error) {
	table, err := o.host.Processes()
	if err != nil {
		return tree{}, o.unknownBy(ErrProbe, err)
	}
	rec, marked := o.rec, o.host.Marked(table, launchMark(o.rec))
	engine := []proc.ID{rec.Process, rec.Behind}
	others := slices.Clone(rec.Doomed)
	var caller proc.ID
	for _, p := range table {
		if p.Pid == o.caller.Pid {
			caller = p.ID
		}
		if slices.Contains(marked, p.Pid) {
			engine = append(engine, p.ID)
		} else if l != nil && !l.gone && !l.dead && p.Pid == l.rootPid && p.Parent == l.serverPid {
			others = append(others, p.ID)
		}
	}
	t := tree{all: proc.Family(table, append(others, engine...)...), engine: proc.Descendants(table, engine...)}

	for _, p := range table {
		if p.Veiled && rec.Process.Start != "" && p.StartedAfter(rec.Process) && !slices.Contains(t.all, p) {
			t.veiled = append(t.veiled, p)
		}
	}

	// An agent may close itself, from inside its own pane.
	if slices.ContainsFunc(t.all, func(p proc.Info) bool { return p.ID == caller }) {
		o.host.IgnoreHangup()
		spared := proc.Descendants(table, caller)
		isSpared := func(p proc.Info) bool { return slices.Contains(spared, p) }
		t.all = slices.DeleteFunc(t.all, isSpared)
		t.engine = slices.DeleteFunc(t.engine, isSpared)
	}
	rec.Doomed = rec.Doomed[:0]
	for _, p := range t.all {
		rec.Doomed = append(rec.Doomed, p.ID)
	}
	return t, nil
}

// endTree returns once a fresh census finds nothing. An on-exit line gets its
// time after the engine has ended, before the rest is signalled.
// It returns the processes of which it cannot tell whether they are the agent's, and leaves them alone.
func (o *op) endTree() (veiled []proc.Info, err error) {
	if o.rec.Spec.OnExit != "" {
		t, err := o.escalate(func(t tree) []proc.Info { return t.engine })
		if err != nil {
			return nil, err
		}
		o.outlast(t.all, onExitGrace)
	}
	t, err := o.escalate(func(t tree) []proc.Info { return t.all })
	return t.veiled, err
}

func (o *op) escalate(part func(tree) []proc.Info) (tree, error) {
	var refusal error
	for i := 0; ; i++ {
		t, err := o.census(nil)
		left := part(t)
		switch {
		case err != nil || len(left) == 0:
			return t, err
		case i == len(ladder) || o.ctx.Err() != nil:
			refusal = errors.Join(refusal, o.save()) // so that another try knows of them
			e := o.failed(ErrSurvivors, "still running: %s", describe(left))
			e.Err = refusal
			if refusal != nil {
				e.Reason += ": " + refusal.Error()
			}
			return t, e
		}
		if ladder[i].signal == syscall.SIGKILL {
			o.host.Took(host.TreeKilled)
		}
		for _, p := range left {
			if err := o.host.Signal(p.ID, ladder[i].signal); err != nil && !errors.Is(err, proc.ErrGone) {
				refusal = err
			}
		}
		// A short timeout shortens the graces, and still gets to the last signals.
		o.outlast(left, min(ladder[i].grace, max(o.remaining()/2, ladder[i].grace/20)))
	}
}

// outlast waits until the processes have ended, for at most limit.
func (o *op) outlast(left []proc.Info, limit time.Duration) {
	for began := o.host.Now(); len(left) > 0 && o.since(began) < limit; {
		if alive, _ := proc.Alive(o.host, left[0].ID); !alive {
			left = left[1:] // if the probe failed, so does the next census
		} else if o.host.Sleep(o.ctx, min(max(o.since(began)/3, time.Millisecond), 100*time.Millisecond)) != nil {
			return
		}
	}
}

func describe(processes []proc.Info) string {
	names := make([]string, len(processes))
	for i, p := range processes {
		names[i] = fmt.Sprintf("%s (pid %d)", p.Name, p.Pid)
	}
	return strings.Join(names, ", ")
}
