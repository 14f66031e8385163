package runtime

import (
	"cmp"
	"context"
	"errors"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

// Spawn starts an engine in a new pane. It succeeds once the program was
// executed, even if it has since exited; use Await or Send to wait for readiness.
//
// After a failure nothing is left. After an unknown outcome the agent may
// exist: the handle is returned with the error, for Status or Close.
func (r *Runtime) Spawn(ctx context.Context, name string, spec Spec) (*Agent, error) {
	o := r.begin(ctx, "spawn", name)
	if err := checkName("agent", name); err != nil {
		return nil, o.failedBy(ErrInvalid, err)
	}
	rec := &entry{Format: registryFormat, Name: name, ID: r.host.Random()}
	if spec.Resume {
		if err := o.recall(rec); err != nil {
			return nil, err
		}
	}
	launch, err := o.plan(rec, spec)
	if err != nil {
		return nil, err
	}
	if err := o.prepareServer(); err != nil {
		return nil, err
	}
	agent := &Agent{runtime: r, name: name, id: rec.ID}
	err = o.withLock(func() error {
		if err := o.vacate(); err != nil {
			return err
		}
		o.rec = rec
		o.last = nil
		o.agent = agent
		return o.create(launch)
	})
	if err != nil && (o.agent == nil || !errors.Is(err, ErrUnknown)) {
		return nil, err
	}
	return agent, err
}

// vacate frees a name whose agent has left nothing behind.
func (o *op) vacate() error {
	if o.rec == nil {
		return nil
	}
	l, err := o.lookPatiently()
	if err != nil {
		return err
	}
	if !l.gone {
		return o.failed(ErrExists, "an agent of that name exists, and is %v", l.status)
	}
	left, err := o.census(l)
	if err != nil {
		return err
	}
	if len(left.all) > 0 {
		return o.failed(ErrExists, "an agent of that name lost its pane but left %s; close it first", describe(left.all))
	}
	o.host.Took(host.NameReused)
	return o.retire()
}

// create makes the pane, and sees the program start in it.
func (o *op) create(launch host.Launch) error {
	words, err := o.stage(launch)
	if err != nil {
		_ = o.forget() // the first error says more
		return err
	}
	refusal := o.createPane(words)
	if refusal != nil && (errors.Is(refusal, host.ErrNoTmux) || says(refusal, "duplicate session")) {
		return o.abandon(refusal)
	}
	o.dispatch = PossiblyExecuted
	l, err := o.lookPatiently()
	switch {
	case refusal != nil && err == nil && l.gone && !inFlight(refusal) && !o.began():
		return o.abandon(refusal)
	case err != nil || l.gone:
		if !o.began() && o.rec.Pane == "" {
			_ = o.host.DiscardLaunch(launch.Path) // it holds secrets, and a late pane must not run it
		}
		return o.unknownBy(ErrTmux, cmp.Or(refusal, errors.Unwrap(err), errors.New("the new pane vanished")))
	}
	if server, err := o.host.Process(l.serverPid); err == nil {
		o.rec.Server = server.ID
	}
	// tmux 3.2a ignores the size of a session's first window.
	if cols, rows := o.rec.Spec.size(); l.viewers == 0 && (l.width != cols || l.height != rows) {
		_, _ = o.onPane(resize(o.rec.Pane, cols, rows)...) // waits make up for a pane that is too small
	}
	err = o.awaitLaunch()
	if errors.Is(err, ErrLaunch) {
		if closing := o.close(); closing != nil {
			return errors.Join(err, closing)
		}
	}
	return err
}

// stage puts the record and then the launch on disk.
func (o *op) stage(launch host.Launch) ([]string, error) {
	if err := o.save(); err != nil {
		return nil, err
	}
	o.keepSecrets(o.rec.ID, o.rec.Spec.Secrets)
	words, err := o.host.PrepareLaunch(launch)
	if err != nil {
		return nil, o.failedBy(ErrRegistry, err)
	}
	return words, nil
}

func (o *op) began() bool {
	progress, err := o.host.Progress(o.launchPath(o.rec))
	return err != nil || progress != host.Progress{}
}

// abandon ends a spawn that is known to have made nothing.
func (o *op) abandon(refusal error) error {
	o.dispatch = NotStarted
	code := ErrTmux
	if says(refusal, "duplicate session") {
		code = ErrExists
	}
	return cmp.Or(o.forget(), error(o.failedBy(code, refusal)))
}

// awaitLaunch waits until the pane's shell has executed the program, and records its identity.
func (o *op) awaitLaunch() error {
	err := o.until("for the program to start", func(l *look) (bool, error) {
		progress, err := o.host.Progress(o.launchPath(o.rec))
		switch {
		case err != nil:
			return false, o.unknownBy(ErrProbe, err)
		case progress.Failure != "", progress.Pid == 0 && l.dead && !progress.Exited && l.settled():
			o.dispatch = Executed
			return false, o.failed(ErrLaunch, "%s: %s",
				cmp.Or(progress.Failure, "the pane died before the program started"), lastLine(o.exitOutput(l)))
		case progress.Exited:
			o.rec.Process.Pid = progress.Pid // with no start, it matches no process
		case l.gone:
			return false, o.unknown(ErrGone, "the pane vanished while the program was starting")
		}
		return o.rec.Process.Pid != 0, nil
	})
	if e, ok := errors.AsType[*Error](err); ok && e.Code == ErrTimeout {
		e.Outcome = Unknown
	}
	// The pane goes on record whatever happened.
	if unsaved := o.save(); err == nil && unsaved != nil {
		o.dispatch = Executed
		return o.unknown(ErrRegistry, "the program runs, but its record cannot be written: %v", errors.Unwrap(unsaved))
	}
	return err
}
