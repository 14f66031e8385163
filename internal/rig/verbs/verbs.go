// Package verbs is the runtime as words: one table serves both `tmuxsim agent`
// and the scenario commands.
package verbs

import (
	"context"
	"flag"
	"strconv"
	"strings"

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

	// least and most bound the number of operands. A most of -1 is any number.
	least int
	most  int
	flags func(*flag.FlagSet, *Request)
	run   func(context.Context, *session) error
}

// All lists the verbs.
func All() []Verb {
	return []Verb{
		{
			Name: "spawn", Operands: "NAME [-- ARGV...]", Summary: "Start an engine in a new pane",
			Example: "spawn coder --engine claude --accept trust --prompt 'fix the failing test'",
			least:   1, most: 1, flags: launchFlags, run: spawn,
			Creates: true, Launches: true, TouchesPanes: true, TakesBadInput: true,
		},
		{
			Name: "await", Operands: "NAME STATE|done", Summary: "Wait for a state, or for the end of the turn",
			Example: "await coder done --timeout 30m",
			least:   2, most: 2, run: await,
		},
		{
			Name: "send", Operands: "NAME TEXT|--file F", Summary: "Deliver a prompt, and see it submitted",
			Example: "send coder --file brief.md",
			least:   1, most: 2, flags: sendFlags, run: send,
			TouchesPanes: true,
		},
		{
			Name: "status", Operands: "NAME", Summary: "Look at an agent",
			Example: "status coder",
			least:   1, most: 1, run: status,
		},
		{
			Name: "answer", Operands: "NAME LABEL", Summary: "Pick an option of the dialog that is showing",
			Example: "answer coder Yes",
			least:   2, most: 2, run: answer,
			TouchesPanes: true,
		},
		{
			Name: "output", Operands: "NAME", Summary: "Print the pane's last lines",
			Example: "output coder --lines 200",
			least:   1, most: 1, run: output,
			flags: func(fs *flag.FlagSet, r *Request) {
				fs.IntVar(&r.lines, "lines", runtime.DefaultLines, "print this `number` of lines")
			},
		},
		{
			Name:         "respawn",
			Operands:     "NAME [-- ARGV...]",
			Summary:      "End the engine's processes, and start it again in the same pane",
			Example:      "respawn coder --resume",
			least:        1,
			most:         1,
			Launches:     true,
			Ends:         true,
			TouchesPanes: true,
			flags:        launchFlags,
			run:          respawn,
		},
		{
			Name: "close", Operands: "NAME", Summary: "End an agent, and see its pane and processes gone",
			Example: "close coder",
			least:   1, most: 1, run: closeAgent,
			Ends: true, Removes: true, TouchesPanes: true, TakesBadInput: true,
		},
		{
			Name: "list", Summary: "List the agents with their states",
			Example: "list --team reviewers",
			run:     list,
			flags: func(fs *flag.FlagSet, r *Request) {
				fs.StringVar(&r.spec.Team, "team", "", "list only this `team`")
				themeFlag(fs, r)
			},
		},
		{
			Name: "watch", Operands: "[NAME...]", Summary: "Print each change of state, until interrupted or timed out",
			Example: "watch --timeout 10s",
			most:    -1, run: watch,
		},
		{
			Name: "attach", Operands: "NAME", Summary: "Show an agent in this terminal",
			Example: "attach coder",
			least:   1, most: 1, run: attach,
		},
		{
			Name: "tile", Operands: "TEAM", Summary: "Gather a team's agents into one window",
			Example: "tile reviewers --attach",
			least:   1, most: 1, run: tile,
			TouchesPanes: true, TakesBadInput: true,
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
			least:   1, most: 1, run: hold,
		},
		{
			Name: "info", Summary: "Print the runtime's version, tmux's and the socket",
			Example: "info",
			run:     info,
		},
	}
}

func launchFlags(fs *flag.FlagSet, r *Request) {
	s := &r.spec
	fs.StringVar(&s.Engine, "engine", "",
		"the `engine`, or a profile's file; by default it is found from the program's name")
	fs.StringVar(&s.Dir, "cwd", "", "the working `directory`")
	fs.Func("env", "set `NAME=VALUE`, which is stored; may be repeated", r.addVariable)
	fs.StringVar(&s.EnvFile, "env-file", "", "read variables from this `file`; their values are never stored or shown")
	fs.Func("unset", "remove the variable `NAME`; may be repeated", appendTo(&s.Unset))
	fs.StringVar(&s.Team, "team", "", "make it a window in this `team`'s session")
	fs.StringVar(&s.Type, "type", "", "tell the agent its `type`")
	fs.BoolVar(&s.Leader, "leader", false, "tell the agent that it leads its team")
	fs.Func("accept", "answer yes at these `gates`, such as trust,bypass", appendTo(&s.Accept))
	fs.Func("decline", "answer no at these `gates`, and go on", appendTo(&s.Decline))
	fs.BoolVar(&s.SkipPermissions, "skip-permissions", false,
		"add the engine's flag for that; Claude Code then needs --accept bypass")
	fs.BoolVar(&s.Resume, "resume", false, "carry the engine's conversation on")
	fs.StringVar(&s.OnExit, "on-exit", "", "run this shell `line` when the engine ends, with its status as $1")
	fs.Func("prompt", "then send this `text`", func(text string) error {
		r.message.Text = text
		r.prompted = true
		return nil
	})
	fs.BoolVar(&r.oneShot, "one-shot", false, "run --prompt with no interface; then await done")
	fs.Func("size", "the new window's size, as `COLSxROWS` (default 120x40)", func(size string) (err error) {
		cols, rows, _ := strings.Cut(strings.ToLower(size), "x")
		s.Cols, err = strconv.Atoi(cols)
		if err == nil {
			s.Rows, err = strconv.Atoi(rows)
		}
		return wantForm(err == nil && s.Cols > 0 && s.Rows > 0, "COLSxROWS")
	})
	themeFlag(fs, r)
}

func themeFlag(fs *flag.FlagSet, r *Request) {
	fs.Func("theme", "the panes' colours, as `#rrggbb,#rrggbb`: foreground, then background", func(colours string) error {
		var found bool
		r.config.Theme.Foreground, r.config.Theme.Background, found = strings.Cut(colours, ",")
		return wantForm(found, "FOREGROUND,BACKGROUND")
	})
}

func sendFlags(fs *flag.FlagSet, r *Request) {
	m := &r.message
	fs.StringVar(&r.file, "file", "", "send this `file`; - is standard input")
	fs.BoolVar(&m.Raw, "raw", false, "let a leading / or ! be the engine's command or shell line")
	fs.BoolVar(&m.Queue, "queue", false, "hand it to a busy engine, instead of waiting")
	fs.BoolVar(&m.Clear, "clear", false, "remove someone's draft first, instead of refusing")
	fs.BoolVar(&m.Force, "force", false, "send although a usage-limit or login banner is showing")
}
