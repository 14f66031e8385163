package rig

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"syscall"

	"github.com/tmuxsim/tmuxsim/internal/rig/shim"
	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
)

// A sandbox that a Go test made has only the test binary to offer as `tmuxsim`.
// Called by that name, it carries out one scenario command instead of running its tests.
func init() {
	if shim.Steered == nil {
		return
	}
	err := steer(shim.Steered.Root, os.Args[1:])
	if err == nil {
		syscall.Exit(0)
	}
	fmt.Fprintln(os.Stderr, "tmuxsim:", err)
	if errors.As(err, new(world.Usage)) {
		syscall.Exit(2)
	}
	syscall.Exit(1)
}

func steer(root string, line []string) error {
	s, err := Attach(root)
	switch {
	case err != nil:
		return err
	case len(line) == 0:
		return world.Usage("no command")
	case line[0] == "journal":
		return s.printJournal(line[1:])
	case len(line) > 1 && line[0] == "agent":
		line = line[1:]
	case len(line) > 1 && line[0] == "engine" && line[1] == "set":
		line = slices.Delete(line, 1, 2)
	}
	line, err = ScenarioLine(line[0], line[1:])
	if err != nil {
		return err
	}
	out, err := s.Explain(context.Background(), line...)
	_, unwritten := os.Stdout.WriteString(out)
	return errors.Join(err, unwritten)
}

func (s *Sandbox) printJournal(flags []string) error {
	if slices.ContainsFunc(flags, func(flag string) bool { return flag != "--json" }) {
		return world.Usage(
			"a test binary prints only the whole journal, as JSON; set Options.Executable to a tmuxsim binary for more")
	}
	events, err := s.Journal()
	for _, e := range events {
		if _, err := os.Stdout.Write(e.Line()); err != nil {
			return err
		}
	}
	return err
}

// ScenarioLine returns the words that a scenario would use for a command that was called in a sandbox.
func ScenarioLine(command string, args []string) ([]string, error) {
	manual, _ := world.Lookup(command) // carrying it out reports an unknown one
	if manual.TakesSpec && len(args) == 1 {
		split, _, err := words.Split(args[0])
		if err != nil {
			return nil, world.Usage(err.Error())
		}
		args = split
	}
	not := slices.Index(args, "--not")
	if manual.Asserts && not >= 0 && !slices.Contains(args[:not], "--") {
		return slices.Concat([]string{"!", command}, args[:not], args[not+1:]), nil
	}
	return append([]string{command}, args...), nil
}
