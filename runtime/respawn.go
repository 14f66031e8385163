package runtime

import (
	"context"
	"errors"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

// Respawn starts the engine again in the same pane, after the old process tree
// is gone. The zero fields of spec are inherited, and EnvFile is read again.
// Once anything was signalled, an error's Dispatch is PossiblyExecuted.
func (a *Agent) Respawn(ctx context.Context, spec Spec) error {
	o := a.begin(ctx, "respawn")
	return o.withLock(func() error {
		l, err := o.lookPatiently()
		if err != nil {
			return err
		}
		if l.gone {
			return o.stoppedBy(l)
		}
		next := *o.rec
		launch, err := o.planAgain(&next, spec)
		if err != nil {
			return err
		}
		if err := o.endEngine(l); err != nil {
			return err
		}
		next.Started = o.host.Now()
		return o.relaunch(&next, launch)
	})
}

func (o *op) planAgain(next *entry, given Spec) (host.Launch, error) {
	old := next.Spec
	old.Secrets = o.secretsOf(next.ID)
	spec := given.over(old)
	if spec.Team != old.Team {
		return host.Launch{}, o.failed(ErrInvalid, "a respawn keeps the pane, so it cannot change the team")
	}
	if given.EnvFile == "" && spec.EnvFile != "" && o.isOneTime(spec.EnvFile) {
		return host.Launch{}, o.failed(ErrInvalid, "%s cannot be read a second time: give the env file again", spec.EnvFile)
	}
	if given.EnvFile != "" {
		next.FromFile = nil // the caller says what the file holds now
	}
	return o.plan(next, spec)
}

// endEngine leaves the pane dead, and nothing of the old launch running.
func (o *op) endEngine(l *look) error {
	if _, err := o.census(l); err != nil {
		return err
	}
	if err := o.save(); err != nil {
		return err
	}
	// A pane-died hook of the user's could restart the pane, or remove it.
	pane := o.rec.Pane
	if _, err := o.onPane(holdOpen(pane), command{"set-hook", "-p", "-t", pane, "pane-died", ""}); err != nil {
		return err
	}
	o.dispatch, o.acted = PossiblyExecuted, o.host.Now()
	if _, err := o.endTree(); err != nil {
		return err
	}
	return o.until("for the pane to die", func(l *look) (bool, error) {
		if l.gone {
			return false, o.stoppedBy(l)
		}
		return l.dead, nil
	})
}

func (o *op) relaunch(next *entry, launch host.Launch) error {
	if err := o.host.DiscardLaunch(o.launchPath(o.rec)); err != nil {
		return o.failedBy(ErrRegistry, err)
	}
	o.rec = next
	o.last = nil
	words, err := o.stage(launch)
	if err != nil {
		return err
	}
	// Without -k, tmux refuses a pane that something else has restarted. The
	// history would keep the old gates and the last exit.
	pane := next.Pane
	err = o.apply(change{condition: owns(next), body: []command{
		append(command{"respawn-pane", "-t", pane, "--"}, words...),
		{"clear-history", "-t", pane},
		{"set-hook", "-p", "-u", "-t", pane, "pane-died"},
	}})
	if err == nil {
		err = o.awaitLaunch()
	} else if !o.began() {
		_ = o.host.DiscardLaunch(launch.Path) // it holds secrets
	}
	if e := (*Error)(nil); errors.As(err, &e) {
		e.Dispatch = PossiblyExecuted
	}
	return err
}
