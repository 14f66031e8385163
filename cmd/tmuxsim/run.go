package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/rig/script"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/text/outfile"
	"github.com/tmuxsim/tmuxsim/internal/tool/bridge"
	"github.com/tmuxsim/tmuxsim/internal/tool/grade"
	"github.com/tmuxsim/tmuxsim/internal/tool/report"
	"github.com/tmuxsim/tmuxsim/internal/tool/trial"
)

// scenarioCommands are those that only this program can offer a scenario.
var scenarioCommands = map[string]func() func(*testscript.TestScript, bool, []string){
	"bridge":   bridge.Command,
	"driver":   grade.Command,
	trial.Name: func() script.Command { return trial.Command(nil) },
}

type runFlags struct {
	backendFlags
	outputs
	count int
	jobs  int
	list  bool
}

func newRun() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:     "run [FILE|DIR|NAME...]",
		Short:   "Run scenarios; with no argument, the built-in catalogue",
		GroupID: groupTest,
		Example: `  tmuxsim run                                   the whole catalogue, on the fake tmux
  tmuxsim run --list
  tmuxsim run enter-swallowed --backend real    one of it, on your tmux
  tmuxsim run bug.txtar --backend memory --count 1000
  tmuxsim run testdata/scenarios --report out --junit out/junit.xml`,
		ValidArgsFunction: completeScenarios,
		RunE:              f.run,
	}
	f.backendFlags.register(cmd, "memory", "fake", "real", "live")
	flags := cmd.Flags()
	flags.Uint64Var(&f.Seed, "seed", 0, "the first run's seed, for memory and for chance=; each repeat takes the next")
	flags.IntVar(&f.count, "count", 1, "run each scenario this many times")
	flags.IntVar(&f.jobs, "jobs", 0, "run this many at once (default: four for each core, and one on live)")
	flags.DurationVar(&f.Timeout, "timeout", 0,
		"the limit of each verb and assertion that has none of its own (default 30s, and 2m on live)")
	flags.BoolVar(&f.Update, "update", false, "rewrite a scenario's embedded files when a cmp finds them out of date")
	flags.BoolVar(&f.list, "list", false, "list the scenarios instead of running them")
	flags.StringVar(&f.junit, "junit", "", "write JUnit XML to this `file`")
	f.outputs.register(cmd)
	f.registerJSON(cmd)
	return cmd
}

// A scenarioRun is one run of one scenario.
type scenarioRun struct {
	source
	options rig.Options
	result  script.Result
	// interrupted says that it did not come to its own end.
	interrupted bool
	done        chan struct{}
}

func (f *runFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.checkNames(); err != nil {
		return usageError(err)
	}
	sources, err := findScenarios(args)
	if err != nil {
		return usageError(err)
	}
	if f.list {
		return listScenarios(sources, f.json)
	}
	f.Engines = liveEngines
	f.Record = f.report != ""
	f.Commands = scenarioCommands
	options, err := f.options()
	if err != nil {
		return err
	}
	if f.count < 1 || f.jobs < 0 || f.count > mostRuns/len(sources) {
		return usageError(fmt.Errorf("--count and --jobs must be positive, with at most %d runs in all", mostRuns))
	}
	if options.Backend == rig.Live {
		f.jobs = cmp.Or(f.jobs, 1)
		options.Timeout = cmp.Or(options.Timeout, 2*time.Minute)
	}
	// What no flag has chosen is for each scenario to say.
	if f.Backend == "" && f.Tmux == "" {
		options.Backend = ""
	}
	options.TmuxVersion = f.TmuxVersion
	var firsts []scenarioRun
	for _, s := range sources {
		options, err := s.Resolve(options)
		if err != nil {
			return usageError(fmt.Errorf("%s: %w", s.argument, err))
		}
		firsts = append(firsts, scenarioRun{source: s, options: options})
	}
	sandbox.RemoveAbandoned()
	ctx, stop := interruptible(cmd)
	defer stop()
	return f.follow(ctx, f.startRuns(ctx, firsts), len(firsts)*f.count)
}

const mostRuns = 1_000_000

// mostWaiting is how many runs may have ended and wait for an earlier one to be printed.
const mostWaiting = 128

