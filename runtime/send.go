package runtime

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"
)

// Send waits until the agent is ready, pastes the text, sees it land, presses
// Enter and sees it submitted. The text is never pasted twice, and never into a
// dialog, a shell, a dead pane or someone's draft.
//
// After an error whose Dispatch is NotStarted, the engine did not get the text.
// After any other, it may have, or the text may be left in the input.
func (a *Agent) Send(ctx context.Context, m Message) (Receipt, error) {
	o := a.begin(ctx, "send")
	text, err := m.clean()
	if err != nil {
		return Receipt{}, o.failedBy(ErrInvalid, err)
	}
	s := &sending{op: o, Message: m}
	err = o.until("for ready", func(l *look) (bool, error) {
		state := l.status.State
		r := l.reading
		idle := (state == Ready || state == Draft || state == Blocked && m.Force && r.HasInput) &&
			(m.Queue || o.turnIsOver(l))
		switch open := idle || state == Busy && s.mayQueue(l); {
		case !open:
			return false, o.clearWay(l)
		case l.inputOff:
			return false, o.stoppedBy(l)
		case r.Draft == nil && l.mayHidePaste():
		case state != Draft && r.Draft == nil:
			if err := s.deliver(l, text); !errors.Is(err, errMoved) {
				return true, err
			}
		case m.Clear:
			return false, s.clearDraft()
		case l.heldFor() >= obstaclePatience:
			return false, o.stoppedBy(l)
		}
		return false, nil
	})
	if o.last != nil {
		s.receipt.Status = o.last.status
	}
	return s.receipt, err
}

// sending is one Send in progress.
type sending struct {
	*op
	Message
	receipt Receipt
	pasted  string // the fingerprint of what was pasted
	cleared int

	needsSpace bool
	touchedUp  *look // when the key was pressed that some texts need before Enter

	before   *look
	landed   *look
	enters   int
	probe    int           // how many of the keys that show the screen to be live were pressed since the last Enter
	probed   *look         // when the last of them was
	patience time.Duration // since the last Enter
}

func (s *sending) mayQueue(l *look) bool {
	return s.Queue && l.reading.HasInput && l.profile.Keys.Queue != ""
}

func (s *sending) deliver(l *look, text string) error {
	paste := l.profile.Paste
	if !paste.Bracketed && !l.bracketed {
		text = strings.TrimRight(text, "\n")
		if !s.Raw {
			if err := checkUnbracketed(text); err != nil {
				return s.failedBy(ErrInvalid, err)
			}
		}
	}
	guards := paste.Guards
	if layout := l.reading.Layout; layout != nil {
		guards = slices.Concat(layout.Guards, guards)
	}
	if paste.Guards == nil && len(guards) == 0 && !s.Raw && looksLikeCommand(text) {
		return s.failed(ErrInvalid, "the profile %s does not say how to send a leading ! or / as text, "+
			"so the program could run it: send it raw, or set paste.guards in the profile", l.profile.Name)
	}
	s.receipt.Prefix, s.receipt.Suffix, s.needsSpace = guard(text, s.Raw, guards)
	text = s.receipt.Prefix + text + s.receipt.Suffix
	s.before, s.pasted = l, fingerprint(text)

	// Without -r, newlines become Enter.
	buffer := "tmuxsim-" + s.mark
	c := s.input(command{"paste-buffer", "-p", "-r", "-d", "-b", buffer, "-t", s.rec.Pane})
	c.buffer, c.text = buffer, []byte(text)
	err := s.apply(c)
	if e := (*Error)(nil); errors.As(err, &e) && e.Outcome == Unknown {
		e.Dispatch = PossiblyExecuted
	}
	if err != nil {
		return err
	}

	s.dispatch = PossiblyExecuted
	pastedAt := s.acted
	limit := landPatience * time.Duration(1+len(text)/landBytes)
	err = s.until("for the text to be submitted", func(l *look) (bool, error) {
		if s.enters == 0 {
			return false, s.land(l, s.since(pastedAt) > limit)
		}
		return s.confirm(l)
	})
	// Once Enter was pressed, only our text still in the input shows that it was not taken.
	if e := (*Error)(nil); errors.As(err, &e) && s.enters > 0 && !s.holdsText(s.last) {
		e.Outcome = Unknown
	}
	if err != nil {
		return err
	}
	s.rec.Turn = s.turn()
	s.dispatch = Executed
	return s.save()
}
