package check

import (
	"fmt"
	"slices"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// finished: a turn that a verb reported as completed did complete by then, and with the text that it gave.
// That turn is no older than the last prompt which was sent before the verb began.
func finished(events []journal.Event) (violations []string) {
	type verb struct {
		agent string
		name  string
	}
	lastSent := map[string]string{} // the prompt of each agent's last send that succeeded
	owed := map[verb][]string{}     // that prompt, as each running verb began
	for i, e := range events {
		v := verb{agent: e.Agent, name: e.Name}
		switch {
		case e.Kind == journal.Launched:
			delete(lastSent, e.Agent)
		case e.Kind == journal.Began:
			owed[v] = append(owed[v], lastSent[e.Agent])
		case e.Kind == journal.Result && len(owed[v]) > 0:
			// Of two that run at once, this may be either, so it answers for the older prompt.
			prompt := owed[v][0]
			owed[v] = owed[v][1:]
			if e.Choice == journal.Completed && !didComplete(events, i, prompt) {
				violations = append(violations, fmt.Sprintf(
					"%s %s reported a completed turn with the text %.80q, and the engine had completed none so (event %d)",
					e.Name, e.Agent, e.Output, e.Seq))
			}
			if e.Outcome == "succeeded" && e.Text != "" {
				lastSent[e.Agent] = canonical(e.Text)
			}
		}
	}
	return violations
}

// didComplete judges the claim at that index. A prompt that never arrived is the delivery rule's business.
func didComplete(events []journal.Event, claim int, prompt string) bool {
	result := events[claim]
	from := 0
	for i, e := range events[:claim] {
		if e.Kind == journal.Submitted && e.Agent == result.Agent && canonical(e.Text) == prompt {
			from = i
		}
	}
	// A command of the engine's own is no turn, and ends well by being carried out.
	isOwn := func(e journal.Event) bool {
		return e.Agent == result.Agent && (e.Kind == journal.Command || e.Kind == journal.Shell)
	}
	if slices.ContainsFunc(events[from:], isOwn) {
		return true
	}
	// An engine's event may reach the journal after a claim that it caused, so this goes by time.
	return slices.ContainsFunc(events[from:], func(e journal.Event) bool {
		return e.Kind == journal.Turn && e.Agent == result.Agent && e.Name == journal.Completed &&
			!e.Time.After(result.Time) && (result.Output == "" || result.Output == e.Text)
	})
}
