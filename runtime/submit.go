package runtime

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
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
	// stalePatience is how far behind its engine a screen is allowed to be.
	stalePatience = 5 * time.Second
	// echoPatience is the wait for a program with no profile to echo what it was given.
	echoPatience = 200 * time.Millisecond
	// scrolledRows is the least height of an input box that has had to scroll.
	scrolledRows = 3
)

// A probeStep is how far the proof that the screen is live has come since the last Enter.
type probeStep int

const (
	probeNotBegun probeStep = iota
	probePressedHome
	probePressedEnd
)

// submit sees a paste of that size land, and then sees it taken.
func (s *sending) submit(size int) error {
	pastedAt := s.acted
	limit := landPatience * time.Duration(1+size/landBytes)
	return s.until("for the text to be submitted", func(l *look) (bool, error) {
		if s.enters == 0 {
			waited := s.since(pastedAt)
			if l.profile.Paste.MostLines > 0 { // the engine may still be working through the pieces
				waited = min(waited, l.stillFor())
			}
			return false, s.land(l, waited > limit)
		}
		return s.confirm(l)
	})
}

// land presses Enter for the first time, once the text is seen whole in the input.
func (s *sending) land(l *look, overdue bool) error {
	switch state := l.status.State; {
	case state == Gate && !l.settled():
	case slices.Contains([]State{Exited, Gone, Gate, Approval, Asking}, state), state == Blocked && !l.reading.HasInput:
		e := s.stoppedBy(l)
		e.Reason = "the text was pasted and not submitted, because " + e.Reason
		return e
	case l.profile.Guess:
		if !l.sameScreen(s.before) || s.since(s.acted) > echoPatience {
			return s.enter(l)
		}
	case l.needsRoom() && !overdue: // it would show only the text's end
		s.enlarge()
	case s.since(s.enlarged) < mismatchPatience && !s.showsAll(l):
		// Until the engine repaints, that end is all there is, and it would pass for a box that has scrolled.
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
		return s.failed(ErrNotLanded, "the pasted text never appeared in the input, so Enter was not pressed%s",
			l.profileHint())
	}
	return nil
}

// touchUp presses the key that has to come between the paste and Enter, if there is one, and sees it take effect.
func (s *sending) touchUp(l *look) (done bool, err error) {
	if s.touchedUp != nil {
		return !l.sameCursor(s.touchedUp) || s.since(s.acted) > enterPatience, nil
	}
	key := ""
	paste := l.profile.Paste
	if paste.IsChip(strings.Join(l.reading.Draft, " ")) {
		key = paste.AfterChip
	} else if s.needsSpace {
		key = "Space"
		s.receipt.Suffix = " "
	}
	if key == "" {
		return true, nil
	}
	sent, err := s.press(key)
	if sent {
		s.touchedUp = l
	}
	return false, err
}

func (s *sending) enter(l *look) error {
	key := "Enter"
	s.receipt.Queued = l.status.State == Busy && s.mayQueue(l)
	if s.receipt.Queued {
		key = l.profile.Keys.Queue
	}
	if s.enters == 0 {
		if err := s.beginTurn(l); err != nil {
			return err
		}
	}
	sent, err := s.press(key)
	if sent || errors.Is(err, ErrUnknown) {
		s.landed = l
		s.probe = probeNotBegun
		s.enters++
		s.patience = max(enterPatience, s.patience*3/2)
	}
	return err
}

// confirm looks for proof of the submission, and repeats Enter only while our own text is in the input.
func (s *sending) confirm(l *look) (bool, error) {
	state := l.status.State
	waited := s.since(s.acted)
	switch taken, done := s.seeTaken(l); {
	case taken:
		return done, nil
	case state == Exited && s.Raw:
		return true, nil // the engine's own command to quit
	case state == Exited || state == Gone:
		e := s.stoppedBy(l)
		e.Outcome = Unknown
		e.Reason = "Enter was pressed, and then " + e.Reason
		return false, e
	case state == Approval || state == Asking || state == Gate && l.settled():
		return false, s.stoppedBy(l)
	case !s.holdsText(l) && waited > landPatience:
		return false, s.unknown(ErrNotSubmitted, "Enter was pressed, and nothing shows whether the text was taken")
	case !s.holdsText(l) || s.probe == probeNotBegun && waited < s.patience || state == Busy && !s.mayQueue(l):
		return false, nil
	case s.enters == enterTries:
		return false, s.failed(ErrNotSubmitted, "typed, not submitted: the text is still in the input after %d Enters",
			s.enters)
	}
	if live, err := s.proveLive(l); !live {
		return false, err
	}
	s.host.Took(host.EnterRepeated)
	return false, s.enter(l)
}

