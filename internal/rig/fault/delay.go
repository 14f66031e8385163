package fault

import (
	"cmp"
	"time"
)

var delay = effect{
	help:  "The call, or its reply, is late by `for`: one second by default.",
	lasts: true,
	apply: func(f *Fault, c Call) (reply Reply) {
		if f.After {
			reply = c.Run()
		}
		if c.Wait(cmp.Or(f.For, time.Second)) && !f.After {
			reply = c.Run()
		}
		return reply
	},
}
