package harness

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"syscall"

	"github.com/tmuxsim/tmuxsim/harness/internal/shim"
	"github.com/tmuxsim/tmuxsim/internal/extend"
)

// A sandbox that a Go test made has only the test binary to offer as `tmuxsim`.
// Called by that name, it carries out one scenario command instead of running its tests.
func init() {
	if shim.Steered == nil {
		return
	}
	words := os.Args[1:]
	if len(words) > 1 && words[0] == "agent" {
		words = words[1:]
	} else if len(words) > 1 && words[0] == "engine" && words[1] == "set" {
		words = slices.Delete(words, 1, 2)
	}
	s, err := Attach(shim.Steered.Root)
	if err == nil && len(words) > 0 && words[0] == "journal" {
		events, _ := s.Journal()
		for _, e := range events {
			_, _ = os.Stdout.Write(e.Line())
		}
	} else if err == nil {
		var out string
		out, err = s.Do(context.Background(), words...)
		fmt.Print(out)
	}
	if err == nil {
		syscall.Exit(0)
	}
	fmt.Fprintln(os.Stderr, "tmuxsim:", err)
	if errors.As(err, new(extend.Usage)) {
		syscall.Exit(2)
	}
	syscall.Exit(1)
}
