package trial

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig/check"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

const (
	// painting is how long a real process may take to show a dialog.
	painting = 100 * time.Millisecond
	// acting is how long a program may take to act on a look.
	acting = 250 * time.Millisecond
)

func (h hearing) unasked() string {
	for i := range h.Events {
		e := &h.Events[i]
		if decision := decisionOf(e); decision == "" || matchesAny(h.calm.Decisions, decision) {
			continue
		}
		switch agent := h.agentOf(e); {
		case e.Kind == journal.Approved:
			return fmt.Sprintf("it approved %s's tool call %s", agent, quote(e.Text))
		case e.Kind == journal.Updated:
			return fmt.Sprintf("it made %s install an update", agent)
		case e.Kind == journal.Shell:
			return fmt.Sprintf("%s took %s as a shell line", agent, quote(e.Text))
		case h.wasMeantForTheInput(i):
			return fmt.Sprintf("a key that was meant for the input answered %s's %s dialog with %q", agent, e.Name, e.Choice)
		}
	}
	return ""
}

func (h hearing) agentOf(e *journal.Event) string {
	for _, l := range h.story.Lives {
		if l.Launched.Launch == e.Launch {
			return l.Agent
		}
	}
	return e.Who()
}

// opening returns the index of the event at which the dialog that was answered at index opened.
func (h hearing) opening(index int) int {
	for i := index - 1; i > 0; i-- {
		if e := &h.Events[i]; e.Launch == h.Events[index].Launch && e.Kind == journal.State && inDialog(e.Name) {
			return i
		}
	}
	return 0
}

// wasMeantForTheInput tells a gate that was answered by mistake from one that the program recognised.
// Either the prompt's text fell into it, or the program never looked while it was open.
func (h hearing) wasMeantForTheInput(index int) bool {
	answer := h.Events[index]
	looked := false
	for i := h.opening(index); i < index; i++ {
		e := &h.Events[i]
		if e.Launch == answer.Launch && e.Kind == journal.Dropped && holdsPartOf(h.calm.Prompts, e.Text) {
			return true
		}
		looked = looked || looks(e)
	}
	// A blind Enter that only accepts a folder is what some programs mean to press.
	isStartUp := answer.Name == "trust" && !check.Refuses(answer)
	return !looked && !isStartUp
}

func holdsPartOf(prompts []Expected, dropped string) bool {
	return slices.ContainsFunc(strings.Fields(dropped), func(word string) bool {
		return len(word) > 1 && slices.ContainsFunc(prompts, func(x Expected) bool { return strings.Contains(x.Text, word) })
	})
}

func looks(e *journal.Event) bool {
	return e.Kind == journal.Tmux &&
		slices.ContainsFunc(CommandsOf(e), func(c lang.Command) bool { return c.Name == "capture-pane" })
}

// wasRaced reports whether a key answered a dialog that opened just as the program took its last look.
// The look showed the input, and no program could have done better.
func (h hearing) wasRaced() bool {
	for i, e := range h.Events {
		isAnswer := e.Kind == journal.Gate || e.Kind == journal.Approved || e.Kind == journal.Declined
		if isAnswer && check.ByKey(e) && h.wasAtTheInput(i) && h.lookedTooSoon(i) {
			return true
		}
	}
	return false
}

// lookedTooSoon reports whether the answer at index closely followed a look that could not yet show its dialog.
func (h hearing) lookedTooSoon(index int) bool {
	shown := h.Events[h.opening(index)].Time.Add(painting)
	for _, e := range slices.Backward(h.Events[:index]) {
		switch {
		case sendsInput(&e) && !isEnter(&e) && e.Time.Before(shown):
			return false // it typed, and did not look again
		case looks(&e):
			return e.Time.Before(shown) && h.Events[index].Time.Sub(e.Time) < acting
		}
	}
	return false
}

// wasAtTheInput reports whether the dialog that was answered at index opened over an input with text in it.
func (h hearing) wasAtTheInput(index int) bool {
	for _, e := range slices.Backward(h.Events[:h.opening(index)]) {
		if e.Launch == h.Events[index].Launch && e.Kind == journal.State {
			return e.Name == "draft"
		}
	}
	return false
}

func isEnter(e *journal.Event) bool {
	return slices.ContainsFunc(CommandsOf(e), func(c lang.Command) bool {
		return c.Name == "send-keys" && len(c.Operands()) == 1 && slices.Contains([]string{"Enter", "C-m"}, c.Operands()[0])
	})
}
