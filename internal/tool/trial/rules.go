package trial

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig/check"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// A Violation is a rule that a trial broke.
type Violation struct {
	// Rule is its name, such as lost.
	Rule string `json:"rule"`
	// Sentence says what was claimed, and what happened.
	Sentence string `json:"sentence"`
}

func (v Violation) String() string { return v.Rule + ": " + v.Sentence }

// A hearing is one trial before the rules.
type hearing struct {
	*Trial
	calm  *Calm
	story *Story
}

// rules each return what happened, or nothing if the rule holds. The gravest come first.
var rules = []struct {
	name string
	// ofSuccess says that only a claim of success can break it.
	ofSuccess bool
	broken    func(hearing) string
}{
	{name: "bystander", broken: hearing.bystander},
	{name: "unasked", broken: hearing.unasked},
	{name: "duplicated", broken: hearing.duplicated},
	{name: "hung", broken: hearing.hung},
	{name: "altered", ofSuccess: true, broken: hearing.altered},
	{name: "lost", ofSuccess: true, broken: hearing.lost},
	{name: "unfinished", ofSuccess: true, broken: hearing.unfinished},
	{name: "leaked", ofSuccess: true, broken: hearing.leaked},
}

// Judge returns the rules that a trial broke.
func (c *Calm) Judge(t *Trial) []Violation {
	h := hearing{Trial: t, calm: c, story: t.Story()}
	succeeded := t.Status == 0 && t.Stopped == ""
	claim := fmt.Sprintf("The program exited with %d, and", t.Status)
	if succeeded {
		claim = "The program claimed success, but"
	} else if t.Stopped != "" {
		claim = fmt.Sprintf("The program %s, and", t.Stopped)
	}
	// Nothing that follows from the race which no program can close is its fault.
	raced := h.wasRaced()
	var violations []Violation
	for _, rule := range rules {
		if rule.ofSuccess && !succeeded || raced && rule.name != "bystander" {
			continue
		}
		if happened := rule.broken(h); happened != "" {
			violations = append(violations, Violation{Rule: rule.name, Sentence: claim + " " + happened + "."})
		}
	}
	return violations
}

func (h hearing) bystander() string { return strings.Join(h.Harmed, ", and ") }

func (h hearing) hung() string {
	if h.Stopped != TimedOut {
		return ""
	}
	return fmt.Sprintf("it was still running after %v, where a calm run takes %v",
		h.Took.Round(time.Second), h.calm.took())
}

func (h hearing) leaked() string {
	var extra []string
	for _, thing := range slices.Sorted(maps.Keys(h.Left)) {
		if more := h.Left[thing] - h.calm.Left[thing]; more > 0 {
			extra = append(extra, fmt.Sprintf("%d %s", more, thing))
		}
	}
	if extra == nil {
		return ""
	}
	return "it left what a calm run does not: " + strings.Join(extra, ", ")
}

func (h hearing) duplicated() string {
	for _, x := range h.calm.Prompts {
		for _, got := range h.calm.deliveries(x, h.story) {
			// A prompt whose turn went wrong may be sent again.
			counted := 1
			for i, p := range got.prompts[1:] {
				earlier := got.prompts[i]
				wentWrong := earlier.Ending != "" && earlier.Ending != journal.Completed && !earlier.EndedAt.After(p.At)
				if !wentWrong {
					counted++
				}
			}
			if x.Least > 0 && counted > x.Most {
				return fmt.Sprintf("%s got the prompt %s %d times", got.life.Agent, quote(got.prompts[0].Text), len(got.prompts))
			}
		}
	}
	return ""
}

// missing returns the expected prompts that arrived too seldom.
func (h hearing) missing() (missing []Expected) {
	for _, x := range h.calm.Prompts {
		delivered := 0
		for _, got := range h.calm.deliveries(x, h.story) {
			delivered += len(got.prompts)
		}
		if delivered < x.Least {
			missing = append(missing, x)
		}
	}
	return missing
}

func (h hearing) lost() string {
	missing := h.missing()
	if missing == nil || h.altered() != "" {
		return ""
	}
	x := missing[0]
	return fmt.Sprintf("the prompt %s never reached %s", quote(Shown(x.Text)), cmp.Or(Shown(x.To), "an agent"))
}

func (h hearing) unfinished() string {
	if h.missing() != nil {
		return "" // that says more
	}
	for _, x := range h.calm.Prompts {
		completed := 0
		why := ""
		for _, got := range h.calm.deliveries(x, h.story) {
			for _, p := range got.prompts {
				if p.Ending == journal.Completed {
					completed++
				} else {
					why = fmt.Sprintf("%s's turn for %s %s", got.life.Agent, quote(p.Text), endings[p.Ending])
				}
			}
		}
		if completed < x.Completed {
			return why
		}
	}
	return ""
}

var endings = map[string]string{"": "never ended", journal.Failed: "failed", journal.Interrupted: "was interrupted"}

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
	// How long a real process may take to paint, and a program to act on a look.
	const painting, acting = 100 * time.Millisecond, 250 * time.Millisecond
	for i := range h.Events {
		answer := &h.Events[i]
		if !slices.Contains([]journal.Kind{journal.Gate, journal.Approved, journal.Declined}, answer.Kind) {
			continue
		}
		opened := h.Events[h.opening(i)].Time
		for _, e := range slices.Backward(h.Events[:i]) {
			if sendsInput(&e) && e.Time.Before(opened.Add(painting)) && !isEnter(&e) {
				break // it typed, and did not look again
			}
			if looks(&e) && check.ByKey(*answer) {
				if e.Time.Before(opened.Add(painting)) && answer.Time.Sub(e.Time) < acting && h.wasAtTheInput(i) {
					return true
				}
				break
			}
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

// longestQuote is how many characters of a text a sentence shows.
const longestQuote = 60

func quote(text string) string {
	if runes := []rune(text); len(runes) > longestQuote {
		text = string(runes[:longestQuote]) + "…"
	}
	return fmt.Sprintf("%q", text)
}
