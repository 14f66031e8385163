package runtime_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/tmuxsim/tmuxsim/harness"
	"github.com/tmuxsim/tmuxsim/runtime"
)

// From nothing to a closed agent. Without the first line, this runs the real Claude Code in your own tmux.
func Example() {
	defer useFakes()()
	ctx := context.Background()

	r, err := runtime.New(runtime.Config{})
	check(err)
	agent, err := r.Spawn(ctx, "coder", runtime.Spec{Engine: "claude", Accept: []string{"trust"}})
	check(err)

	_, err = agent.Send(ctx, runtime.Message{Text: "fix the failing test"})
	check(err)
	status, err := agent.Await(ctx, runtime.Done)
	check(err)
	fmt.Println(status)

	check(agent.Close(ctx))
	status, err = agent.Status(ctx)
	check(err)
	fmt.Println(status)
	// Output:
	// ready
	// gone
}

// An error says whether it is safe to try again, and shows what stood in the way.
func ExampleError() {
	defer useFakes()()
	ctx := context.Background()
	r, err := runtime.New(runtime.Config{Private: true})
	check(err)
	defer func() { check(r.Close(ctx)) }()
	agent, err := r.Spawn(ctx, "wary", runtime.Spec{Engine: "claude"})
	check(err)

	_, err = agent.Send(ctx, runtime.Message{Text: "hello"})
	if e, ok := errors.AsType[*runtime.Error](err); ok && errors.Is(err, runtime.ErrGate) {
		fmt.Println(e.Outcome, e.Dispatch, e.Status, e.Status.Options)
		check(agent.Answer(ctx, "Yes"))
	}
	_, err = agent.Send(ctx, runtime.Message{Text: "hello"})
	fmt.Println(err)
	// Output:
	// failed not_started gate:trust [No, exit Yes, I trust this folder]
	// <nil>
}

// Another process, or this one after a restart, finds agents by name.
func ExampleRuntime_Agent() {
	defer useFakes()()
	ctx := context.Background()
	first, err := runtime.New(runtime.Config{})
	check(err)
	_, err = first.Spawn(ctx, "coder", runtime.Spec{Engine: "codex", Accept: []string{"trust"}})
	check(err)

	second, err := runtime.New(runtime.Config{})
	check(err)
	agent, err := second.Agent(ctx, "coder")
	check(err)
	status, err := agent.Await(ctx, runtime.Ready)
	fmt.Println(status.Engine, status, err, agent.Close(ctx))
	// Output: codex ready <nil> <nil>
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

// useFakes points this process at a sandbox. A test gets the same from harness.New.
func useFakes() (undo func()) {
	box, err := harness.Open(harness.Options{})
	check(err)
	restore := replaceEnvironment(box.Command("tmux").Env)
	return func() {
		restore()
		check(box.Close())
	}
}
