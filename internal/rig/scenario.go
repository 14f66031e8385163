package rig

import (
	"bytes"
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tmuxsim/tmuxsim/internal/rig/script"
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
		scenarios[i] = Scenario{Name: s.Name, Summary: strings.TrimPrefix(s.Summary, "format: 1 "), parsed: s}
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
	if !o.Backend.HasRealTmux() {
		o.TmuxVersion = cmp.Or(o.TmuxVersion, own.TmuxVersion)
	}
	return o.Resolve()
}

// Run runs the scenario in a sandbox of its own, and cleans up.
func (s Scenario) Run(ctx context.Context, o Options) script.Result {
	o, _ = s.Resolve(o) // open reports it
	return s.parsed.Run(ctx, script.Setup{
		Backend:  string(o.Backend),
		Commands: o.Commands,
		Update:   o.Update,
		Open: func(work string) (script.Sandbox, error) {
			box, err := open(o, work)
			if err != nil {
				return script.Sandbox{}, err
			}
			return script.Sandbox{World: box.World, Root: box.Dir(), Value: box}, nil
		},
	})
}

// SandboxOf returns the Sandbox of a running scenario, for one of Options.Commands.
func SandboxOf(ts *testscript.TestScript) *Sandbox { return ts.Value(script.SandboxKey{}).(*Sandbox) }
