package check

import (
	"fmt"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// delivery: a send that succeeded arrived once and exactly, one that was
// not_started never arrived, none arrived twice, and nothing else arrived.
func delivery(events []journal.Event) (violations []string) {
	type prompt struct {
		agent string
		text  string
	}
	type tally struct {
		least   int // times that it must have arrived
		most    int // times that it may have
		arrived int
	}
	tallies := map[prompt]*tally{}
	order := []prompt(nil)
	raced := map[string]bool{} // the agent's send in progress met the last window
	raw := map[string]bool{}   // its last send may be taken for a command
	for i, e := range events {
		if e.Kind == journal.Began && (e.Choice == journal.Raw || e.Choice == journal.Sends) {
			raw[e.Agent] = e.Choice == journal.Raw
		}
		lost := inLastWindow(events, i)
		raced[e.Agent] = raced[e.Agent] || lost
		if e.Kind == journal.Dropped && e.Reason == "refused" { // it arrived, and a hook turned it away
			e.Kind = journal.Submitted
		}
		if e.Agent == "" || e.Kind != journal.Submitted && (e.Kind != journal.Result || e.Text == "") {
			continue
		}
		p := prompt{e.Agent, canonical(e.Text)}
		if tallies[p] == nil {
			tallies[p] = new(tally)
			order = append(order, p)
		}
		switch t := tallies[p]; {
		case e.Kind == journal.Submitted && lost:
		case e.Kind == journal.Submitted:
			t.arrived++
		case e.Outcome == "succeeded" && !raced[e.Agent] && !raw[e.Agent] && !enterMetEscape(events, i):
			t.least++
			t.most++
		case e.Dispatch != "not_started":
			t.most++
			raced[e.Agent] = false
		}
	}
	for _, p := range order {
		if t := tallies[p]; t.arrived < t.least || t.arrived > t.most {
			violations = append(violations, fmt.Sprintf("%s got %.80q %d times, and its sends account for %d to %d",
				p.agent, p.text, t.arrived, t.least, t.most))
		}
	}
	return violations
}
