package runtime

import (
	"context"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/runtime/internal/profile"
)

// Someone may have just answered a dialog, or a draft may be about to go.
const obstaclePatience = 150 * time.Millisecond

// Await waits for a state, and answers the gates that the agent's Spec allows
// on the way. An exit, or any other dialog, ends the wait at once.
func (a *Agent) Await(ctx context.Context, want State) (Status, error) {
	o := a.begin(ctx, "await")
	if err := want.Check(); err != nil {
		return Status{}, o.failedBy(ErrInvalid, err)
	}
	err := o.until("for "+string(want), func(l *look) (bool, error) {
		if o.reached(l, want) {
			o.exitOutput(l)
			return true, nil
		}
		// No dialog keeps an engine from ending.
		if ending := want == Exited || want == Gone; ending && !l.gone && !o.mayAnswer(l) {
			return false, nil
		}
		return false, o.clearWay(l)
	})
	if o.last == nil {
		return Status{Name: a.name, State: Unseen}, err
	}
	return o.last.status, err
}

func (o *op) reached(l *look, want State) bool {
	state := l.status.State
	switch {
	case !l.settled() && (state == Exited || state == Gate):
		return false
	case want == Done && state == Exited:
		return o.rec.Turn == nil && l.status.ExitStatus == 0
	case want == Done && !l.gone && o.rec.Turn == nil && (l.status.Guess || o.rec.Spec.OneShot != ""):
		return false
	case want == Done && state == Draft:
		return o.rec.Turn != nil && o.turnIsOver(l)
	case want == Done, want == Ready:
		return state == Ready && o.turnIsOver(l)
	}
	return state == want || State(l.status.String()) == want
}

// clearWay deals with whatever stands between an agent and readiness. It
// returns nil if waiting may still help.
func (o *op) clearWay(l *look) error {
	switch state := l.status.State; {
	case l.needsRoom() && l.reading.Unread:
		o.enlarge()
	case !l.settled():
	case o.mayAnswer(l):
		return o.passGate(l)
	case state == Exited || state == Gone:
		return o.stoppedBy(l)
	case (state == Gate || state == Approval || state == Blocked) && l.heldFor() >= obstaclePatience:
		return o.stoppedBy(l)
	}
	return nil
}

// needsRoom reports a pane that is too small to read, and has its window to itself.
func (l *look) needsRoom() bool { return l.cramped() && !l.dead && l.windowPanes == 1 }

func (o *op) enlarge() {
	o.host.Took(host.PaneEnlarged)
	cols, rows := o.rec.Spec.size()
	_, _ = o.onPane(resize(o.rec.Pane, cols, rows)...) // the next look tells
	o.enlarged = o.host.Now()
}

// stoppedBy explains why an operation cannot go on in the state that was seen.
func (o *op) stoppedBy(l *look) *Error {
	s := l.status
	options := ""
	if s.Options != nil {
		options = "; its options are: " + strings.Join(s.Options, " | ")
	}
	switch {
	case s.State == Gone:
		return o.failed(ErrGone, "the agent's pane is gone")
	case s.State == Exited && s.ExitStatus < 0:
		return o.failed(ErrExited, "the engine exited: %s", lastLine(o.exitOutput(l)))
	case s.State == Exited:
		return o.failed(ErrExited, "the engine exited with status %d: %s", s.ExitStatus, lastLine(o.exitOutput(l)))
	case s.State == Gate && s.Detail == profile.UnknownGate:
		return o.failed(ErrGate, "the engine shows a dialog that its profile does not know%s", options)
	case s.State == Gate:
		return o.failed(ErrGate, "the engine is at its %s gate, which the caller has not allowed an answer to%s",
			s.Detail, options)
	case s.State == Approval:
		return o.failed(ErrApproval, "the engine is asking for approval%s", options)
	case s.State == Blocked:
		return o.failed(ErrBlocked, "the engine is blocked: %s%s", s.Detail, options)
	case l.inputOff:
		return o.failed(ErrInputOff, "the pane's input is switched off (select-pane -d)")
	}
	return o.failed(ErrDraft, "someone's draft is in the input")
}
