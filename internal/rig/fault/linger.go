package fault

import (
	"cmp"
	"time"
)

var linger = effect{
	help:  "The call ends, but its output stays open for `for`, a minute by default, as when a server inherits it.",
	lasts: true,
	apply: func(f *Fault, c Call) Reply {
		c.Linger(cmp.Or(f.For, time.Minute))
		return c.Run()
	},
}
