package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/harness"
	"github.com/tmuxsim/tmuxsim/internal/rig/extend"
	"github.com/tmuxsim/tmuxsim/internal/rig/fault"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
)

func init() {
	for name, example := range map[string]string{
		"fault":    "tmuxsim fault @paste fail when=after\n  tmuxsim fault '*' delay for=2s times=all",
		"calm":     "tmuxsim calm",
		"received": "tmuxsim received coder 'fix the failing test'\n  tmuxsim received %0 --file prompt.md --timeout 5s",
		"happened": "tmuxsim happened gate name=trust 'choice=Yes.*'\n  tmuxsim happened --not updated",
		"screen":   "tmuxsim screen coder 'esc to interrupt'",
	} {
		commands = append(commands, func() *cobra.Command {
			cmd := steering(name, name, example)
			cmd.GroupID = groupSteer
			return cmd
		})
	}
}

// steering returns a command that carries out one scenario command, in the sandbox that it is called in.
func steering(use, name, example string) *cobra.Command {
	all := harness.Commands()
	manual := all[slices.IndexFunc(all, func(c harness.Command) bool { return c.Name == name })]
	summary, _, _ := strings.Cut(strings.TrimSuffix(manual.Summary, "."), ". ")
	cmd := &cobra.Command{
		Use:                   use + " " + manual.Operands,
		Short:                 summary,
		Example:               "  " + example,
		DisableFlagParsing:    true,
		DisableFlagsInUseLine: true,
	}
	if extend.IsAssertion(name) {
		cmd.Long = manual.Summary + "\n\nIt waits for that to be so, and exits with 1 if it is not. NAME is an agent's name, or its pane, window or session."
		cmd.Flags().Bool("not", false, "expect the opposite, once the engines have drained their input")
		cmd.Flags().Duration("timeout", harness.DefaultTimeout, "how long to wait")
	} else if name == "fault" {
		cmd.Long = faultManual()
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 && (args[0] == "--help" || args[0] == "-h") {
			return cmd.Help()
		}
		line, err := extend.ScenarioLine(name, args)
		if err != nil {
			return usageError(err)
		}
		dir, err := sandbox.Current()
		if err != nil {
			return usageError(err)
		}
		box, err := harness.Attach(dir.Root)
		if err != nil {
			return err
		}
		_, err = box.Do(cmd.Context(), line...)
		return err
	}
	return cmd
}

func faultManual() string {
	manual := "Arm a fault in this sandbox. TARGET is a tmux command's name, or one of these.\n"
	for i, list := range [][]fault.Word{fault.Targets(), fault.Effects(), fault.Keys()} {
		manual += "\n" + [...]string{"Targets", "Effects", "Keys"}[i] + ":\n"
		for _, word := range list {
			manual += fmt.Sprintf("  %-18s %s\n", word.Name, word.Help)
		}
	}
	return manual
}
