package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/fakeengines"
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

const setupFlagHelp = "the `file` that logs the program in to the model API (default: the built-in one of that name)"

// findSetup reads the file that was asked for. With none it returns the built-in setup, which may be nil.
func findSetup(file, name string) (*live.Setup, error) {
	if file == "" {
		return live.BuiltinSetup(name), nil
	}
	return live.ReadSetup(file)
}

type probeFlags struct {
	probe.Options
	setup   string
	against string
	asJSON  bool
}

// probeReport is what --json prints, and --against reads.
type probeReport struct {
	Findings    []probe.Finding `json:"findings"`
	Differences int             `json:"differences"`
}

func newProbe() *cobra.Command {
	var f probeFlags
	cmd := &cobra.Command{
		Use:   "probe ENGINE|FILE [KEY=VALUE...]",
		Short: "Give the same inputs to a fake and to the installed engine, and print where they differ",
		Long: `The real engine runs as on the live backend: no account, and on Linux no network.
FILE is a fake of your own, and KEY=VALUE are engine settings for the fake. Exit status 1 means a difference.

For a program that has no fake, give its name, --profile and --setup. Only the profile is then checked.`,
		Example: `  tmuxsim engine probe claude
  tmuxsim engine probe codex --only record --json >codex.json
  tmuxsim engine probe mycli.fake.yaml --profile mycli.profile.yaml --only gates
  tmuxsim engine probe crush --profile crush.profile.yaml --setup crush.setup.yaml`,
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	cmd.Flags().StringVar(&f.Profile, "profile", "", "the profile's `file` (default: the built-in one of that name)")
	cmd.Flags().StringVar(&f.setup, "setup", "", setupFlagHelp)
	cmd.Flags().StringSliceVar(&f.Only, "only", nil,
		fmt.Sprintf("run only these `groups` of checks, of %v", probe.Groups()))
	cmd.Flags().StringVar(&f.against, "against", "",
		"compare with the `file` that an earlier --json printed, and not with an installed engine")
	cmd.Flags().StringVar(&f.Tmux, "tmux", "", tmuxFlagHelp)
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "print JSON")
	return cmd
}

func (f *probeFlags) run(cmd *cobra.Command, args []string) error {
	if err := cmp.Or(f.complete(args), f.readRecording()); err != nil {
		return usageError(err)
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	if f.against == "" {
		warnOfNetwork()
	}
	report := probeReport{Findings: []probe.Finding{}}
	err := probe.Compare(ctx, f.Options, func(finding probe.Finding) {
		report.Findings = append(report.Findings, finding)
		if finding.Differs() {
			report.Differences++
		}
		if !f.asJSON {
			fmt.Fprintln(stdout, finding)
		}
	})
	switch {
	case err != nil:
		return exitError{exitUnknown, err}
	case f.asJSON:
		err = printJSON(report)
	case slices.Equal(f.Only, probe.ProfileOnly):
		fmt.Fprintf(stdout, "%d passed, %d failed\n", len(report.Findings)-report.Differences, report.Differences)
	default:
		fmt.Fprintf(stdout, "%d same, %d different\n", len(report.Findings)-report.Differences, report.Differences)
	}
	if report.Differences > 0 {
		return exitError{exitFailed, err}
	}
	return err
}

func (f *probeFlags) readRecording() error {
	if f.against == "" {
		return nil
	}
	data, err := textfile.Read(f.against, yamlfile.MaxSize)
	if err != nil {
		return err
	}
	var earlier probeReport
	if err := json.Unmarshal(data, &earlier); err != nil {
		return fmt.Errorf("%s: %w", f.against, err)
	}
	f.Recorded = map[string]string{}
	for _, finding := range earlier.Findings {
		f.Recorded[finding.Check] = finding.Real
	}
	return nil
}

// newProbeServer is the MCP server that `engine probe` gives an engine.
func newProbeServer() *cobra.Command {
	return &cobra.Command{
		Use:    probe.ServerCommand + " LOG",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE:   func(_ *cobra.Command, args []string) error { return probe.Serve(os.Stdin, stdout, args[0]) },
	}
}

// findFake reads the fake that the arguments name. A program that has none gets a plain one, for its script.
func (f *probeFlags) findFake(args []string) (*fakeengines.Fake, error) {
	name, _, _ := strings.Cut(args[0], "@")
	f.Fake = lineup.Line{Spec: args[0]}
	switch {
	case yamlfile.IsName(args[0]):
		data, err := textfile.Read(args[0], yamlfile.MaxSize)
		if err != nil {
			return nil, err
		}
		f.Fake.YAML = string(data) + "\n"
	case f.setup != "" && !slices.Contains(fakeengines.Names(), name):
		if f.against != "" || f.Only != nil && !slices.Equal(f.Only, probe.ProfileOnly) {
			return nil, fmt.Errorf("%s has no fake, so only its profile can be checked", name)
		}
		f.Fake = live.PlainLine(args[0])
		f.Only = probe.ProfileOnly
	}
	f.Fake.Settings = args[1:]
	return live.Load(f.Fake)
}

// complete checks everything that can be checked before an engine is started.
func (f *probeFlags) complete(args []string) error {
	fake, err := f.findFake(args)
	if err != nil {
		return err
	}
	o := &f.Options
	o.Setup, err = findSetup(f.setup, fake.Name())
	if err != nil {
		return err
	}
	if slices.Equal(o.Only, probe.ProfileOnly) && (o.Setup == nil || f.against != "") {
		return errors.New("the profile is checked on the installed program, which needs a --setup unless it is built in")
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
