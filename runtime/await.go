package runtime

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/runtime/internal/profile"
)

const (
	// Someone may have just answered a dialog, or a draft may be about to go.
	obstaclePatience = 150 * time.Millisecond
	// paintPatience is the wait for the screen to show a turn's end, once the record has.
	paintPatience = 2 * time.Second
)

// Await waits for a state, and answers the gates that the agent's Spec allows
// on the way. An exit, or any other dialog, ends the wait at once.
//
// For Done, the Status has the turn's ending. A turn that failed, was interrupted or was rejected is
// an error. If the time runs out while the agent looks idle and nothing shows an ending, the outcome is unknown.
func (a *Agent) Await(ctx context.Context, want State) (Status, error) {
	o := a.begin(ctx, "await")
	if err := want.Check(); err != nil {
		return Status{}, o.failedBy(ErrInvalid, err)
	}
	o.dozes = true
	o.awaitsExit = want == Exited
	var err error
	if want == Done {
		err = o.awaitDone()
	} else {
		err = o.awaitState(want)
	}
	if o.last == nil {
		return Status{Name: a.name, State: Unseen}, err
	}
	return o.last.status, err
}

func (o *op) awaitState(want State) error {
	return o.until("for "+string(want), func(l *look) (bool, error) {
		if err := l.checkShowable(want); err != nil {
			return false, o.failedBy(ErrInvalid, err)
		}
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
}

func (o *op) reached(l *look, want State) bool {
	switch state := l.status.State; {
	case !l.settled() && (state == Exited || state == Gate || state == Approval || state == Asking):
		return false
	case want == Ready:
		return state == Ready && o.takesPrompt(l)
	default:
		return state == want || State(l.status.String()) == want
	}
}

func (o *op) awaitDone() error {
	var endedAt time.Time
	err := o.until("for done", func(l *look) (bool, error) {
		if l.gone {
			return false, o.clearWay(l)
		}
		if l.awaited.Ending == "" {
			endedAt = time.Time{}
		} else if endedAt.IsZero() {
			endedAt = l.at
		}
		if err := o.checkpoint(l); err != nil {
			return false, err
		}
		shown := l.status.State != Busy && l.status.State != Unseen || l.sent.seen().Superseded
		switch t := o.rec.Turn; {
		case l.status.State == Exited && l.settled():
			return true, o.doneByExit(l)
		case l.status.State == Exited, o.rec.Spec.OneShot != "", t == nil && l.status.Guess:
		case l.awaited.Ending != "" && (shown || o.since(endedAt) > paintPatience):
			return true, o.doneBy(l)
		case l.awaited.Ending != "":
			return false, nil
		case l.needsRoom() && l.status.State.isIdle(): // its transcript is out of sight
			o.enlarge()
		case t != nil && t.Command && l.status.State.isIdle() && l.heldFor() > turnPatience:
			return false, o.unknown(ErrUnreadable, "the engine took the command, and nothing shows what came of it")
		}
		return false, o.clearWay(l)
	})
	e, ok := errors.AsType[*Error](err)
	if ok && e.Code == ErrTimeout && o.last != nil && o.last.status.State.isIdle() && o.rec != nil && o.rec.Turn != nil {
		e.Outcome = Unknown
		e.Reason += ", and nothing shows how its turn ended"
	}
	return err
}

var endingCodes = map[Ending]Code{TurnFailed: ErrTurnFailed, TurnInterrupted: ErrInterrupted, TurnRejected: ErrRejected}

// doneBy turns the ending that was waited for into the wait's result.
func (o *op) doneBy(l *look) error {
	l.status.Turn = l.awaited
	code, bad := endingCodes[l.awaited.Ending]
	switch {
	case !bad:
		return nil
	case l.status.State == Blocked:
		return o.stoppedBy(l)
	}
	return o.failed(code, "%s", l.awaited.describe())
}

// doneByExit judges an engine that has ended. Only a launch that was sent nothing is meant to.
func (o *op) doneByExit(l *look) error {
	o.exitOutput(l)
	sent := l.sent.seen()
	switch {
	case o.rec.Turn == nil && l.status.ExitStatus == 0:
	case o.rec.Turn != nil && sent.Sure && l.awaited.Ending == TurnCompleted:
	default:
		return o.stoppedBy(l)
	}
	return o.doneBy(l)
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
	case (state == Gate || state == Approval || state == Asking || state == Blocked) && l.heldFor() >= obstaclePatience:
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
	case s.State == Asking:
		return o.failed(ErrQuestion, "the model has a question: %q%s", s.Question.Text, options)
	case s.State == Blocked:
		return o.failed(ErrBlocked, "the engine is blocked: %s%s", s.Detail, options)
	case l.inputOff:
		return o.failed(ErrInputOff, "the pane's input is switched off (select-pane -d)")
	}
	return o.failed(ErrDraft, "someone's draft is in the input")
}
