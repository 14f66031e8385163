package hunt

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/lineup"
	"github.com/tmuxsim/tmuxsim/internal/rig/script"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
	"github.com/tmuxsim/tmuxsim/internal/tool/trial"
)

const calmFile = "calm.json"

// A trait is something that matters when troubles are combined. A value may hold several.
type trait int

const (
	// lags makes the screen show things late.
	lags trait = 1 << iota
	// surprises changes a pane with no warning. On a screen that lags, no program can see that in time.
	surprises
	// vacates leaves the program without a session that it may believe to be there.
	vacates
	// standsBy is a stranger's session.
	standsBy
)

// A trouble is one thing that can go wrong for the program.
type trouble struct {
	// line is the scenario line that brings it about. That of an engine's trouble lacks its settings.
	line []string
	// settings are an engine's. Troubles with one line share it.
	settings []string
	// label is the same in every shard, whatever times were measured.
	label string
	// kind is the known kind of failure that it leads to.
	kind string
	// rank puts the first tries at each sort of trouble before the repeats.
	rank int
	// call is the shape of the one that it is aimed at, if it is a fault.
	call string
	// prompts is how many an engine must have had for it to happen.
	prompts int
	// needs are the troubles without which the program never makes that call.
	needs []*trouble
	// traits decide what it is combined with.
	traits trait

	// tried says that it has been in a plan.
	tried bool
	// happened says that it came about there.
	happened bool
	// breaks says that a rule was broken with no other trouble.
	breaks bool
	// novelty counts the calls that were first seen under it.
	novelty int
}

func (t *trouble) spec() string { return words.Line(slices.Concat(t.line, t.settings)...) }

// A plan is the troubles of one trial.
type plan []*trouble

// with returns the plan with one more trouble, and those that it needs.
func (p plan) with(t *trouble) plan {
	for _, more := range append(slices.Clone(t.needs), t) {
		if !slices.Contains(p, more) {
			p = append(slices.Clip(p), more)
		}
	}
	return p
}

func (p plan) key() string {
	var labels []string
	for _, t := range p {
		labels = append(labels, t.label)
	}
	slices.Sort(labels)
	return strings.Join(labels, "\n")
}

// having returns the troubles with a trait.
func (p plan) having(wanted trait) plan {
	return slices.DeleteFunc(slices.Clone(p), func(t *trouble) bool { return t.traits&wanted == 0 })
}

// isFair leaves out what no program could survive.
func (p plan) isFair() bool { return len(p.having(lags)) == 0 || len(p.having(surprises)) == 0 }

// lines returns the plan as a scenario's. One engine's troubles share a line, since a second would replace the first.
func (p plan) lines() [][]string {
	// on= applies to all that follows it.
	ordered := slices.SortedStableFunc(slices.Values(p), func(a, b *trouble) int { return a.prompts - b.prompts })
	var heads, lines [][]string
	for _, t := range ordered {
		at := slices.IndexFunc(heads, func(head []string) bool { return slices.Equal(head, t.line) })
		if at < 0 || t.settings == nil {
			at = len(lines)
			heads = append(heads, t.line)
			lines = append(lines, slices.Clone(t.line))
		}
		lines[at] = append(lines[at], t.settings...)
	}
	return lines
}

