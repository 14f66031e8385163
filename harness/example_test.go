package harness_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tmuxsim/tmuxsim/harness"
)

// A blind Enter at Codex's update menu installs the update, and the journal shows it.
func ExampleOpen() {
	box, err := harness.Open(harness.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer box.Close()
	do := func(words ...string) {
		if _, err := box.Do(context.Background(), words...); err != nil {
			log.Print(err)
		}
	}

	do("engine", "codex", "gates=update", "gate-deaf=0s")
	_ = box.Command("tmux", "new-session", "-d", "-s", "coder", "codex").Run()
	do("screen", "coder", "Update available")
	_ = box.Command("tmux", "send-keys", "-t", "coder", "Enter").Run()

	events, _ := box.Journal()
	for _, e := range events {
		if e.Kind == harness.KindUpdated {
			fmt.Println(e.Engine, "updated itself")
		}
	}
	// Output: codex updated itself
}

// A fault that never fired proves nothing, so it fails the run.
func ExampleSandbox_Finish() {
	box, err := harness.Open(harness.Options{Backend: harness.Memory})
	if err != nil {
		log.Fatal(err)
	}
	defer box.Close()
	_, _ = box.Do(context.Background(), "fault", "@kill", "fail")
	fmt.Println(box.Finish())
	// Output: the fault `@kill fail` never fired: 0 calls matched it
}

// A scenario runs once for each value on its `# each:` line.
func ExampleLoad() {
	scenarios, err := harness.Load("swallowed.txtar", []byte(`# each: ENGINE=claude,codex
engine $ENGINE gates=none drop-enters=1
spawn coder --engine $ENGINE --prompt 'fix the test'
received coder 'fix the test'
`))
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range scenarios {
		result := s.Run(context.Background(), harness.Options{Backend: harness.Memory})
		fmt.Println(result.Name, result.Outcome)
	}
	// Output:
	// swallowed/claude passed
	// swallowed/codex passed
}

// A command of your own can call your orchestrator, or abbreviate the built-in commands.
func ExampleCommands() {
	shout := func(ts *testscript.TestScript, _ bool, args []string) {
		_, err := harness.SandboxOf(ts).Do(context.Background(), "send", args[0], strings.ToUpper(args[1]))
		ts.Check(err)
	}
	scenarios, err := harness.Load("shout.txtar", []byte(`engine claude gates=none
spawn coder --engine claude
shout coder hello
received coder HELLO
`))
	if err != nil {
		log.Fatal(err)
	}
	options := harness.Options{Backend: harness.Memory, Commands: harness.Commands{"shout": shout}}
	fmt.Println(scenarios[0].Run(context.Background(), options).Outcome)
	// Output: passed
}
