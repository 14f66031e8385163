// Package fault makes calls go wrong on demand, the same way on every backend.
package fault

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
)

// A Fault is one armed `TARGET EFFECT [KEY=VALUE...]`, and how far it has come.
type Fault struct {
	Spec   string        `json:"spec"`
	Target string        `json:"target"`
	Effect string        `json:"effect"`
	After  bool          `json:"after,omitempty"`
	Nth    int           `json:"nth"`
	Times  int           `json:"times"` // 0 is all
	For    time.Duration `json:"for,omitempty"`
	Stderr string        `json:"stderr,omitempty"`
	Status int           `json:"status"`
	Do     string        `json:"do,omitempty"`
	Dir    string        `json:"dir,omitempty"` // where it was armed, which is where Do runs

	Seen       int       `json:"seen"`
	Fired      int       `json:"fired"`
	FirstFired time.Time `json:"first_fired,omitzero"`
}

// A Call is what a fault wraps. Each backend has its own.
type Call interface {
	// Run makes the call, and holds its output back.
	Run() Reply
	// Wait blocks for d, or for ever if d is 0. It reports false if the caller gave up meanwhile.
	Wait(d time.Duration) bool
	// Crash kills the server that the call is for.
	Crash()
	// Do runs a tmux command or a shell line, past any fault.
	Do(line, dir string)
	// Linger keeps the caller's pipes open for d after the call has ended.
	Linger(d time.Duration)
}

// A Reply is what the caller gets.
type Reply struct {
	Stdout []byte
	Stderr []byte
	Status int
}

// An effect is one way to go wrong. Each has a file of its own.
type effect struct {
	help  string
	after bool // the default of when=
	// lasts says that for= is how long the effect takes, and not how long the fault stays armed.
	lasts bool
	apply func(*Fault, Call) Reply
}

var effects = map[string]effect{
	"fail":   fail,
	"hang":   hang,
	"delay":  delay,
	"ignore": ignore,
	"garble": garble,
	"crash":  crash,
	"race":   race,
	"linger": linger,
}

// Apply makes the call go wrong.
func (f *Fault) Apply(c Call) Reply { return effects[f.Effect].apply(f, c) }

// runFirst makes the call if the effect comes after it. Its reply is lost.
func (f *Fault) runFirst(c Call) {
	if f.After {
		c.Run()
	}
}

// failure is the reply that stderr= and status= describe.
func (f *Fault) failure() Reply {
	if f.Stderr == "" {
		return Reply{Status: f.Status}
	}
	return Reply{Stderr: []byte(f.Stderr + "\n"), Status: f.Status}
}

// A Word is a target, effect or key, for the reference.
type Word struct {
	Name string
	Help string
}

// Effects lists the effects.
func Effects() (list []Word) {
	for _, name := range slices.Sorted(maps.Keys(effects)) {
		list = append(list, Word{name, effects[name].help})
	}
	return list
}

var keys = []struct {
	name, value, help string
	set               func(f *Fault, value string) bool
}{
	{
		"when",
		"before|after",
		"Whether the effect comes before the call is carried out, or after. The default is before, but after for `garble`.",
		func(f *Fault, v string) bool {
			f.After = strings.EqualFold(v, "after")
			return f.After || strings.EqualFold(v, "before")
		},
	},
	{"nth", "N", "Begin at the Nth matching call.", func(f *Fault, v string) bool { return positive(&f.Nth, v) }},
	{"times", "N|all", "How many calls to hit. The default is 1, or all those within `for`.",
		func(f *Fault, v string) bool {
			f.Times = 0
			return strings.EqualFold(v, "all") || positive(&f.Times, v)
		}},
	{
		"for",
		"DURATION",
		"How long `hang`, `delay` or `linger` takes. For other effects, how long the fault goes on firing.",
		func(f *Fault, v string) bool {
			f.For, _ = time.ParseDuration(strings.ToLower(v))
			return f.For > 0
		},
	},
	{
		"stderr",
		"TEXT",
		"What a failed call prints. The default is nothing.",
		func(f *Fault, v string) bool { f.Stderr = v; return true },
	},
	{
		"status",
		"N",
		"What a failed call exits with. The default is 1.",
		func(f *Fault, v string) bool { return positive(&f.Status, v) && f.Status < 256 },
	},
	{"do", "COMMAND", "What `race` runs: a tmux command, with or without the word `tmux`, or else a shell line.",
		func(f *Fault, v string) bool {
			f.Do = v
			parts, _, _ := words.Split(v)
			return len(parts) > 0
		}},
}

