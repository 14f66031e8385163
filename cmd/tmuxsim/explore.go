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
}

func newExplore() *cobra.Command {
	var f exploreFlags
	cmd := &cobra.Command{
		Use:   "explore",
		Short: "Search for unknown failures of the runtime, with seeded faults and interleavings",
		Long: `Each seed draws engines, agents, callers, operations and faults, and runs the real runtime on the
memory backend. Checkers judge the journal. A failure is shrunk, and written as a scenario file.`,
		Example: `  tmuxsim explore
  tmuxsim explore --for 10m --seed 1000000
  tmuxsim explore --runs 1000000 --shard 3/8 --json`,
		GroupID: groupTest,
		Args:    cobra.NoArgs,
		RunE:    f.run,
	}
	flags := cmd.Flags()
	flags.Uint64Var(&f.First, "seed", 1, "the first seed")
	flags.Uint64Var(&f.Runs, "runs", 0, "how many seeds to run, over all shards (default 10000, or no limit with --for)")
	flags.DurationVar(&f.duration, "for", 0, "stop after this long")
	flags.IntVar(&f.Jobs, "jobs", runtime.GOMAXPROCS(0), "run this many at once")
	flags.StringVar(&f.shard, "shard", "1/1", "run only part I of N of the seeds, as `I/N`")
	flags.BoolVar(&f.StopEarly, "stop-early", false, "stop at the first failure")
	flags.StringVar(&f.out, "out", ".", "write failures to this `folder`")
	flags.BoolVar(&f.json, "json", false, "print one JSON object")
	return cmd
}

func (f *exploreFlags) run(cmd *cobra.Command, _ []string) error {
	var part uint64
	if _, err := fmt.Sscanf(f.shard+"\n", "%d/%d\n", &part, &f.Shards); err != nil || f.Shards == 0 || part > f.Shards {
		return usageError(fmt.Errorf("bad --shard %q: want I/N, with I from 1 to N", f.shard))
	}
	if f.Jobs < 1 || f.Jobs > 1024 || f.duration < 0 || f.Runs == 0 && cmd.Flags().Changed("runs") {
		return usageError(errors.New("--runs and --for must be positive, and --jobs from 1 to 1024"))
	}
	f.Shard = (part + f.Shards - 1) % f.Shards // so counting from 0 works too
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
