package runtime

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/runtime/internal/conversation"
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
	o.dozes = true
	err = o.until("for ready", func(l *look) (bool, error) { return s.deliverIfOpen(l, text) })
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
	cleared int    // rounds of keys that went to a draft

	needsSpace bool  // a space has to be typed after the paste
	touchedUp  *look // when the key was pressed that some texts need before Enter

	before   *look         // the last look before the paste
	landed   *look         // the one that the last Enter was pressed on
	enters   int           // how many were pressed
	patience time.Duration // to wait after the last of them
	probe    probeStep
	probed   *look // when the probe's last key was pressed

	earlier *turn     // what the registry held before this one
	tie     *tie      // nil where the engine's process names its conversation
	takenAt time.Time // when the record or the screen first showed the prompt taken
}

// deliverIfOpen delivers the text if the input is free, and otherwise works towards that.
func (s *sending) deliverIfOpen(l *look, text string) (done bool, err error) {
	state := l.status.State
	r := l.reading
	idle := (state == Ready || state == Draft || state == Blocked && s.Force && r.HasInput) &&
		(s.Queue || s.takesPrompt(l))
	switch open := idle || state == Busy && s.mayQueue(l); {
	case state == Approval && s.Clear && r.HasInput && r.Draft != nil:
		return false, s.clearDraft() // it takes the keys that are meant for the dialog
	case !open:
		return false, s.clearWay(l)
	case l.inputOff:
		return false, s.stoppedBy(l)
	case r.Draft == nil && l.mayHidePaste():
	case state != Draft && r.Draft == nil:
		if err := s.deliver(l, text); !errors.Is(err, errMoved) {
			return true, err
		}
	case s.Clear || s.isLeftOver(l):
		return false, s.clearDraft()
	case l.settled() && l.heldFor() >= obstaclePatience:
		return false, s.stoppedBy(l)
	}
	return false, nil
}

// isLeftOver reports whether the draft is only our last prompt, which the engine gave back.
func (s *sending) isLeftOver(l *look) bool {
	givenBack := l.awaited.Ending == TurnInterrupted || l.awaited.Ending == TurnRejected
	return s.cleared > 0 || givenBack && s.rec.Turn != nil && s.rec.Turn.isInInput(l)
}

func (s *sending) mayQueue(l *look) bool {
	return s.Queue && l.reading.HasInput && l.profile.Keys.Queue != ""
}

func (s *sending) deliver(l *look, text string) error {
	text, err := s.prepare(l, text)
	if err != nil {
		return err
	}
	s.before = l
	s.pasted = fingerprint(text)
	if l.source() != nil && !l.present.Vouched {
		s.tie, err = s.beginTie(l)
		if err != nil {
			return err
		}
		defer s.tie.unlock()
	}
	pieces := l.profile.Paste.Pieces(text)
	if err := s.paste(pieces[0], l.profile.Paste.Attaches); err != nil {
		return err
	}
	s.dispatch = PossiblyExecuted
	for _, piece := range pieces[1:] {
		if err := s.pasteMore(piece); err != nil {
			return err
		}
	}
	s.dozes = false
	s.earlier = s.rec.Turn
	return s.conclude(s.submit(len(text)))
}

// pasteMore adds a piece to the text, once that shows in an input that still has the keys.
func (s *sending) pasteMore(piece string) error {
	return s.until("for the input to take the rest of the text", func(l *look) (bool, error) {
		if slices.Contains([]State{Exited, Gone, Approval, Asking}, l.status.State) {
			return false, s.stoppedBy(l)
		}
		if !l.reading.HasInput || l.reading.Draft == nil {
			return false, nil
		}
		err := s.paste(piece, l.profile.Paste.Attaches)
		if errors.Is(err, errMoved) {
			return false, nil
		}
		return true, err
	})
}

// prepare returns what to paste, so that this engine takes the text as text.
func (s *sending) prepare(l *look, text string) (string, error) {
	paste := l.profile.Paste
	if !paste.Bracketed && !l.bracketed {
		text = strings.TrimRight(text, "\n")
		if err := checkUnbracketed(text); err != nil && !s.Raw {
			return "", s.failedBy(ErrInvalid, err)
		}
	}
	guards := paste.Guards
	if layout := l.reading.Layout; layout != nil {
		guards = slices.Concat(layout.Guards, guards)
	}
	if paste.Guards == nil && len(guards) == 0 && !s.Raw && looksLikeCommand(text) {
		return "", s.failed(ErrInvalid, "the profile %s does not say how to send a leading ! or / as text, "+
			"so the program could run it: send it raw, or set paste.guards in the profile", l.profile.Name)
	}
	s.receipt.Prefix, s.receipt.Suffix, s.needsSpace = guard(text, s.Raw, guards)
	return s.receipt.Prefix + text + s.receipt.Suffix, nil
}

// paste puts text in the pane. For an engine that attaches a file whose path is pasted, a path goes in two pieces.
func (o *op) paste(text string, attaches bool) error {
	buffer := "tmuxsim-" + o.mark
	// Without -r, newlines become Enter.
	paste := command{"paste-buffer", "-p", "-r", "-d", "-b", buffer, "-t", o.rec.Pane}
	c := o.input(paste)
	if head, tail := splitPath(text); attaches && tail != "" {
		text = head
		c = o.input(paste, command{"set-buffer", "-b", buffer, "--", tail}, paste)
	}
	c.buffer = buffer
	c.text = []byte(text)
	err := o.apply(c)
	if e, ok := errors.AsType[*Error](err); ok && e.Outcome == Unknown {
		e.Dispatch = PossiblyExecuted
	}
	return err
}

// beginTurn puts the turn in the registry before its Enter, so that no wait can take the turn before for it.
func (s *sending) beginTurn(l *look) error {
	t := newTurn(s.pasted)
	t.Sent = s.host.Now()
	t.Unconfirmed = true
	t.Queued = s.receipt.Queued
	t.Command = s.Raw && looksLikeCommand(s.Text)
	t.History = s.before.reading.History
	t.Repeats = t.Queued && s.earlier != nil && s.earlier.Queued && s.earlier.Digest == t.Digest
	if l.source() != nil && s.rec.Session.Path != "" {
		t.Conversation = s.rec.Session
		t.From, _ = conversation.End(l.source(), s.host, t.Conversation)
	}
	s.rec.Turn = t
	return s.save()
}

// conclude brings the registry up to how the submission ended.
func (s *sending) conclude(err error) error {
	t := s.rec.Turn
	if e, failed := errors.AsType[*Error](err); failed {
		// Once Enter was pressed, only our text still in the input shows that it was not taken.
		if s.enters > 0 && !s.holdsText(s.last) {
			e.Outcome = Unknown
		} else if t != s.earlier && e.Outcome == Failed {
			s.rec.Turn = s.earlier
			return errors.Join(err, s.save())
		}
		return err
	}
	t.Unconfirmed = false
	t.Began = s.last.sawBusy || t.Queued
	s.rec.Begun = s.rec.Begun || !t.Command
	if t.Command && !s.last.present.Vouched && s.last.profile.Record.Switches.Match(strings.TrimSpace(s.Text)) {
		s.rec.Session = conversation.Ref{} // the next prompt shows which it is now
	}
	s.dispatch = Executed
	return s.save()
}
