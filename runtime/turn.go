package runtime

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/runtime/internal/conversation"
	"github.com/tmuxsim/tmuxsim/runtime/internal/profile"
)

const (
	// Between a turn and the one queued behind it, an engine can look idle.
	queuePatience = 400 * time.Millisecond
	// An engine that has looked idle for this long gets its next prompt, although nothing showed how its turn ended.
	turnPatience = 5 * time.Second
	// restlessPatience is the same for a screen that never stands still, as with a clock in its status line.
	restlessPatience = time.Minute
	// recordPatience is how far behind the screen a record may be, before the screen serves instead.
	recordPatience = 2 * time.Second
	// filePatience is how long after a send its record may still be created, as on a loaded machine.
	filePatience = time.Minute
	// pendingPatience is how far behind a dialog the row of its call may be, which has its exact words.
	pendingPatience = 700 * time.Millisecond
	// dialogPatience is how far behind the title that tells of it a dialog may be painted.
	dialogPatience = 2 * time.Second
	// commandPatience is how long an engine's own command has to show that it begins a turn.
	commandPatience = time.Second
	// endLength is how many characters of a prompt's fingerprint are kept from each end, to know it by.
	endLength = 8
)

// A turn is what the last Send began, as the registry keeps it.
type turn struct {
	Sent    time.Time `json:"sent"`
	Queued  bool      `json:"queued,omitempty"`
	Began   bool      `json:"began,omitempty"` // the screen showed it running
	History uint64    `json:"history"`         // the transcript's digest before it
	Opening string    `json:"opening"`
	Closing string    `json:"closing"`
	Digest  string    `json:"digest,omitempty"` // of the prompt's whole fingerprint

	Unconfirmed bool `json:"unconfirmed,omitempty"` // Enter may have been pressed, and nothing more is known
	Command     bool `json:"command,omitempty"`     // the prompt was one of the engine's own
	Repeats     bool `json:"repeats,omitempty"`     // it was queued behind a prompt that reads the same
	Refused     bool `json:"refused,omitempty"`     // the runtime's last answer in it was a no
	Stopped     bool `json:"stopped,omitempty"`     // the runtime interrupted it

	// Conversation is where the engine records it, and From where to start reading.
	Conversation conversation.Ref `json:"conversation,omitzero"`
	From         int64            `json:"from,omitempty"`
	// Underway says that From lies after the prompt's row.
	Underway bool `json:"underway,omitempty"`
}

