package hunt

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/tmuxsim/tmuxsim/internal/rig/script"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
	"github.com/tmuxsim/tmuxsim/internal/tool/trial"
)

// repeats is how many more times a violation must show before it is believed.
const repeats = 2

// A Finding is some trouble under which the program breaks rules.
type Finding struct {
	// Violations are those rules. The finding is listed under the first.
	Violations []trial.Violation
	// Kind is the known kind of failure.
	Kind string
	// Lines are the least trouble that shows it, as a scenario's.
	Lines [][]string
	// Also are the other troubles that led to the same.
	Also []string
	// Scenario is a file that `tmuxsim run` fails.
	Scenario []byte
	// Run is one run of it, for a replay.
	Run script.Result
}

// Rule is the one that the finding is listed under.
func (f *Finding) Rule() string { return f.Violations[0].Rule }

// Remedy says what mends it.
func (f *Finding) Remedy() string { return remedies[f.Kind] }

// Trouble returns the lines as text.
func (f *Finding) Trouble() []string {
	var specs []string
	for _, line := range f.Lines {
		specs = append(specs, words.Line(line...))
	}
	return specs
}

// absorb lists another finding's troubles among this one's others.
func (f *Finding) absorb(other *Finding) {
	all := slices.Concat(f.Also, other.Also)
	if !slices.Equal(f.Trouble(), other.Trouble()) {
		all = append(all, strings.Join(other.Trouble(), "; "))
	}
	slices.Sort(all)
	f.Also = slices.Compact(all)
}

func rulesOf(violations []trial.Violation) []string {
	var rules []string
	for _, v := range violations {
		rules = append(rules, v.Rule)
	}
	return rules
}

// A cause is a kind of failure with the rules that it breaks. It is confirmed once, whatever trouble leads to it.
type cause struct {
	// confirming lets one trouble be confirmed at a time.
	confirming sync.Mutex
	// confirmed is the finding, once one has repeated. Until then doubtful is the first.
	confirmed *Finding
	doubtful  *Finding
}

// pursue shrinks each violation of an attempt. Those that need the same trouble are one finding, which it confirms.
func (h *Hunt) pursue(ctx context.Context, a *attempt) {
	plans := map[string]plan{}
	broken := map[string][]trial.Violation{}
	for _, v := range a.trial.Violations {
		least := h.shrink(ctx, a.happened, v.Rule)
		plans[least.key()] = least
		broken[least.key()] = append(broken[least.key()], v)
	}
	for key, p := range plans {
		h.establish(ctx, p, h.describe(p, broken[key], a))
		h.report()
	}
}

// establish confirms a finding, or adds its trouble to the one that was confirmed for its cause.
func (h *Hunt) establish(ctx context.Context, p plan, found *Finding) {
	c := h.causeOf(found)
	c.confirming.Lock()
	defer c.confirming.Unlock()
	confirmed := c.confirmed
	if confirmed == nil {
		confirmed = h.confirm(ctx, p, rulesOf(found.Violations))
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	c.confirmed = confirmed
	if confirmed != nil {
		confirmed.absorb(found)
	}
}

// causeOf returns the cause of a finding, which is doubtful until it has repeated. So an interrupt loses nothing.
func (h *Hunt) causeOf(found *Finding) *cause {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	key := fmt.Sprint(found.Kind, rulesOf(found.Violations))
	if h.causes[key] == nil {
		h.causes[key] = &cause{doubtful: found}
	}
	return h.causes[key]
}

// repeat runs a plan again. It has no violations unless it ran to its end, with all of its trouble.
func (h *Hunt) repeat(ctx context.Context, p plan, record bool) *attempt {
	release, err := h.pace.admitFirst(ctx)
	if err != nil {
		return &attempt{trial: new(trial.Trial)}
	}
	defer release()
	a := h.attempt(ctx, p, record)
	if len(a.happened) < len(p) || ctx.Err() != nil {
		a.trial.Violations = nil
	}
	return a
}

func (a *attempt) broke(rule string) bool { return slices.Contains(rulesOf(a.trial.Violations), rule) }

// shrink leaves out each trouble without which the rule is still broken.
func (h *Hunt) shrink(ctx context.Context, p plan, rule string) plan {
	for i := 0; i < len(p) && len(p) > 1; {
		fewer := slices.Delete(slices.Clone(p), i, i+1)
		if h.repeat(ctx, fewer, false).broke(rule) {
			p = fewer
		} else {
			i++
		}
	}
	return p
}

// confirm returns a finding of those rules that the plan breaks again and again, and a run with no trouble does not.
func (h *Hunt) confirm(ctx context.Context, p plan, rules []string) *Finding {
	again := make([]*attempt, repeats)
	var calm *attempt
	var running sync.WaitGroup
	running.Go(func() { calm = h.repeat(ctx, nil, false) })
	for i := range again {
		running.Go(func() { again[i] = h.repeat(ctx, p, true) })
	}
	running.Wait()
	steady := slices.DeleteFunc(slices.Clone(again[0].trial.Violations), func(v trial.Violation) bool {
		kept := func(a *attempt) bool { return !a.broke(v.Rule) }
		return !slices.Contains(rules, v.Rule) || calm.broke(v.Rule) || slices.ContainsFunc(again, kept)
	})
	if len(steady) == 0 || ctx.Err() != nil {
		return nil
	}
	return h.describe(p, steady, again[0])
}

func (h *Hunt) describe(p plan, violations []trial.Violation, a *attempt) *Finding {
	var heading []string
	for _, v := range violations {
		heading = append(heading, v.String())
	}
	return &Finding{
		Violations: violations,
		Kind:       kindOf(p, violations[0].Rule),
		Lines:      p.lines(),
		Scenario:   h.scenario(strings.Join(heading, "\n# "), p, a.result.Secrets.RunnableArgs),
		Run:        a.result,
	}
}
