package check

import "github.com/tmuxsim/tmuxsim/internal/journal"

// closed: once a close has succeeded, no engine that was launched before it does anything more.
func closed(events []journal.Event) (violations []string) {
	launches, doomed, ended := map[string][]string{}, map[string][]string{}, map[string]bool{}
	for _, e := range events {
		switch {
		case e.Kind == journal.Launched:
			launches[e.Agent] = append(launches[e.Agent], e.Launch)
		case e.Kind == journal.Began && e.Name == "close" && doomed[e.Agent] == nil:
			doomed[e.Agent] = append([]string{}, launches[e.Agent]...)
		case e.Kind == journal.Result && e.Name == "close":
			for _, launch := range doomed[e.Agent] {
				ended[launch] = ended[launch] || e.Outcome == "succeeded"
			}
			doomed[e.Agent] = nil
		case ended[e.Launch]:
			violations = append(violations, "after its close, "+describe(e))
		}
	}
	return violations
}
