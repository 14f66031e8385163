package runtime

import "github.com/tmuxsim/tmuxsim/internal/seam/host"

// clearRounds bounds the lines of a draft that Clear removes.
const clearRounds = 500

// clearDraft removes some of a draft. Ctrl-C would remove it all, but quits some engines if the draft has just gone.
func (s *sending) clearDraft() error {
	before := s.last
	s.cleared++
	if s.cleared > clearRounds {
		return s.failed(ErrDraft, "the draft could not be cleared")
	}
	// One call for each key: Claude Code 2.0.76 takes keys that come in one read for text.
	// A key moves the cursor, so the next may be refused, and is then judged on a new look.
	keys := before.profile.Keys.Clear
	for len(keys) > 0 && s.last.reading.HasInput && s.last.reading.Draft != nil && s.remaining() > 0 {
		sent, err := s.press(keys[0])
		if err != nil {
			return err
		}
		if sent {
			keys = keys[1:]
		}
	}
	s.host.Took(host.DraftCleared)
	// Keys that are still on their way would eat the end of our own text.
	return s.until("for the draft to clear", func(l *look) (bool, error) {
		changed := l.status.Draft != before.status.Draft || !l.sameCursor(before)
		if !changed && s.since(s.acted) > stalePatience {
			return false, s.failed(ErrDraft, "the draft could not be cleared")
		}
		return changed && (l.reading.Draft != nil || l.heldFor() >= glyphPatience), nil
	})
}
