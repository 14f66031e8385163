package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/internal/rig/lineup"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
	"github.com/tmuxsim/tmuxsim/internal/text/textfile"
	"github.com/tmuxsim/tmuxsim/internal/text/yamlfile"
	"github.com/tmuxsim/tmuxsim/internal/tool/live"
	"github.com/tmuxsim/tmuxsim/internal/tool/probe"
)

// findTmux returns the real tmux that was asked for, or the one in PATH, or else nothing for the fake.
func findTmux(asked string) (string, error) {
	path, err := sandbox.Installed(cmp.Or(asked, "tmux"))
	if err != nil && asked == "" {
		return "", nil
	}
	return path, err
}

const tmuxFlagHelp = "the real tmux's `path` (default: the one in PATH, or else the fake)"

func newProbe() *cobra.Command {
	var o probe.Options
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "probe ENGINE|FILE [KEY=VALUE...]",
		Short: "Give the same inputs to a fake and to the installed engine, and print where they differ",
		Long: `The real engine runs as on the live backend: no account, and on Linux no network.
FILE is a fake of your own, and KEY=VALUE are engine settings for the fake. Exit status 1 means a difference.`,
		Example: "  tmuxsim engine probe claude\n  tmuxsim engine probe mycli.fake.yaml --profile mycli.profile.yaml --only gates",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := completeProbe(&o, args); err != nil {
				return usageError(err)
			}
			ctx, stop := interruptible(cmd)
			defer stop()
			warnOfNetwork()
			findings := []probe.Finding{}
			differences := 0
			err := probe.Compare(ctx, o, func(f probe.Finding) {
				line := fmt.Sprintf("same     %s: %s", f.Check, f.Real)
				findings = append(findings, f)
				if f.Differs() {
					differences++
					line = fmt.Sprintf("DIFFERS  %s\n           fake: %s\n           real: %s", f.Check, f.Fake, f.Real)
				}
				if !asJSON {
					fmt.Fprintln(stdout, line)
				}
			})
			switch {
			case err != nil:
				return exitError{exitUnknown, err}
			case asJSON:
				err = printJSON(map[string]any{"findings": findings, "differences": differences})
			default:
				fmt.Fprintf(stdout, "%d same, %d different\n", len(findings)-differences, differences)
			}
			if differences > 0 {
				return exitError{exitFailed, err}
			}
			return err
		},
	}
	cmd.Flags().StringVar(&o.Profile, "profile", "", "the profile's `file` (default: the built-in one of that name)")
	cmd.Flags().StringSliceVar(&o.Only, "only", nil,
		fmt.Sprintf("run only these `groups` of checks, of %v", probe.Groups()))
	cmd.Flags().StringVar(&o.Tmux, "tmux", "", tmuxFlagHelp)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

// completeProbe checks everything that can be checked before an engine is started.
func completeProbe(o *probe.Options, args []string) (err error) {
	o.Fake = lineup.Line{Spec: args[0], Settings: args[1:]}
	if yamlfile.IsName(args[0]) {
		data, err := textfile.Read(args[0], yamlfile.MaxSize)
		if err != nil {
			return err
		}
		o.Fake.YAML = string(data) + "\n"
	}
	fake, err := live.Load(o.Fake)
	if err != nil {
		return err
	}
	for _, group := range o.Only {
		if !slices.Contains(probe.Groups(), group) {
			return fmt.Errorf("unknown group %q%s", group, suggest.Hint(group, probe.Groups()))
		}
	}
	o.Profile = cmp.Or(o.Profile, fake.Name())
	if yamlfile.IsName(o.Profile) {
		o.Profile, _ = filepath.Abs(o.Profile)
	}
	if _, err := loadProfile(o.Profile); err != nil {
		return fmt.Errorf("--profile: %w", err)
	}
	o.Tmux, err = findTmux(o.Tmux)
	return err
}

func newRecord() *cobra.Command {
	var r probe.Recording
	var size string
	var steps []string
	cmd := &cobra.Command{
		Use:   "record [flags] -- COMMAND [ARG...]",
		Short: "Capture the screens of a real program",
		Long: `Runs COMMAND in a private tmux, and saves its first screen and the one after each step: as text,
with styles for ` + "`engine classify`" + `, and in screens.yaml as templates for a fake.

A built-in engine runs as on the live backend. Any other program runs as it is, with your HOME and network.`,
		Example: `  tmuxsim engine record --out screens --step 'type 1+1' --step 'keys Enter' -- python3
  tmuxsim engine record --set gates=update,trust --step 'keys Down Enter' -- codex`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if _, err := fmt.Sscanf(strings.ToLower(size)+"\n", "%dx%d\n",
				&r.Cols, &r.Rows); err != nil || r.Cols < 40 || r.Rows < 12 ||
				max(r.Cols, r.Rows) > 1000 {
				return usageError(fmt.Errorf("bad --size %q: want WxH, from 40x12 to 1000x1000", size))
			}
			for _, text := range steps {
				step, invalid := probe.ParseStep(text)
				r.Steps = append(r.Steps, step)
				err = errors.Join(err, invalid)
			}
			r.Argv = args
			if live.Package(args[0]) != "" || r.Settings != nil {
				_, invalid := live.Load(lineup.Line{Spec: args[0], Settings: r.Settings})
				err = errors.Join(err, invalid)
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
		"a `step`: 'keys KEY...', 'type TEXT', 'paste TEXT' or 'wait DURATION' (repeatable)")
	cmd.Flags().StringArrayVar(&r.Settings, "set", nil,
		"an engine `setting` for a built-in engine, such as gates=trust or hang=on (repeatable)")
	cmd.Flags().StringVar(&r.Tmux, "tmux", "", tmuxFlagHelp)
	return cmd
}
