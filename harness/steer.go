package harness

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"syscall"

	"github.com/tmuxsim/tmuxsim/internal/rig/extend"
	"github.com/tmuxsim/tmuxsim/internal/rig/shim"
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
	if errors.As(err, new(extend.Usage)) {
		syscall.Exit(2)
	}
	syscall.Exit(1)
}

func steer(root string, words []string) error {
	s, err := Attach(root)
	switch {
	case err != nil:
		return err
	case len(words) == 0:
		return extend.Usage("no command")
	case words[0] == "journal":
		return s.printJournal(words[1:])
	case len(words) > 1 && words[0] == "agent":
		words = words[1:]
	case len(words) > 1 && words[0] == "engine" && words[1] == "set":
		words = slices.Delete(words, 1, 2)
	}
	words, err = extend.ScenarioLine(words[0], words[1:])
	if err != nil {
		return err
	}
	out, err := s.Do(context.Background(), words...)
	fmt.Print(out)
	return err
}

func (s *Sandbox) printJournal(flags []string) error {
	if slices.ContainsFunc(flags, func(flag string) bool { return flag != "--json" }) {
		return extend.Usage(
			"a test binary prints only the whole journal, as JSON; set Options.Executable to a tmuxsim binary for more")
	}
	events, err := s.Journal()
	for _, e := range events {
		_, _ = os.Stdout.Write(e.Line())
	}
	return err
}
