package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/faketmux"
	"github.com/tmuxsim/tmuxsim/internal/rig"
)

// backendFlags choose what stands in for tmux.
type backendFlags struct{ rig.Options }

func (f *backendFlags) register(cmd *cobra.Command, backends ...string) {
	flags := cmd.Flags()
	flags.StringVar((*string)(&f.Backend), "backend", "",
		fmt.Sprintf("one of %v (default fake, or real with --tmux)", backends))
	flags.StringVar(&f.Tmux, "tmux", "", "the real tmux's `path` (default: the one in PATH)")
	flags.StringVar(&f.TmuxVersion, "tmux-version", "", fmt.Sprintf(
		"the `release` that the fake tmux imitates, one of %v (default %s)",
		faketmux.Versions(), faketmux.DefaultVersion))
	flags.StringSliceVar(&f.PassThrough, "pass-through", nil,
		"let these `programs` run as they are installed, with no fake or refusal in their place")
	_ = cmd.RegisterFlagCompletionFunc("backend", cobra.FixedCompletions(backends, cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.RegisterFlagCompletionFunc("tmux-version",
		cobra.FixedCompletions(faketmux.Versions(), cobra.ShellCompDirectiveNoFileComp))
}

// options returns checked options, whose shims are this program.
func (f *backendFlags) options() (o rig.Options, err error) {
	o = f.Options
	if o.Tmux != "" {
		o.Backend = cmp.Or(o.Backend, rig.Real)
	}
	o.Executable, err = os.Executable()
	if err != nil {
		return o, err
	}
	o, err = o.Resolve()
	return o, usageError(err)
}

// repeat returns the flags that give the same run again.
func repeat(o rig.Options) []string {
	words := []string{"--backend", string(o.Backend)}
	if o.Tmux != "" {
		words = append(words, "--tmux", o.Tmux)
	} else if o.TmuxVersion != faketmux.DefaultVersion {
		words = append(words, "--tmux-version", o.TmuxVersion)
	}
	if o.Backend == rig.Memory || o.Seed != 0 {
		words = append(words, "--seed", fmt.Sprint(o.Seed))
	}
	if o.PassThrough != nil {
		words = append(words, "--pass-through", strings.Join(o.PassThrough, ","))
	}
	if o.Timeout != 0 {
		words = append(words, "--timeout", o.Timeout.String())
	}
	return words
}
