package runtime

import (
	"context"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/runtime/internal/profile"
)

const (
	// Someone may have just answered a dialog, or a draft may be about to go.
	obstaclePatience = 150 * time.Millisecond
	// Between a turn and the one queued behind it, an engine can look idle.
	queuePatience = 400 * time.Millisecond
	// A turn that has shown no sign of itself in this time was too short to see, or was a command.
	turnPatience = 5 * time.Second
)

// A turn is what the last Send began.
type turn struct {
	Sent    time.Time `json:"sent"`
	Queued  bool      `json:"queued,omitempty"`
	Began   bool      `json:"began,omitempty"`
	History uint64    `json:"history"` // the transcript's digest before it
}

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

// turnIsOver judges an idle screen. Just after a send, the screen is idle too,
// so a turn counts as over only after some sign that it ran.
func (o *op) turnIsOver(l *look) bool {
	switch t := o.rec.Turn; {
	case t == nil || l.profile.Guess || l.profile.Otherwise.State == profile.Busy:
		return true
	case t.Queued:
		return l.heldFor() >= queuePatience
	default:
		answered := l.reading.Replied && l.reading.History != t.History
		return t.Began || o.sawBusy || answered || o.since(t.Sent) >= turnPatience
	}
}

// clearWay deals with whatever stands between an agent and readiness. It
// returns nil if waiting may still help.
func (o *op) clearWay(l *look) error {
	switch state := l.status.State; {
	case l.cramped() && !l.dead && l.windowPanes == 1 && l.reading.Unread:
		cols, rows := o.rec.Spec.size()
		_, _ = o.onPane(resize(o.rec.Pane, cols, rows)...) // the next look tells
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
		return o.failed(ErrGate, "the engine is at its %s gate, which the caller has not allowed an answer to%s", s.Detail, options)
	case s.State == Approval:
		return o.failed(ErrApproval, "the engine is asking for approval%s", options)
	case s.State == Blocked:
		return o.failed(ErrBlocked, "the engine is blocked: %s%s", s.Detail, options)
	case l.inputOff:
		return o.failed(ErrInputOff, "the pane's input is switched off (select-pane -d)")
	}
	return o.failed(ErrDraft, "someone's draft is in the input")
}
