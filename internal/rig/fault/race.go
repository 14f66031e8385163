package fault

import (
	"github.com/tmuxsim/tmuxsim/internal/text/words"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

var race = effect{
	help: "Someone else runs `do` just before the call, or between it and its reply.",
	apply: func(f *Fault, c Call) Reply {
		if f.After {
			defer c.Do(f.Do, f.Dir)
		} else {
			c.Do(f.Do, f.Dir)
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
