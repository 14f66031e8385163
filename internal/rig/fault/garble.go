package fault

var garble = effect{
	help:  "The output is cut in half and ends in noise. With `when=before` the call was not carried out.",
	after: true,
	apply: func(f *Fault, c Call) (reply Reply) {
		if f.After {
			reply = c.Run()
		}
		half := len(reply.Stdout) / 2
		reply.Stdout = append(reply.Stdout[:half:half], "\ufffd_?\n"...)
		return reply
	},
}
