package shim

import (
	"fmt"
	"os"
	"slices"

	"github.com/tmuxsim/tmuxsim/faketmux/hosted"
	"github.com/tmuxsim/tmuxsim/internal/rig/lineup"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// runProgram is an engine's fake or, for an installed agent that has none, a refusal.
func runProgram(d *sandbox.Dir, program string) (int, error) {
	if !slices.Contains(d.Shadowed, program) {
		return runEngine(d, program)
	}
	lines, err := d.Lineup()
	if err != nil {
		return 0, err
	}
	if lines.Has(program) {
		return runEngine(d, program)
	}
	reason := fmt.Sprintf("%s has no fake, and the installed one would run on your own account; "+
		"--pass-through %[1]s lets it run", program)
	fmt.Fprintln(os.Stderr, "tmuxsim:", reason)
	// A program that only looks for agents finds this one unusable, which is no fault of the run.
	if lineup.IsQuery(os.Args) {
		return hosted.StatusUnsupported, nil
	}
	argv := append([]string{program}, os.Args[1:]...)
	return hosted.StatusUnsupported, d.Note(
		journal.Event{Kind: journal.Unsupported, Engine: program, Argv: argv, Reason: reason})
}
