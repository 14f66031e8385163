package fault

import (
	"bytes"
	"fmt"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

var race = effect{
	help: "Someone else runs `do` just before the call, or between it and its reply.",
	apply: func(f *Fault, c Call) Reply {
		if f.After {
			defer c.Do(f)
		} else {
			c.Do(f)
		}
		return c.Run()
	},
}

// AsTmux returns the arguments of the tmux call that a do= line is, or nil if it needs a shell.
func AsTmux(line string) []string {
	args, plain, _ := words.Split(line)
	if len(args) > 1 && args[0] == "tmux" && plain {
		return args[1:]
	}
	if _, isCommand := lang.Canonical(args[0]); isCommand {
		return args
	}
	return nil
}

// Failed is the event of a do= line that failed. The race did not take place, so the run must not pass.
func (f *Fault) Failed(err error, output []byte) journal.Event {
	reason := fmt.Sprintf("the race's do=%s failed: %v", words.Line(f.Do), err)
	if said := bytes.TrimSpace(output); len(said) > 0 {
		reason += ": " + string(said)
	}
	return journal.Event{Kind: journal.Broken, Reason: reason}
}
