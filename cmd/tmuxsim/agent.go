package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/rig/verbs"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/runtime"
)

func newAgent() *cobra.Command {
	agent := group("agent VERB", "Run real agents in tmux, with every step confirmed")
	agent.Long = `The runtime, for scripts and real work, on the tmux in PATH.

Each verb exits with 0 if it succeeded, 1 if it failed, and 3 if the outcome is unknown.`
	agent.Example = `  tmuxsim agent spawn coder --engine claude --accept trust --prompt 'fix the failing test'
  tmuxsim agent await coder done --timeout 30m
  tmuxsim agent reply coder
  tmuxsim agent close coder`
	// The verbs parse their own words, so that a prompt may start with a dash.
	agent.DisableFlagParsing, agent.RunE = true, orHelp(agent.RunE)
	for _, verb := range verbs.All() {
		cmd := &cobra.Command{
			Use:                strings.TrimSpace(verb.Name + " " + verb.Operands),
			Short:              verb.Summary,
			Example:            "  tmuxsim agent " + verb.Example,
			DisableFlagParsing: true,
			RunE:               func(cmd *cobra.Command, args []string) error { return runVerb(cmd, verb, args) },
		}
		cmd.Flags().AddGoFlagSet(verb.Flags())
		agent.AddCommand(cmd)
	}
	agent.Flags().Bool("json", false, "print one JSON object")
	agent.Flags().String("socket", "", "use the tmux server on this `path`")
	return agent
}

func orHelp(next func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 && (args[0] == "--help" || args[0] == "-h") {
			return cmd.Help()
		}
		return next(cmd, args)
	}
}

func runVerb(cmd *cobra.Command, verb verbs.Verb, args []string) error {
	request, err := verb.Parse(args, nil)
	if errors.Is(err, flag.ErrHelp) {
		return cmd.Help()
	} else if err != nil {
		return usageError(fmt.Errorf("%w\nSee `%s --help`", err, cmd.CommandPath()))
	}
	ctx, stop := interruptible(cmd)
	if verb.Ends { // an agent may end its own pane, which hangs up
		stop()
		ctx = cmd.Context()
	}
	defer stop()
	remark := remarker(verb)
	isJSONFlag := func(word string) bool { return word == "--json" }
	remark(rig.StepRemark(slices.DeleteFunc(append([]string{verb.Name}, args...), isJSONFlag)))
	result := request.Run(ctx,
		verbs.Caller{Stdin: os.Stdin, Watcher: func(change verbs.Result) { printChange(change, request.JSON) }})
	remark(journal.Event{
		Kind:    journal.Result,
		Name:    verb.Name,
		Agent:   request.Agent,
		Outcome: string(result.Outcome),
		Reason:  result.Reason,
		Choice:  string(result.Turn.Ending),
	})
	switch {
	case verb.Streams && result.Outcome == runtime.Succeeded:
	case request.JSON:
		_, _ = stdout.Write(result.JSON())
	case result.Outcome != runtime.Succeeded:
		printFailure(verb.Name, result)
	case result.Attach != nil:
		return becomeClient(result.Attach)
	default:
		verb.Print(stdout, result)
	}
	switch {
	case result.Outcome == runtime.Succeeded:
		return nil
	case result.Outcome == runtime.Unknown:
		return exitError{status: exitUnknown}
	case result.Code == string(runtime.ErrBadFile):
		return exitError{status: exitUsage}
	}
	return exitError{status: exitFailed}
}

// remarker tells the replay of the sandbox that this is in, if it is in one, of a verb that does more than look.
func remarker(verb verbs.Verb) func(journal.Event) {
	dir, err := sandbox.Current()
	if err != nil || !verb.TouchesPanes && !verb.Launches && !verb.Ends && verb.Name != "await" {
		return func(journal.Event) {}
	}
	return dir.Remark
}

func printChange(r verbs.Result, asJSON bool) {
	if asJSON {
		_, _ = stdout.Write(r.JSON())
	} else if r.Outcome == runtime.Succeeded {
		news := r.Describe()
		if r.Turn.Ending != "" {
			news += "  turn " + string(r.Turn.Ending)
		}
		fmt.Fprintf(stdout, "%s  %s  %s\n", time.Now().Format(time.TimeOnly), r.Name, news)
	} else {
		fmt.Fprintln(os.Stderr, "tmuxsim:", r.Reason)
	}
}

func printFailure(verb string, r verbs.Result) {
	fmt.Fprintf(os.Stderr, "tmuxsim: %s: %s (%s, %s)\n",
		strings.TrimSpace(verb+" "+r.Name), r.Reason, r.Outcome, r.Dispatch)
	previous := ""
	for line := range strings.Lines(r.Screen + "\n") {
		if line != "\n" || previous != "\n" && previous != "" {
			fmt.Fprint(os.Stderr, "  | ", line)
		}
		previous = line
	}
}

func becomeClient(argv []string) error {
	path, err := exec.LookPath(argv[0])
	if err != nil {
		return err
	}
	return syscall.Exec(path, argv, os.Environ())
}
