package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

type lastingFlags struct {
	sandboxFlags
	outputs
	remove bool
}

func newSandbox() *cobra.Command {
	var f lastingFlags
	cmd := &cobra.Command{
		Use:   "sandbox DIR",
		Short: "Make a lasting sandbox, and print its variables as shell exports",
		Long: `Make a sandbox that lasts until it is removed. DIR/bin holds tmux, tmuxsim and the engines.
DIR must be new, empty, or an earlier sandbox, which is then replaced.

--remove gives the verdict that exec gives: it exits with 125 if a fake was asked for something that
it does not support, or a fault or an engine's trouble never happened. It removes the sandbox either way.`,
		Example: `  eval "$(tmuxsim sandbox /tmp/box --engine 'claude gates=none')"
  tmux new-session -d claude && tmuxsim journal
  tmuxsim sandbox /tmp/box --remove --report out`,
		GroupID: groupTest,
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case args[0] == "":
				return usageError(errors.New("DIR is empty"))
			case f.remove:
				return ownFailure(f.removeSandbox(args[0]))
			case f.report != "" || f.journal != "":
				return usageError(errors.New("--report and --journal go with --remove"))
			}
			return f.create(cmd, args[0])
		},
	}
	f.sandboxFlags.register(cmd, "fake", "real")
	f.outputs.register(cmd)
	f.registerJSON(cmd)
	cmd.Flags().BoolVar(&f.remove, "remove", false, "give the verdict, end the tmux servers and engines, and delete it")
	for _, making := range []string{"engine", "fault", "backend", "tmux", "tmux-version", "pass-through"} {
		cmd.MarkFlagsMutuallyExclusive("remove", making)
	}
	return cmd
}

func (f *lastingFlags) create(cmd *cobra.Command, root string) error {
	f.Root = root
	f.Record = true // whether a report is wanted is known only at the end
	box, err := f.open(cmd.Context())
	if err != nil {
		return err
	}
	if f.json {
		err = printJSON(entranceOf(box.Folder))
	} else {
		_, err = fmt.Fprint(stdout, entranceOf(box.Folder).exports())
	}
	if err != nil {
		return errors.Join(err, box.Close()) // nobody could enter it
	}
	return nil
}

func (f *lastingFlags) removeSandbox(root string) error {
	if err := f.checkNames(); err != nil {
		return usageError(err)
	}
	root, err := filepath.Abs(root)
	if err != nil {
		return err
	}
	box, err := rig.Attach(host.OS(nil, "").RealPath(root))
	if err != nil {
		return usageError(fmt.Errorf("not a sandbox: %w", err))
	}
	verdict := f.conclude(box, ending{name: []string{filepath.Base(root)}, detail: "sandbox"})
	return errors.Join(verdict, box.Close())
}

// An entrance is how a program changes its environment to be inside a sandbox.
type entrance struct {
	// Dir is the sandbox's folder.
	Dir string `json:"dir"`
	// Env are the variables to set.
	Env map[string]string `json:"env"`
	// Unset are those to remove.
	Unset []string `json:"unset"`
}

func entranceOf(d *sandbox.Dir) entrance {
	e := entrance{Dir: d.Root, Env: map[string]string{}, Unset: []string{"TMUX", "TMUX_PANE"}}
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); sandbox.Dropped(name) && !slices.Contains(e.Unset, name) {
			e.Unset = append(e.Unset, name)
		}
	}
	for _, entry := range d.Settings(os.Environ()) {
		name, value, _ := strings.Cut(entry, "=")
		e.Env[name] = value
	}
	return e
}

func (e entrance) exports() string {
	lines := "unset " + host.Quote(e.Unset...) + "\n"
	for _, name := range slices.Sorted(maps.Keys(e.Env)) {
		lines += fmt.Sprintf("export %s=%s\n", name, host.Quote(e.Env[name]))
	}
	return lines
}
