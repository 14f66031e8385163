package fault

var ignore = effect{
	help: "The call exits with 0, prints nothing and does nothing. With `when=after` it was carried out.",
	apply: func(f *Fault, c Call) Reply {
		f.runFirst(c)
		return Reply{}
	},
}
