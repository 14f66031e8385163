package harness

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/script"
)

// A Scenario is a testscript file that is ready to run.
type Scenario struct {
	// Name is the file's, followed by the values of its `# each:` variables.
	Name string
	// Summary is the comment that the file opens with.
	Summary string

	loaded rig.Scenario
}

// An Outcome is how a run of a Scenario ended.
type Outcome string

// The outcomes.
const (
	Passed  Outcome = "passed"
	Failed  Outcome = "failed"
	Skipped Outcome = "skipped"
)

// A Result is one run of a Scenario.
type Result struct {
	// Name is the Scenario's.
	Name string
	// File is the one that it was loaded from.
	File string
	// Outcome is how it ended.
	Outcome Outcome
	// Took is the real time that it needed.
	Took time.Duration
	// Line is the number of the line that failed. For the verdict at the end, it is the last line.
	Line int
	// Command is the text of that line.
	Command string
	// Message says why it failed or was skipped.
	Message string
	// Evidence is the panes' last screens, the engines' last events and the last tmux calls, if it failed.
	Evidence string
	// Events is the whole journal.
	Events []Event
}

// Failure returns all that a person needs in order to see what went wrong.
func (r Result) Failure() string {
	failed := script.Result{File: r.File, Line: r.Line, Command: r.Command, Message: r.Message, Evidence: r.Evidence}
	return failed.Failure()
}

// LoadFile reads a scenario file. It returns one Scenario for each combination
// of the values on its `# each: NAME=A,B` lines.
func LoadFile(filename string) ([]Scenario, error) { return scenariosOf(rig.LoadFile(filename)) }

// Load is [LoadFile] for a file's contents.
func Load(filename string, data []byte) ([]Scenario, error) {
	return scenariosOf(rig.Load(filename, data))
}

func scenariosOf(loaded []rig.Scenario, err error) ([]Scenario, error) {
	var scenarios []Scenario
	for _, s := range loaded {
		scenarios = append(scenarios, Scenario{Name: s.Name, Summary: s.Summary, loaded: s})
	}
	return scenarios, err
}

// Run runs the scenario in a sandbox of its own, and cleans up.
// The scenario's `# options:` line fills in what o leaves out.
func (s Scenario) Run(ctx context.Context, o Options) Result {
	r := s.loaded.Run(ctx, o.forRig())
	return Result{
		Name:     r.Name,
		File:     r.File,
		Outcome:  Outcome(r.Outcome),
		Took:     r.Took,
		Line:     r.Line,
		Command:  r.Command,
		Message:  r.Message,
		Evidence: r.Evidence,
		Events:   eventsOf(r.Events),
	}
}

// RunScripts runs each scenario file in dir, and in the folders below it, as a parallel subtest.
// Those are the files that `tmuxsim run DIR` runs.
func RunScripts(t *testing.T, dir string, options ...Options) {
	t.Helper()
	o := only(t, options).forRig()
	files, err := rig.Find(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		scenarios, err := rig.LoadFile(file)
		if err != nil {
			t.Error(err)
		}
		folder, _ := filepath.Rel(dir, filepath.Dir(file)) // it was found there
		for _, s := range scenarios {
			t.Run(filepath.Join(folder, s.Name), func(t *testing.T) {
				t.Parallel()
				runScript(t, s, o)
			})
		}
	}
}

func runScript(t *testing.T, s rig.Scenario, o rig.Options) {
	t.Helper()
	o, err := s.Resolve(o)
	if errors.Is(err, exec.ErrNotFound) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	switch result := s.Run(t.Context(), o); result.Outcome {
	case script.Skipped:
		t.Skip(result.Message)
	case script.Failed:
		t.Fatalf("on %s, with seed %d:\n%s", o.Backend, o.Seed, result.Failure())
	}
}
