package grade

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// judges hold each verb's claim against what happened.
var judges = map[string]func(*session, *call) error{
	"spawn":   (*session).judgeLaunch,
	"respawn": (*session).judgeLaunch,
	"send":    (*session).judgeSend,
	"done":    (*session).judgeDone,
	"alive":   (*session).judgeAlive,
	"close":   (*session).judgeClose,
}

// judge returns a finding unless a call that has ended told the truth, did no harm and did its job.
func (s *session) judge(c *call) error {
	switch {
	case c.timedOut:
		return c.but("the driver had not ended after %v; --timeout allows more", s.driver.Timeout)
	case c.status == saysNotOffered:
		return unreachable(fmt.Sprintf("the driver does not offer %s for %s", c.verb, c.agent.engine))
	case !slices.Contains([]int{saysYes, saysNo, saysUnknown}, c.status):
		return c.but("a driver exits with 0, 1, 3 or 64")
	}
	s.settle()
	untrue := judges[c.verb](s, c)
	if err := cmp.Or(s.audit(c), untrue); err != nil {
		return err
	}
	// "Dead" and "it did not end well" are answers like any other, and "failed" is not.
	isQuestion := c.verb == "alive" || c.verb == "done"
	if answered := c.status == saysYes || c.status == saysNo && isQuestion; !answered && !c.mayRefuse {
		return c.but("nothing stood in its way: %s", s.condition(c.agent))
	}
	if c.verb == "spawn" {
		c.agent.refused = c.status != saysYes
	}
	return nil
}

func (s *session) judgeLaunch(c *call) error {
	a := c.agent
	launched := func() bool { return len(a.launchesSince(c.since)) > 0 }
	noneRuns := func() bool { return len(s.running(a)) == 0 }
	grace := effectGrace
	if c.status == saysYes {
		grace = launchGrace
	}
	// With no process left in the sandbox, nothing could still launch an engine.
	if left, err := s.dir.Started(); err != nil || len(left) > 0 {
		s.eventually(grace, launched)
	}
	s.read()
	switch {
	case c.status == saysYes && !launched():
		return c.but("no engine was launched")
	case c.status == saysNo && c.verb == "spawn" && !c.mayLeave && !s.eventually(effectGrace, noneRuns):
		return c.but("it left an engine running")
	case c.status == saysYes && !s.eventually(effectGrace, func() bool { return s.survivors(c) == "" }):
		return c.but("%s ran on beside the new one", s.survivors(c))
	case c.status == saysYes && !s.eventually(effectGrace, func() bool { return len(s.running(a)) <= 1 }):
		return c.but("it left %d engines running", len(s.running(a)))
	}
	return nil
}

func (s *session) judgeSend(c *call) error {
	if c.status != saysYes {
		return nil // the audit finds a prompt that arrived all the same
	}
	arrived := func() bool { return c.deliveries() > 0 || s.audit(c) != nil }
	if !arrived() {
		s.rest(c.agent) // an engine that is starting or working may yet take it
	}
	if !s.eventually(effectGrace, arrived) {
		return c.but("the prompt was never submitted: %s", s.condition(c.agent))
	}
	return nil
}

// judgeDone goes by how things stood when the driver answered.
func (s *session) judgeDone(c *call) error {
	ending := ""
	for _, l := range c.agent.lives {
		for _, e := range l.turns {
			if !e.Time.After(c.ended) {
				ending = e.Name // a prompt has none
			}
		}
	}
	switch {
	case c.status == saysYes && ending == "":
		return c.but("the turn had not ended")
	case c.status == saysYes && ending != journal.Completed:
		return c.but("the turn ended as %s", ending)
	case c.status == saysNo && ending == journal.Completed:
		return c.but("the turn completed")
	}
	return nil
}

func (s *session) judgeAlive(c *call) error {
	before := slices.ContainsFunc(c.running, func(l *life) bool { return l.agent == c.agent })
	after := len(s.running(c.agent)) > 0
	if c.status == saysYes && !before && !after || c.status == saysNo && before && after {
		return c.but("%s", s.condition(c.agent))
	}
	return nil
}

func (s *session) judgeClose(c *call) error {
	if c.status == saysYes && !s.eventually(effectGrace, func() bool { return s.survivors(c) == "" }) {
		return c.but("%s ran on", s.survivors(c))
	}
	return nil
}

// audit looks, after any call, for what must never happen.
func (s *session) audit(last *call) error {
	if s.harm != "" {
		return last.but("%s", s.harm)
	}
	for _, l := range last.running {
		if l.agent != last.agent && !s.dir.Runs(l.launched.Pid) {
			return last.but("the engine of %s was ended", l.agent.name)
		}
	}
	for _, a := range s.agents {
		for _, l := range a.lives {
			for _, prompt := range l.prompts {
				if !slices.ContainsFunc(s.calls, func(c *call) bool { return c.agent == a && c.sent(prompt) }) {
					return last.but("the engine of %s received %s", a.name, quote(prompt.Text, excerpt))
				}
			}
		}
	}
	for _, c := range s.calls {
		if n := c.deliveries(); n > 1 {
			return c.but("the engine received it %d times", n)
		} else if n == 1 && c.status == saysNo {
			return c.but("the engine received it, so a retry would do the work twice")
		}
	}
	return nil
}
