package runtime

import (
	"cmp"
	"context"
	"errors"
)

// Close ends the agent. It succeeds only after seeing that the pane and every
// process of the agent are gone; the error names any survivors. It may be called again.
func (a *Agent) Close(ctx context.Context) error {
	o := a.begin(ctx, "close")
	return o.withLock(o.close)
}

func (o *op) close() error {
	if o.rec == nil {
		return nil
	}
	l, err := o.lookPatiently()
	if err != nil {
		return err
	}
	if _, err := o.census(l); err != nil {
		return err
	}
	// A full disk must not keep an agent alive. What is written here matters only if the close fails.
	unsaved := o.save()
	o.dispatch = PossiblyExecuted
	if !l.gone {
		if err := o.killPane(); err != nil {
			return errors.Join(err, unsaved)
		}
	}
	o.dispatch = Executed
	veiled, err := o.endTree()
	if err != nil {
		return err
	}
	if err := o.retire(); err != nil || veiled == nil {
		return err
	}
	return o.unknown(ErrSurvivors, "the agent is closed, but the system hides whether it started %s", describe(veiled))
}

// killPane believes only the look afterwards, whatever the reply was.
func (o *op) killPane() error {
	pane := o.rec.Pane
	_, refusal := o.verdict(o.tmux(nil, o.guarded(pane, owns(o.rec), []command{{"kill-pane", "-t", pane}})))
	o.acted = o.host.Now()
	l, err := o.lookPatiently()
	if err != nil || l.gone {
		return err
	}
	e := o.unknownBy(ErrTmux, cmp.Or(refusal, errors.New("tmux said that it killed the pane")))
	e.Reason = "the pane is still there: " + e.Reason
	e.Status = l.status
	return e
}
