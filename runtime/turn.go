package runtime

import (
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/runtime/internal/profile"
)

const (
	// Between a turn and the one queued behind it, an engine can look idle.
	queuePatience = 400 * time.Millisecond
	// A turn that has shown no sign of itself in this time was too short to see, or was a command.
	turnPatience = 5 * time.Second
	// endLength is how many characters of a prompt's fingerprint are kept from each end, to know its echo by.
	endLength = 8
)

// A turn is what the last Send began.
type turn struct {
	Sent    time.Time `json:"sent"`
	Queued  bool      `json:"queued,omitempty"`
	Began   bool      `json:"began,omitempty"`
	History uint64    `json:"history"` // the transcript's digest before it
	Opening string    `json:"opening"`
	Closing string    `json:"closing"`
}

func (s *sending) turn() *turn {
	state := s.last.status.State
	chars := []rune(s.pasted)
	return &turn{
		Sent:    s.host.Now(),
		Queued:  s.receipt.Queued,
		Began:   state == Busy || state == Approval,
		History: s.before.reading.History,
		Opening: string(chars[:min(len(chars), endLength)]),
		Closing: string(chars[max(len(chars)-endLength, 0):]),
	}
}

// turnIsOver judges an idle screen. Just after a send, the screen is idle too,
// so a turn counts as over only after some sign that it ran.
func (o *op) turnIsOver(l *look) bool {
	switch t := o.rec.Turn; {
	case t == nil || l.profile.Guess || l.profile.Otherwise.State == profile.Busy:
		return true
	case t.Queued:
		return l.reading.Replied && l.heldFor() >= queuePatience || l.heldFor() >= turnPatience
	default:
		return t.Began || o.sawBusy || t.isAnswered(l) || o.since(t.Sent) >= turnPatience
	}
}

// isAnswered looks for a reply to this very prompt. A notice, or a resumed conversation, changes the transcript too.
func (t *turn) isAnswered(l *look) bool {
	r := l.reading
	switch {
	case r.History == t.History:
		return false
	case l.profile.Transcript.Reply.Given():
		return r.Replied && (r.Asked == "" || strings.Contains(fingerprint(r.Asked), t.Opening))
	}
	return !strings.HasSuffix(fingerprint(r.Ending), t.Closing) && !l.profile.Paste.Chip.Match(r.Ending)
}
