package runtime

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/runtime/internal/profile"
)

const (
	// landPatience is the wait for pasted text to show, and as long again for each landBytes of it.
	landPatience = 10 * time.Second
	landBytes    = 200 << 10
	// A wrong text that stays in the input for this long is not ours still being painted.
	mismatchPatience = 2 * time.Second
	// enterPatience is the wait after the first Enter. Each later one waits half as long again.
	enterPatience = 400 * time.Millisecond
	enterTries    = 6
	// echoPatience is the wait for a program with no profile to echo what it was given.
	echoPatience = 200 * time.Millisecond
	// clearRounds bounds the lines of a draft that Clear removes.
	clearRounds = 500
	// scrolledRows is the least height of an input box that has had to scroll.
	scrolledRows = 3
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
		state, r := l.status.State, l.reading
		idle := (state == Ready || state == Draft || state == Blocked && m.Force && r.HasInput) && (m.Queue || o.turnIsOver(l))
		switch open := idle || state == Busy && s.mayQueue(l); {
		case !open:
			return false, o.clearWay(l)
		case l.inputOff:
			return false, o.stoppedBy(l)
		case state != Draft && r.Draft == nil:
			return true, s.deliver(l, text)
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

	before, landed *look
	enters         int
	patience       time.Duration // since the last Enter
}

func (s *sending) mayQueue(l *look) bool {
	return s.Queue && l.reading.HasInput && l.profile.Keys.Queue != ""
}

// clearDraft removes some of a draft. Ctrl-C would remove it all, but quits some engines if the draft has just gone.
func (s *sending) clearDraft() error {
	if s.cleared++; s.cleared > clearRounds {
		return s.failed(ErrDraft, "the draft could not be cleared")
	}
	before := s.last
	for _, key := range before.profile.Keys.Clear {
		if _, err := s.pressAgainLater(key); err != nil {
			return err
		}
	}
	// Keys that are still on their way would eat the end of our own text.
	return s.until("for the draft to clear", func(l *look) (bool, error) {
		if l.sameScreen(before) && s.since(s.acted) > blindLimit {
			return false, s.failed(ErrDraft, "the draft could not be cleared")
		}
		return !l.sameScreen(before) && (l.reading.Draft != nil || l.stillFor() >= glyphPatience), nil
	})
}

func (s *sending) deliver(l *look, text string) error {
	paste := l.profile.Paste
	if !paste.Bracketed && !l.bracketed {
		if text = strings.TrimRight(text, "\n"); !s.Raw {
			if err := checkUnbracketed(text); err != nil {
				return s.failedBy(ErrInvalid, err)
			}
		}
	}
	s.receipt.Prefix, s.needsSpace = guard(text, s.Raw, paste)
	text = s.receipt.Prefix + text
	s.before, s.pasted = l, fingerprint(text)

	// In copy mode a paste loses its brackets, and without -r its newlines become Enter.
	pane, buffer := s.rec.Pane, "tmuxsim-"+s.mark
	err := s.apply(change{condition: takesInput(s.rec), buffer: buffer, text: []byte(text), body: []command{
		{"copy-mode", "-q", "-t", pane},
		{"paste-buffer", "-p", "-r", "-d", "-b", buffer, "-t", pane},
	}})
	if e := (*Error)(nil); errors.As(err, &e) && e.Outcome == Unknown {
		e.Dispatch = PossiblyExecuted
	}
	if err != nil {
		return err
	}

	s.dispatch = PossiblyExecuted
	pastedAt, limit := s.acted, landPatience*time.Duration(1+len(text)/landBytes)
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
	state := s.last.status.State
	s.rec.Turn = &turn{Sent: s.host.Now(), Queued: s.receipt.Queued, Began: state == Busy || state == Approval, History: s.before.reading.History}
	_ = s.save() // the prompt was delivered, whatever the disk says
	return nil
}

// land presses Enter for the first time, once the text is seen whole in the input.
func (s *sending) land(l *look, overdue bool) error {
	switch state := l.status.State; {
	case state == Gate && !l.settled():
	case state == Exited || state == Gone || state == Gate || state == Approval || state == Blocked && !l.reading.HasInput:
		e := s.stoppedBy(l)
		e.Reason = "the text was pasted and not submitted, because " + e.Reason
		return e
	case l.profile.Guess:
		if !l.sameScreen(s.before) || s.since(s.acted) > echoPatience {
			return s.enter(l)
		}
	case s.holdsText(l):
		if done, err := s.touchUp(l); !done {
			return err
		}
		if s.landed == nil {
			s.landed = l
		}
		if s.since(s.landed.at) >= l.profile.Paste.Settle && (state != Busy || s.mayQueue(l)) {
			return s.enter(l)
		}
	case l.reading.Draft != nil && l.stillFor() > mismatchPatience*time.Duration(1+len(s.pasted)/landBytes):
		return s.failed(ErrNotLanded, "the input holds something other than the pasted text, so it was not submitted")
	case overdue:
		return s.failed(ErrNotLanded, "the pasted text never appeared in the input, so Enter was not pressed")
	}
	return nil
}

// touchUp presses the key that has to come between the paste and Enter, if there is one, and sees it take effect.
func (s *sending) touchUp(l *look) (done bool, err error) {
	if s.touchedUp != nil {
		return !l.sameCursor(s.touchedUp) || s.since(s.acted) > enterPatience, nil
	}
	key, paste := "", l.profile.Paste
	if paste.IsChip(strings.Join(l.reading.Draft, " ")) {
		key = paste.AfterChip
	} else if s.needsSpace {
		key, s.receipt.Suffix = "Space", " "
	}
	if key == "" {
		return true, nil
	}
	sent, err := s.pressAgainLater(key)
	if sent {
		s.touchedUp = l
	}
	return false, err
}

func (s *sending) enter(l *look) error {
	key := "Enter"
	if s.receipt.Queued = l.status.State == Busy && s.mayQueue(l); s.receipt.Queued {
		key = l.profile.Keys.Queue
	}
	sent, err := s.pressAgainLater(key)
	if sent || errors.Is(err, ErrUnknown) {
		s.landed, s.enters, s.patience = l, s.enters+1, max(enterPatience, s.patience*3/2)
	}
	return err
}

// confirm looks for proof of the submission, and repeats Enter only while our own text is in the input.
func (s *sending) confirm(l *look) (bool, error) {
	state, waited := l.status.State, s.since(s.acted)
	switch {
	case state == Exited || state == Gone:
		if s.Raw && state == Exited {
			return true, nil // the engine's own command to quit
		}
		e := s.stoppedBy(l)
		e.Outcome, e.Reason = Unknown, "Enter was pressed, and then "+e.Reason
		return false, e
	case s.wasTaken(l):
		return true, nil
	case state == Approval || state == Gate && l.settled():
		return false, s.stoppedBy(l)
	case !s.holdsText(l) && waited > landPatience:
		return false, s.unknown(ErrNotSubmitted, "Enter was pressed, and nothing shows whether the text was taken")
	case !s.holdsText(l) || waited < s.patience || state == Busy && !s.mayQueue(l):
		return false, nil
	case s.enters == enterTries:
		return false, s.failed(ErrNotSubmitted, "typed, not submitted: the text is still in the input after %d Enters", s.enters)
	}
	return false, s.enter(l)
}

// wasTaken needs more than an empty input, which someone may have cleared.
func (s *sending) wasTaken(l *look) bool {
	r, before := l.reading, s.before.reading
	switch {
	case l.profile.Guess:
		return !l.sameScreen(s.landed)
	case r.Draft != nil:
		return false
	case l.status.State == Busy:
		return true
	case r.HasInput:
		return s.Raw || r.History != before.History || s.echoes(l) > 0
	}
	// The turn may have gone straight to a dialog, which hides the input. Its echo is then above it.
	return r.Dialog != nil && (s.Raw || s.echoes(l) >= max(s.echoes(s.landed), 1))
}

// echoes counts how often the end of our text is on a screen.
func (s *sending) echoes(l *look) int {
	const tail = 40
	return strings.Count(fingerprint(profile.Plain(l.capture)), s.pasted[max(len(s.pasted)-tail, 0):])
}

// holdsText reports whether the input shows our text and nothing else: all of
// it, the chip that stands for it, or its end in a box that has scrolled.
func (s *sending) holdsText(l *look) bool {
	rows := l.reading.Draft
	if rows == nil || l.gone || l.dead {
		return false
	}
	shown := strings.Join(rows, " ")
	seen := fingerprint(shown)
	if seen == s.pasted || l.profile.Paste.IsChip(shown) {
		return l.reading.HasInput || l.reading.Dialog != nil
	}
	hidden := len(s.pasted) - len(seen)
	return l.reading.HasInput && len(rows) >= scrolledRows && strings.HasSuffix(s.pasted, seen) &&
		(hidden >= l.width/2 || len(rows) <= strings.Count(s.Text, "\n"))
}
