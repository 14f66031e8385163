package world

import (
	"errors"
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/rig/lineup"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
	"github.com/tmuxsim/tmuxsim/internal/text/whole"
)

// anyNumber is the count of a `happened` with no --count: at least one.
const anyNumber = -1

// A query is the events that `happened` looks for.
type query struct {
	kind journal.Kind
	// conditions are its KEY=REGEXP words, but for agents.
	conditions []condition
	// agents are the values of agent=.
	agents []name
	// count is how many there must be, or anyNumber.
	count int
}

// A condition is KEY=REGEXP.
type condition struct {
	key string
	// text is the regular expression as it was given.
	text    string
	pattern *regexp.Regexp
}

func (w *World) happened(c *call) error {
	q := query{count: anyNumber}
	a, err := w.parse(c, 1, func(fs *flag.FlagSet) { fs.Func("count", "", q.setCount) })
	if err != nil {
		return err
	}
	if err := w.readQuery(&q, a.operands); err != nil {
		return err
	}
	for _, n := range q.agents {
		if _, err := w.awaitAgent(a.ctx, n, a.timeout); err != nil {
			return err
		}
	}
	if !c.Negated && q.count != 0 {
		found, err := w.awaitEvents(a, q)
		if err != nil || found && q.count == anyNumber {
			return err
		}
	}
	events, err := w.settle(a.ctx, a.timeout)
	if err != nil {
		return err
	}
	matches, err := w.tally(q, events, events)
	if err != nil {
		return err
	}
	if holds := matches == q.count || q.count == anyNumber && matches > 0; holds == c.Negated {
		return q.explain(matches, events)
	}
	if q.kind == journal.Launched && (q.count == 0 && !c.Negated || q.count == anyNumber && c.Negated) {
		return w.excuseUnlaunched(q)
	}
	return nil
}

func (q *query) setCount(text string) (err error) {
	q.count, err = strconv.Atoi(text)
	if err != nil || q.count < 0 {
		return errors.New("want a number from 0")
	}
	return nil
}

func (w *World) readQuery(q *query, operands []string) error {
	info, err := journal.Lookup(operands[0])
	if err != nil {
		return usage("%v", err)
	}
	q.kind = info.Kind
	for _, word := range operands[1:] {
		c, err := readCondition(info, word)
		if err != nil {
			return err
		}
		// An empty agent= asks for launches that the runtime did not start.
		if c.key == "agent" && c.text != "" {
			q.agents = append(q.agents, name{text: c.text, pattern: c.pattern})
			continue
		}
		if err := w.checkVocabulary(q.kind, c); err != nil {
			return err
		}
		q.conditions = append(q.conditions, c)
	}
	if w.Live != nil && info.FromEngine && !w.Live.Sees(string(q.kind)) {
		return Skip("real engines do not journal `" + string(q.kind) + "`")
	}
	return nil
}

func readCondition(info journal.KindInfo, word string) (condition, error) {
	key, expression, found := strings.Cut(word, "=")
	base, variable, isVariable := strings.Cut(key, ".")
	c := condition{key: strings.ToLower(base), text: expression}
	if !slices.Contains(info.AllKeys(), c.key) || isVariable && c.key != "env" {
		return c, usage("%s has no key %q%s", info.Kind, base, suggest.Hint(base, info.AllKeys()))
	}
	if isVariable {
		c.key += "." + variable
	}
	if !found {
		return c, usage("bad %q: want KEY=REGEXP", word)
	}
	var err error
	c.pattern, err = whole.Compile(expression)
	if err != nil {
		return c, usage("bad %q: %v", word, err)
	}
	return c, nil
}

// awaitEvents waits until the journal has enough of the events. Each look reads only what is new.
func (w *World) awaitEvents(a assertion, q query) (bool, error) {
	matches := 0
	seen := 0
	return w.watch(a, func(events []journal.Event) (bool, error) {
		if seen == len(events) {
			return false, nil
		}
		more, err := w.tally(q, events, events[seen:])
		matches += more
		seen = len(events)
		return matches >= max(q.count, 1), err
	})
}

// tally counts the events that the query finds among some of the journal's.
func (w *World) tally(q query, all, among []journal.Event) (int, error) {
	var found []*journal.Event
	for i := range among {
		e := &among[i]
		fails := func(c condition) bool { return !slices.ContainsFunc(e.Values(c.key), c.pattern.MatchString) }
		if e.Kind == q.kind && !slices.ContainsFunc(q.conditions, fails) {
			found = append(found, e)
		}
	}
	for _, n := range q.agents {
		if len(found) == 0 {
			break
		}
		agent, err := w.resolve(n, all)
		if err != nil {
			return 0, err
		}
		found = slices.DeleteFunc(found, func(e *journal.Event) bool { return !agent.did(e) })
	}
	return len(found), nil
}

func (q query) explain(matches int, events []journal.Event) error {
	const shown = 8
	events = slices.DeleteFunc(slices.Clone(events), func(e journal.Event) bool { return e.Kind != q.kind })
	if len(events) == 0 {
		return fmt.Errorf("the journal has no event of the kind %s", q.kind)
	}
	report := fmt.Sprintf("the journal has %d such events. Its last of the kind %s:", matches, q.kind)
	for _, e := range events[max(len(events)-shown, 0):] {
		report += "\n  " + strings.TrimSpace(e.Who()+" "+e.Summary(200))
	}
	return errors.New(report)
}

// excuseUnlaunched lets trouble go unmet where the test has shown that it meant the engine not to start.
func (w *World) excuseUnlaunched(q query) error {
	// That it was not launched in some particular way says nothing of that.
	if slices.ContainsFunc(q.conditions, func(c condition) bool { return c.key != "engine" }) {
		return nil
	}
	return w.ChangeLineup(func(u *lineup.Lineup) {
		u.Settle(func(l lineup.Line) bool {
			return !slices.ContainsFunc(q.conditions, func(c condition) bool { return !c.pattern.MatchString(l.Program) })
		})
	})
}
