package harness

import (
	"context"
	"os/exec"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tmuxsim/tmuxsim/internal/rig"
)

// A Sandbox is a private tmux with its engines, faults and journal, for code
// that has no testing.TB: a TestMain, an Example or a tool. Tests use [New].
type Sandbox struct {
	box *rig.Sandbox
}

// Open makes a Sandbox, which ends with Close or with this process.
// On Real with no tmux installed, the error is [exec.ErrNotFound].
func Open(o Options) (*Sandbox, error) { return wrap(rig.Open(o.forRig())) }

// Attach returns the Sandbox in a folder, which another process may have made.
// Under `tmuxsim exec`, that is the folder in $TMUXSIM_SANDBOX.
func Attach(dir string) (*Sandbox, error) { return wrap(rig.Attach(dir)) }

// SandboxOf returns the Sandbox of a running scenario, for one of [Options.Commands].
func SandboxOf(ts *testscript.TestScript) *Sandbox { return &Sandbox{box: rig.SandboxOf(ts)} }

func wrap(box *rig.Sandbox, err error) (*Sandbox, error) {
	if err != nil {
		return nil, err
	}
	return &Sandbox{box: box}, nil
}

// Do carries out one line of a scenario, given as its words, and returns what it printed.
func (s *Sandbox) Do(ctx context.Context, words ...string) (stdout string, err error) {
	return s.box.Do(ctx, words...)
}

// Dir returns the sandbox's folder. On Memory it has none.
func (s *Sandbox) Dir() string { return s.box.Dir() }

// Command returns a command with the sandbox's environment, found on the sandbox's PATH.
func (s *Sandbox) Command(name string, args ...string) *exec.Cmd { return s.box.Command(name, args...) }

// Journal lets the engines drain their input, and returns every event so far.
func (s *Sandbox) Journal() ([]Event, error) {
	events, err := s.box.Journal()
	return eventsOf(events), err
}

// Finish gives the run's verdict: the errors that [New]'s clean-up would report.
func (s *Sandbox) Finish() error { return s.box.Finish() }

// Close ends all that the sandbox started, and removes it, whichever process made it.
func (s *Sandbox) Close() error { return s.box.Close() }
