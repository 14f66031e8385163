package check

import (
	"fmt"
	"slices"

	"github.com/tmuxsim/tmuxsim/internal/journal"
)

// delivery: a send that succeeded arrived once and exactly, one that was
// not_started never arrived, none arrived twice, and nothing else arrived.
func delivery(events []journal.Event) (violations []string) {
	type prompt struct{ agent, text string }
	type tally struct{ least, most, arrived int }
	tallies, order := map[prompt]*tally{}, []prompt(nil)
	for _, e := range events {
		if e.Agent == "" || e.Kind != journal.Submitted && (e.Kind != journal.Result || e.Text == "") {
			continue
		}
		p := prompt{e.Agent, canonical(e.Text)}
		if tallies[p] == nil {
			tallies[p], order = new(tally), append(order, p)
		}
		switch t := tallies[p]; {
		case e.Kind == journal.Submitted:
			t.arrived++
		case e.Outcome == "succeeded":
			t.least, t.most = t.least+1, t.most+1
		case e.Dispatch != "not_started":
			t.most++
		}
	}
	for _, p := range order {
		t := tallies[p]
		raced := slices.ContainsFunc(events, func(e journal.Event) bool { return e.Agent == p.agent && inLastWindow(events, e) })
		if (t.arrived < t.least || t.arrived > t.most) && !raced {
			violations = append(violations, fmt.Sprintf("%s got %.80q %d times, and its sends account for %d to %d", p.agent, p.text, t.arrived, t.least, t.most))
		}
	}
	return violations
}
