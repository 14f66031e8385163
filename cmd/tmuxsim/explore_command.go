package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/tool/hunt"
	"github.com/tmuxsim/tmuxsim/internal/tool/trial"
)

// commandFlags are those of `explore` that need a command.
type commandFlags struct {
	sandboxFlags
	timeout time.Duration
	inPlace bool
	report  string
}

// commandFlagNames are their names.
var commandFlagNames = []string{
	"backend",
	"tmux",
	"tmux-version",
	"pass-through",
	"engine",
	"timeout",
	"in-place",
	"report",
}

func (f *commandFlags) register(cmd *cobra.Command) {
	f.backendFlags.register(cmd, "fake", "real", "live")
	flags := cmd.Flags()
	flags.StringArrayVar(&f.engines, "engine", nil,
		"set up a fake for every run, as in 'claude gates=none'; may be repeated")
	flags.DurationVar(&f.timeout, "timeout", trial.DefaultTimeout, "how long CMD may go on once the trouble has stopped")
	flags.BoolVar(&f.inPlace, "in-place", false, "run CMD in this directory, and not in a copy")
	flags.StringVar(&f.report, "report", "", "write the findings' replay to this `folder` (default: that of --out)")
}

// exploreCommand searches for the bugs of someone else's program.
func (f *exploreFlags) exploreCommand(cmd *cobra.Command, argv []string) error {
	sandbox.RemoveAbandoned()
	h, err := f.newHunt(cmd, argv)
	if err != nil {
		return err
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	searching, stopSearching := context.WithCancel(ctx)
	defer stopSearching()
	if f.duration > 0 {
		defer time.AfterFunc(f.duration, stopSearching).Stop()
	}
	h.Progress = huntProgress(f.StopEarly, stopSearching)
	progress("calm runs")
	summary, err := h.Run(searching, ctx)
	progress("")
	switch {
	case err != nil && ctx.Err() != nil:
		return errInterrupted
	case errors.Is(err, hunt.ErrNotCalm):
		return exitError{exitUnknown, err}
	case err != nil:
		return usageError(err)
	}
	if err := f.present(cmd, summary, h.Options); err != nil {
		return err
	}
	switch {
	case ctx.Err() != nil:
		return errInterrupted
	case len(summary.Findings) > 0:
		return exitError{status: exitFailed}
	case summary.Runs == 0:
		return exitError{exitUnknown, errors.New("no trouble happened, so nothing was checked")}
	}
	return nil
}

func (f *exploreFlags) newHunt(cmd *cobra.Command, argv []string) (*hunt.Hunt, error) {
	c := &f.command
	if err := (&outputs{report: c.report}).checkNames(); err != nil {
		return nil, usageError(err)
	}
	if c.timeout <= 0 || f.Runs > math.MaxInt32 {
		return nil, usageError(fmt.Errorf("--timeout must be positive, and --runs at most %d", math.MaxInt32))
	}
	c.Engines = liveEngines
	// A sandbox of its own checks the flags once, and says if the user's tmux cannot be hidden.
	box, err := c.open(cmd.Context())
	if err != nil {
		return nil, err
	}
	defer box.Close()
	hideUsersTmux(box.Folder, box.Command("sh"))
	lines, err := box.World.Lineup()
	options, optionsErr := c.options()
	dir, dirErr := os.Getwd()
	h := &hunt.Hunt{
		Program: trial.Program{Argv: argv, Dir: dir, InPlace: c.inPlace, Timeout: c.timeout},
		Options: options,
		Engines: lines.Current(),
		Runs:    int(f.Runs),
		Seed:    f.First,
		Shard:   f.Shard,
		Shards:  f.Shards,
	}
	if cmd.Flags().Changed("jobs") {
		h.Jobs = f.Jobs
	}
	if f.duration > 0 {
		h.Runs = cmp.Or(h.Runs, math.MaxInt32)
	}
	return h, errors.Join(err, optionsErr, dirErr)
}

// huntProgress rewrites a line on a terminal. Anywhere else, such as a CI log, it adds one now and then.
func huntProgress(stopEarly bool, stop func()) func(hunt.Summary) {
	const logPause = 15 * time.Second
	var mutex sync.Mutex
	logged := time.Now()
	return func(s hunt.Summary) {
		mutex.Lock()
		defer mutex.Unlock()
		progress("%s", tallyOf(s))
		if !isTerminal(os.Stderr) && time.Since(logged) > logPause {
			logged = time.Now()
			fmt.Fprintln(os.Stderr, tallyOf(s))
		}
		if stopEarly && len(s.Findings) > 0 {
			stop()
		}
	}
}

func tallyOf(s hunt.Summary) string {
	return fmt.Sprintf("%s, %s; covered %d of %d calls and %d of %d troubles, %d never reached",
		counted(s.Runs, "trial"), counted(len(s.Findings), "finding"),
		s.Calls.Covered, s.Calls.Known, s.Troubles.Covered, s.Troubles.Known, len(s.Unreached))
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
