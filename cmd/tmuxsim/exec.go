package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/sys/unix"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/tool/live"
	"github.com/tmuxsim/tmuxsim/internal/tool/report"
)

// What a shell exits with for a command that it could not start.
const (
	exitCannotExecute = 126
	exitNotFound      = 127
)

type execFlags struct {
	sandboxFlags
	outputs
	strict      bool
	noNamespace bool
	save        string
}

func newExec() *cobra.Command {
	var f execFlags
	cmd := &cobra.Command{
		Use:   "exec [flags] -- CMD...",
		Short: "Run any command in a fresh sandbox, and clean up",
		Long: `Run a command with the fake tmux and engines first on its PATH, a HOME of its own and no model keys.

It exits with the command's status, or with 125 if tmuxsim itself failed, a fake was asked for
something that it does not support, or a fault or an engine's trouble never happened.`,
		Example: `  tmuxsim exec -- pytest
  tmuxsim exec --engine 'codex drop-enters=1' --fault '@kill fail when=after' -- ./orchestrator
  tmuxsim exec --backend real --strict -- npm test`,
		GroupID: groupTest,
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			status, err := f.run(cmd, args)
			if err == nil && status != 0 {
				return exitError{status: status}
			}
			return ownFailure(err)
		},
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false)
	f.sandboxFlags.register(cmd, "fake", "real", "live")
	f.outputs.register(cmd)
	flags.BoolVar(&f.strict, "strict", false,
		"also cover programs that are called by their full path, such as /usr/bin/tmux (Linux)")
	flags.BoolVar(&f.noNamespace, "no-namespace", false,
		"do not hide your own running tmux in a mount namespace, in which sudo does not work")
	flags.StringVar(&f.save, "save", "", "write the run to this `file` as a scenario, with no secrets")
	cmd.MarkFlagsMutuallyExclusive("strict", "no-namespace")
	return cmd
}

func (f *execFlags) run(cmd *cobra.Command, argv []string) (status int, err error) {
	if err := errors.Join(f.checkNames(), checkSave(f.save)); err != nil {
		return 0, usageError(err)
	}
	sandbox.RemoveAbandoned()
	f.Exclusive = true
	f.Engines = liveEngines
	f.Record = f.report != ""
	box, err := f.open(cmd.Context())
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, box.Close()) }()
	child := box.Command(argv[0], argv[1:]...)
	child.Stdin = os.Stdin
	child.Stdout = os.Stdout
	child.Stderr = os.Stderr
	printed := func() []tape.Change { return nil }
	if f.Record {
		printed = report.Overhear(child)
	}
	status, err = f.supervise(box.Folder, child)
	end := ending{name: argv, detail: "exec", repeat: append([]string{"tmuxsim"}, os.Args[1:]...), output: printed()}
	if err != nil {
		return 0, err
	}
	if status != 0 {
		end.failure = fmt.Errorf("exit status %d", status)
	}
	verdict := f.conclude(box, end)
	return status, errors.Join(verdict, f.saveScenario(box, argv, status))
}

func (f *execFlags) supervise(dir *sandbox.Dir, child *exec.Cmd) (int, error) {
	if errors.Is(child.Err, exec.ErrNotFound) || errors.Is(child.Err, os.ErrNotExist) {
		return 0, exitError{exitNotFound, child.Err}
	} else if child.Err != nil {
		return 0, exitError{exitCannotExecute, child.Err}
	}
	if err := f.confine(dir, child); err != nil {
		return 0, err
	}
	if dir.Backend == string(rig.Live) {
		live.Share(dir, child)
	}
	forwarded := []os.Signal{syscall.SIGHUP, syscall.SIGTERM, syscall.SIGUSR1, syscall.SIGUSR2}
	typed := []os.Signal{syscall.SIGINT, syscall.SIGQUIT}
	if inForeground() {
		// The terminal sends these to the command itself, and a second Ctrl-C often means "quit at once".
		signal.Notify(make(chan os.Signal, 1), typed...)
	} else {
		forwarded = append(forwarded, typed...)
	}
	status, err := sandbox.Supervise(child, forwarded...)
	if err != nil {
		return 0, exitError{exitCannotExecute, err}
	}
	return status, nil
}

// confine gives the command a mount namespace, if there is anything to hide or cover.
func (f *execFlags) confine(dir *sandbox.Dir, child *exec.Cmd) error {
	if f.noNamespace {
		return nil
	}
	if !f.strict {
		hideUsersTmux(dir, child)
		return nil
	}
	if err := dir.Isolate(child, sandbox.Mounts{Hide: dir.UsersServers(), Strict: true}); err != nil {
		return fmt.Errorf("--strict needs a mount namespace, and %w", err)
	}
	return nil
}

// hideUsersTmux keeps a command from the user's running servers, or says that it cannot.
func hideUsersTmux(dir *sandbox.Dir, child *exec.Cmd) {
	own := dir.UsersServers()
	if own == nil {
		return
	}
	if err := dir.Isolate(child, sandbox.Mounts{Hide: own}); err != nil {
		fmt.Fprintf(os.Stderr, "tmuxsim: your own tmux in %s cannot be hidden: %v\n"+
			"tmuxsim: a program that calls tmux by its full path can reach it; exec --no-namespace silences this\n",
			strings.Join(own, " and "), err)
	}
}

// inForeground reports whether this process is in the foreground job of the terminal that it reads.
func inForeground() bool {
	group, err := unix.IoctlGetInt(int(os.Stdin.Fd()), unix.TIOCGPGRP)
	return err == nil && group == unix.Getpgrp()
}
