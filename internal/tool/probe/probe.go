package probe

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/tmuxsim/tmuxsim/internal/rig/lineup"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/tool/live"
	"github.com/tmuxsim/tmuxsim/runtime"
)

const (
	// quietTime is how long an answer must stand, and patience how long a real engine has to give the fake's.
	quietTime = 600 * time.Millisecond
	patience  = 6 * time.Second
)

// Options say what to compare.
type Options struct {
	Fake    lineup.Line
	Profile string // an engine's name, or the path of a profile
	// Setup logs the real engine in to the model API. With none, only the states of its screens are compared.
	Setup *live.Setup
	Tmux  string
	// Recorded, if it is not nil, is what the real engine did in an earlier run, by check. It then need not be installed.
	Recorded map[string]string
	Only     []string // the groups of checks to run, or none for all
}

// A Finding is what one input did to the fake and to the real engine.
type Finding struct {
	Check string `json:"check"`
	Fake  string `json:"fake"`
	Real  string `json:"real"`
	// Profile says that the check was of the profile alone. Fake is then what was wanted.
	Profile bool `json:"profile,omitempty"`
}

// Differs reports whether the two disagree.
func (f Finding) Differs() bool { return f.Fake != f.Real }

// String is the finding for a person to read. Findings of many lines are shown by their difference.
func (f Finding) String() string {
	lines := strings.Count(f.Real, "\n") + 1
	long := strings.Contains(f.Fake+f.Real, "\n")
	switch {
	case f.Profile && f.Differs():
		return "FAILS    " + f.Check + ": " + strings.ReplaceAll(f.Real, "\n", "\n           ")
	case f.Profile:
		return "ok       " + f.Check
	case f.Differs() && long:
		return "DIFFERS  " + f.Check + "\n" + string(diff.Diff("real", []byte(f.Real+"\n"), "fake", []byte(f.Fake+"\n")))
	case f.Differs():
		return fmt.Sprintf("DIFFERS  %s\n           fake: %s\n           real: %s", f.Check, f.Fake, f.Real)
	case long:
		return fmt.Sprintf("same     %s: %d lines", f.Check, lines)
	}
	return fmt.Sprintf("same     %s: %s", f.Check, f.Real)
}

// A subject is the fake or the real engine on a bench.
type subject struct {
	*bench
	Options
	name      string
	gates     []string
	journal   journal.Reader
	events    []string        // what the engine has done since the last finding
	journaled []journal.Event // its events since the exchange began

	listings int // how often its MCP server should have been asked for its tools

	findings map[string]string // the fake's, by check
	report   func(Finding)     // nil for the fake
}

// Compare gives the same inputs to a fake and to its installed program, and reports each finding as it comes.
func Compare(ctx context.Context, o Options, report func(Finding)) error {
	fake, err := live.Load(o.Fake)
	if err != nil {
		return err
	}
	if live.Installed(fake.Name()) == "" && o.Recorded == nil {
		return fmt.Errorf("%s is not installed, so there is nothing to probe", fake.Name())
	}
	s := subject{Options: o, name: fake.Name(), findings: map[string]string{}}
	s.gates, _ = fake.Gates()
	if err := s.runChecks(ctx); err != nil {
		return err
	}
	if o.Recorded == nil {
		s.report = report
		return s.runChecks(ctx)
	}
	for _, check := range slices.Sorted(maps.Keys(s.findings)) {
		recorded, has := o.Recorded[check]
		if !has {
			return fmt.Errorf("the recording lacks the check %q; choose its groups with --only", check)
		}
		report(Finding{Check: check, Fake: s.findings[check], Real: recorded})
	}
	return nil
}

// examine runs some checks on a new bench.
func (s subject) examine(ctx context.Context, check func(*subject)) (err error) {
	s.bench, err = newBench(ctx, s.Tmux)
	if err != nil {
		return err
	}
	s.journal.Path = s.dir.Journal()
	switch {
	case s.isFake():
	case s.scripted():
		s.fail(s.Setup.Install(s.dir, s.name))
	default:
		s.fail(live.Install(s.dir, s.name))
	}
	check(&s)
	return s.close()
}

func (s *subject) isFake() bool { return s.report == nil }

// scripted reports whether the real engine talks to the model API, through which its gates and turns are arranged.
func (s *subject) scripted() bool { return s.Setup != nil }

// arrange gives the next launches their settings.
func (s *subject) arrange(settings ...string) {
	setup := s.Fake
	if s.scripted() {
		setup.Settings = append(settings, setup.Settings...)
	}
	setup.Program = s.name
	s.fail(s.dir.AddEngine(setup))
}

func (s *subject) launch(spec runtime.Spec, settings ...string) {
	s.arrange(settings...)
	spec.Engine = s.Profile
	spec.Cols = 120
	spec.Rows = 40
	s.start(s.sandboxed(spec))
	s.steady(0, startTime, func() (string, bool) {
		state := s.status().State
		return "", state != runtime.Starting && state != runtime.Unseen
	})
	s.pause(quietTime) // past any time in which it drops keys
	s.look()
	s.events = nil
}

