package hunt

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/tmuxsim/tmuxsim/internal/rig/script"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
	"github.com/tmuxsim/tmuxsim/internal/tool/trial"
)

// repeats is how many more times a violation must show before it is believed.
const repeats = 2

// A Finding is a rule that the program breaks under some trouble.
type Finding struct {
	trial.Violation
	// Kind is the known kind of failure, and Remedy what mends it.
	Kind   string
	Remedy string
	// Lines are the least trouble that shows it, as a scenario's.
	Lines [][]string
	// Also are the other troubles that broke the rule in the same way.
	Also []string
	// Scenario is a file that `tmuxsim run` fails.
	Scenario []byte
	// Run is one run of it, for a replay.
	Run script.Result
}

// Trouble returns the lines as text.
func (f *Finding) Trouble() []string {
	var specs []string
	for _, line := range f.Lines {
		specs = append(specs, words.Line(line...))
	}
	return specs
}

// A cause is a rule with a kind of failure. Violations with one cause are one finding.
type cause struct {
	// confirming lets one of them be confirmed at a time.
	confirming sync.Mutex
	// confirmed is the finding, once one has repeated. Until then doubtful is the first.
	confirmed *Finding
	doubtful  *Finding
}

// pursue shrinks and confirms each violation of an attempt.
func (h *Hunt) pursue(ctx context.Context, a *attempt) {
	for _, v := range a.trial.Violations {
		least := h.shrink(ctx, a.happened, v.Rule)
		found := h.describe(least, v, a)
		c := h.causeOf(found)
		c.confirming.Lock()
		if c.confirmed == nil {
			h.settle(c, h.confirm(ctx, least, v.Rule))
		} else if extra := strings.Join(found.Trouble(), "; "); !slices.Equal(found.Trouble(), c.confirmed.Trouble()) {
			h.mutex.Lock()
			c.confirmed.Also = slices.Compact(slices.Sorted(slices.Values(append(c.confirmed.Also, extra))))
			h.mutex.Unlock()
		}
		c.confirming.Unlock()
		h.report()
	}
}

// causeOf returns the cause of a finding, which is doubtful until it has repeated. So an interrupt loses nothing.
func (h *Hunt) causeOf(found *Finding) *cause {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	key := found.Rule + " " + found.Kind
	if h.causes[key] == nil {
		h.causes[key] = &cause{doubtful: found}
	}
	return h.causes[key]
}

func (h *Hunt) settle(c *cause, confirmed *Finding) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	c.confirmed = confirmed
}

// shows runs a plan again, and returns the attempt and its violation if it broke the rule.
func (h *Hunt) shows(ctx context.Context, p plan, rule string, record bool) (*attempt, *trial.Violation) {
	release, err := h.pace.admitFirst(ctx)
	if err != nil {
		return nil, nil
	}
	defer release()
	a := h.attempt(ctx, p, record)
	for _, v := range a.trial.Violations {
		if v.Rule == rule && len(a.happened) == len(p) && ctx.Err() == nil {
			return a, &v
		}
	}
	return a, nil
}

// shrink leaves out each trouble without which the rule is still broken.
func (h *Hunt) shrink(ctx context.Context, p plan, rule string) plan {
	for i := 0; i < len(p) && len(p) > 1; {
		fewer := slices.Delete(slices.Clone(p), i, i+1)
		if _, v := h.shows(ctx, fewer, rule, false); v != nil {
			p = fewer
		} else {
			i++
		}
	}
	return p
}

// confirm returns the finding if the plan breaks the rule again and again, and a run with no trouble does not.
func (h *Hunt) confirm(ctx context.Context, p plan, rule string) *Finding {
	attempts := make([]*attempt, repeats)
	violations := make([]*trial.Violation, repeats)
	var calmly *trial.Violation
	var running sync.WaitGroup
	running.Go(func() { _, calmly = h.shows(ctx, nil, rule, false) })
	for i := range repeats {
		running.Go(func() { attempts[i], violations[i] = h.shows(ctx, p, rule, true) })
	}
	running.Wait()
	if calmly != nil || slices.Contains(violations, nil) || ctx.Err() != nil {
		return nil
	}
	return h.describe(p, *violations[0], attempts[0])
}

func (h *Hunt) describe(p plan, v trial.Violation, a *attempt) *Finding {
	f := &Finding{Violation: v, Kind: kindOf(p, v.Rule), Lines: p.lines(), Run: a.result}
	f.Remedy = remedies[f.Kind]
	f.Scenario = h.scenario(v.Rule+": "+v.Sentence, p, a.result.Secrets.RunnableArgs)
	return f
}