// startRuns runs each scenario --count times, and gives the runs in order as they start.
func (f *runFlags) startRuns(ctx context.Context, firsts []scenarioRun) <-chan *scenarioRun {
	slots := make(chan struct{}, min(cmp.Or(f.jobs, 4*runtime.GOMAXPROCS(0)), mostRuns))
	started := make(chan *scenarioRun, cap(slots)+mostWaiting)
	go func() {
		defer close(started)
		for i := range len(firsts) * f.count {
			slots <- struct{}{}
			if ctx.Err() != nil {
				return
			}
			t := firsts[i/f.count]
			t.options.Seed += uint64(i % f.count)
			t.options.Update = t.options.Update && !t.builtIn && i%f.count == 0
			t.done = make(chan struct{})
			started <- &t
			go func() {
				t.result = t.Run(ctx, t.options)
				t.interrupted = ctx.Err() != nil && t.result.Outcome == script.Failed
				close(t.done)
				<-slots
			}()
		}
	}()
	return started
}

// follow prints each result in order, as it comes.
func (f *runFlags) follow(ctx context.Context, runs <-chan *scenarioRun, total int) error {
	var records []record
	replays := f.openReplays()
	tally := map[script.Outcome]int{}
	number := 0
	for t := range runs {
		number++
		progress("%d/%d %s", number, total, t.Name)
		<-t.done
		progress("")
		replays.add(t.replay(f.count > 1))
		if t.interrupted {
			continue
		}
		r := t.record()
		tally[r.Outcome]++
		if !f.json {
			r.print()
		}
		if f.json || f.junit != "" {
			records = append(records, r)
		}
	}
	err := replays.close()
	if ctx.Err() != nil {
		return cmp.Or(err, error(errInterrupted))
	}
	if f.junit != "" {
		err = errors.Join(err, outfile.Write(f.junit, junit(records)))
	}
	if f.json {
		err = errors.Join(err, printJSON(map[string]any{
			"scenarios": records,
			"passed":    tally[script.Passed],
			"failed":    tally[script.Failed],
			"skipped":   tally[script.Skipped],
		}))
	} else {
		fmt.Fprintf(stdout, "%d passed, %d failed, %d skipped\n",
			tally[script.Passed], tally[script.Failed], tally[script.Skipped])
	}
	return cmp.Or(err, tallyError(tally[script.Passed], tally[script.Failed]))
}

// again is the command that repeats the run.
func (t *scenarioRun) again() string {
	return "tmuxsim run " + host.Quote(append(repeat(t.options), t.argument)...)
}

func (t *scenarioRun) record() record {
	result := t.result
	r := record{
		Name:    result.Name,
		File:    result.File,
		Line:    result.Line,
		Outcome: result.Outcome,
		Message: result.Message,
		Seconds: result.Took.Seconds(),
	}
	if result.Outcome == script.Failed {
		r.Repeat = t.again()
		r.failure = result.Failure() + "\nrepeat: " + r.Repeat
	}
	return r
}

func (t *scenarioRun) replay(isRepeated bool) report.Run {
	result := t.result
	run := report.Run{
		Name:      result.Name,
		Detail:    string(t.options.Backend) + " backend",
		Outcome:   report.Outcome(result.Outcome),
		Situation: t.Summary,
		Message:   result.Message,
		Repeat:    t.again(),
		Recording: result.Recording,
	}
	if isRepeated {
		run.Seed = fmt.Sprint(t.options.Seed)
	}
	if t.interrupted {
		return cutShort(run, result)
	}
	if result.Line > 0 {
		run.Message = fmt.Sprintf("%s:%d: %.300s\n%s", result.File, result.Line, result.Command, result.Message)
	}
	return run
}

func (r record) print() {
	switch r.Outcome {
	case script.Passed:
		fmt.Fprintf(stdout, "%s    %s (%.2fs)\n", green.paint("ok"), r.Name, r.Seconds)
	case script.Skipped:
		fmt.Fprintf(stdout, "%s  %s: %s\n", yellow.paint("skip"), r.Name, r.Message)
	default:
		fmt.Fprintf(stdout, "%s  %s (%.2fs)\n%s", red.paint("FAIL"), r.Name, r.Seconds, indent(r.failure))
		if os.Getenv("GITHUB_ACTIONS") == "true" {
			fmt.Fprintln(stdout, r.annotation())
		}
	}
}
