package runtime

import (
	"context"
	"time"

	"github.com/tmuxsim/tmuxsim/runtime/internal/conversation"
)

const (
	interruptTries = 3
	// interruptPatience is the wait for a turn to stop. A second Esc at an idle input would open something.
	interruptPatience = 3 * time.Second
	// keyGap keeps two presses of Esc from being read as one key.
	keyGap = 150 * time.Millisecond
)

// Interrupt stops the agent's turn, and sees it stopped. With no turn under way it presses nothing, and succeeds.
// The Status has the turn's ending, which is another than TurnInterrupted if the turn ended first by itself.
func (a *Agent) Interrupt(ctx context.Context) (Status, error) {
	i := &interrupting{op: a.begin(ctx, "interrupt")}
	err := i.withLock(func() error { return i.until("for the turn to stop", i.step) })
	if i.last == nil {
		return Status{Name: a.name, State: Unseen}, err
	}
	return i.last.status, err
}

// interrupting is one Interrupt in progress.
type interrupting struct {
	*op
	tries int
	keys  []string // of this try, that have yet to be pressed
	begun bool     // one of this try's has been
}

func (i *interrupting) step(l *look) (done bool, err error) {
	switch state := l.status.State; {
	case !l.settled(), state == Unseen:
		return false, nil
	case state == Exited || state == Gone || l.inputOff:
		return false, i.stoppedBy(l)
	case l.needsRoom() && state.isInTurn(): // the screen must show that no other dialog would take the key
		i.enlarge()
		return false, nil
	case state.isIdle() && i.tries > 0:
		// An ending is believed from a still screen, and a notice may come meanwhile.
		waited := l.quietFor() > recordPatience || l.heldFor() > turnPatience
		return l.status.Turn.Ending != "" || waited, nil
	case state.isIdle():
		return i.takesPrompt(l), nil // a turn that was just sent may not be showing yet
	case !state.isInTurn():
		return true, nil
	case i.tries > 0 && l.awaited.Ending != "" && l.later == nil:
		l.status.Turn = l.awaited
		return true, nil // the record has the turn's end, so this dialog is not the turn's
	case len(i.keys) > 0 && (!i.begun || state == Busy || l.refusalKey() != ""): // a dialog takes only one Esc
	case i.tries > 0 && i.since(i.acted) < interruptPatience:
		return false, nil
	case i.tries > 0 && state != Busy && l.endsInRefusal():
		l.status.Turn = i.rec.Turn.fromRecord(l.sent.seen())
		return true, nil // a call of the turn's own would have its row by now
	case i.tries == interruptTries:
		return false, i.failed(ErrTimeout, "the agent is still %v after %d tries to interrupt it", l.status, i.tries)
	default:
		i.tries++
		i.begun = false
		i.keys = l.profile.Keys.Interrupt
		if force := l.profile.Keys.ForceInterrupt; force != nil && i.tries == interruptTries {
			i.keys = force
		}
		if err := i.noteInTurn(func(t *turn) { t.Stopped = true }); err != nil {
			return false, err
		}
	}
	if i.begun && i.since(i.acted) < keyGap || len(i.keys) == 0 {
		return false, nil
	}
	if key := l.refusalKey(); key != "" { // another Esc would go back to the approval
		i.keys = []string{key}
	}
	sent, err := i.press(i.keys[0])
	if sent {
		i.dispatch = PossiblyExecuted
		i.keys = i.keys[1:]
		i.begun = true
	}
	return false, err
}

// endsInRefusal reports whether the record of the last Send's turn has nothing after a refused call.
func (l *look) endsInRefusal() bool {
	turn := l.sent.seen()
	return l.later == nil && turn.Ending == conversation.Denied && len(turn.Pending) == 0 && !turn.Damaged
}

// noteInTurn records what the runtime is about to do to the running turn, if the last Send began that.
func (o *op) noteInTurn(change func(*turn)) error {
	t := o.rec.Turn
	if t == nil || o.last.later != nil {
		return nil
	}
	t.Began = true
	t.Refused = false
	change(t)
	return o.save()
}
