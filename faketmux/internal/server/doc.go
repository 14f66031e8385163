// Package server is the fake tmux's core: sessions, windows, panes, clients and the commands on them.
//
// It is single-threaded, and reaches the world only through a [System] and its clients' [Conn]s. Package daemon
// supplies those on the operating system, and package hosted on a simulated machine.
//
// # The event loop
//
// The server has no loop of its own. Whoever runs it calls in with one event at a time: a client's message, a pane's
// output or exit, a job's, or a timer. Each goes through Server.handle, which is one turn of tmux's loop:
//
//	the event    changes the model, or adds commands to a queue
//	runQueues    runs the server's queue and each client's, until all are empty or waiting
//	tidy         does what tmux leaves to the end of a turn: exits, dead windows, sizes, alerts, focus
//	             (these two repeat while tidying queues more, as a hook does)
//	draw         brings each attached terminal up to date
//	deliver      sends clients their output, and ends the server if nothing keeps it
//
// A command runs as a call. Its row in commands.go says how its target is found and which function it is. One that
// must wait, for a file, a shell or a person, calls call.wait, which holds up only its own queue.
//
// # The files
//
//	server.go      Server, and the turn above
//	system.go      System and Conn: all that the server needs from outside
//	client.go      a client, from its greeting to its exit
//	control.go     control mode's input, notifications and subscriptions
//	queue.go       queues, and a call as it runs
//	commands.go    the table of commands
//	refusal.go     what the fake cannot do, and how it says so
//	cmd_*.go       the commands, by family
//	model_*.go     sessions, windows and panes; finding a target; sizes, alerts, environments and hooks
//	format_*.go    what a format is expanded against, and the table of its variables
//	ui_*.go        an attached terminal: its keys and mouse, what is drawn on it, prompts, menus and modes
//
// They are one package because they share one model, which a split would have to export. The parts that stand alone
// are packages beside this one: layout, options, format, style, keys and copymode.
//
// A difference between releases of tmux is a row of package quirk, asked for with has, or a row's range of releases
// in a table.
package server