// newTurn describes the prompt with that fingerprint.
func newTurn(prompt string) *turn {
	chars := []rune(prompt)
	return &turn{
		Opening: string(chars[:min(len(chars), endLength)]),
		Closing: string(chars[max(len(chars)-endLength, 0):]),
		Digest:  digest(prompt),
	}
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

// isPrompt knows the prompt in a row. An engine may wrap it, add to it, or join it to others.
func (t *turn) isPrompt(text string) bool {
	text = fingerprint(text)
	return strings.Contains(text, t.Opening) && strings.Contains(text, t.Closing)
}

// isInInput reports whether the engine has put the prompt back, as some do with one that they gave up.
func (t *turn) isInInput(l *look) bool {
	rows := l.reading.Draft
	shown := strings.Join(rows, " ")
	scrolled := len(rows) >= scrolledRows && strings.HasSuffix(fingerprint(shown), t.Closing)
	return rows != nil && (digest(fingerprint(shown)) == t.Digest || scrolled || l.profile.Paste.IsChip(shown))
}

// judgeTurns decides how the turn that the last Send began has ended, and how the latest one has.
func (o *op) judgeTurns(l *look, rec *entry) {
	t := rec.Turn
	current := cmp.Or(l.later, l.sent).seen()
	if (l.status.State == Ready || l.status.State == Draft) && l.runsByRecord(current, rec) {
		l.status.State = Busy
	}
	l.holdState()
	l.readPending(current.Pending)
	asks := l.status.State == Approval || l.status.State == Asking
	if asks && l.present.Vouched && current.Taken && !current.Damaged && len(current.Pending) == 0 {
		l.patience = pendingPatience
	}
	if asks && l.reading.Dialog == nil && l.reading.Draft == nil && len(current.Pending) == 0 {
		l.patience = dialogPatience
	}
	if l.source() != nil {
		l.status.Session = rec.Session.ID
	}

	switch later := l.later.seen(); {
	case t != nil:
		l.awaited = l.endingOf(t, l.sent)
	case later.At.After(rec.Started.Add(-time.Millisecond)), later.Taken && later.At.IsZero() && l.sawBusy:
		l.awaited = l.endingOf(&turn{}, l.later)
	case !later.Taken && l.reading.Asked != "" && !rec.Resumed:
		l.awaited = l.endingOf(&turn{}, nil) // the command held a prompt, or a person gave one
	}
	l.awaited.Error = rec.redact(l.awaited.Error)
	if l.later.seen().Taken {
		l.status.Turn = l.endingOf(&turn{Began: true}, l.later)
		l.status.Turn.Error = rec.redact(l.status.Turn.Error)
	} else {
		l.status.Turn = l.awaited
	}
	if l.status.State.isInTurn() {
		l.status.Turn = Turn{}
	}
}

// runsByRecord reports whether the engine is at work behind an input that looks idle, as when its subagent
// goes on or a setting hides its spinner. An end row can be lost, so its absence counts only while the screen moves.
func (l *look) runsByRecord(current conversation.Turn, rec *entry) bool {
	if l.present.Activity == conversation.Busy {
		return !current.Sure
	}
	open := current.Taken && current.Ending == "" && !current.Damaged && l.source().MarksEnds
	ofThisLaunch := l.later == nil || current.At.After(rec.Started)
	showsEnd := l.reading.Ending != "" && !l.showsEarlierEnding(rec.Turn)
	return open && ofThisLaunch && !showsEnd && l.stillFor() < turnPatience
}

// showsEarlierEnding reports whether the turn's prompt stands under the ending, as where prompts have no marker.
func (l *look) showsEarlierEnding(t *turn) bool {
	return t != nil && t.Opening != "" && l.reading.Ending != "" && t.isPrompt(l.reading.Entry)
}

// endingOf weighs the record against the screen. It returns the zero Turn if neither shows that the turn is over.
func (l *look) endingOf(t *turn, f *following) Turn {
	r := f.seen()
	recorded := t.fromRecord(r)
	if recorded.Ending != "" && r.Sure && (!t.Repeats || r.Superseded) {
		return recorded
	}
	if l.status.State == Exited {
		return recorded
	}
	if !l.status.State.isIdle() || t.Queued && l.heldFor() < queuePatience {
		return Turn{}
	}
	shown := l.shownEnding(t)
	// A screen that still shows the turn before, or no more than the prompt, may be behind a running turn.
	movedOn := l.reading.History != t.History && (l.reading.Asked == "" || l.reading.Replied)
	switch ran := t.Began || l.sawBusy || t.Command || shown.Ending != "" || movedOn; {
	case recorded.Ending == TurnCompleted && !r.Sure && shown.Ending != "" && shown.Ending != TurnCompleted:
		return shown // an answer that was cut short is stored like a whole one
	case recorded.Ending != "" && ran:
		return recorded
	case f == nil || !f.readable && !l.expectsFile(t) || r.Damaged || t.Command && !r.Taken:
		return shown
	case (shown.Ending == TurnCompleted || l.showsEarlierEnding(t)) && r.Taken && l.source().MarksEnds:
		return Turn{} // the model has spoken, and may go on
	case shown.Ending == "" && (l.present.Activity != conversation.Idle || !r.Taken || r.Worked):
		return Turn{}
	case l.quietFor() < recordPatience: // a screen that moves may be a busy one, misread
		l.patience = recordPatience
		return Turn{}
	case shown.Ending == "" && ran:
		return Turn{Ending: TurnInterrupted, Evidence: ByRecord} // before the model's first word, which leaves no row
	}
	return shown
}

// expectsFile reports whether the engine has named a record that it may not have created yet.
func (l *look) expectsFile(t *turn) bool {
	return l.present.Vouched && l.at.Sub(t.Sent) < filePatience
}

// fromRecord returns what the rows say, unless one of them is unreadable and might have said worse.
func (t *turn) fromRecord(r conversation.Turn) Turn {
	result := Turn{Ending: t.asMeant(Ending(r.Ending)), Evidence: ByRecord, Error: r.Error}
	switch {
	case result.Ending == "", r.Damaged && (result.Ending == TurnCompleted || !r.Sure):
		return Turn{}
	case result.Ending == TurnCompleted:
		result.Text = r.Text
	}
	return result
}

// asMeant tells a refusal from an interruption by what the runtime did, since engines leave the same traces of both.
func (t *turn) asMeant(e Ending) Ending {
	switch {
	case e == TurnDenied && t.Stopped:
		return TurnInterrupted
	case e == TurnInterrupted && t.Refused:
		return TurnDenied
	}
	return e
}

// shownEnding reads an idle screen. Just after a send the screen is idle too, and still shows the turn before.
func (l *look) shownEnding(t *turn) Turn {
	r := l.reading
	ran := t.Began || l.sawBusy
	fresh := r.History != t.History
	ending := Turn{Evidence: ByScreen}
	switch {
	case t.Unconfirmed && (!l.sawBusy || t.isInInput(l)), l.cramped():
	case l.status.State == Blocked && (fresh || ran):
		ending.Ending = TurnFailed
		ending.Error = cmp.Or(r.Error, profile.Words(r.Entry))
	case r.Ending != "" && (fresh || ran && !t.isInInput(l)):
		ending.Ending = t.asMeant(Ending(r.Ending))
		ending.Error = r.Error
	case t.Stopped:
		ending.Ending = TurnInterrupted
	case l.profile.Guess, t.isAnswered(l, ran):
		ending.Ending = TurnCompleted
	case t.Refused:
		ending.Ending = TurnDenied
	case ran && t.isInInput(l) && !l.profile.Transcript.MarksInterruptions:
		ending.Ending = TurnInterrupted
	case t.Command && fresh && l.heldFor() >= queuePatience:
		ending.Ending = TurnCompleted
	}
	if ending.Ending == "" {
		return Turn{}
	}
	return ending
}

// isAnswered looks for a reply to this very prompt. A notice, or a resumed conversation, changes the transcript too.
func (t *turn) isAnswered(l *look, ran bool) bool {
	r := l.reading
	fresh := r.History != t.History
	if !l.profile.Transcript.Reply.Given() && l.profile.Otherwise.State == profile.Busy {
		return true // a line-oriented program shows its prompt only when it is done
	} else if !l.profile.Transcript.Reply.Given() {
		endsInEcho := strings.HasSuffix(fingerprint(r.LastRows), t.Closing) || l.profile.Paste.Chip.Match(r.LastRows)
		return ran && !t.isInInput(l) && (!t.Queued || !endsInEcho) || fresh && !endsInEcho
	}
	ours := r.Asked == "" || strings.Contains(fingerprint(r.Asked), t.Opening)
	if ran && fresh { // the echo may be a chip, or have scrolled away with the reply's first row
		mayBePutBack := t.Opening == "" && r.Draft != nil // the prompt is not known, so any draft could be it
		return r.Replied || r.Asked == "" && !mayBePutBack
	}
	return r.Replied && ours && (fresh || ran && !t.isInInput(l))
}

// takesPrompt judges an idle screen: the next prompt waits until the last one's turn is over, or shows no life.
func (o *op) takesPrompt(l *look) bool {
	t := o.rec.Turn
	if t == nil || t.Unconfirmed || l.awaited.Ending != "" || l.profile.Guess ||
		l.profile.Otherwise.State == profile.Busy {
		return true
	}
	switch seen := l.sent.seen(); {
	case t.Queued && !seen.Taken:
		return l.heldFor() >= turnPatience
	case t.Command && !seen.Taken:
		return l.sawBusy || o.since(t.Sent) >= commandPatience
	case seen.Taken && seen.Ending == "" && !seen.Damaged: // by the record it still runs
		return l.stillFor() >= turnPatience || l.heldFor() >= restlessPatience
	}
	return t.Began || l.sawBusy || o.since(t.Sent) >= turnPatience
}

// Reply returns the final answer of the agent's last turn, whole and as the model wrote it.
// The error is ErrNoReply if that turn has not completed, or if only a screen has shown it.
func (a *Agent) Reply(ctx context.Context) (string, error) {
	o, l, err := a.look(ctx, "reply")
	if err != nil {
		return "", err
	}
	switch t := l.status.Turn; {
	case l.gone:
		return "", o.stoppedBy(l)
	case t.Ending == "":
		return "", o.failed(ErrNoReply, "no turn is known to have ended; the agent is %v", l.status)
	case t.Ending != TurnCompleted:
		return "", o.failed(ErrNoReply, "%s", t.describe())
	case t.Evidence != ByRecord:
		return "", o.failed(ErrNoReply, "the engine's record does not hold the answer, and a screen may not hold all of it")
	default:
		return t.Text, nil
	}
}

func (t Turn) describe() string {
	text := map[Ending]string{
		TurnCompleted:   "the turn completed",
		TurnDenied:      "the turn ended because a tool call was refused",
		TurnFailed:      "the turn failed",
		TurnInterrupted: "the turn was interrupted",
		TurnRejected:    "a hook rejected the prompt",
	}[t.Ending]
	if t.Error != "" && t.Ending != TurnInterrupted && t.Ending != TurnDenied {
		text += ": " + t.Error
	}
	return text
}
