package fakeengines_test

import (
	"fmt"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
)

// A driver of a few lines, whose clock jumps to each wake-up, and which answers for the one command.
func ExampleFake_Start() {
	claude, _ := fakeengines.Builtin("claude")
	claude, _ = claude.With("run=date", "reply=It is ${output}.")
	argv := []string{"claude", "--dangerously-skip-permissions", "-p", "What day is it?"}
	now := time.Now()
	engine, effects := claude.Start(now, driver.Launch{Argv: argv, Dir: "/work", Terminal: true}, files{})
	for effects.Exit == nil {
		if len(effects.Jobs) > 0 {
			effects = engine.Done(now, driver.Result{ID: effects.Jobs[0].ID, Output: "Friday\n"})
		} else {
			now = effects.WakeAt
			effects = engine.Wake(now)
		}
	}
	fmt.Printf("%s", effects.Output)
	// Output: It is Friday.
}
