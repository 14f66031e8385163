package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
)

// sandboxFlags are those of `exec` and `sandbox`.
type sandboxFlags struct {
	backendFlags
	engines []string
	faults  []string
}

func (f *sandboxFlags) register(cmd *cobra.Command) {
	f.backendFlags.register(cmd, "fake", "real")
	cmd.Flags().StringArrayVar(&f.engines, "engine", nil,
		"set up a fake, as in 'codex gates=update,trust'; may be repeated")
	cmd.Flags().StringArrayVar(&f.faults, "fault", nil, "arm a fault, as in '@kill fail when=after'; may be repeated")
}

// setUp returns the scenario lines that the flags stand for.
func (f *sandboxFlags) setUp() (lines [][]string, err error) {
	for i, spec := range append(f.engines, f.faults...) {
		command := "fault"
		if i < len(f.engines) {
			command = "engine"
		}
		parts, _, err := words.Split(spec)
		if err != nil {
			return nil, usageError(fmt.Errorf("--%s %q: %w", command, spec, err))
		}
		lines = append(lines, append([]string{command}, parts...))
	}
	return lines, nil
}

func (f *sandboxFlags) open(ctx context.Context) (*rig.Sandbox, error) {
	options, err := f.options()
	if err != nil {
		return nil, err
	}
	if options.Backend == rig.Memory {
		return nil, usageError(errors.New("other programs need real processes: use --backend fake or real"))
	}
	lines, err := f.setUp()
	if err != nil {
		return nil, err
	}
	box, err := rig.Open(options)
	if err != nil {
		return nil, err
	}
	for _, line := range lines {
		if _, err := box.Do(ctx, line...); err != nil {
			return nil, errors.Join(usageError(fmt.Errorf("--%s: %w", line[0], err)), box.Close())
		}
	}
	return box, nil
}

func newSandbox() *cobra.Command {
	var f sandboxFlags
	var remove bool
	cmd := &cobra.Command{
		Use:   "sandbox DIR",
		Short: "Make a lasting sandbox, and print its variables as shell exports",
		Long: `Make a sandbox that lasts until it is removed. DIR/bin holds tmux, tmuxsim and the engines.
DIR must be new, empty, or an earlier sandbox, which is then replaced.`,
		Example: `  eval "$(tmuxsim sandbox /tmp/box --engine 'claude gates=none')"
  tmux new-session -d claude && tmuxsim journal
  tmuxsim sandbox /tmp/box --remove`,
		GroupID: groupTest,
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if remove {
				return removeSandbox(args[0])
			}
			f.Root = args[0]
			if args[0] == "" {
				return usageError(errors.New("DIR is empty"))
			}
			box, err := f.open(cmd.Context())
			if err != nil {
				return err
			}
			return printExports(box.Dir())
		},
	}
	f.register(cmd)
	cmd.Flags().BoolVar(&remove, "remove", false, "end the sandbox's tmux servers and engines, and delete it")
	return cmd
}

func removeSandbox(root string) error {
	here, _ := os.Getwd()
	if !strings.HasPrefix(root, "/") {
		root = here + "/" + root
	}
	d, err := sandbox.Open(host.OS(nil, "").RealPath(root))
	if err != nil {
		return usageError(fmt.Errorf("not a sandbox: %w", err))
	}
	return d.Remove()
}

func printExports(root string) error {
	d, err := sandbox.Open(root)
	if err != nil {
		return err
	}
	dropped := "unset TMUX TMUX_PANE"
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); sandbox.Dropped(name) && name != "TMUX" && name != "TMUX_PANE" {
			dropped += " " + host.Quote(name)
		}
	}
	fmt.Println(dropped)
	for _, entry := range d.Settings(os.Environ()) {
		name, value, _ := strings.Cut(entry, "=")
		fmt.Printf("export %s=%s\n", name, host.Quote(value))
	}
	return nil
}