// proveLive makes sure that our text is in the input now, and not in a stale
// picture with an approval behind it, by moving the caret and seeing it move.
func (s *sending) proveLive(l *look) (live bool, err error) {
	moved := l.caretMovedSince(s.landed)
	var sent bool
	next := probePressedHome
	switch {
	case !l.profile.Paste.Bracketed, s.probe == probeNotBegun && moved: // the Enter became a newline
		return true, nil
	case s.probe == probeNotBegun:
		sent, err = s.press("Home")
	case s.probe == probePressedHome && (moved || s.since(s.acted) > stalePatience):
		next = probePressedEnd
		sent, err = s.press("End")
	case s.probe == probePressedEnd:
		// The End has to show too, or it would later pass for the effect of the next Enter.
		return !moved || l.caretMovedSince(s.probed) || s.since(s.acted) > stalePatience, nil
	}
	if sent {
		s.probe = next
		s.probed = l
	}
	return false, err
}

func (l *look) caretMovedSince(earlier *look) bool {
	if layout := l.reading.Layout; layout != nil && layout.Bottom.Given() && !layout.HoldsCursor {
		return l.capture != earlier.capture // it draws a caret of its own
	}
	return !l.sameCursor(earlier)
}

// seeTaken reports whether the prompt was taken, and whether there is nothing more to wait for.
// The prompt's row in the record decides. Where that is missing or late, the screen does.
func (s *sending) seeTaken(l *look) (taken, done bool) {
	if l.gone {
		return !s.takenAt.IsZero(), true
	}
	recorded := func() bool { return l.sent.seen().Taken || l.sent.seen().Queued }
	var patience time.Duration
	if s.tie != nil && !recorded() && !l.present.Vouched {
		patience = s.seekTie(l)
	}
	if !recorded() && s.takenAt.IsZero() && (l.status.State == Exited || !s.wasTaken(l)) {
		return false, false
	}
	if s.takenAt.IsZero() {
		s.takenAt = l.at
	}
	if recorded() {
		// The next operation would take a screen that is behind for someone's draft.
		behind := s.holdsText(l) && !s.wasTaken(l) && !l.sent.Sure
		return true, !behind || s.since(s.takenAt) > stalePatience
	}
	if t := s.rec.Turn; patience == 0 || t.Command || t.Queued {
		return true, true
	}
	done = s.since(s.takenAt) > patience || s.remaining() < longestPause
	s.rec.Recordless = done
	return true, done
}

// wasTaken reads the screen. It needs more than an empty input, which someone may have cleared.
func (s *sending) wasTaken(l *look) bool {
	r := l.reading
	fresh := r.History != s.before.reading.History
	command := s.rec.Turn.Command
	switch {
	case l.profile.Guess:
		return !l.sameScreen(s.landed)
	case r.Draft != nil: // an engine may queue the text or reject it, and leave it in the input
		return s.receipt.Queued && s.echoes(l) > s.echoes(s.landed) || fresh && Ending(r.Ending) == TurnRejected
	case State(r.State) == Busy:
		return true
	case r.HasInput && l.sent != nil && l.sent.readable && !command:
		// A record that is there would have the row soon, so a mere change above the input is not enough.
		return s.echoes(l) > s.earlierEchoes() || fresh && s.since(s.acted) > recordPatience && s.echoes(l) > 0
	case r.HasInput:
		return command || fresh || s.echoes(l) > s.earlierEchoes()
	case command:
		return l.status.State == Gate && l.settled() || r.Dialog != nil
	}
	// The turn may have gone straight to a dialog, which hides the input. Its echo is then above it.
	return r.Dialog != nil && s.echoes(l) > s.earlierEchoes()
}

// echoes counts how often the end of our text is on a screen.
func (s *sending) echoes(l *look) int { return s.endings(profile.Plain(l.capture)) }

// earlierEchoes counts those of earlier prompts that end as ours does.
func (s *sending) earlierEchoes() int {
	inInput := s.endings(strings.Join(s.landed.reading.Draft, " "))
	return max(s.echoes(s.before), s.echoes(s.landed)-inInput)
}

func (s *sending) endings(text string) int {
	const tail = 40
	return strings.Count(fingerprint(text), s.pasted[max(len(s.pasted)-tail, 0):])
}

// holdsText reports whether the input shows our text and nothing else: all of
// it, the chip that stands for it, or its end in a box that has scrolled.
func (s *sending) holdsText(l *look) bool {
	rows := l.reading.Draft
	if rows == nil || l.gone || l.dead {
		return false
	}
	if s.showsAll(l) {
		return l.reading.HasInput || l.reading.Dialog != nil
	}
	seen := fingerprint(strings.Join(rows, " "))
	hidden := len(s.pasted) - len(seen)
	return l.reading.HasInput && len(rows) >= scrolledRows && strings.HasSuffix(s.pasted, seen) &&
		(hidden >= l.width/2 || len(rows) <= strings.Count(s.Text, "\n"))
}

func (s *sending) showsAll(l *look) bool {
	shown := strings.Join(l.reading.Draft, " ")
	if s.Raw && fingerprint(l.reading.Marker+shown) == s.pasted {
		return true // the ! that enters shell mode becomes the marker
	}
	return fingerprint(shown) == s.pasted || l.profile.Paste.IsChip(shown)
}
