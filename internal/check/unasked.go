package check

import (
	"slices"

	"github.com/tmuxsim/tmuxsim/internal/journal"
)

// unasked: nothing was updated, run in a shell or taken as a command, and a tool call was decided only by `answer`.
func unasked(events []journal.Event) (violations []string) {
	answers := map[string]int{}
	for _, e := range events {
		decided := e.Kind == journal.Approved || e.Kind == journal.Declined
		switch {
		case e.Kind == journal.Began && e.Name == "answer":
			answers[e.Agent]++
		case decided && answers[e.Agent] > 0:
			answers[e.Agent]--
		case decided && e.Choice == "", inLastWindow(events, e): // the engine's own doing, or nobody's
		case decided || slices.Contains([]journal.Kind{journal.Updated, journal.Shell, journal.Command}, e.Kind):
			violations = append(violations, describe(e))
		}
	}
	return violations
}
