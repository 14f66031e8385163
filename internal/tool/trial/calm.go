package trial

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig/check"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/whole"
)

const calmFormat = 1

// Calm is what a program's calm runs have in common. A finding's scenario stores it.
// Every text in it is a regular expression for a whole text.
type Calm struct {
	Format int `json:"format"`
	// Seconds is how long the slowest took.
	Seconds float64 `json:"seconds"`
	// Agents are the names that it gave.
	Agents []string `json:"agents"`
	// Prompts are those that any run sent. The most literal come first, and a prompt is the first that it matches.
	Prompts []Expected `json:"prompts"`
	// Decisions are the approvals, updates, shell lines and gates that any run had.
	Decisions []string `json:"decisions,omitempty"`
	// Left is the most of each thing that a run left.
	Left map[string]int `json:"left,omitempty"`
}

// An Expected is one prompt of the calm runs.
type Expected struct {
	Text string `json:"text"`
	// To is the agent that got it. It is empty if that varies.
	To string `json:"to,omitempty"`
	// Least is the fewest times that a run delivered it.
	Least int `json:"least"`
	// Completed is the fewest of its turns that completed while the program ran.
	Completed int `json:"completed"`
	// Most is the most times that one launch got it.
	Most int `json:"most"`
}

func (c *Calm) took() time.Duration { return time.Duration(c.Seconds * float64(time.Second)) }

// Learn finds what some calm runs have in common, or says why that is too little to judge by.
func Learn(runs []*Trial) (*Calm, error) {
	c := &Calm{Format: calmFormat, Left: map[string]int{}}
	var stories []*Story
	for _, t := range runs {
		stories = append(stories, t.Story())
		c.Seconds = max(c.Seconds, math.Ceil(t.Took.Seconds()))
		raise(c.Left, t.Left)
	}
	names := NameWording(stories)
	c.Agents = patterns(names, stories, (*Story).agents)
	c.Decisions = patterns(wordingOf(stories, (*Story).decisions), stories, (*Story).decisions)
	for _, text := range patterns(wordingOf(stories, (*Story).prompts), stories, (*Story).prompts) {
		c.Prompts = append(c.Prompts, c.expect(text, names, stories)...)
	}
	return c, c.checkSteady(stories)
}

// NameWording is that of the agents' names.
func NameWording(stories []*Story) Wording { return wordingOf(stories, (*Story).agents) }

func wordingOf(stories []*Story, texts func(*Story) []string) Wording {
	var runs [][]string
	for _, s := range stories {
		runs = append(runs, texts(s))
	}
	return LearnWording(runs)
}

// patterns returns the distinct ones of some texts, with the most literal first.
func patterns(w Wording, stories []*Story, texts func(*Story) []string) []string {
	found := map[string]bool{}
	for _, s := range stories {
		for _, text := range texts(s) {
			found[w.Pattern(text)] = true
		}
	}
	return slices.SortedFunc(maps.Keys(found), func(a, b string) int {
		return cmp.Or(cmp.Compare(strings.Count(a, anyWord), strings.Count(b, anyWord)), len(b)-len(a), cmp.Compare(a, b))
	})
}

func (s *Story) agents() (names []string) {
	for _, l := range s.Lives {
		names = append(names, l.Agent)
	}
	return names
}

func (s *Story) prompts() (texts []string) {
	for _, l := range s.Lives {
		for _, p := range l.Prompts {
			texts = append(texts, p.Text)
		}
	}
	return texts
}