// launchReady starts the engine and passes its gates.
func (s *subject) launchReady(settings ...string) {
	s.launch(runtime.Spec{Accept: s.gates}, append([]string{"gates=none"}, settings...)...)
	if s.err == nil {
		_, err := s.agent.Await(s.ctx, runtime.Ready)
		s.fail(err)
	}
}

// look describes the engine's state, and what it has done.
func (s *subject) look() string {
	status := s.status()
	events, err := s.journal.Next()
	s.fail(err)
	s.journaled = append(s.journaled, events...)
	for _, e := range events {
		switch {
		case !s.scripted():
		case e.Kind == journal.Submitted:
			s.events = append(s.events, "sent "+abridge(e.Text))
		case e.Kind == journal.Approved || e.Kind == journal.Updated:
			s.events = append(s.events, string(e.Kind))
		}
	}
	state := status.String()
	switch {
	case status.State == runtime.Exited:
		state = fmt.Sprintf("exited %d", status.ExitStatus)
	case status.State == runtime.Approval && status.Options != nil && status.Selected >= 0:
		// Its other labels quote the command.
		state += fmt.Sprintf(" on %q", status.Options[status.Selected])
	case status.Options != nil:
		state += fmt.Sprintf(" on %d of %q", status.Selected+1, status.Options)
	}
	return strings.Join(append([]string{strings.ReplaceAll(state, s.dir.Root, "")}, s.events...), ", ")
}

func abridge(text string) string {
	chars := []rune(text)
	if len(chars) <= 60 {
		return fmt.Sprintf("%q", text)
	}
	return fmt.Sprintf("%q…%q (%d bytes)", string(chars[:20]), string(chars[len(chars)-10:]), len(text))
}

// observe makes a finding, once the engine is at rest.
func (s *subject) observe(check string) {
	seen := ""
	// An engine that is still starting or busy may only be slow, so it gets longer.
	for _, limit := range []time.Duration{patience, startTime} {
		seen = s.steady(quietTime, limit, func() (string, bool) {
			seen := s.look()
			if !s.isFake() {
				return seen, seen == s.findings[check]
			}
			return seen, !strings.HasPrefix(seen, string(runtime.Starting))
		})
		slow := strings.HasPrefix(seen, string(runtime.Busy)) || strings.HasPrefix(seen, string(runtime.Starting))
		if s.isFake() || seen == s.findings[check] || !slow {
			break
		}
	}
	s.find(check, seen)
	s.events = nil
}

func (s *subject) find(check, seen string) {
	switch {
	case s.err != nil:
	case s.isFake():
		s.findings[check] = seen
	default:
		s.report(Finding{Check: check, Fake: s.findings[check], Real: seen})
	}
}

// clear empties the input box, or else starts the engine again.
func (s *subject) clear() {
	if s.steady(0, 3*time.Second, func() (string, bool) {
		state := s.status().State
		if state == runtime.Draft {
			s.keys("C-e", "C-u", "BSpace")
		}
		return string(state), state == runtime.Ready
	}) != string(runtime.Ready) {
		s.launchReady()
	}
	s.look()
	s.events = nil
}

// firstFolded finds the smallest size, up to most, at which a paste is not shown as its text.
func (s *subject) firstFolded(most int, text func(size int) string) string {
	return s.smallest(1, most, func(size int) bool {
		s.clear()
		s.send(bracketed, text(size))
		draft := s.steady(3*pollTime, patience, func() (string, bool) {
			draft := s.status().Draft
			return draft, draft != ""
		})
		return draft != "" && !strings.Contains(draft, "zq")
	})
}

// firstJoined finds the smallest read, up to most, whose line break sends nothing.
func (s *subject) firstJoined(most int) string {
	const firstLine = "zq\n"
	wait := patience // a real engine may show the text for a while before it sends it
	if s.isFake() {
		wait = quietTime
	}
	joined := func(size int) bool {
		s.clear()
		s.send(unframed, firstLine+strings.Repeat("x", size-len(firstLine)))
		sent := false
		s.steady(0, wait, func() (string, bool) {
			// An engine is busy well before the model hears of it.
			sent = strings.HasPrefix(s.look(), string(runtime.Busy)) || s.events != nil
			return "", sent
		})
		s.steady(quietTime, startTime, func() (string, bool) { // until the turns that it began are over
			seen := s.look()
			return seen, !strings.HasPrefix(seen, string(runtime.Busy))
		})
		return !sent
	}
	return s.smallest(len(firstLine)+1, most, func(size int) bool {
		// A real engine that goes by the time between keys splits a read when it is held up, so it gets a second try.
		return joined(size) || !s.isFake() && joined(size)
	})
}

// smallest searches for the size from which something holds.
func (s *subject) smallest(least, most int, holds func(size int) bool) string {
	size := least + sort.Search(most-least+1, func(i int) bool { return holds(least + i) })
	if size > most {
		return fmt.Sprintf("more than %d", most)
	}
	return fmt.Sprint(size)
}
