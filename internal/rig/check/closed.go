package check

import "github.com/tmuxsim/tmuxsim/internal/seam/journal"

// closed: once a close has succeeded, no engine that was launched before it does anything more.
func closed(events []journal.Event) (violations []string) {
	launches := map[string][]string{}
	doomed := map[string][]string{}
	ended := map[string]bool{}
	closing := map[string]int{} // a result could be that of any close in progress, so the earliest counts
	for _, e := range events {
		switch {
		case e.Kind == journal.Launched:
			launches[e.Agent] = append(launches[e.Agent], e.Launch)
		case e.Kind == journal.Began && e.Name == "close":
			closing[e.Agent]++
			if closing[e.Agent] == 1 {
				doomed[e.Agent] = launches[e.Agent]
			}
		case e.Kind == journal.Result && e.Name == "close":
			for _, launch := range doomed[e.Agent] {
				ended[launch] = ended[launch] || e.Outcome == "succeeded"
			}
			closing[e.Agent]--
		case ended[e.Launch]:
			violations = append(violations, "after its close, "+describe(e))
		}
	}
	return violations
}
