package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
)

// sandboxFlags are those of `exec` and `sandbox`.
type sandboxFlags struct {
	backendFlags
	engines []string
	faults  []string
}

func (f *sandboxFlags) register(cmd *cobra.Command, backends ...string) {
	f.backendFlags.register(cmd, backends...)
	cmd.Flags().StringArrayVar(&f.engines, "engine", nil,
		"set up a fake, as in 'codex gates=update,trust'; may be repeated, for other launches")
	cmd.Flags().StringArrayVar(&f.faults, "fault", nil, "arm a fault, as in '@kill fail when=after'; may be repeated")
}

func (f *sandboxFlags) open(ctx context.Context) (*rig.Sandbox, error) {
	options, err := f.options()
	if err != nil {
		return nil, err
	}
	if options.Backend == rig.Memory {
		return nil, usageError(errors.New("other programs need real processes: use --backend fake or real"))
	}
	box, err := rig.Open(options)
	if err != nil {
		return nil, err
	}
	if err := f.setUp(ctx, box); err != nil {
		return nil, errors.Join(usageError(err), box.Close())
	}
	return box, nil
}

// setUp carries out the scenario lines that the flags stand for.
func (f *sandboxFlags) setUp(ctx context.Context, box *rig.Sandbox) error {
	for i, spec := range f.engines {
		if err := doFlag(ctx, box, "engine", spec); err != nil {
			return err
		}
		lines, err := box.World.Lineup()
		if err != nil {
			return err
		}
		if current := lines.Current(); len(current) <= i {
			return fmt.Errorf("two --engine flags are for the same launches of %s, so the second would drop the first; "+
				"give all the settings in one", current[len(current)-1].Program)
		}
	}
	for _, spec := range f.faults {
		if err := doFlag(ctx, box, "fault", spec); err != nil {
			return err
		}
	}
	return nil
}

// splitFlag returns the words of an --engine or a --fault, which may be a line of a file with CRLF.
func splitFlag(spec string) ([]string, error) {
	parts, _, err := words.Split(strings.TrimRight(spec, "\r\n"))
	return parts, err
}

func doFlag(ctx context.Context, box *rig.Sandbox, command, spec string) error {
	parts, err := splitFlag(spec)
	if err != nil {
		return fmt.Errorf("--%s %q: %w", command, spec, err)
	}
	if _, err := box.Do(ctx, slices.Insert(parts, 0, command)...); err != nil {
		return fmt.Errorf("--%s: %w", command, err)
	}
	return nil
}
