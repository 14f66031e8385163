package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sys/unix"

	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/rig/script"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

type execFlags struct {
	sandboxFlags
	outputs
	strict bool
	save   string
}

func newExec() *cobra.Command {
	var f execFlags
	cmd := &cobra.Command{
		Use:   "exec [flags] -- CMD...",
		Short: "Run any command in a fresh sandbox, and clean up",
		Long: `Run a command with the fake tmux and engines first on its PATH, a HOME of its own and no model keys.

It exits with the command's status, or with 125 if tmuxsim itself failed, the fake tmux was asked
for something that it does not support, or a fault never fired.`,
		Example: `  tmuxsim exec -- pytest
  tmuxsim exec --engine 'codex drop-enters=1' --fault '@kill fail when=after' -- ./orchestrator
  tmuxsim exec --backend real --strict -- npm test`,
		GroupID: groupTest,
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			status, err := f.run(cmd, args)
			if exit := (exitError{}); err != nil && !errors.As(err, &exit) {
				return exitError{exitOwnFailure, err}
			} else if err == nil && status != 0 {
				return exitError{status: status}
			}
			return err
		},
	}
	cmd.Flags().SetInterspersed(false)
	f.sandboxFlags.register(cmd)
	f.outputs.register(cmd)
	cmd.Flags().BoolVar(&f.strict, "strict", false,
		"also cover programs that are called by their full path, such as /usr/bin/tmux (Linux)")
	cmd.Flags().StringVar(&f.save, "save", "", "write the run to this `file` as a scenario, with no secrets")
	return cmd
}

func (f *execFlags) run(cmd *cobra.Command, argv []string) (status int, err error) {
	sandbox.RemoveAbandoned()
	f.Exclusive = true
	f.Record = f.report != ""
	box, err := f.open(cmd.Context())
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, box.Close()) }()
	dir, err := sandbox.Open(box.Dir())
	if err != nil {
		return 0, err
	}
	status, err = f.supervise(dir, box.Command(argv[0], argv[1:]...))
	if err != nil {
		return 0, err
	}
	verdict := box.Finish()
	if f.report+f.journal+f.save == "" {
		return status, verdict
	}
	r := record{Name: strings.Join(argv, " "), Outcome: string(script.Passed), detail: "exec", ended: time.Now()}
	r.events, _ = (&journal.Reader{Path: dir.Journal()}).Next()
	if status != 0 || verdict != nil {
		r.Outcome, r.Message = string(script.Failed), errors.Join(fmt.Errorf("exit status %d", status), verdict).Error()
	}
	r.terminals = dir.Terminals()
	return status, errors.Join(verdict, f.write([]record{r}), f.saveScenario(dir, argv, status))
}

func (f *execFlags) supervise(dir *sandbox.Dir, child *exec.Cmd) (int, error) {
	const cannotExecute, notFound = 126, 127 // as a shell has them
	if errors.Is(child.Err, exec.ErrNotFound) || errors.Is(child.Err, os.ErrNotExist) {
		return 0, exitError{notFound, child.Err}
	} else if child.Err != nil {
		return 0, exitError{cannotExecute, child.Err}
	}
	if f.strict {
		if err := dir.MakeStrict(child); err != nil {
			return 0, err
		}
	}
	child.Stdin = os.Stdin
	child.Stdout = os.Stdout
	child.Stderr = os.Stderr
	forwarded := []os.Signal{
		syscall.SIGHUP,
		syscall.SIGTERM,
		syscall.SIGUSR1,
		syscall.SIGUSR2,
		syscall.SIGINT,
		syscall.SIGQUIT,
	}
	if inForeground() {
		// The terminal sends these to the command itself, and a second Ctrl-C often means "quit at once".
		signal.Notify(make(chan os.Signal, 1), forwarded[4:]...)
		forwarded = forwarded[:4]
	}
	status, err := sandbox.Supervise(child, forwarded...)
	if err != nil {
		return 0, exitError{cannotExecute, err}
	}
	return status, nil
}

// inForeground reports whether this process is in the foreground job of the terminal that it reads.
func inForeground() bool {
	group, err := unix.IoctlGetInt(int(os.Stdin.Fd()), unix.TIOCGPGRP)
	return err == nil && group == unix.Getpgrp()
}
