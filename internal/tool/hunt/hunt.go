// Package hunt searches for the bugs of someone else's program: `tmuxsim explore -- CMD`.
//
//	learn.go    running the program calmly
//	calls.go    the troubles that suit its tmux calls
//	engines.go  those that suit its engines
//	plan.go     the troubles of one trial
//	hunt.go     trying each trouble, and then drawn combinations
//	pace.go     how many trials run at once
//	attempt.go  one trial, as a scenario that package trial judges
//	finding.go  shrinking and confirming a violation
//	merge.go    one finding for each cause
//	remedy.go   what a finding tells its reader to do
package hunt

import (
	"context"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/lineup"
	"github.com/tmuxsim/tmuxsim/internal/tool/trial"
)

const (
	// defaultCombinations follow the systematic plans, unless Runs says otherwise.
	defaultCombinations = 50
	// largestRound is how many combinations are drawn before what they showed is used.
	largestRound = 200
)

// A Hunt is one search.
type Hunt struct {
	// Program is what is run.
	Program trial.Program
	// Options say on what.
	Options rig.Options
	// Engines are the lines that every run begins with.
	Engines []lineup.Line
	// Runs is how many trials to make, over all shards. 0 is the systematic ones and some combinations.
	Runs int
	// Jobs is how many run at once. 0 is as many as the machine's load allows.
	Jobs int
	// Seed decides the combinations.
	Seed uint64
	// Shard is this search's part, from 0.
	Shard uint64
	// Shards is how many parts there are.
	Shards uint64
	// Progress is told how it stands after each trial, if it is not nil.
	Progress func(Summary)

	// calm is what trials are judged by.
	calm *trial.Calm
	// wording is that of the calm runs' tmux calls.
	wording trial.Wording
	// pace admits trials.
	pace *pace

	// mutex guards the rest.
	mutex   sync.Mutex
	summary Summary
	// troubles are all that are known, with how each has fared.
	troubles plan
	// calls are the shapes of all the tmux calls that any run has made.
	calls map[string]bool
	// tried are the plans so far.
	tried map[string]bool
	// causes are the findings so far, confirmed or not, by what they are merged on.
	causes map[string]*cause
}

// A Summary is how a Hunt stands.
type Summary struct {
	// Runs counts the trials in which trouble happened.
	Runs int
	// Findings are the confirmed violations, one for each cause.
	Findings []*Finding
	// Unconfirmed are those that did not repeat.
	Unconfirmed []*Finding
	// Calls is how far the program's distinct tmux calls have been troubled.
	Calls Coverage
	// Troubles is how many of the troubles have happened.
	Troubles Coverage
	// Unreached are those that were tried and never happened.
	Unreached []string
	// Serial says that two runs disturb each other, so the trials ran one at a time.
	Serial bool
}

// Coverage is some out of all.
type Coverage struct {
	Covered int `json:"covered"`
	Known   int `json:"known"`
}

func (c *Coverage) count(covered bool) {
	c.Known++
	if covered {
		c.Covered++
	}
}

// Run learns from calm runs and then searches until it has made its trials, or until ctx ends.
// Once ctx has ended, findings are confirmed only for as long as finishing has not.
func (h *Hunt) Run(ctx, finishing context.Context) (Summary, error) {
	h.calls = map[string]bool{}
	h.tried = map[string]bool{}
	h.causes = map[string]*cause{}
	if err := h.learn(finishing); err != nil {
		return Summary{}, err
	}
	waiting := h.systematic()
	wanted := len(waiting) + defaultCombinations
	if h.Runs > 0 {
		wanted = int((uint64(h.Runs) + h.Shards - 1 - h.Shard) / h.Shards)
	}
	random := rand.New(rand.NewPCG(h.Seed, h.Shard))
	for ctx.Err() == nil && h.summary.Runs < wanted {
		room := wanted - h.summary.Runs
		round := waiting[:min(room, len(waiting))]
		waiting = waiting[len(round):]
		if len(round) == 0 {
			round = h.combine(random, min(room, largestRound))
		}
		if len(round) == 0 {
			break
		}
		h.runRound(ctx, finishing, round)
	}
	return h.snapshot(), nil
}

