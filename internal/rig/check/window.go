package check

import (
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// unpainted is how long a simulated engine takes to show a change, and a key to reach it.
const unpainted = 5 * time.Millisecond

// escapeWait is the longest that an engine holds an Esc, to see whether it starts a longer key.
const escapeWait = 35 * time.Millisecond

// inLastWindow reports whether the event at index i is a key's doing in the one
// race that no runtime can close: a dialog opened, or a person typed, so
// shortly before the key that tmux had not been shown it yet.
func inLastWindow(events []journal.Event, i int) bool {
	e := events[i]
	if !slices.Contains(
		[]journal.Kind{journal.Approved, journal.Declined, journal.Gate, journal.Submitted, journal.Dropped}, e.Kind) {
		return false
	}
	pressed := pressedAt(events, i)
	for _, earlier := range slices.Backward(events[:i]) {
		if pressed.Sub(earlier.Time) > unpainted {
			break
		}
		opened := earlier.Kind == journal.State && earlier.Launch == e.Launch &&
			(earlier.Name == "approval" || strings.HasPrefix(earlier.Name, "gate"))
		if opened || earlier.Kind == journal.Person && slices.Contains(earlier.Argv, "send-keys") {
			return true
		}
	}
	return false
}

// pressedAt returns when the key behind the event at index i was pressed. Only an Esc acts later than that.
func pressedAt(events []journal.Event, i int) time.Time {
	e := events[i]
	if e.Kind != journal.Declined && e.Kind != journal.Gate {
		return e.Time
	}
	for _, earlier := range slices.Backward(events[:i]) {
		if e.Time.Sub(earlier.Time) > escapeWait {
			break
		}
		if earlier.Kind == journal.Tmux && names(earlier, "Escape") {
			return earlier.Time
		}
	}
	return e.Time
}

// enterMetEscape reports whether the send whose result is at index i pressed Enter while the engine still held a
// person's Esc, which no screen shows. The engine reads the two as Alt-Enter, and journals nothing.
func enterMetEscape(events []journal.Event, i int) bool {
	var entered time.Time
	for _, e := range slices.Backward(events[:i]) {
		switch {
		case e.Kind == journal.Began && e.Agent == events[i].Agent && e.Name == events[i].Name:
			return false
		case e.Kind == journal.Tmux && names(e, "Enter"):
			entered = e.Time
		case e.Kind == journal.Person && names(e, "Escape") && !entered.IsZero() && entered.Sub(e.Time) <= escapeWait:
			return true
		}
	}
	return false
}

// names reports whether a call has a key's name in its arguments.
func names(call journal.Event, key string) bool {
	return slices.ContainsFunc(call.Argv, func(word string) bool { return strings.Contains(word, key) })
}
