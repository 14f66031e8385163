package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/fault"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/tool/live"
)

// newSteering returns the scenario commands that are also the command line's, inside a sandbox.
func newSteering() []*cobra.Command {
	examples := []struct {
		name  string
		lines string
	}{
		{"fault", "tmuxsim fault @paste fail when=after\n  tmuxsim fault '*' delay for=2s times=all"},
		{"calm", "tmuxsim calm"},
		{"steer", "tmuxsim steer worker error=500\n  tmuxsim steer worker exit=1"},
		{"release", "tmuxsim release review"},
		{"signal", "tmuxsim signal worker KILL"},
		{"received", "tmuxsim received coder 'fix the failing test'\n  tmuxsim received %0 --file prompt.md --timeout 5s"},
		{"happened", "tmuxsim happened gate name=trust 'choice=Yes.*'\n  tmuxsim happened --not updated"},
		{"screen", "tmuxsim screen coder 'esc to interrupt'"},
	}
	var commands []*cobra.Command
	for _, example := range examples {
		cmd := steering(example.name, example.name, example.lines)
		cmd.GroupID = groupSteer
		commands = append(commands, cmd)
	}
	return commands
}

// steering returns a command that carries out one scenario command, in the sandbox that it is called in.
func steering(use, name, example string) *cobra.Command {
	manual, _ := world.Lookup(name)
	summary, _, _ := strings.Cut(strings.TrimSuffix(manual.Summary, "."), ". ")
	cmd := &cobra.Command{
		Use:                   use + " " + manual.Operands,
		Short:                 summary,
		Example:               "  " + example,
		DisableFlagParsing:    true,
		DisableFlagsInUseLine: true,
	}
	if manual.Asserts {
		cmd.Long = manual.Summary + "\n\nIt waits for that to be so, and exits with 1 if it is not.\n" +
			"NAME is an agent's name, or its pane, window, session or engine."
		cmd.Flags().Bool("not", false, "expect the opposite, once the engines have drained their input")
		cmd.Flags().Duration("timeout", rig.DefaultTimeout, "how long to wait")
	} else if name == "fault" {
		cmd.Long = faultManual()
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 && (args[0] == "--help" || args[0] == "-h") {
			return cmd.Help()
		}
		line, err := rig.ScenarioLine(name, args)
		if err != nil {
			return usageError(err)
		}
		dir, err := sandbox.Current()
		if err != nil {
			return usageError(err)
		}
		box, err := rig.Attach(dir.Root)
		if err != nil {
			return err
		}
		if dir.Backend == string(rig.Live) {
			box.World.Live = live.Backend{}
		}
		_, err = box.Explain(cmd.Context(), line...)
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
