package harness

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/tmuxsim/tmuxsim/harness/internal/script"
	"github.com/tmuxsim/tmuxsim/harness/internal/world"
)

// A Scenario is a testscript file that is ready to run.
type Scenario struct {
	// Name is the file's, followed by the values of its `# each:` variables.
	Name string
	// Summary is the comment that the file opens with.
	Summary string

	parsed *script.Scenario
}

// A Result is one run of a Scenario.
type Result = script.Result

// The outcomes of a Result.
const (
	Passed  = script.Passed
	Failed  = script.Failed
	Skipped = script.Skipped
)

// MaxScenario is the largest scenario file, in bytes.
const MaxScenario = script.MaxSize

// Load reads a scenario file, which errors call filename. It returns one
// Scenario for each combination of the values on its `# each: NAME=A,B` lines.
func Load(filename string, data []byte) ([]Scenario, error) {
	parsed, err := script.Load(filename, data)
	scenarios := make([]Scenario, len(parsed))
	for i, s := range parsed {
		scenarios[i] = Scenario{s.Name, s.Summary, s}
	}
	return scenarios, err
}

// Fill completes options from the scenario's own `# options:` line, and checks them.
func (s Scenario) Fill(o Options) (Options, error) {
	own := s.parsed.Defaults
	o.Backend, o.Seed = cmp.Or(o.Backend, Backend(own.Backend)), cmp.Or(o.Seed, own.Seed)
	if o.Backend != Real && o.Backend != Live {
		o.TmuxVersion = cmp.Or(o.TmuxVersion, own.TmuxVersion)
	}
	err := o.Check()
	return o, err
}

// Run runs the scenario in a sandbox of its own, and cleans up.
func (s Scenario) Run(ctx context.Context, o Options) Result {
	o, _ = s.Fill(o) // open reports it
	return s.parsed.Run(ctx, script.Setup{
		Backend: string(o.Backend), Hooks: o.Extend, Update: o.Update,
		Open: func(work string) (*world.World, string, error) {
			box, err := open(o, work)
			if err != nil {
				return nil, "", err
			}
			return box.world, box.dir, nil
		},
	})
}

// RunScripts runs each .txtar file in dir as a parallel subtest.
func RunScripts(t *testing.T, dir string, options ...Options) {
	t.Helper()
	o := only(t, options)
	files, _ := filepath.Glob(filepath.Join(dir, "*.txtar"))
	if len(files) == 0 {
		t.Fatalf("harness: no .txtar files in %s", dir)
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		scenarios, invalid := Load(file, data)
		if err != nil || invalid != nil {
			t.Error(errors.Join(err, invalid))
		}
		for _, s := range scenarios {
			t.Run(s.Name, func(t *testing.T) {
				t.Parallel()
				o, err := s.Fill(o)
				if errors.Is(err, exec.ErrNotFound) {
					t.Skip(err)
				}
				if result := s.Run(t.Context(), o); result.Outcome == Skipped {
					t.Skip(result.Message)
				} else if result.Outcome == Failed {
					t.Fatalf("on %s, with seed %d:\n%s", o.Backend, o.Seed, result.Failure())
				}
			})
		}
	}
}

// A Command documents one command of a scenario.
type Command struct{ Name, Operands, Summary string }

// Commands lists what a scenario can say, besides testscript's own commands.
func Commands() (commands []Command) {
	for _, c := range world.Commands() {
		commands = append(commands, Command{c.Name, c.Operands, c.Summary})
	}
	return commands
}
