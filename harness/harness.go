// Package harness tests code that runs AI coding CLIs in tmux, with no paid
// engine and without touching the user's own tmux.
//
// [New] gives a Go test a private tmux and fake engines, and [RunScripts] runs
// scenario files. Importing the package is all the set-up: the test binary
// itself becomes tmux, claude and the rest when it is called by those names.
package harness

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/runtime"
)

// A Harness is one test's sandbox. Its methods end the test if they fail.
type Harness struct {
	t       testing.TB
	sandbox *rig.Sandbox
	runtime *runtime.Runtime
}

// New makes a sandbox for a test, and points the test's own environment at it
// unless Options say that it is parallel. The clean-up fails the test for a
// fault that never fired or a call that the fake does not support, and ends
// everything that the sandbox started. A failed test logs the panes' screens.
//
// On Real, the test is skipped if no tmux is installed.
func New(t testing.TB, options ...Options) *Harness {
	t.Helper()
	o := only(t, options)
	s, err := rig.Open(o.forRig())
	h := &Harness{t: t, sandbox: s}
	h.check(err)
	t.Cleanup(func() {
		if err := s.Finish(); err != nil && !t.Skipped() && !errors.As(err, new(world.Skip)) {
			t.Error(err)
		}
		if t.Failed() {
			t.Log("\n" + s.World.Evidence())
		}
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	if s.Dir() != "" && !o.Parallel {
		enter(t, s.World.Env())
	}
	h.runtime, err = runtime.New(runtime.Config{Host: s.World.RuntimeHost(), Timeout: s.World.Timeout})
	h.check(err)
	return h
}

// enter is needed because exec.Command looks in this process's PATH, and not in the command's own.
func enter(t testing.TB, env []string) {
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); sandbox.Dropped(name) {
			t.Setenv(name, "") // so that it is put back
			_ = os.Unsetenv(name)
		}
	}
	for _, entry := range env {
		if name, value, _ := strings.Cut(entry, "="); name != "" && os.Getenv(name) != value {
			t.Setenv(name, value)
		}
	}
}

func (h *Harness) check(err error) {
	h.t.Helper()
	if errors.As(err, new(world.Skip)) || errors.Is(err, exec.ErrNotFound) {
		h.t.Skip(err)
	} else if err != nil {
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
