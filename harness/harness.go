package harness

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"testing"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/tool/fixture"
	"github.com/tmuxsim/tmuxsim/runtime"
)

// A Harness is one test's sandbox. Its methods end the test if they fail.
type Harness struct {
	t       testing.TB
	sandbox *fixture.Fixture
	runtime *runtime.Runtime
	// failure is the error with which one of its methods ended the test, for the replay.
	failure string
}

// New makes a sandbox for a test, and points the test's own environment at it
// unless Options say that it is parallel.
//
// The clean-up fails the test for a fault or an engine's trouble that never
// happened, and for a call that a fake does not support. It ends everything that
// the sandbox started. A failed test logs the panes' screens, the last events and
// the path of a replay, which is in $TMUXSIM_REPLAYS or the temporary folder.
//
// Unless Options say where it runs, $TMUXSIM_ON does, or else the sandbox that `go test` itself is in.
//
// On Real, the test is skipped if no tmux is installed.
// On Memory, it is skipped if it needs a real process and nothing else is wrong.
func New(t testing.TB, options ...Options) *Harness {
	t.Helper()
	o := only(t, options)
	box, err := fixture.Open(o.forRig())
	if errors.Is(err, exec.ErrNotFound) {
		t.Skip(err)
	}
	h := &Harness{t: t, sandbox: box}
	h.check(err)
	t.Cleanup(h.finish)
	switch {
	case o.Parallel:
	case box.Folder == nil:
		enter(t, barricade(t))
	default:
		enter(t, box.World.Env())
	}
	h.runtime, err = runtime.New(runtime.Config{Host: box.World.RuntimeHost(), Timeout: box.World.Timeout})
	h.check(err)
	return h
}

func (h *Harness) finish() {
	test := fixture.Test{Name: h.t.Name(), Skipped: h.t.Skipped()}
	if h.t.Failed() {
		test.Failure = cmp.Or(h.failure, "the test failed")
	}
	judgement := h.sandbox.Judge(test)
	verdict := judgement.Verdict
	if verdict != nil && !world.IsSkip(verdict) {
		h.t.Error(verdict)
	}
	if judgement.Explanation != "" {
		h.t.Log("\n" + judgement.Explanation)
	}
	if err := h.sandbox.Close(); err != nil {
		h.t.Error(err)
	}
	if world.IsSkip(verdict) {
		h.t.Skip(verdict) // a test that has failed stays failed
	}
}

func (h *Harness) check(err error) {
	h.t.Helper()
	if world.IsSkip(err) {
		h.t.Skip(err)
	} else if err != nil {
		h.failure = err.Error()
		h.t.Fatal(err)
	}
}

// Do carries out one line of a scenario, given as its words, and returns what it printed:
//
//	h.Do("!", "happened", "updated")
func (h *Harness) Do(words ...string) string {
	h.t.Helper()
	out, err := h.sandbox.Do(context.WithoutCancel(h.t.Context()), words...)
	h.check(err)
	return out
}

// Engine sets up a fake for later launches, in a scenario's words: Engine("codex", "gates=update,trust").
func (h *Harness) Engine(name string, settings ...string) {
	h.t.Helper()
	h.Do(append([]string{"engine", name}, settings...)...)
}

// Fault arms a fault, in a scenario's words: Fault("@kill", "fail", "when=after").
func (h *Harness) Fault(target, effect string, settings ...string) {
	h.t.Helper()
	h.Do(append([]string{"fault", target, effect}, settings...)...)
}

// Calm disarms all faults, and excuses trouble that has not happened.
func (h *Harness) Calm() {
	h.t.Helper()
	h.Do("calm")
}

// Steer changes a running engine, in a scenario's words: Steer("coder", "exit=1").
func (h *Harness) Steer(agent string, settings ...string) {
	h.t.Helper()
	h.Do(append([]string{"steer", agent}, settings...)...)
}

// Release ends every wait=LABEL step.
func (h *Harness) Release(label string) {
	h.t.Helper()
	h.Do("release", label)
}

// Signal signals an agent's engine from outside: Signal("coder", "KILL").
func (h *Harness) Signal(agent, signal string) {
	h.t.Helper()
	h.Do("signal", agent, signal)
}

// Happened waits until the journal has an event: Happened("gate", "name=trust").
// With the word "--not" it lets the engines drain their input, and expects none.
func (h *Harness) Happened(words ...string) {
	h.t.Helper()
	h.assert("happened", words)
}

// Screen waits until an agent's pane shows a pattern: Screen("coder", "esc to interrupt"). It takes "--not" too.
func (h *Harness) Screen(agent string, words ...string) {
	h.t.Helper()
	h.assert("screen", append([]string{agent}, words...))
}

func (h *Harness) assert(command string, words []string) {
	h.t.Helper()
	line, err := rig.ScenarioLine(command, words)
	h.check(err)
	h.Do(line...)
}

// Env returns the whole environment for a program that is to run inside the sandbox.
func (h *Harness) Env() []string { return h.sandbox.World.Env() }

// Runtime returns a runtime on the sandbox's tmux.
func (h *Harness) Runtime() *runtime.Runtime { return h.runtime }

// Command returns a command with the sandbox's environment, found on the sandbox's PATH.
// On Memory, which runs no programs, it skips the test.
func (h *Harness) Command(name string, args ...string) *exec.Cmd {
	h.t.Helper()
	if h.sandbox.Dir() == "" {
		h.t.Skip("the memory backend cannot run " + name)
	}
	return h.sandbox.Command(name, args...)
}

// Go runs f concurrently, and returns a function that waits for it. On Memory
// it is the only way to: f is then a task that the seeded scheduler runs.
func (h *Harness) Go(f func()) (wait func()) { return h.sandbox.World.Go(f) }

// Journal lets the engines drain their input, and returns every event so far.
func (h *Harness) Journal() []Event {
	h.t.Helper()
	events, err := h.sandbox.Journal()
	h.check(err)
	return eventsOf(events)
}

// Received returns the prompts that an agent's engine really got, across
// respawns. An agent that the runtime did not name is found by its pane, window or session.
func (h *Harness) Received(agent string) []string {
	h.t.Helper()
	prompts, err := h.sandbox.World.Received(context.WithoutCancel(h.t.Context()), agent)
	h.check(err)
	return prompts
}
