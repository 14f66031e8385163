package rig_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/rig"
)

var propertyRuns = flag.Uint64("runs", 60, "how many runs the property test generates on memory; a twentieth on fake")

// A cast is one generated run: its agents, and what truly happened to each.
type cast struct {
	t      *testing.T
	box    *rig.Sandbox
	random *rand.Rand
	actors []*actor
	// panes counts those of each server, which gives the next one's id.
	panes map[string]int
}

type actor struct {
	engine string
	// server is the flags that reach its tmux.
	server []string
	pane   string
	// names are all the ways to name it, of which others may share a pane's id or an engine.
	names   []string
	prompts []string
	updated bool
}

func (c *cast) do(words ...string) {
	c.t.Helper()
	_, err := c.box.Explain(c.t.Context(), words...)
	require.NoError(c.t, err, words)
}

func (c *cast) tmux(a *actor, args ...string) {
	c.t.Helper()
	c.do(slices.Concat([]string{"tmux"}, a.server, args)...)
}

// start launches an engine by the runtime or by hand, on the default server or another, and perhaps renames it.
func (c *cast) start(number int) *actor {
	a := &actor{engine: []string{"claude", "codex"}[c.random.IntN(2)]}
	name := func(prefix string) string { return prefix + strconv.Itoa(number) }
	byRuntime := a.engine == "claude" && c.random.IntN(2) == 0
	if !byRuntime && c.random.IntN(2) == 0 {
		a.server = []string{"-L", "other"}
	}
	a.pane = "%" + strconv.Itoa(c.panes[fmt.Sprint(a.server)])
	c.panes[fmt.Sprint(a.server)]++
	a.names = []string{a.engine, a.pane}
	c.actors = append(c.actors, a)
	if byRuntime {
		c.do("spawn", name("agent"), "--engine", a.engine)
		a.names = append(a.names, name("agent"))
		return a
	}
	c.tmux(a, "new-session", "-d", "-s", name("s"), "-n", name("w"), a.engine)
	a.names = append(a.names, name("s"), name("w"), name("s")+":"+name("w"))
	return a
}

// act sends Claude Code some prompts, or presses a blind Enter at Codex's update menu.
func (c *cast) act(a *actor) {
	own := a.names[2]
	if a.engine == "codex" {
		c.do("screen", own, "Update available")
		a.updated = c.random.IntN(2) == 0
		if a.updated {
			c.tmux(a, "set-option", "-t", a.pane, "remain-on-exit", "on")
			c.tmux(a, "send-keys", "-t", a.pane, "Enter")
		}
		return
	}
	for i := range c.random.IntN(3) {
		prompt := fmt.Sprint(own, "-", i)
		c.do("happened", "state", "name=ready", "agent="+own, "--count", strconv.Itoa(i+1))
		c.tmux(a, "send-keys", "-t", a.pane, "-l", prompt)
		c.do("screen", own, prompt)
		c.tmux(a, "send-keys", "-t", a.pane, "Enter")
		a.prompts = append(a.prompts, prompt)
	}
	if len(a.names) > 3 && c.random.IntN(3) == 0 {
		c.do("happened", "launched", "agent="+own)
		c.tmux(a, "rename-window", "-t", a.pane, "new"+own)
		a.names = append(a.names, "new"+own)
	}
}

// check makes an assertion's negation and then the assertion. Just the one that is true must hold.
func (c *cast) check(truth bool, words ...string) {
	c.t.Helper()
	_, negation := c.box.Do(c.t.Context(), slices.Concat([]string{"!"}, words)...)
	if !truth {
		words = append(words, "--timeout", "1ms") // the negation has let everything settle
	}
	_, assertion := c.box.Do(c.t.Context(), words...)
	assert.False(c.t, negation == nil && assertion == nil, "both %q and its negation hold", words)
	assert.Equal(c.t, truth, assertion == nil, "%q: %v", words, assertion)
	assert.Equal(c.t, !truth, negation == nil, "! %q: %v", words, negation)
}

func (c *cast) checkName(name string) {
	var prompts []string
	launches := 0
	updated := false
	for _, a := range c.actors {
		if slices.Contains(a.names, name) {
			launches++
			prompts = append(prompts, a.prompts...)
			updated = updated || a.updated
		}
	}
	for _, agent := range []string{"agent=" + name, "agent=(" + regexp.QuoteMeta(name) + ")"} {
		c.check(true, "happened", "launched", agent, "--count", strconv.Itoa(launches))
		c.check(updated, "happened", "updated", agent)
		c.check(prompts != nil, "happened", "submitted", agent)
	}
	c.check(true, slices.Concat([]string{"received", name, "--any-order"}, prompts)...)
	c.check(prompts == nil, "received", name)
	if launches == 1 && prompts != nil {
		c.check(true, "screen", name, prompts[0])
	}
	c.check(false, "screen", name, "never shown")
}

func TestAnAssertionAndItsNegationNeverBothHold(t *testing.T) {
	for backend, runs := range map[rig.Backend]uint64{rig.Memory: *propertyRuns, rig.Fake: *propertyRuns / 20} {
		for seed := range runs {
			t.Run(fmt.Sprint(backend, "/", seed), func(t *testing.T) {
				t.Parallel()
				box, err := rig.Open(rig.Options{Backend: backend, Seed: seed})
				require.NoError(t, err)
				defer func() { assert.NoError(t, box.Close()) }()
				c := &cast{t: t, box: box, random: rand.New(rand.NewPCG(seed, 0)), panes: map[string]int{}}
				c.do("engine", "claude", "gates=none", "turn=1ms")
				c.do("engine", "codex", "gates=update", "gate-deaf=0s")
				for number := range 1 + c.random.IntN(2) {
					c.act(c.start(number))
				}
				// The last engine is still starting when the first negation is made.
				last := c.start(len(c.actors))
				c.check(true, "happened", "launched", "engine="+last.engine, "agent="+last.names[2])
				for _, a := range c.actors {
					for _, name := range a.names {
						c.checkName(name)
					}
				}
			})
		}
	}
}
