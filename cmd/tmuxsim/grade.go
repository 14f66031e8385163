package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
	"github.com/tmuxsim/tmuxsim/internal/tool/grade"
	"github.com/tmuxsim/tmuxsim/internal/tool/report"
)

type gradeFlags struct {
	backendFlags
	outputs
	driver  grade.Driver
	kinds   []string
	engines []string
	save    string
	jobs    int
	list    bool
}

func newGrade() *cobra.Command {
	var f gradeFlags
	cmd := &cobra.Command{
		Use:   "grade --driver CMD",
		Short: "Score any runtime against the known kinds of failure",
		Long: `Put a runtime through the known kinds of failure, each in a fresh sandbox. The driver is called as:

  CMD spawn NAME ENGINE DIR    start the program ENGINE in DIR
  CMD send NAME                deliver standard input as one prompt
  CMD alive NAME               does the engine run?
  CMD respawn NAME             end the engine, and start another
  CMD close NAME               end the engine and all that it started

It exits with 0 for success (alive), 1 for failure (dead), 3 for unknown and 64 for "not offered".
The journal and the process table decide whether that was true. Each failure is saved as a scenario.`,
		Example: `  tmuxsim grade --driver ./driver.sh
  tmuxsim grade --driver 'python3 driver.py' --kind enter-swallowed,orphans --engine claude,codex
  tmuxsim grade --driver 'node driver.js' --backend real --report out`,
		GroupID: groupTest,
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	f.backendFlags.register(cmd, "fake", "real")
	f.outputs.register(cmd)
	f.registerJSON(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.driver.Command, "driver", "", "the shell `line` that calls the driver, from this directory")
	flags.DurationVar(&f.driver.Timeout, "timeout", grade.DefaultTimeout, "the limit of each call of the driver")
	flags.StringSliceVar(&f.kinds, "kind", nil, "check only these `kinds`")
	flags.StringSliceVar(&f.engines, "engine", nil,
		"check on these `engines`, or all (default: one for each check, mostly claude)")
	flags.StringVar(&f.save, "save", "",
		"write the failures' scenarios to this `folder` (default: the report's, or a temporary one)")
	flags.IntVar(&f.jobs, "jobs", 0, "run this many checks at once (default: eight for each core, and at least 16)")
	flags.BoolVar(&f.list, "list", false, "list the checks instead of running them")
	return cmd
}

// A graded is a check's result, with the file that reproduces a failure.
type graded struct {
	grade.Result
	Scenario string `json:"scenario,omitempty"`
	Repeat   string `json:"repeat,omitempty"`

	// interrupted says that it did not come to its own end, if it began at all.
	interrupted bool
}

func (f *gradeFlags) run(cmd *cobra.Command) error {
	checks, err := grade.Select(lowered(f.kinds), lowered(f.engines))
	if err != nil {
		return usageError(err)
	} else if f.list {
		return listChecks(checks, f.json)
	}
	if !cmd.Flags().Changed("jobs") {
		f.jobs = 8 * max(runtime.GOMAXPROCS(0), 2)
	}
	options, err := f.check()
	if err := errors.Join(err, f.checkNames()); err != nil {
		return usageError(err)
	}
	sandbox.RemoveAbandoned()
	ctx, stop := interruptible(cmd)
	defer stop()
	results, err := f.runChecks(ctx, checks, options)
	if err != nil && ctx.Err() == nil {
		return err
	}
	tally := map[grade.Verdict]int{}
	replays := f.openReplays()
	err = nil
	for i := range results {
		r := &results[i]
		tally[r.Verdict]++
		if r.Verdict == grade.Fail && !r.interrupted {
			err = cmp.Or(err, f.saveFailure(r, options))
		}
		if r.Name != "" {
			replays.add(r.replay(f.gradeLine(options)))
		}
	}
	if ctx.Err() != nil {
		return cmp.Or(replays.close(), error(errInterrupted))
	}
	if f.json {
		err = errors.Join(err, printJSON(map[string]any{
			"checks":  results,
			"passed":  tally[grade.Pass],
			"failed":  tally[grade.Fail],
			"skipped": tally[grade.Skip],
		}))
	} else {
		printScorecard(results)
		fmt.Fprintf(stdout, "%d passed, %d failed, %d skipped\n", tally[grade.Pass], tally[grade.Fail], tally[grade.Skip])
	}
	err = errors.Join(err, replays.close())
	err = cmp.Or(err, tallyError(tally[grade.Pass], tally[grade.Fail]))
	if err == nil && slices.ContainsFunc(results, func(r graded) bool { return r.Unsupported }) {
		return exitError{
			exitUnknown,
			errors.New("some checks have no verdict: the fakes lack something that the driver uses"),
		}
	}
	return err
}

func lowered(names []string) []string {
	return strings.Fields(strings.ToLower(strings.Join(names, " ")))
}

// check refuses flags that would fail every check for no fault of the runtime's.
func (f *gradeFlags) check() (o rig.Options, err error) {
	argv, plain, err := words.Split(strings.TrimSpace(f.driver.Command))
	switch {
	case err != nil:
		return o, fmt.Errorf("--driver: %w", err)
	case len(argv) == 0:
		return o, errors.New("grade needs --driver CMD; see `tmuxsim grade --help`")
	case f.jobs < 1 || f.driver.Timeout <= 0:
		return o, errors.New("--jobs and --timeout must be positive")
	case f.Backend == rig.Memory || f.Backend == rig.Live:
		return o, errors.New("grade runs on the fake or the real backend")
	case plain && strings.Contains(argv[0], "/") && !strings.Contains(argv[0], "="):
		if _, err := exec.LookPath(argv[0]); err != nil {
			return o, fmt.Errorf("cannot run the driver: %w", err)
		}
	}
	f.driver.Dir, err = os.Getwd()
	if err != nil {
		return o, err
	}
	f.Record = f.report != ""
	o, err = f.options()
	o.TmuxVersion = f.TmuxVersion // unless the flag says, a check may choose its own
	return o, err
}

func (f *gradeFlags) runChecks(ctx context.Context, checks []grade.Check, o rig.Options) ([]graded, error) {
	results := make([]graded, len(checks))
	errs := make([]error, len(checks))
	slots := make(chan struct{}, f.jobs)
	finished := make(chan int)
	var workers sync.WaitGroup
	defer workers.Wait()
	for i, check := range checks {
		workers.Go(func() {
			slots <- struct{}{}
			if ctx.Err() == nil {
				results[i].Result, errs[i] = check.Run(ctx, f.driver, o)
				results[i].interrupted = ctx.Err() != nil
			}
			<-slots
			finished <- i
		})
	}
	defer progress("")
	failed := 0
	for done := range checks {
		progress("grading: %d/%d checks done, %d failed", done, len(checks), failed)
		if results[<-finished].Verdict == grade.Fail {
			failed++
		}
	}
	return results, cmp.Or(errs...)
}

func (f *gradeFlags) saveFailure(r *graded, o rig.Options) (err error) {
	f.save = cmp.Or(f.save, f.report)
	if f.save == "" {
		f.save, err = os.MkdirTemp("", "tmuxsim-grade")
		if err != nil {
			return err
		}
	}
	r.Scenario, err = writeScenario(filepath.Join(f.save, r.Name+"."+r.Engine+rig.Suffix), r.Check.Scenario(f.driver))
	r.Repeat = host.Quote(append([]string{"tmuxsim", "run", r.Scenario}, chosenTmux(o)...)...)
	return err
}

// gradeLine is this command without its choice of checks.
func (f *gradeFlags) gradeLine(o rig.Options) []string {
	return append([]string{"tmuxsim", "grade", "--driver", f.driver.Command}, chosenTmux(o)...)
}

// chosenTmux is the flags that repeat a choice of tmux. With none, each check makes its own.
func chosenTmux(o rig.Options) []string {
	if o.Backend == rig.Real || o.TmuxVersion != "" {
		return repeat(o)
	}
	return nil
}

func (r graded) replay(command []string) report.Run {
	outcomes := map[grade.Verdict]report.Outcome{
		grade.Pass: report.Passed,
		grade.Fail: report.Failed,
		grade.Skip: report.Skipped,
	}
	alone := host.Quote(append(command, "--kind", r.Name, "--engine", r.Engine)...)
	run := report.Run{
		Name:      r.Name + "/" + r.Engine,
		Detail:    "grade",
		Outcome:   outcomes[r.Verdict],
		Situation: r.Situation,
		Message:   r.Why,
		Repeat:    cmp.Or(r.Repeat, alone),
		Recording: r.Run.Recording,
	}
	if r.interrupted {
		return cutShort(run, r.Run)
	}
	if r.Verdict == grade.Fail {
		run.Message = fmt.Sprintf("claimed: %s\nreally:  %s", r.Claimed, r.Happened)
	}
	return run
}

func printScorecard(results []graded) {
	width := 0
	kinds := map[string]bool{}
	clean := map[string]bool{}
	for _, r := range results {
		width = max(width, len(r.Name))
	}
	for _, r := range results {
		if r.Verdict != grade.Skip {
			clean[r.Kind] = r.Verdict == grade.Pass && (clean[r.Kind] || !kinds[r.Kind])
			kinds[r.Kind] = true
		}
		switch name := fmt.Sprintf("%-*s  %s", width, r.Name, r.Engine); r.Verdict {
		case grade.Pass:
			fmt.Fprintf(stdout, "%s  %s\n", green.paint("pass"), name)
		case grade.Skip:
			fmt.Fprintf(stdout, "%s  %s: %s\n", yellow.paint("skip"), name, r.Why)
		default:
			fmt.Fprintf(stdout, "%s  %s\n      %s\n      claimed: %s\n      really:  %s\n      repeat:  %s\n",
				red.paint("FAIL"), name, r.Situation, r.Claimed, r.Happened, r.Repeat)
		}
	}
	survived := 0
	for _, ok := range clean {
		if ok {
			survived++
		}
	}
	fmt.Fprintf(stdout, "\n%d of the %d kinds that were reached had no failure\n", survived, len(kinds))
}

func listChecks(checks []grade.Check, asJSON bool) error {
	if asJSON {
		return printJSON(map[string]any{"checks": checks})
	}
	table := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0)
	for _, c := range checks {
		fmt.Fprintf(table, "%s\t%s\t%s\n", c.Name, c.Engine, c.Situation)
	}
	return table.Flush()
}
