package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/tool/fixture"
	"github.com/tmuxsim/tmuxsim/internal/version"
)

func newFixture() *cobra.Command {
	var on, expected string
	cmd := &cobra.Command{
		Use:   "fixture",
		Short: "Hold a test's sandbox for as long as standard input is open",
		Long: `Make a sandbox for a test runner in any language. The pytest and vitest packages are built on it.

It prints one line, as sandbox --json does. For each line {"name", "failure", "skipped"} that it then
reads, it judges the test that has just ended, and prints {"verdict", "explanation"}. A verdict fails
the test. The sandbox ends at a line null, or with standard input, so also when the runner is killed.`,
		Example: "  tmuxsim fixture --on 3.4",
		GroupID: groupTest,
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			o, err := fixtureOptions(on, expected)
			if err != nil {
				return usageError(err)
			}
			return holdFixture(o)
		},
	}
	cmd.Flags().StringVar(&on, "on", "",
		"fake, real, a `release` for the fake tmux, or the path of a real one (default: $"+fixture.OnVariable+")")
	cmd.Flags().StringVar(&expected, "expect", "", "fail unless this program is that `version` of tmuxsim")
	return cmd
}

func fixtureOptions(on, expected string) (o rig.Options, err error) {
	o.Executable, err = os.Executable()
	if err != nil {
		return o, err
	}
	if expected != "" && expected != version.String() {
		return o, fmt.Errorf("the package is tmuxsim %s and %s is %s, so reinstall the package or unset TMUXSIM_BINARY",
			expected, o.Executable, version.String())
	}
	if on == "" {
		return o, nil
	}
	return fixture.Target(o, on)
}

func holdFixture(o rig.Options) (err error) {
	sandbox.RemoveAbandoned()
	f, err := fixture.Open(o)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	// Ctrl-C is for the runner, which still has a test to judge. The sandbox has noted its session by now.
	_, _ = syscall.Setsid() // a group's leader is not in the runner's group anyway
	if err := printJSON(entranceOf(f.Folder)); err != nil {
		return err
	}
	tests := json.NewDecoder(os.Stdin)
	for {
		var test *fixture.Test
		if err := tests.Decode(&test); err != nil && !errors.Is(err, io.EOF) {
			return usageError(fmt.Errorf("standard input: %w", err))
		}
		if test == nil {
			return nil
		}
		judgement := f.Judge(*test)
		reply := map[string]string{"verdict": "", "explanation": judgement.Explanation}
		if judgement.Verdict != nil {
			reply["verdict"] = judgement.Verdict.Error()
		}
		if err := printJSON(reply); err != nil {
			return err
		}
	}
}
