package fault

var hang = effect{
	help:  "The call never ends, or fails once `for` has passed.",
	lasts: true,
	apply: func(f *Fault, c Call) Reply {
		f.runFirst(c)
		c.Wait(f.For)
		return f.failure()
	},
}
