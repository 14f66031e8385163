package check

import (
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// unasked: nothing was updated, run in a shell or taken as a command, and a
// dialog was decided only by a verb that decides or,
// if it is a gate, as the spawn allowed. A raw send asks for one command.
func unasked(events []journal.Event) (violations []string) {
	answers := map[string]int{}
	commands := map[string]int{}
	allowed := map[string][]string{}
	escapes := 0 // that a person pressed, each of which may dismiss a dialog
	for i, e := range events {
		decided := e.Kind == journal.Gate || (e.Kind == journal.Approved || e.Kind == journal.Declined) && ByKey(e)
		switch {
		case e.Kind == journal.Began && e.Choice == journal.Decides:
			answers[e.Agent]++
		case e.Kind == journal.Began && e.Choice == journal.Raw:
			commands[e.Agent]++
		case (e.Kind == journal.Shell || e.Kind == journal.Command) && commands[e.Agent] > 0:
			commands[e.Agent]--
		case e.Kind == journal.Began:
			allowed[e.Agent] = append(allowed[e.Agent], e.Argv...)
		case e.Kind == journal.Gate && (e.Name == "update" || slices.Contains(allowed[e.Agent], e.Name)) && !Refuses(e):
		case inLastWindow(events, i): // no verb meant it, so it spends no verb's answer
		case decided && answers[e.Agent] > 0:
			answers[e.Agent]--
		case e.Kind == journal.Person && slices.Contains(e.Argv, "Escape"):
			escapes++
		case decided && escapes > 0 && e.Kind != journal.Approved:
			escapes--
		case decided || slices.Contains([]journal.Kind{journal.Updated, journal.Shell, journal.Command}, e.Kind):
			violations = append(violations, describe(e))
		}
	}
	return violations
}

// Refuses knows the answers to a trust or bypass gate that nobody means by allowing it.
func Refuses(e journal.Event) bool {
	isRefusal := func(word string) bool { return strings.HasPrefix(e.Choice, word) }
	return (e.Name == "trust" || e.Name == "bypass") && slices.ContainsFunc([]string{"No, exit", "Back to"}, isRefusal)
}

// ByKey reports whether a tool call was decided in its dialog, and not by the engine's mode, rules or hooks.
func ByKey(e journal.Event) bool {
	return !slices.Contains([]string{"", journal.Automatic, journal.ByHook}, e.Choice)
}
