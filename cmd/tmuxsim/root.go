package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
	"github.com/tmuxsim/tmuxsim/internal/version"
)

// The exit statuses.
const (
	exitFailed      = 1
	exitUsage       = 2 // or an invalid file
	exitUnknown     = 3
	exitOwnFailure  = 125 // of `exec`, whose other statuses are its command's
	exitInterrupted = 130
)

// The groups of commands in the help.
const (
	groupTest  = "test"
	groupSteer = "steer"
	groupWork  = "work"
)

// An exitError ends the program with a status. With no cause, all has been said already.
type exitError struct {
	status int
	cause  error
}

func (e exitError) Error() string {
	if e.cause == nil {
		return ""
	}
	return e.cause.Error()
}

func (e exitError) Unwrap() error { return e.cause }

// usageError marks an error as wrong usage or an invalid file. It keeps nil.
func usageError(err error) error {
	if err == nil {
		return nil
	}
	return exitError{exitUsage, err}
}

// ownFailure gives an error that has no status yet the one that says tmuxsim's own verdict. It keeps nil.
func ownFailure(err error) error {
	if err == nil || errors.As(err, new(exitError)) {
		return err
	}
	return exitError{exitOwnFailure, err}
}

var errInterrupted = exitError{exitInterrupted, errors.New("interrupted")}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "tmuxsim",
		Short: "Test code that runs AI coding CLIs in tmux",
		Long: `tmuxsim tests code that runs AI coding CLIs in tmux: with no paid engine, without
touching your own tmux, and with the failures that really happen.

Exit status: 0 success, 1 failure, 2 wrong usage or an invalid file, 3 unknown.`,
		Example: `  tmuxsim run                       run the built-in scenarios
  tmuxsim run bug.txtar             reproduce a bug
  tmuxsim exec -- pytest            run your tests against the fakes
  tmuxsim agent spawn coder --engine claude --accept trust --prompt 'fix the test'`,
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("tmuxsim {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error { return explainFlag(cmd, err) })
	root.AddGroup(&cobra.Group{ID: groupTest, Title: "Testing:"},
		&cobra.Group{ID: groupSteer, Title: "Inside a sandbox:"},
		&cobra.Group{ID: groupWork, Title: "Agents and engines:"})
	root.AddCommand(newRun(), newShow(), newExec(), newSandbox(), newFixture(), newExplore(), newGrade(), newJournal(),
		newAgent(), newEngine(), newServe(), newLiveEngine(), newLiveNetwork(), newProbeServer())
	root.AddCommand(newSteering()...)
	return root
}

func explainFlag(cmd *cobra.Command, err error) error {
	name, unknown := strings.CutPrefix(err.Error(), "unknown flag: ")
	if !unknown {
		return err
	}
	var known []string
	for word := range strings.FieldsSeq(cmd.Flags().FlagUsages()) {
		if strings.HasPrefix(word, "--") && cmd.Flags().Lookup(word[2:]) != nil {
			known = append(known, word)
		}
	}
	return fmt.Errorf("unknown flag %s%s", name, suggest.Hint(name, known))
}

// group returns a command that only holds others.
func group(use, short string, children ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, GroupID: groupWork, Args: cobra.ArbitraryArgs}
	cmd.AddCommand(children...)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var known []string
		for _, child := range cmd.Commands() {
			known = append(known, child.Name())
		}
		if len(args) == 0 {
			return usageError(fmt.Errorf("%s needs one of: %s", cmd.Name(), strings.Join(known, ", ")))
		}
		return usageError(fmt.Errorf("unknown command %q%s", args[0], suggest.Hint(args[0], known)))
	}
	return cmd
}

// execute runs a command line, and returns its exit status.
func execute(args []string) int {
	root := newRoot()
	ran := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := cmd.ValidateFlagGroups()
		ran = err == nil
		return err
	}
	root.SetArgs(args)
	root.SetOut(stdout)
	cmd, err := root.ExecuteC()
	if stdout.err != nil && !errors.Is(err, stdout.err) {
		err = errors.Join(exitError{exitFailed, stdout.err}, err)
	}
	if err == nil {
		return 0
	}
	exit := exitError{exitFailed, err}
	switch {
	case errors.As(err, &exit):
	case !ran || errors.As(err, new(world.Usage)):
		exit.status = exitUsage
	case world.IsSkip(err):
		exit.status = exitUnknown
	}
	if exit.cause != nil {
		fmt.Fprintln(os.Stderr, "tmuxsim:", strings.TrimSpace(err.Error()))
	}
	if !ran {
		fmt.Fprintf(os.Stderr, "See `%s --help`.\n", cmd.CommandPath())
	}
	return exit.status
}

// interruptible returns a context that Ctrl-C ends, so that a command can clean up.
func interruptible(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(cmd.Context(), syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
}
