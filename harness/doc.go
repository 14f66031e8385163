// Package harness tests code that runs AI coding CLIs in tmux, with no paid
// engine and without touching the user's own tmux.
//
// Importing the package is all the set-up. The test binary itself becomes tmux,
// claude, codex and the rest when it is called by those names.
//
// # A test
//
// [New] gives a test a sandbox: a private tmux, fake engines, a HOME of its own and
// a journal. It points the test's environment at it, so the code under test needs no change.
//
//	func TestSwallowedEnter(t *testing.T) {
//		h := harness.New(t)
//		h.Engine("claude", "gates=none", "drop-enters=1")
//		orchestrator.Spawn("coder")
//		orchestrator.Send("coder", "fix the test")
//		require.Equal(t, []string{"fix the test"}, h.Received("coder"))
//	}
//
// A parallel test cannot change the environment. It sets [Options.Parallel], and
// starts programs with [Harness.Command].
//
// # Trouble
//
// [Harness.Engine] scripts an engine: its start-up dialogs, what it does with a
// prompt, and how it misbehaves. [Harness.Fault] makes a tmux call fail, hang, lose
// its reply or race with a person. Both take the words of a scenario's line, and
// [Harness.Do] carries out any other line. `tmuxsim engine set --help` and
// `tmuxsim fault --help` list the words.
//
// # Evidence
//
// Each engine journals what it really received and did. [Harness.Received] and
// [Harness.Journal] read that, so a test never has to believe the code under test.
// An agent is named by the runtime's name for it, or by its pane, window, session or engine.
//
// # The verdict
//
// When the test ends, it fails if
//
//   - a fault never fired,
//   - an engine's trouble reached no launch,
//   - a fake was asked for something that it does not implement, or
//   - the journal is damaged.
//
// Everything that the sandbox started is then ended, even if the test binary is killed.
//
// # Backends
//
// [Fake], the default, runs the fakes as real processes and needs no tmux.
// [Real] runs the fake engines in the installed tmux, on a private socket.
// [Memory] runs everything in this process, on a virtual clock, where one seed always
// gives one run. It serves code that uses [Harness.Runtime]. There, start concurrent
// work with [Harness.Go], and bound it with runtime.WithTimeout.
//
// # Scenarios
//
// A scenario is a testscript file of the same lines. [RunScripts] runs a folder of
// them as subtests. [Options.Commands] adds commands of your own, which reach their
// sandbox through [SandboxOf]. [Load] and [Scenario.Run] are for a runner of your own.
//
// # Without a test
//
// [Open] makes a [Sandbox] for a TestMain, an Example or a tool. [Attach] joins
// one that another process made, as `tmuxsim exec` does.
package harness