// Keys lists the keys.
func Keys() (list []Word) {
	for _, key := range keys {
		list = append(list, Word{key.name + "=" + key.value, key.help})
	}
	return list
}

func positive(into *int, text string) bool {
	*into, _ = strconv.Atoi(text)
	return *into > 0
}

// Parse reads TARGET EFFECT [KEY=VALUE...].
func Parse(spec []string) (*Fault, error) {
	if len(spec) < 2 {
		return nil, errors.New("a fault is TARGET EFFECT [KEY=VALUE...], as in: @kill fail when=after")
	}
	target, err := parseTarget(strings.ToLower(spec[0]))
	if err != nil {
		return nil, err
	}
	f := &Fault{Spec: words.Line(spec...), Target: target, Effect: strings.ToLower(spec[1]), Nth: 1, Times: -1, Status: 1}
	effect, ok := effects[f.Effect]
	f.After = effect.after
	if !ok {
		return nil, fmt.Errorf("unknown effect %q%s", spec[1], suggest.Hint(spec[1], slices.Sorted(maps.Keys(effects))))
	}
	for _, word := range spec[2:] {
		if err := f.set(word); err != nil {
			return nil, err
		}
	}
	if f.Times < 0 && f.For > 0 && !effect.lasts {
		f.Times = 0
	} else if f.Times < 0 {
		f.Times = 1
	}
	if allowed, limited := onlyEffects[target]; limited && !slices.Contains(allowed, f.Effect) {
		return nil, fmt.Errorf("%s takes only these effects: %s", target, strings.Join(allowed, ", "))
	}
	if (f.Effect == "race") != (f.Do != "") {
		return nil, errors.New("race needs do='COMMAND', and no other effect takes it")
	}
	return f, nil
}

func (f *Fault) set(word string) error {
	name, value, found := strings.Cut(word, "=")
	var known []string
	for _, key := range keys {
		known = append(known, key.name)
		if !strings.EqualFold(name, key.name) {
			continue
		}
		if !found || !key.set(f, value) {
			return fmt.Errorf("bad %q: want %s=%s", word, key.name, key.value)
		}
		return nil
	}
	return fmt.Errorf("unknown key %q%s", name, suggest.Hint(name, known))
}

// A Set is the faults that are armed, oldest first.
type Set []*Fault

// Take counts a call against every fault that it matches, and returns the first that is due, if any.
func (s Set) Take(subject Subject, now time.Time) (taken *Fault) {
	for _, f := range s {
		if f.spent(now) || !subject.matches(f.Target) {
			continue
		}
		f.Seen++
		if taken == nil && f.Seen >= f.Nth {
			f.Fired++
			if f.Fired == 1 {
				f.FirstFired = now
			}
			taken = f
		}
	}
	return taken
}

// Concerns reports whether a call counts against any fault.
func (s Set) Concerns(subject Subject, now time.Time) bool {
	return slices.ContainsFunc(s, func(f *Fault) bool { return !f.spent(now) && subject.matches(f.Target) })
}

// Pass counts a call as Take does, unless a fault is due. Then it changes nothing, and reports false.
func (s Set) Pass(subject Subject, now time.Time) bool {
	trial := make(Set, len(s))
	for i, f := range s {
		trial[i] = new(*f)
	}
	if trial.Take(subject, now) != nil {
		return false
	}
	copy(s, trial)
	return true
}

func (f *Fault) spent(now time.Time) bool {
	over := f.Fired > 0 && f.For > 0 && !effects[f.Effect].lasts && now.Sub(f.FirstFired) > f.For
	return over || f.Times > 0 && f.Fired >= f.Times
}

// Live reports whether any fault can still fire. If none can, a call need not be parsed.
func (s Set) Live(now time.Time) bool {
	return slices.ContainsFunc(s, func(f *Fault) bool { return !f.spent(now) })
}

// Unfired returns an error for each fault that never fired, since it tested nothing.
func (s Set) Unfired() error {
	var errs []error
	for _, f := range s {
		if f.Fired == 0 {
			errs = append(errs, fmt.Errorf("the fault `%s` never fired: %d calls matched it", f.Spec, f.Seen))
		}
	}
	return errors.Join(errs...)
}
