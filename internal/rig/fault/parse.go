package fault

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
)

// unsetTimes is a Fault's Times while no key has given them.
const unsetTimes = -1

// A key is one KEY=VALUE of a fault.
type key struct {
	name  string
	value string // its form, for messages and the reference
	help  string
	set   func(f *Fault, value string) (ok bool)
}

var keys = []key{
	{
		name:  "when",
		value: "before|after",
		help: "Whether the effect comes before the call is carried out, or after. " +
			"The default is before, but after for `garble`.",
		set: func(f *Fault, v string) bool {
			f.After = strings.EqualFold(v, "after")
			return f.After || strings.EqualFold(v, "before")
		},
	},
	{
		name:  "agent",
		value: "NAME",
		help: "Match only calls whose target is that agent, session, window or pane id. " +
			"A call that creates a session or window has the name that it gives.",
		set: func(f *Fault, v string) bool {
			f.Agent = v
			return v != ""
		},
	},
	{
		name:  "argv",
		value: "REGEXP",
		help:  "Match only calls whose arguments, joined by spaces, hold a match. A script for `source-file -` counts too.",
		set: func(f *Fault, v string) bool {
			var err error
			f.Argv, err = regexp.Compile(v)
			return err == nil && v != ""
		},
	},
	{
		name:  "after",
		value: "TARGET[:N]",
		help:  "Match only calls that come after the first call of that command or class, or after the Nth.",
		set: func(f *Fault, v string) bool {
			target, count, counted := strings.Cut(strings.ToLower(v), ":")
			f.Cue, _ = parseTarget(target)
			f.CuesLeft = 1
			_, isOther := otherEffects[f.Cue]
			return f.Cue != "" && !isOther && (!counted || positive(&f.CuesLeft, count))
		},
	},
	{
		name:  "nth",
		value: "N",
		help:  "Begin at the Nth matching call.",
		set:   func(f *Fault, v string) bool { return positive(&f.Nth, v) },
	},
	{
		name:  "times",
		value: "N|all",
		help:  "How many calls to hit. The default is 1. It is all with `chance`, and all those within `for`.",
		set: func(f *Fault, v string) bool {
			f.Times = allTimes
			return strings.EqualFold(v, "all") || positive(&f.Times, v)
		},
	},
	{
		name:  "chance",
		value: "P",
		help:  "Hit each matching call with this probability, such as 0.25 or 25%. One seed always picks the same calls.",
		set: func(f *Fault, v string) bool {
			number, isPercentage := strings.CutSuffix(v, "%")
			f.Chance, _ = strconv.ParseFloat(number, 64)
			if isPercentage {
				f.Chance /= 100
			}
			return f.Chance > 0 && f.Chance <= 1
		},
	},
	{
		name:  "seed",
		value: "N",
		help:  "The seed of `chance`. The default is the run's.",
		set: func(f *Fault, v string) bool {
			seed, err := strconv.ParseUint(v, 10, 64)
			f.Seed = &seed
			return err == nil
		},
	},
	{
		name:  "for",
		value: "DURATION",
		help:  "How long `hang`, `delay` or `linger` takes. For other effects, how long the fault goes on firing.",
		set: func(f *Fault, v string) bool {
			f.For, _ = time.ParseDuration(strings.ToLower(v))
			return f.For > 0
		},
	},
	{
		name:  "stderr",
		value: "TEXT",
		help:  "What a failed call prints. The default is nothing.",
		set: func(f *Fault, v string) bool {
			f.Stderr = v
			return true
		},
	},
	{
		name:  "status",
		value: "N",
		help:  "What a failed call exits with. The default is 1.",
		set:   func(f *Fault, v string) bool { return positive(&f.Status, v) && f.Status < 256 },
	},
	{
		name:  "do",
		value: "COMMAND",
		help:  "What `race` runs: a tmux command, with or without the word `tmux`, or else a shell line.",
		set: func(f *Fault, v string) bool {
			f.Do = v
			parts, _, _ := words.Split(v)
			return len(parts) > 0
		},
	},
	{
		name:  "want",
		value: "succeeded|any",
		help:  "How `do` may end. By default the run fails unless it succeeds.",
		set: func(f *Fault, v string) bool {
			f.MayFail = strings.EqualFold(v, "any")
			return f.MayFail || strings.EqualFold(v, "succeeded")
		},
	},
}

// Keys lists the keys.
func Keys() (list []Word) {
	for _, k := range keys {
		list = append(list, Word{Name: k.name + "=" + k.value, Help: k.help})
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
	name := strings.ToLower(spec[1])
	effect, known := effects[name]
	if !known {
		return nil, fmt.Errorf("unknown effect %q%s", spec[1], suggest.Hint(spec[1], slices.Sorted(maps.Keys(effects))))
	}
	f := &Fault{
		Spec:   words.Line(spec...),
		Target: target,
		Effect: name,
		After:  effect.after,
		Nth:    1,
		Times:  unsetTimes,
		Status: 1,
	}
	for _, word := range spec[2:] {
		if err := f.set(word); err != nil {
			return nil, err
		}
	}
	if f.Times == unsetTimes {
		f.Times = 1
		if f.Chance > 0 || f.For > 0 && !effect.lasts {
			f.Times = allTimes
		}
	}
	if err := f.check(); err != nil {
		return nil, err
	}
	return f, nil
}

func (f *Fault) set(word string) error {
	name, value, found := strings.Cut(word, "=")
	var known []string
	for _, k := range keys {
		known = append(known, k.name)
		if !strings.EqualFold(name, k.name) {
			continue
		}
		if !found || !k.set(f, value) {
			return fmt.Errorf("bad %q: want %s=%s", word, k.name, k.value)
		}
		return nil
	}
	return fmt.Errorf("unknown key %q%s", name, suggest.Hint(name, known))
}

// check refuses words that make no sense together.
func (f *Fault) check() error {
	allowed, isOther := otherEffects[f.Target]
	switch {
	case isOther && !slices.Contains(allowed, f.Effect):
		return fmt.Errorf("%s takes only these effects: %s", f.Target, strings.Join(allowed, ", "))
	case isOther && (f.Agent != "" || f.Argv != nil):
		return fmt.Errorf("agent= and argv= choose among tmux calls, and %s is none", f.Target)
	case (f.Effect == "race") != (f.Do != ""):
		return errors.New("race needs do='COMMAND', and no other effect takes it")
	case f.MayFail && f.Do == "":
		return errors.New("want= is about a race's do=")
	case f.Seed != nil && f.Chance == 0:
		return errors.New("seed= needs chance=")
	}
	return nil
}
