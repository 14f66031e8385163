package check

import (
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// unpainted is how long a simulated engine takes to show a change, and a key to reach it.
const unpainted = 5 * time.Millisecond

// inLastWindow reports whether the event at index i is a key's doing in the one
// race that no runtime can close: a dialog opened, or a person typed, so
// shortly before the key that tmux had not been shown it yet.
func inLastWindow(events []journal.Event, i int) bool {
	e := events[i]
	if !slices.Contains(
		[]journal.Kind{journal.Approved, journal.Declined, journal.Gate, journal.Submitted, journal.Dropped}, e.Kind) {
		return false
	}
	for _, earlier := range slices.Backward(events[:i]) {
		if e.Time.Sub(earlier.Time) > unpainted {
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
