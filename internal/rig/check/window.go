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
	isEscape := func(word string) bool { return strings.Contains(word, "Escape") }
	for _, earlier := range slices.Backward(events[:i]) {
		if e.Time.Sub(earlier.Time) > escapeWait {
			break
		}
		if earlier.Kind == journal.Tmux && slices.ContainsFunc(earlier.Argv, isEscape) {
			return earlier.Time
		}
	}
	return e.Time
}
