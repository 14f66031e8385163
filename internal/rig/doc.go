// Package rig opens a sandbox and runs scenarios in it. The tmuxsim command and
// package harness are both thin layers over it.
//
// Its folders, from the top down:
//
//	script   reads scenario files, and runs them on testscript
//	disk     the backend of real processes
//	memory   the backend that runs in this process, on the machine in sim
//	world    carries out each scenario command on either backend, and gives the verdict
//	verbs    the runtime's operations as words
//	check    rules that compare what verbs claimed with the journal
//	shim     what the executable does when it is called tmux, claude and so on
//	sandbox  the private folder: shims, HOME, sockets, faults and journal
//	fault    the language of faults, and their effects
//	sim      a simulated machine with a seeded clock
package rig