// systematic returns this shard's part of the plans that every search tries: each trouble by itself, and then
// strangers with each trouble that takes a session away. Only then does a loose target lead to theirs.
func (h *Hunt) systematic() []plan {
	var plans []plan
	for _, t := range h.troubles {
		plans = append(plans, plan{t})
	}
	if strangers := h.troubles.having(standsBy); len(strangers) > 0 {
		for _, t := range h.troubles.having(vacates) {
			plans = append(plans, strangers.with(t))
		}
	}
	return slices.DeleteFunc(plans, func(p plan) bool {
		digest := fnv.New64a()
		_, _ = digest.Write([]byte(p.key())) // it cannot fail
		return digest.Sum64()%h.Shards != h.Shard
	})
}

// runRound tries some plans. What they show is used in their order, so that a seed's draws do not depend on timing.
func (h *Hunt) runRound(ctx, finishing context.Context, round []plan) {
	results := make([]*attempt, len(round))
	var running sync.WaitGroup
	for i, p := range round {
		release, err := h.pace.admit(ctx)
		if err != nil {
			break
		}
		running.Go(func() {
			a := h.attempt(ctx, p, false)
			release()
			if ctx.Err() == nil && h.record(a) {
				h.pursue(finishing, a)
				results[i] = a.forgetOutput()
			}
		})
	}
	running.Wait()
	for _, a := range results {
		if a != nil {
			h.follow(a)
		}
	}
}

// record counts an attempt, and reports whether it was a trial: whether any of its trouble happened.
func (h *Hunt) record(a *attempt) bool {
	h.mutex.Lock()
	h.tried[a.plan.key()] = true
	for _, t := range a.plan {
		t.tried = true
		t.happened = t.happened || slices.Contains(a.happened, t)
	}
	if len(a.happened) > 0 {
		h.summary.Runs++
	}
	if len(a.happened) == 1 && len(a.trial.Violations) > 0 {
		a.happened[0].breaks = true
	}
	h.mutex.Unlock()
	h.report()
	return len(a.happened) > 0
}

// follow adds troubles for the calls that the program made only under an attempt's trouble.
func (h *Hunt) follow(a *attempt) {
	if len(a.trial.Violations) > 0 {
		return
	}
	for _, c := range a.calls {
		if h.calls[c.shape] {
			continue
		}
		h.calls[c.shape] = true
		for _, t := range c.troubles(h.wording) {
			t.needs = a.happened
			h.troubles = append(h.troubles, t)
		}
		for _, t := range a.happened {
			t.novelty++
		}
	}
}

// combine returns new plans: first for calls that only trouble brings out, and then drawn ones.
func (h *Hunt) combine(random *rand.Rand, count int) []plan {
	var plans []plan
	add := func(p plan) {
		if key := p.key(); !h.tried[key] && p.isFair() && len(plans) < count {
			h.tried[key] = true
			plans = append(plans, p)
		}
	}
	var pool plan
	for _, t := range h.troubles {
		if t.needs != nil && !t.tried {
			add(plan{}.with(t))
		}
		pool = append(pool, slices.Repeat(plan{t}, t.weight())...)
	}
	const drawsForEach = 20
	for draws := 0; draws < drawsForEach*count && len(plans) < count && len(pool) > 1; draws++ {
		var p plan
		for range 2 + random.IntN(2) {
			p = p.with(pool[random.IntN(len(pool))])
		}
		add(p)
	}
	return plans
}

func (h *Hunt) report() {
	if h.Progress != nil {
		h.Progress(h.snapshot())
	}
}

func (h *Hunt) snapshot() Summary {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	s := h.summary
	calls := map[string]bool{}
	for _, t := range h.troubles {
		s.Troubles.count(t.happened)
		if t.tried && !t.happened {
			s.Unreached = append(s.Unreached, t.spec())
		}
		if t.call != "" {
			calls[t.call] = calls[t.call] || t.happened
		}
	}
	for _, troubled := range calls {
		s.Calls.count(troubled)
	}
	for _, c := range h.causes {
		if c.confirmed != nil {
			s.Findings = append(s.Findings, c.confirmed)
		} else if c.doubtful != nil {
			s.Unconfirmed = append(s.Unconfirmed, c.doubtful)
		}
	}
	s.Findings = merged(s.Findings)
	s.Unconfirmed = merged(s.Unconfirmed)
	return s
}
