package trial

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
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
	// Nothing that follows from the race which no program can close is its fault.
	raced := h.wasRaced()
	var violations []Violation
	for _, rule := range rules {
		if rule.ofSuccess && !t.claimsSuccess() || raced && rule.name != "bystander" {
			continue
		}
		if happened := rule.broken(h); happened != "" {
			violations = append(violations, Violation{Rule: rule.name, Sentence: t.claim() + " " + happened + "."})
		}
	}
	return violations
}

// claim opens a violation's sentence.
func (t *Trial) claim() string {
	switch {
	case t.claimsSuccess():
		return "The program claimed success, but"
	case t.Stopped != "":
		return fmt.Sprintf("The program %s, and", t.Stopped)
	}
	return fmt.Sprintf("The program exited with %d, and", t.Status)
}

func (h hearing) bystander() string { return strings.Join(h.Harmed, ", and ") }

func (h hearing) hung() string {
	if h.Stopped != TimedOut {
		return ""
	}
	return fmt.Sprintf("it was stopped after %v, where a calm run takes %v",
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

// longestQuote is how many characters of a text a sentence shows.
const longestQuote = 60

func quote(text string) string {
	if runes := []rune(text); len(runes) > longestQuote {
		text = string(runes[:longestQuote]) + "…"
	}
	return fmt.Sprintf("%q", text)
}
