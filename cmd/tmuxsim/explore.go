package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/internal/tool/explore"
)

const (
	defaultRuns = 10_000
	shrinkLimit = time.Minute
)

type exploreFlags struct {
	explore.Search
	duration time.Duration
	shard    string
	out      string
	json     bool
	command  commandFlags
}

func newExplore() *cobra.Command {
	var f exploreFlags
	cmd := &cobra.Command{
		Use:   "explore [flags] [-- CMD...]",
		Short: "Find the bugs of your orchestrator, or of our runtime, by trying it under trouble",
		Long: `With CMD, run it calmly to learn what it does, and then again under each trouble that suits it, and under
combinations. Its exit status 0 claims that all went as in a calm run, and the journal says whether that is true.
Each finding is confirmed, shrunk and written as a scenario. It exits with 1 on a finding, and with 3 if CMD
fails or varies too much when calm.

With no CMD, each seed draws engines, agents, callers, operations and faults, and runs the real runtime
on the memory backend. Checkers judge the journal. A failure is shrunk, and written as a scenario file.`,
		Example: `  tmuxsim explore -- pytest -k handoff
  tmuxsim explore --engine 'claude gates=none' --for 10m --report out -- ./orchestrator run
  tmuxsim explore
  tmuxsim explore --for 10m --seed 1000000
  tmuxsim explore --runs 1000000 --shard 3/8 --json`,
		GroupID: groupTest,
		Args:    cobra.ArbitraryArgs,
		RunE:    f.run,
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false)
	f.command.register(cmd)
	flags.Uint64Var(&f.First, "seed", 1, "the first seed")
	flags.Uint64Var(&f.Runs, "runs", 0,
		"how many trials or seeds, over all shards (default: each trouble and 50 combinations, or 10000 seeds)")
	flags.DurationVar(&f.duration, "for", 0, "stop after this long")
	flags.IntVar(&f.Jobs, "jobs", runtime.GOMAXPROCS(0),
		"run this many at once; with CMD, unless given, as many as the load allows")
	flags.StringVar(&f.shard, "shard", "1/1", "run only part I of N of the search, as `I/N`")
	flags.BoolVar(&f.StopEarly, "stop-early", false, "stop at the first failure")
	flags.StringVar(&f.out, "out", ".",
		"write scenarios to this `folder`; with CMD, unless given, the report's or a temporary one")
	flags.BoolVar(&f.json, "json", false, "print one JSON object")
	return cmd
}

func (f *exploreFlags) run(cmd *cobra.Command, args []string) error {
	var part uint64
	if _, err := fmt.Sscanf(f.shard+"\n", "%d/%d\n", &part, &f.Shards); err != nil || f.Shards == 0 || part > f.Shards {
		return usageError(fmt.Errorf("bad --shard %q: want I/N, with I from 1 to N", f.shard))
	}
	if f.Jobs < 1 || f.Jobs > 1024 || f.duration < 0 || f.Runs == 0 && cmd.Flags().Changed("runs") {
		return usageError(errors.New("--runs and --for must be positive, and --jobs from 1 to 1024"))
	}
	if err := checkFolder("out", f.out); err != nil {
		return usageError(err)
	}
	f.Shard = (part + f.Shards - 1) % f.Shards // so counting from 0 works too
	if len(args) > 0 {
		return f.exploreCommand(cmd, args)
	}
	if cmd.ArgsLenAtDash() >= 0 { // as when a variable was empty
		return usageError(errors.New("there is no command after --"))
	}
	if at := slices.IndexFunc(commandFlagNames, cmd.Flags().Changed); at >= 0 {
		return usageError(fmt.Errorf("--%s needs a command to explore, after --", commandFlagNames[at]))
	}
	return f.exploreRuntime(cmd)
}

// exploreRuntime searches for the failures of our own runtime.
func (f *exploreFlags) exploreRuntime(cmd *cobra.Command) error {
	ctx, stop := interruptible(cmd)
	defer stop()
	searching := ctx
	if f.duration > 0 {
		searching, stop = context.WithTimeout(ctx, f.duration)
		defer stop()
		f.Runs = cmp.Or(f.Runs, math.MaxInt64)
	}
	f.Runs = cmp.Or(f.Runs, defaultRuns)
	debug.SetGCPercent(800) // little outlives a run, so the heap stays small
	// A core to spare only moves the runs about, and costs a sixth more.
	runtime.GOMAXPROCS(min(f.Jobs, runtime.GOMAXPROCS(0)))
	began := time.Now()
	f.Progress = f.progressBar(began)
	summary := f.Run(searching)
	took := time.Since(began)
	progress("")

	files := []string{}
	var unwritten error
	for _, failure := range summary.Found {
		file := filepath.Join(f.out, fmt.Sprintf("explore-%d.txtar", failure.Plan.Seed))
		small := failure.Shrink(ctx, shrinkLimit)
		file, err := writeScenario(file, []byte(small.Text()))
		if err != nil {
			unwritten = errors.Join(unwritten,
				fmt.Errorf("%w; the failure of seed %d is:\n%s", err, failure.Plan.Seed, indent(small.Text())))
			continue
		}
		files = append(files, file)
		if !f.json {
			fmt.Fprintf(stdout, "%s  seed %d\n%s%s\n",
				red.paint("FAIL"), failure.Plan.Seed, indent(small.Text()), indent("repeat: tmuxsim run "+file))
		}
	}
	var err error
	if f.json {
		err = printJSON(struct {
			*explore.Summary
			Files   []string `json:"files"`
			Seconds float64  `json:"seconds"`
		}{summary, files, took.Seconds()})
	} else {
		printCounts("faults fired", summary.Faults)
		printCounts("rare branches taken", summary.Branches)
		if len(summary.Failed) > len(files) {
			fmt.Fprintln(stdout, "failed seeds:", strings.Trim(fmt.Sprint(summary.Failed), "[]"))
		}
		fmt.Fprintf(stdout, "digest %s\n%d runs, %d operations, %d failures, %.0f runs a second\n",
			summary.Digest, summary.Runs, summary.Operations, summary.Failures, float64(summary.Runs)/took.Seconds())
	}
	err = errors.Join(err, unwritten)
	switch {
	case err != nil:
		return err
	case ctx.Err() != nil:
		return errInterrupted
	case summary.Failures > 0:
		return exitError{status: exitFailed}
	case summary.Runs == 0:
		return exitError{exitUnknown, errors.New("no seed was run, so nothing was checked")}
	}
	return nil
}

func (f *exploreFlags) progressBar(began time.Time) func(*explore.Summary) {
	const width = 30
	drawn := began
	return func(s *explore.Summary) {
		if time.Since(drawn) < 100*time.Millisecond {
			return
		}
		drawn = time.Now()
		done := float64(s.Runs*f.Shards) / float64(f.Runs)
		if f.duration > 0 {
			done = max(done, float64(drawn.Sub(began))/float64(f.duration))
		}
		bar := strings.Repeat("=", int(min(done, 1)*width))
		progress("[%-*s] %d runs, %.0f a second, %d failures",
			width, bar, s.Runs, float64(s.Runs)/drawn.Sub(began).Seconds(), s.Failures)
	}
}

func printCounts(title string, counts map[string]uint64) {
	fmt.Fprintln(stdout, title+":")
	var never []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		if counts[name] == 0 {
			never = append(never, name)
		} else {
			fmt.Fprintf(stdout, "  %9d  %s\n", counts[name], name)
		}
	}
	if never != nil {
		fmt.Fprintf(stdout, "      never  %s\n", strings.Join(never, ", "))
	}
}
