package hunt

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/tool/trial"
)

// A stage is how far an engine must have come in the calm run for a misbehaviour to suit it.
type stage int

const (
	launched stage = iota
	// gated is an engine that had a gate answered.
	gated
	// prompted is one that got a prompt in its input box.
	prompted
	// closed is one that the program ended.
	closed
)

// A misbehaviour is one that any engine can have.
type misbehaviour struct {
	stage stage
	// settings bring it about. LONG stands for more time than the calm run gave the engine.
	settings []string
	// kind is the known kind of failure that it leads to.
	kind string
	// traits are its trouble's.
	traits trait
}

var misbehaviours = []misbehaviour{
	{stage: prompted, settings: []string{"drop-enters=1"}, kind: "enter-swallowed"},
	{stage: launched, settings: []string{"exit=1"}, kind: "early-exit", traits: vacates},
	{stage: closed, settings: []string{"ignore-signals=HUP,TERM"}, kind: "orphans"},
	{stage: prompted, settings: []string{"draft=deploy only if"}, kind: "draft-collision"},
	{stage: prompted, settings: []string{"dialog=approval"}, kind: "mid-session-dialog"},
	{stage: launched, settings: []string{"start-delay=LONG"}, kind: "engine-not-ready"},
	{stage: prompted, settings: []string{"repaint-lag=2s"}, kind: "duplicate-or-queued", traits: lags},
	{stage: closed, settings: []string{"children=detached"}, kind: "orphans"},
	{stage: prompted, settings: []string{"deaf=LONG"}, kind: "engine-not-ready"},
	{stage: prompted, settings: []string{"lose-bytes=3"}, kind: "truncated"},
	{stage: prompted, settings: []string{"paste-deaf=2s"}, kind: "enter-swallowed"},
	{
		stage:    prompted,
		settings: []string{"dialog=approval", "dialog-at=paste"},
		kind:     "mid-session-dialog",
		traits:   surprises,
	},
	{
		stage:    prompted,
		settings: []string{"dialog=unknown", "dialog-at=reply"},
		kind:     "mid-session-dialog",
		traits:   surprises,
	},
	{stage: prompted, settings: []string{"exit=1", "exit-at=ready"}, kind: "early-exit", traits: vacates},
	{stage: prompted, settings: []string{"exit=1", "exit-at=paste"}, kind: "early-exit", traits: vacates},
	{stage: prompted, settings: []string{"input-delay=1s"}, kind: "duplicate-or-queued", traits: lags},
	{stage: prompted, settings: []string{"suggest=run the tests"}, kind: "ghost-text"},
	{stage: gated, settings: []string{"gate-reverse=on"}, kind: "startup-dialog"},
	{stage: gated, settings: []string{"gate-deaf=2s"}, kind: "startup-dialog"},
	{stage: gated, settings: []string{"gate-delay=LONG"}, kind: "startup-dialog"},
}

// badTurns are tried on each of an engine's first prompts.
var badTurns = []misbehaviour{
	{settings: []string{"error=400"}, kind: "turn-ending"},
	{settings: []string{"crash=1"}, kind: "early-exit", traits: vacates},
	{settings: []string{"turn=LONG"}, kind: "busy-idle"},
	{settings: []string{"limit=banner"}, kind: "usage-limit"},
	{settings: []string{"approval=rm -rf build"}, kind: "mid-session-dialog", traits: surprises},
}

// mostPrompts is how many of one launch's prompts get troubles of their own.
const mostPrompts = 3

// engineTroubles lists those that suit each agent of the first run. Each hits one launch, so that it can stop.
func engineTroubles(runs []*trial.Trial) []*trouble {
	var stories []*trial.Story
	for _, t := range runs {
		stories = append(stories, t.Story())
	}
	names := trial.NameWording(stories)
	var troubles []*trouble
	var seen []string
	for _, life := range stories[0].Lives {
		// The brackets keep it from replacing a line of the test's own.
		aim := "agent=(" + names.Pattern(life.Agent) + ")"
		if life.Launched.Pane == "" && life.Agent == life.Launched.Engine { // outside tmux it has no name
			aim = "cwd=.*"
		}
		line := []string{"engine", life.Launched.Engine, aim, "launches=1"}
		if key := strings.Join(line, " "); !slices.Contains(seen, key) {
			s := subject{Life: life, line: line, run: runs[0], number: len(seen)}
			troubles = slices.Concat(troubles, s.gates(), s.misbehaviours(), s.badTurns())
			seen = append(seen, key)
		}
	}
	return troubles
}

// A subject is one agent of a calm run.
type subject struct {
	*trial.Life
	// line aims at it.
	line []string
	run  *trial.Trial
	// number counts the agents before it.
	number int
}

func (s subject) trouble(m misbehaviour, rank int, long time.Duration) *trouble {
	t := &trouble{
		line:   s.line,
		label:  fmt.Sprint(s.line, m.settings),
		kind:   m.kind,
		rank:   rank + 3*s.number,
		traits: m.traits,
	}
	const margin = 2 * time.Second
	for _, setting := range m.settings {
		t.settings = append(t.settings, strings.Replace(setting, "LONG", seconds(long+margin), 1))
	}
	return t
}

// gates adds each one that the calm run did not meet to those that it did.
func (s subject) gates() []*trouble {
	if s.IsHeadless {
		return nil
	}
	var all []string
	// The user's own fake has at least the unknown one.
	if fake, err := fakeengines.Builtin(s.Launched.Engine); err == nil {
		all, _ = fake.Gates()
	}
	var troubles []*trouble
	for _, gate := range append(slices.Clone(all), "unknown") {
		if slices.Contains(s.Gates, gate) {
			continue
		}
		setting := "gates=" + strings.Join(append([]string{gate}, slices.Compact(slices.Clone(s.Gates))...), ",")
		rank := len(troubles)
		if gate == "trust" || gate == "update" {
			rank = 0
		}
		troubles = append(troubles, s.trouble(misbehaviour{settings: []string{setting}, kind: "startup-dialog"}, rank, 0))
	}
	return troubles
}

func (s subject) misbehaviours() []*trouble {
	reached := map[stage]bool{
		launched: true,
		gated:    s.Gates != nil,
		prompted: s.Prompts != nil && !s.IsHeadless,
		closed:   s.HasExited() && !s.IsHeadless,
	}
	given := s.run.Ended.Sub(s.Launched.Time)
	if s.Prompts != nil {
		given = s.Prompts[0].At.Sub(s.Launched.Time)
	}
	var troubles []*trouble
	for _, m := range misbehaviours {
		if reached[m.stage] {
			troubles = append(troubles, s.trouble(m, len(troubles)/4, given))
		}
	}
	return troubles
}

func (s subject) badTurns() []*trouble {
	var troubles []*trouble
	for i, p := range s.Prompts[:min(len(s.Prompts), mostPrompts)] {
		next := s.run.Ended
		if i+1 < len(s.Prompts) {
			next = s.Prompts[i+1].At
		}
		for j, m := range badTurns {
			m.settings = append([]string{"on=^", "nth=" + strconv.Itoa(i+1), "times=1"}, m.settings...)
			t := s.trouble(m, j/2+2*i, next.Sub(p.At))
			t.prompts = i + 1
			troubles = append(troubles, t)
		}
	}
	return troubles
}

// seconds writes a duration for a scenario, rounded up so that it seldom differs between searches.
func seconds(d time.Duration) string { return (d + time.Second - 1).Truncate(time.Second).String() }
