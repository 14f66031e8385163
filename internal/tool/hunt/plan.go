package hunt

import (
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/text/words"
)

// A trait is something that matters when troubles are combined. A value may hold several.
type trait int

const (
	// lags makes the screen show things late.
	lags trait = 1 << iota
	// surprises changes a pane with no warning. On a screen that lags, no program can see that in time.
	surprises
	// vacates leaves the program without a session that it may believe to be there.
	vacates
	// standsBy is a stranger's session.
	standsBy
)

// A trouble is one thing that can go wrong for the program.
type trouble struct {
	// line is the scenario line that brings it about. That of an engine's trouble lacks its settings.
	line []string
	// settings are an engine's. Troubles with one line share it.
	settings []string
	// label is the same in every shard, whatever times were measured.
	label string
	// kind is the known kind of failure that it leads to.
	kind string
	// rank puts the first tries at each sort of trouble before the repeats.
	rank int
	// call is the shape of the one that it is aimed at, if it is a fault.
	call string
	// prompts is how many an engine must have had for it to happen.
	prompts int
	// needs are the troubles without which the program never makes that call.
	needs []*trouble
	// traits decide what it is combined with.
	traits trait

	// tried says that it has been in a plan.
	tried bool
	// happened says that it came about there.
	happened bool
	// breaks says that a rule was broken with no other trouble.
	breaks bool
	// novelty counts the calls that were first seen under it.
	novelty int
}

func (t *trouble) spec() string { return words.Line(slices.Concat(t.line, t.settings)...) }

// weight is how much a trouble is favoured in drawn combinations.
func (t *trouble) weight() int {
	const mostFavour = 4
	// One that breaks a rule by itself would only show that again.
	if t.breaks || t.tried && !t.happened {
		return 0
	}
	return 1 + min(t.novelty, mostFavour)
}

// A plan is the troubles of one trial.
type plan []*trouble

// with returns the plan with one more trouble, and those that it needs.
func (p plan) with(t *trouble) plan {
	for _, more := range append(slices.Clone(t.needs), t) {
		if !slices.Contains(p, more) {
			p = append(slices.Clip(p), more)
		}
	}
	return p
}

func (p plan) key() string {
	var labels []string
	for _, t := range p {
		labels = append(labels, t.label)
	}
	slices.Sort(labels)
	return strings.Join(labels, "\n")
}

// having returns the troubles with a trait.
func (p plan) having(wanted trait) plan {
	return slices.DeleteFunc(slices.Clone(p), func(t *trouble) bool { return t.traits&wanted == 0 })
}

// isFair leaves out what no program could survive.
func (p plan) isFair() bool { return len(p.having(lags)) == 0 || len(p.having(surprises)) == 0 }

// lines returns the plan as a scenario's. One engine's troubles share a line, since a second would replace the first.
func (p plan) lines() [][]string {
	// on= applies to all that follows it.
	ordered := slices.SortedStableFunc(slices.Values(p), func(a, b *trouble) int { return a.prompts - b.prompts })
	var heads, lines [][]string
	for _, t := range ordered {
		at := slices.IndexFunc(heads, func(head []string) bool { return slices.Equal(head, t.line) })
		if at < 0 || t.settings == nil {
			at = len(lines)
			heads = append(heads, t.line)
			lines = append(lines, slices.Clone(t.line))
		}
		lines[at] = append(lines[at], t.settings...)
	}
	return lines
}
