package fault

import (
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/tmux/cmdline"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// A Subject is a call, as faults see it.
type Subject struct {
	other    string         // its target, if it is no tmux call
	commands []lang.Command // all that it may run
	args     []string
	script   []byte // that it reads for source-file -
	locator  Locator
	// names holds what each -t that a fault asks about is called. Locate fills it.
	names map[string][]string
}

// Other is the Subject for Procs, PS or Caller.
func Other(target string) Subject { return Subject{other: target} }

// Tmux is the Subject for a tmux call. Stdin is called only if a script is read from it,
// and the locator only if a fault has agent=.
func Tmux(args []string, stdin func() []byte, locator Locator) Subject {
	s := Subject{args: args, locator: locator}
	if global, err := cmdline.Parse(args); err == nil {
		s.commands = lang.Flatten(global.Command, func() []byte {
			s.script = stdin()
			return s.script
		})
	}
	return s
}

// Locate looks up the targets that faults with agent= need. Call it before Take, and with no lock held.
func (s Subject) Locate(armed Set, now time.Time) Subject {
	s.names = nil
	for _, f := range armed {
		if f.Agent == "" || f.spent(now) || !s.fits(f) {
			continue
		}
		if s.names == nil {
			s.names = map[string][]string{}
		}
		for _, c := range s.aimedCommands(f.Target) {
			if target := c.Get('t'); !creates(c) && s.names[target] == nil {
				s.names[target] = append(writtenNames(target), locate(s.locator, target)...)
			}
		}
	}
	return s
}

func (s Subject) matches(f *Fault) bool {
	return s.fits(f) && (f.Agent == "" || slices.ContainsFunc(s.aimedCommands(f.Target), func(c lang.Command) bool {
		if creates(c) {
			return slices.Contains(givenNames(c), f.Agent)
		}
		return slices.Contains(s.names[c.Get('t')], f.Agent)
	}))
}

// cues reports whether this is a call that a fault's after= is waiting for.
func (s Subject) cues(f *Fault) bool { return f.CuesLeft > 0 && s.fits(&Fault{Target: f.Cue}) }

// fits is matches, but for agent=.
func (s Subject) fits(f *Fault) bool {
	switch {
	case len(s.commands) == 0:
		return f.Target == s.other
	case f.Target == readOnly && slices.ContainsFunc(s.commands, Changes):
		return false
	case !slices.ContainsFunc(s.commands, func(c lang.Command) bool { return covers(f.Target, c) }):
		return false
	}
	return f.Argv == nil || f.Argv.MatchString(strings.Join(s.args, " ")) || s.script != nil && f.Argv.Match(s.script)
}
