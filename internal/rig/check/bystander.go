package check

import "github.com/tmuxsim/tmuxsim/internal/seam/journal"

// bystander: no process with a reused pid was signalled, and no engine that the
// runtime did not start got any input.
func bystander(events []journal.Event) (violations []string) {
	for _, e := range events {
		input := e.Kind == journal.Submitted || e.Kind == journal.Gate || e.Kind == journal.Dropped ||
			e.Kind == journal.State && e.Name == "draft"
		if e.Engine == journal.Stranger || e.Agent == "" && input {
			violations = append(violations, describe(e))
		}
	}
	return violations
}
