package fault

var fail = effect{
	help: "The call exits with an error. With `when=after` it was carried out, and its reply is lost.",
	apply: func(f *Fault, c Call) Reply {
		f.runFirst(c)
		return f.failure()
	},
}
