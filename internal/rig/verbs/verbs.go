// Package verbs is the runtime as words: one table serves both `tmuxsim agent`
// and the scenario commands.
package verbs

import (
	"context"
	"flag"
	"fmt"
	"io"
	"slices"

	"github.com/tmuxsim/tmuxsim/runtime"
)

// A Verb is one operation, with its manual.
type Verb struct {
	Name     string
	Operands string
	Summary  string
	Example  string

	// Creates says that it starts a new agent.
	Creates bool
	// Launches says that it starts an engine.
	Launches bool
	// Ends says that its success means that the engine and its children have ended.
	Ends bool
	// Removes says that its success means that the pane has gone.
	Removes bool
	// TouchesPanes says that it types into, moves or kills panes.
	TouchesPanes bool
	// TakesBadInput says that a scenario may give it bad input on purpose.
	TakesBadInput bool
	// NamesState says that its only input is a state, so that a refusal of it shows a misspelling.
	NamesState bool

	// Sends says that all it does is to deliver a prompt.
	Sends bool
	// Decides says that it may answer a dialog.
	Decides bool
	// Streams says that it tells Caller.Watcher its results, and has none of its own.
	Streams bool
	// Prints writes a success for a person to read. Without it, that is the agent's name and the reason.
	Prints func(io.Writer, Result)

	// least and most bound the number of operands. A most of -1 is any number.
	least int
	most  int
	flags func(*flag.FlagSet, *Request)
	check func(*Request) error // finds wrong usage that the flags alone do not show
	run   func(context.Context, *session) error
}

// All lists the verbs.
func All() []Verb { return slices.Concat(lifeVerbs(), turnVerbs(), lookingVerbs(), paneVerbs()) }

// lifeVerbs start and end engines.
func lifeVerbs() []Verb {
	return []Verb{
		{
			Name: "spawn", Operands: "NAME [-- ARGV...]", Summary: "Start an engine in a new pane",
			Example: "spawn coder --engine claude --accept trust --prompt 'fix the failing test'",
			Creates: true, Launches: true, TouchesPanes: true, TakesBadInput: true,
			least: 1, most: 1, flags: launchFlags, check: checkSpawn, run: spawn,
		},
		{
			Name: "respawn", Operands: "NAME [-- ARGV...]",
			Summary:  "End the engine's processes, and start it again in the same pane",
			Example:  "respawn coder --resume",
			Launches: true, Ends: true, TouchesPanes: true,
			least: 1, most: 1, flags: launchFlags, check: checkLaunch, run: respawn,
		},
		{
			Name: "close", Operands: "NAME", Summary: "End an agent, and see its pane and processes gone",
			Example: "close coder",
			Ends:    true, Removes: true, TouchesPanes: true, TakesBadInput: true,
			least: 1, most: 1, run: closeAgent,
		},
	}
}

// turnVerbs begin, steer and end a turn.
func turnVerbs() []Verb {
	return []Verb{
		{
			Name: "send", Operands: "NAME TEXT|--file F", Summary: "Deliver a prompt, and see it submitted",
			Example:      "send coder --file brief.md",
			TouchesPanes: true, Sends: true,
			least: 1, most: 2, flags: sendFlags, check: checkSend, run: send,
		},
		{
			Name: "await", Operands: "NAME STATE|done", Summary: "Wait for a state, or for the turn to end well",
			Example:    "await coder done --timeout 30m",
			NamesState: true,
			least:      2, most: 2, check: checkAwait, run: await,
		},
		{
			Name: "reply", Operands: "NAME", Summary: "Print the last turn's final answer, whole",
			Example: "reply coder",
			Prints:  func(w io.Writer, r Result) { fmt.Fprintln(w, r.Turn.Text) },
			least:   1, most: 1, run: reply,
		},
		{
			Name: "interrupt", Operands: "NAME", Summary: "Stop the turn, and see it stopped",
			Example:      "interrupt coder",
			TouchesPanes: true, Decides: true,
			least: 1, most: 1, run: interrupt,
		},
		{
			Name: "approve", Operands: "NAME", Summary: "Allow the one tool call that the agent asks about",
			Example:      "approve coder",
			TouchesPanes: true, Decides: true,
			least: 1, most: 1, run: changing((*runtime.Agent).Approve),
		},
		{
			Name: "deny", Operands: "NAME", Summary: "Refuse the tool call that the agent asks about",
			Example:      "deny coder",
			TouchesPanes: true, Decides: true,
			least: 1, most: 1, run: changing((*runtime.Agent).Deny),
		},
		{
			Name: "answer", Operands: "NAME LABEL...|--text T",
			Summary:      "Pick an option of the dialog or question that is showing; several are ticked and sent",
			Example:      "answer coder Yes",
			TouchesPanes: true, Decides: true,
			least: 1, most: -1, flags: answerFlags, check: checkAnswer, run: answer,
		},
	}
}

// lookingVerbs change nothing.
func lookingVerbs() []Verb {
	return []Verb{
		{
			Name: "status", Operands: "NAME", Summary: "Look at an agent",
			Example: "status coder",
			Prints:  func(w io.Writer, r Result) { fmt.Fprintln(w, r.Summary()) },
			least:   1, most: 1, run: status,
		},
		{
			Name: "output", Operands: "NAME", Summary: "Print the pane's last lines",
			Example: "output coder --lines 200",
			Prints:  func(w io.Writer, r Result) { fmt.Fprintln(w, r.Output) },
			least:   1, most: 1, run: output,
			flags: func(fs *flag.FlagSet, r *Request) {
				fs.IntVar(&r.lines, "lines", runtime.DefaultLines, "print this `number` of lines")
			},
		},
		{
			Name: "list", Summary: "List the agents with their states",
			Example: "list --team reviewers",
			Prints:  printAgents,
			run:     list,
			flags: func(fs *flag.FlagSet, r *Request) {
				fs.StringVar(&r.spec.Team, "team", "", "list only this `team`")
				themeFlag(fs, r)
			},
		},
		{
			Name: "watch", Operands: "[NAME...]",
			Summary: "Print each change of state and each turn's ending, until interrupted or timed out",
			Example: "watch --timeout 10s",
			Streams: true,
			most:    -1, run: watch,
		},
		{
			Name: "info", Summary: "Print the runtime's version, tmux's and the socket",
			Example: "info",
			Prints:  printInfo,
			run:     info,
		},
	}
}

// paneVerbs are for people who look on.
func paneVerbs() []Verb {
	return []Verb{
		{
			Name: "attach", Operands: "NAME", Summary: "Show an agent in this terminal",
			Example: "attach coder",
			least:   1, most: 1, run: attach,
		},
		{
			Name: "tile", Operands: "TEAM", Summary: "Gather a team's agents into one window",
			Example:      "tile reviewers --attach",
			TouchesPanes: true, TakesBadInput: true,
			least: 1, most: 1, run: tile,
			flags: func(fs *flag.FlagSet, r *Request) {
				fs.BoolVar(&r.attach, "attach", false, "then show it in this terminal")
			},
		},
		{
			Name: "notify", Operands: "NAME TEXT", Summary: "Show a message to whoever is attached",
			Example: "notify coder 'the build is green'",
			least:   2, most: 2, run: notify,
		},
		{
			Name: "hold", Operands: "NAME", Summary: "Keep the pane after its engine exits, if someone turned that off",
			Example: "hold coder",
			least:   1, most: 1, run: changing((*runtime.Agent).HoldOpen),
		},
	}
}