func (s *Story) decisions() (texts []string) {
	for i := range s.events {
		if text := decisionOf(&s.events[i]); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// decisionOf describes an event that only a deliberate key should bring about.
func decisionOf(e *journal.Event) string {
	switch {
	case e.Kind == journal.Approved && check.ByKey(*e), e.Kind == journal.Shell:
		return string(e.Kind) + " " + e.Text
	case e.Kind == journal.Gate:
		return "gate " + e.Name + " " + e.Choice
	case e.Kind == journal.Updated:
		return string(e.Kind)
	}
	return ""
}

// expect returns a prompt once for each agent that gets it in every run, or else once for any agent.
func (c *Calm) expect(text string, names Wording, stories []*Story) []Expected {
	var aimed []Expected
	general := c.measure(Expected{Text: text}, stories)
	delivered := 0
	for _, agent := range c.Agents {
		if x := c.measure(Expected{Text: text, To: agent}, stories); x.Least > 0 && names.IsSteady(Shown(agent)) {
			aimed = append(aimed, x)
			delivered += x.Least
		}
	}
	if delivered == 0 || delivered != general.Least {
		return []Expected{general}
	}
	return aimed
}

// measure fills in how often the runs delivered a prompt.
func (c *Calm) measure(x Expected, stories []*Story) Expected {
	x.Least = math.MaxInt
	x.Completed = math.MaxInt
	for _, story := range stories {
		delivered := 0
		completed := 0
		for _, got := range c.deliveries(x, story) {
			x.Most = max(x.Most, len(got.prompts))
			for _, p := range got.prompts {
				delivered++
				if p.Ending == journal.Completed && p.EndedAt.Before(story.ended) {
					completed++
				}
			}
		}
		x.Least = min(x.Least, delivered)
		x.Completed = min(x.Completed, completed)
	}
	return x
}

// A delivery is the times that one launch got one expected prompt.
type delivery struct {
	life    *Life
	prompts []*Prompt
}

func (c *Calm) deliveries(x Expected, s *Story) []delivery {
	var found []delivery
	for _, l := range s.Lives {
		// A program may well give a task that went wrong to an agent with a new name.
		if x.To != "" && !matches(x.To, l.Agent) && matchesAny(c.Agents, l.Agent) {
			continue
		}
		got := delivery{life: l}
		for _, p := range l.Prompts {
			if matches(x.Text, p.Text) && cmp.Or(c.patternOf(p.Text), x.Text) == x.Text {
				got.prompts = append(got.prompts, p)
			}
		}
		if got.prompts != nil {
			found = append(found, got)
		}
	}
	return found
}

// patternOf returns the first expected prompt that a text is, if any.
func (c *Calm) patternOf(text string) string {
	for _, x := range c.Prompts {
		if matches(x.Text, text) {
			return x.Text
		}
	}
	return ""
}

// steadyPrompts counts those that every run delivered.
func (c *Calm) steadyPrompts() (count int) {
	for _, x := range c.Prompts {
		count += x.Least
	}
	return count
}

// IsExact reports whether every run had as many launches, and every expected prompt, as each other.
func (c *Calm) IsExact(runs []*Trial) bool {
	first := runs[0].Story()
	return !slices.ContainsFunc(runs, func(t *Trial) bool {
		s := t.Story()
		return len(s.Lives) != len(first.Lives) || len(s.prompts()) != c.steadyPrompts()
	})
}

// checkSteady refuses runs with no engine, and those in which most prompts come and go by themselves.
func (c *Calm) checkSteady(stories []*Story) error {
	most := 0
	for _, s := range stories {
		if len(s.Lives) == 0 {
			return errors.New("it launched no engine, so there is nothing to explore")
		}
		most = max(most, len(s.prompts()))
	}
	if steady := c.steadyPrompts(); most > 0 && 2*steady <= most {
		return fmt.Errorf("it is too unsteady to judge by: only %d of %d prompts were the same in every run", steady, most)
	}
	return nil
}

// compiled keeps the patterns that have been used, since every trial uses the same few.
var compiled sync.Map

func matches(pattern, text string) bool {
	known, ok := compiled.Load(pattern)
	if !ok {
		expression, err := whole.Compile(pattern)
		if err != nil {
			return false // reading a file has refused it
		}
		known, _ = compiled.LoadOrStore(pattern, expression)
	}
	return known.(*regexp.Regexp).MatchString(text)
}

func matchesAny(patterns []string, text string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, text) })
}

// check refuses a stored Calm whose patterns are invalid.
func (c *Calm) check() error {
	all := slices.Concat(c.Agents, c.Decisions)
	for _, x := range c.Prompts {
		all = append(all, x.Text, x.To)
	}
	for _, pattern := range all {
		if _, err := whole.Compile(pattern); err != nil {
			return err
		}
	}
	return nil
}