// scenario returns the file that runs a plan. With no plan yet and no calm it is a calm run.
// Hide takes the secrets out of a line's words.
func (h *Hunt) scenario(heading string, p plan, hide func([]string) []string) []byte {
	var archive txtar.Archive
	text := "# " + heading + "\n# options: backend=" + string(h.Options.Backend)
	if h.Options.TmuxVersion != "" {
		text += " tmux-version=" + h.Options.TmuxVersion
	}
	var lines [][]string
	for _, l := range h.Engines {
		if l.YAML != "" {
			l.Spec = l.Program + ".yaml"
			archive.Files = append(archive.Files, txtar.File{Name: l.Spec, Data: []byte(l.YAML)})
		}
		lines = append(lines, append([]string{"engine"}, l.Words()...))
	}
	run := []string{trial.Name, "--dir", h.Program.Dir, "--timeout", h.Program.Timeout.String()}
	if h.Program.InPlace {
		run = append(run, "--in-place")
	}
	if h.calm != nil {
		run = append(run, "--calm", calmFile)
		data, _ := json.MarshalIndent(h.calm, "", "  ") // it has nothing that cannot be encoded
		archive.Files = append(archive.Files, txtar.File{Name: calmFile, Data: data})
	}
	for _, line := range slices.Concat(lines, p.lines()) {
		text += "\n" + words.Line(hide(line)...)
	}
	text += "\n" + words.Line(slices.Concat(run, []string{"--"}, hide(h.Program.Argv))...)
	if h.calm != nil {
		text += "\n# Once the program is mended, it may never meet the trouble.\ncalm"
	}
	archive.Comment = []byte(text + "\n")
	return txtar.Format(&archive)
}

// An attempt is one run of a plan.
type attempt struct {
	plan   plan
	result script.Result
	// trial is empty if the program could not be run.
	trial *trial.Trial
	// happened are the plan's troubles that came about.
	happened plan
	// calls are the distinct ones that the program made.
	calls []call
}

// attempt runs a plan. Record keeps what the panes showed, for a replay.
func (h *Hunt) attempt(ctx context.Context, p plan, record bool) *attempt {
	a := &attempt{plan: p, trial: new(trial.Trial)}
	loaded, err := rig.Load("trial.txtar", h.scenario("A trial.", p, func(line []string) []string { return line }))
	if err != nil {
		a.result = script.Result{Outcome: script.Failed, Message: fmt.Sprint("the trial's scenario: ", err)}
		return a
	}
	o := h.Options
	o.Record = record
	o.Commands = map[string]func() script.Command{
		trial.Name: func() script.Command { return trial.Command(func(t *trial.Trial) { a.trial = t }) },
	}
	a.result = loaded[0].Run(ctx, o)
	// Past a call that the fakes lack, or a race that failed, the run says nothing about the program.
	isVoid := func(e journal.Event) bool { return e.Kind == journal.Unsupported || e.Kind == journal.Broken }
	if a.trial.Events == nil || slices.ContainsFunc(a.trial.Events, isVoid) {
		a.trial.Violations = nil
		return a
	}
	a.happened = slices.DeleteFunc(slices.Clone(p), func(t *trouble) bool { return !t.happenedIn(a.trial) })
	if h.wording != nil {
		a.calls = distinctCalls(a.trial, h.wording)
	}
	return a
}

// forgetOutput returns what a round keeps of an attempt until its end.
func (a *attempt) forgetOutput() *attempt {
	return &attempt{
		plan:     a.plan,
		happened: a.happened,
		calls:    a.calls,
		trial:    &trial.Trial{Violations: a.trial.Violations},
	}
}

func (t *trouble) happenedIn(run *trial.Trial) bool {
	switch t.line[0] {
	case "fault":
		spec := words.Line(t.line[1:]...)
		return slices.ContainsFunc(run.Events, func(e journal.Event) bool { return e.Fault == spec })
	case "engine":
		reached := slices.ContainsFunc(run.Lines, func(l lineup.Line) bool {
			return l.Takers != nil && slices.Equal(l.Words()[:min(len(t.line)-1, len(l.Words()))], t.line[1:])
		})
		prompted := slices.ContainsFunc(run.Story().Lives, func(l *trial.Life) bool { return len(l.Prompts) >= t.prompts })
		return reached && prompted
	}
	return true
}

// seconds writes a duration for a scenario, rounded up so that it seldom differs between searches.
func seconds(d time.Duration) string { return (d + time.Second - 1).Truncate(time.Second).String() }
