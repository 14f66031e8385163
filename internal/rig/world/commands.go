package world

import (
	"context"
	"errors"
	"sync"

	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
)

// A Command is a scenario command, with its manual.
type Command struct {
	// Name is its first word.
	Name string
	// Operands is the synopsis of the others.
	Operands string
	// Summary is its line in the reference.
	Summary string
	// Negatable says that `!` may stand before it.
	Negatable bool
	// Asserts says that it waits for something to be so, and takes --not on the command line.
	Asserts bool
	// TakesSpec says that the command line may give all its words in one, as --engine and --fault do.
	TakesSpec bool

	run func(*World, *call) error
}

// Commands lists the scenario commands, the agent verbs last.
var Commands = sync.OnceValue(func() []Command {
	return append([]Command{
		{
			Name:      "engine",
			Operands:  "NAME[@VERSION]|FILE [KEY=VALUE...]",
			Summary:   "Set up a fake engine for later launches. Trouble that reaches none fails the scenario.",
			TakesSpec: true,
			run:       (*World).engine,
		},
		{
			Name:      "fault",
			Operands:  "TARGET EFFECT [KEY=VALUE...]",
			Summary:   "Arm a fault. One that never fires fails the scenario.",
			TakesSpec: true,
			run:       (*World).fault,
		},
		{
			Name:    "calm",
			Summary: "Disarm all faults, whether or not they fired. Trouble that has reached no launch is excused.",
			run:     (*World).calm,
		},
		{
			Name:      "tmux",
			Operands:  "[--want any] ARG...",
			Summary:   "Call tmux as a person would, past any fault.",
			Negatable: true,
			run:       (*World).tmux,
		},
		{
			Name:     "received",
			Operands: "NAME [TEXT...] [--file F]... [--any-order] [--match]",
			Summary: "Across respawns, the agent's engine got exactly these prompts, in order. " +
				"With `--match` each is a regular expression, and its prompt need only hold a match.",
			Negatable: true,
			Asserts:   true,
			run:       (*World).received,
		},
		{
			Name:      "happened",
			Operands:  "KIND [KEY=REGEXP...] [--count N]",
			Summary:   "The journal holds such an event. A regexp matches the whole value.",
			Negatable: true,
			Asserts:   true,
			run:       (*World).happened,
		},
		{
			Name:      "screen",
			Operands:  "NAME REGEXP",
			Summary:   "The agent's pane comes to show this.",
			Negatable: true,
			Asserts:   true,
			run:       (*World).screen,
		},
		{
			Name:      "leaked",
			Operands:  "TEXT",
			Summary:   "The text is in a process's arguments, tmux's log, the registry or the journal. Use it with `!`.",
			Negatable: true,
			run:       (*World).leaked,
		},
		{
			Name:    "check",
			Summary: "Judge what the verbs claimed against what the journal says happened.",
			run:     (*World).check,
		},
		{
			Name:    "join",
			Summary: "Wait for the verbs that were started with --background.",
			run:     (*World).join,
		},
		{
			Name:     "steer",
			Operands: "NAME KEY=VALUE...",
			Summary: "Change the agent's running engine. The settings of turns count from its next prompt, " +
				"and `exit`, `dialog` and `draft` act now.",
			run: (*World).steer,
		},
		{
			Name:     "release",
			Operands: "LABEL",
			Summary:  "End every `wait=LABEL`, now and later.",
			run:      (*World).release,
		},
		{
			Name:     "signal",
			Operands: "NAME HUP|INT|TERM|KILL|CONT",
			Summary:  "Signal the agent's engine from outside. For an ending signal, `await NAME exited` waits.",
			run:      (*World).signal,
		},
		{
			Name:    "reuse-pids",
			Summary: "Give the pid of every engine that has ended to a stranger, who must be left alone. In memory only.",
			run:     (*World).reusePids,
		},
		{
			Name:    "lose-socket",
			Summary: "Delete the socket from under the running server.",
			run:     (*World).loseSocket,
		},
		{
			Name:     "elapse",
			Operands: "DURATION",
			Summary:  "Let time pass. It is for what time itself causes; assertions wait by themselves.",
			run:      (*World).elapse,
		},
	}, verbCommands()...)
})

// Lookup finds a command by its name.
func Lookup(name string) (Command, error) {
	var known []string
	for _, command := range Commands() {
		if command.Name == name {
			return command, nil
		}
		known = append(known, command.Name)
	}
	return Command{}, usage("unknown command %q%s", name, suggest.Hint(name, known))
}

// Do carries out one command. Its error is a Usage, a Skip or a failure.
func (w *World) Do(ctx context.Context, step Step) (Output, error) {
	c := &call{Step: step, ctx: ctx, args: step.Words[1:]}
	if c.Env == nil {
		c.Env = w.Env()
	}
	if c.Dir == "" {
		c.Dir = w.WorkDir()
	}
	command, err := Lookup(step.Words[0])
	switch {
	case err != nil:
		return Output{}, err
	case step.Negated && !command.Negatable:
		return Output{}, usage("%s cannot be negated", command.Name)
	case command.Operands == "" && len(c.args) > 0 && !command.Negatable:
		return Output{}, usage("%s takes no words", command.Name)
	}
	err = command.run(w, c)
	if errors.Is(err, errOperands) {
		err = usage("usage: %s %s", command.Name, command.Operands)
	}
	// What could not be done explains any failure, but no mistake.
	if skip := w.lacks(); skip != nil && !errors.As(err, new(Usage)) {
		return c.Output, skip
	}
	return c.Output, err
}
