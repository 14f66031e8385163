package fault

import "cmp"

var crash = effect{
	help: "The server dies, and the call fails as it would then.",
	apply: func(f *Fault, c Call) Reply {
		f.runFirst(c)
		c.Crash()
		return Reply{Stderr: []byte(cmp.Or(f.Stderr, "server exited unexpectedly") + "\n"), Status: f.Status}
	},
}
