package hunt

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/lineup"
	"github.com/tmuxsim/tmuxsim/internal/rig/script"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
	"github.com/tmuxsim/tmuxsim/internal/tool/trial"
)

const calmFile = "calm.json"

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
	loaded, err := rig.Load("trial.txtar", h.scenario("A trial.", p, slices.Clone))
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
			aim := t.line[1:]
			return l.Takers != nil && len(l.Words()) >= len(aim) && slices.Equal(l.Words()[:len(aim)], aim)
		})
		prompted := slices.ContainsFunc(run.Story().Lives, func(l *trial.Life) bool { return len(l.Prompts) >= t.prompts })
		return reached && prompted
	}
	return true
}
