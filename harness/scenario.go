package harness

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tmuxsim/tmuxsim/internal/rig/extend"
	"github.com/tmuxsim/tmuxsim/internal/rig/script"
	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/text/textfile"
	"github.com/tmuxsim/tmuxsim/internal/version"
)

// A Scenario is a testscript file that is ready to run.
type Scenario struct {
	// Name is the file's, followed by the values of its `# each:` variables.
	Name string
	// Summary is the comment that the file opens with.
	Summary string

	parsed *script.Scenario
}

type (
	// A Result is one run of a Scenario.
	Result = script.Result
	// An Outcome is how it ended.
	Outcome = script.Outcome
)

// The outcomes.
const (
	Passed  = script.Passed
	Failed  = script.Failed
	Skipped = script.Skipped
)

// LoadFile reads a scenario file. It returns one Scenario for each combination
// of the values on its `# each: NAME=A,B` lines.
func LoadFile(filename string) ([]Scenario, error) {
	data, err := textfile.Read(filename, script.MaxSize)
	if err != nil {
		return nil, err
	}
	return Load(filename, data)
}

// Load is [LoadFile] for a file's contents.
func Load(filename string, data []byte) ([]Scenario, error) {
	if err := version.CheckFormat(filename, formatOf(data), scenarioFormat); err != nil {
		return nil, err
	}
	parsed, err := script.Load(filename, data)
	scenarios := make([]Scenario, len(parsed))
	for i, s := range parsed {
		scenarios[i] = Scenario{s.Name, strings.TrimPrefix(s.Summary, "format: 1 "), s}
	}
	return scenarios, err
}

const scenarioFormat = 1

// formatOf reads a first line of `# format: N`. A file with none is in format 1.
func formatOf(data []byte) int {
	text, _ := textfile.Clean("", data) // script.Load reports it
	first, _, _ := bytes.Cut(text, []byte("\n"))
	number, marked := strings.CutPrefix(strings.ToLower(strings.Join(strings.Fields(string(first)), "")), "#format:")
	if format, err := strconv.Atoi(number); marked && err == nil {
		return format
	}
	return 1
}

// Resolve is [Options.Resolve], after the scenario's own `# options:` line has filled in what o leaves out.
func (s Scenario) Resolve(o Options) (Options, error) {
	own := s.parsed.Defaults
	o.Backend = cmp.Or(o.Backend, Backend(own.Backend))
	o.Seed = cmp.Or(o.Seed, own.Seed)
	if o.Backend != Real && o.Backend != extend.Live {
		o.TmuxVersion = cmp.Or(o.TmuxVersion, own.TmuxVersion)
	}
	return o.Resolve()
}

// Run runs the scenario in a sandbox of its own, and cleans up.
func (s Scenario) Run(ctx context.Context, o Options) Result {
	o, _ = s.Resolve(o) // open reports it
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
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	files := slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return !extend.IsScenario(entry) })
	if len(files) == 0 {
		t.Fatalf("harness: no .txtar files in %s", dir)
	}
	for _, file := range files {
		scenarios, err := LoadFile(filepath.Join(dir, file.Name()))
		if err != nil {
			t.Error(err)
		}
		for _, s := range scenarios {
			t.Run(s.Name, func(t *testing.T) {
				t.Parallel()
				o, err := s.Resolve(o)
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
type Command struct {
	Name     string
	Operands string
	Summary  string
}

// Commands lists what a scenario can say, besides testscript's own commands.
func Commands() (commands []Command) {
	for _, c := range world.Commands() {
		commands = append(commands, Command{c.Name, c.Operands, c.Summary})
	}
	return commands
}
