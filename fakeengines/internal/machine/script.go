package machine

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// A rule is the turn settings after one on=, or those of a line that come before any.
type rule struct {
	pattern *regexp.Regexp // nil for every prompt
	nth     int            // the first matching prompt that it serves, from 1
	times   int            // how many it serves; zero is all
	edits   []func(*driver.Turn)
	steps   []step
	// details are the write-text=, output= and choices= that no step has taken yet.
	details map[driver.StepKind]string
	// failsAfter is how many of its steps come before its failure, if it has one.
	failsAfter *int
}

type step struct {
	driver.Step
	detailed bool // its rule gave it a Detail
}

// rule returns the one that the words are adding to.
func (s *Settings) rule() *rule {
	if s.open == nil {
		s.beginRule(nil)
	}
	return s.open
}

func (s *Settings) beginRule(pattern *regexp.Regexp) {
	s.open = &rule{pattern: pattern, nth: 1, details: map[driver.StepKind]string{}}
	s.rules = append(s.rules, s.open)
}

func (r *rule) addStep(s driver.Step) {
	detail, detailed := r.details[s.Kind]
	if detailed {
		s.Detail = detail
		delete(r.details, s.Kind)
	}
	r.steps = append(r.steps, step{Step: s, detailed: detailed})
}

// addDetail gives a detail to the last step of its kind, or else keeps it for the next.
func (r *rule) addDetail(kind driver.StepKind, detail string) {
	if last := r.last(kind); last != nil && !last.detailed {
		last.Detail = detail
		last.detailed = true
		return
	}
	r.details[kind] = detail
}

func (r *rule) last(kind driver.StepKind) *step {
	for i := len(r.steps) - 1; i >= 0; i-- {
		if r.steps[i].Kind == kind {
			return &r.steps[i]
		}
	}
	return nil
}

// markFailure notes that the turn goes wrong here. An approval or a write alone never comes before a failure.
func (r *rule) markFailure() {
	r.failsAfter = new(0)
	if slices.ContainsFunc(r.steps, func(s step) bool { return s.Kind != driver.Approval && s.Kind != driver.WriteFile }) {
		*r.failsAfter = len(r.steps)
	}
}

// A Script chooses the turns of one launch.
type Script struct {
	set     *Settings
	matched map[*rule]int // how many prompts each rule's pattern has matched
}

// NewScript begins a launch's script.
func NewScript(set *Settings) *Script { return &Script{set: set, matched: map[*rule]int{}} }

// Launched is the effect that a life begins with.
func (s *Script) Launched(l driver.Launch) driver.Effects {
	return driver.Effects{Events: []journal.Event{launched(s.set, l)}}
}

// Next says how the next prompt is answered. Each rule that serves it lies on top of those before.
func (s *Script) Next(prompt string) driver.Turn {
	t := s.set.program.plainTurn()
	details := map[driver.StepKind]string{}
	for _, r := range s.set.rules {
		if s.serves(r, prompt, t.Values) {
			r.apply(&t, details)
		}
	}
	t.Steps = slices.DeleteFunc(t.Steps, func(s driver.Step) bool { return s.Text == "" && s.Kind != driver.Background })
	t.FailsAfter = min(t.FailsAfter, len(t.Steps))
	if len(t.Steps) == 2 && t.Steps[0].Kind == driver.WriteFile && t.Steps[1].Kind == driver.Approval {
		slices.Reverse(t.Steps) // one approval guards one write, whichever was written first
	}
	return t
}

func (p *Program) plainTurn() driver.Turn {
	return driver.Turn{
		For:     p.Turn.For,
		Reply:   p.Turn.Reply,
		Retries: p.Turn.Retries,
		Values:  map[string]string{driver.Output: ""},
	}
}

// serves counts a prompt against a rule. If the rule is to answer it, the pattern's named groups are added to values.
func (s *Script) serves(r *rule, prompt string, values map[string]string) bool {
	if r.pattern == nil {
		return true
	}
	groups := r.pattern.FindStringSubmatch(prompt)
	if groups == nil {
		return false
	}
	s.matched[r]++
	if n := s.matched[r]; n < r.nth || r.times > 0 && n >= r.nth+r.times {
		return false
	}
	for i, name := range slices.Backward(r.pattern.SubexpNames()) {
		if _, taken := values[name]; name != "" && (!taken || groups[i] != "") {
			values[name] = groups[i]
		}
	}
	return true
}

// apply lays the rule on a turn. Its steps replace the earlier steps of their kinds, whose details they may inherit.
func (r *rule) apply(t *driver.Turn, inherited map[driver.StepKind]string) {
	for _, edit := range r.edits {
		edit(t)
	}
	t.Steps = slices.DeleteFunc(t.Steps, func(s driver.Step) bool { return r.last(s.Kind) != nil })
	if r.failsAfter != nil {
		t.FailsAfter = *r.failsAfter
		if t.FailsAfter > 0 {
			t.FailsAfter += len(t.Steps)
		}
	}
	for _, s := range r.steps {
		if !s.detailed && s.Kind != driver.MCP {
			s.Detail = inherited[s.Kind]
		}
		t.Steps = append(t.Steps, s.Step)
	}
	for kind, detail := range r.details {
		inherited[kind] = detail
	}
	for i := len(t.Steps) - 1; i >= 0; i-- {
		s := &t.Steps[i]
		if slices.ContainsFunc(t.Steps[i+1:], func(later driver.Step) bool { return later.Kind == s.Kind }) {
			continue
		}
		if detail, left := r.details[s.Kind]; left {
			s.Detail = detail
		}
		inherited[s.Kind] = s.Detail
	}
}

// steerable are the settings, besides those of turns, that can change a running engine.
var steerable = []string{"exit", "exit-text", "dialog", "dialog-text", "draft"}

// Steer lays more words on the script, and returns the keys among them that act at once.
func (s *Script) Steer(words ...string) (now []string, err error) {
	set, err := s.set.With(words...)
	if err != nil {
		return nil, err
	}
	for _, word := range words {
		key, _, _ := strings.Cut(word, "=")
		row, _ := findSetting(key) // With has checked it
		switch {
		case slices.Contains(steerable, row.Key):
			now = append(now, row.Key)
		case row.Group != turnGroup && row.Group != stepGroup:
			return nil, fmt.Errorf("%s cannot change in a running engine; only the settings of turns can, and %s",
				row.Key, strings.Join(steerable, ", "))
		}
	}
	s.set = set
	return now, nil
}

// anyValue finds each ${NAME}, so that JSON can be checked before the values are known.
const anyValue = `\$\{\w+\}`

// parseToolCall reads `SERVER.TOOL JSON`.
func parseToolCall(text string) (driver.Step, error) {
	text = strings.TrimSpace(text)
	end := strings.IndexAny(text+" ", " \t\r\n")
	call := driver.Step{Kind: driver.MCP, Text: text[:end], Detail: strings.TrimSpace(text[end:])}
	if server, tool, _ := strings.Cut(call.Text, "."); server == "" || tool == "" {
		return call, fmt.Errorf("want SERVER.TOOL and its JSON input, not %q", text)
	}
	if call.Detail == "" {
		call.Detail = "{}"
	}
	trial := call
	trial.Detail = regexp.MustCompile(anyValue).ReplaceAllString(call.Detail, "0")
	_, err := new(driver.Turn).Input(trial)
	return call, err
}

var errNoPattern = errors.New("it must follow an on=; on=. matches every prompt")
