package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/internal/tool/probe"
)

func newRecord() *cobra.Command {
	var r probe.Recording
	var size, setup string
	var steps []string
	cmd := &cobra.Command{
		Use:   "record [flags] -- COMMAND [ARG...]",
		Short: "Capture the screens of a real program",
		Long: `Runs COMMAND in a private tmux, and saves its first screen and the one after each step: as text,
with styles for ` + "`engine classify`" + `, and in screens.yaml as templates for a fake.

A built-in engine, or a program with a --setup, runs as on the live backend: with a HOME of its own, the model API
and no other network. The step 'prompt TEXT' then saves its busy screen too. Any other program runs as it is, with
your HOME and network.`,
		Example: `  tmuxsim engine record --out screens --step 'type 1+1' --step 'keys Enter' -- python3
  tmuxsim engine record --set gates=update,trust --step 'keys Down Enter' -- codex
  tmuxsim engine record --setup crush.setup.yaml --set approval=make --step 'prompt hello' -- crush`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			_, err = fmt.Sscanf(strings.ToLower(size)+"\n", "%dx%d\n", &r.Cols, &r.Rows)
			if err != nil || r.Cols < 40 || r.Rows < 12 || max(r.Cols, r.Rows) > 1000 {
				return usageError(fmt.Errorf("bad --size %q: want WxH, from 40x12 to 1000x1000", size))
			}
			for _, text := range steps {
				step, invalid := probe.ParseStep(text)
				r.Steps = append(r.Steps, step)
				err = errors.Join(err, invalid)
			}
			r.Argv = args
			var unreadable error
			r.Setup, unreadable = findSetup(setup, args[0])
			err = errors.Join(err, cmp.Or(unreadable, r.Check()))
			if r.Setup != nil {
				warnOfNetwork()
			}
			tmux, missing := findTmux(r.Tmux)
			r.Tmux = tmux
			if err != nil || missing != nil {
				return usageError(errors.Join(err, missing))
			}
			ctx, stop := interruptible(cmd)
			defer stop()
			files, err := probe.Record(ctx, r)
			for _, file := range files {
				fmt.Fprintln(stdout, "wrote", file)
			}
			return err
		},
	}
	cmd.Flags().SetInterspersed(false)
	cmd.Flags().StringVar(&r.Dir, "out", "screens", "a new or empty `folder` for the files")
	cmd.Flags().StringVar(&size, "size", "80x24", "the pane's size, as `WxH`")
	cmd.Flags().StringArrayVar(&steps, "step", nil,
		"a `step`: 'keys KEY...', 'type TEXT', 'paste TEXT', 'prompt TEXT' or 'wait DURATION' (repeatable)")
	cmd.Flags().StringArrayVar(&r.Settings, "set", nil,
		"an engine `setting`, such as gates=trust or approval=make (repeatable)")
	cmd.Flags().StringVar(&setup, "setup", "", setupFlagHelp)
	cmd.Flags().StringVar(&r.Tmux, "tmux", "", tmuxFlagHelp)
	return cmd
}
