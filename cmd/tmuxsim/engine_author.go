package main

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/text/outfile"
	"github.com/tmuxsim/tmuxsim/internal/text/textfile"
	"github.com/tmuxsim/tmuxsim/internal/text/yamlfile"
	"github.com/tmuxsim/tmuxsim/internal/tool/live"
	"github.com/tmuxsim/tmuxsim/runtime"
)

//go:embed starter
var starter embed.FS

func newEngineNew() *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use:     "new NAME",
		Short:   "Write a fake, a profile and a scenario to start from",
		Example: "  tmuxsim engine new mycli && tmuxsim run mycli.txtar",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			name := args[0]
			suffixes := []string{"fake.yaml", "profile.yaml", "txtar"}
			if !regexp.MustCompile(`^[A-Za-z][\w.-]{0,39}$`).MatchString(name) ||
				slices.Contains([]string{"tmux", "tmuxsim", "ps", "null"}, strings.ToLower(name)) {
				return usageError(
					fmt.Errorf("%q cannot name an engine: want its program's name, of letters, digits, dots and dashes", name))
			}
			path := func(suffix string) string { return filepath.Join(dir, name+"."+suffix) }
			for _, suffix := range suffixes {
				if _, err := os.Lstat(path(suffix)); !errors.Is(err, fs.ErrNotExist) {
					return fmt.Errorf("%s is in the way, so nothing was written", path(suffix))
				}
			}
			for _, suffix := range suffixes {
				text, err := starter.ReadFile("starter/" + suffix)
				text = []byte(strings.ReplaceAll(string(text), "MYCLI", name))
				if err := cmp.Or(err, outfile.Write(path(suffix), text)); err != nil {
					for _, suffix := range suffixes {
						_ = os.Remove(path(suffix)) // or it would be in the way of the next try
					}
					return fmt.Errorf("%w; nothing was written", err)
				}
			}
			for _, suffix := range suffixes {
				fmt.Fprintln(stdout, "wrote", path(suffix))
			}
			fmt.Fprintln(stdout, "next: tmuxsim run", path("txtar"))
			return nil
		},
	}
	cmd.Flags().StringVar(&dir, "dir", ".", "the `folder` to write them in")
	return cmd
}

func newEngineCheck() *cobra.Command {
	return &cobra.Command{
		Use:     "check FILE...",
		Short:   "Report every mistake in fakes, profiles and setups",
		Long:    "A FILE is a fake, a profile, a setup, or a scenario, of which the quoting and the YAML files are checked.",
		Example: "  tmuxsim engine check mycli.fake.yaml mycli.profile.yaml",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, files []string) (failed error) {
			for _, file := range files {
				if kind, err := checkFile(file); err != nil {
					fmt.Fprintln(os.Stderr, err)
					failed = exitError{status: exitUsage}
				} else if kind == "scenario" {
					fmt.Fprintf(stdout, "%s: its quoting and its YAML are valid; only `tmuxsim run` checks its commands\n", file)
				} else {
					fmt.Fprintf(stdout, "%s: a valid %s\n", file, kind)
				}
			}
			return failed
		},
	}
}

func checkFile(file string) (kind string, err error) {
	const largestScenario = 32 << 20
	if !strings.EqualFold(filepath.Ext(file), rig.Suffix) {
		data, err := textfile.Read(file, yamlfile.MaxSize)
		if err != nil {
			return "", err
		}
		return checkYAML(file, string(data))
	}
	data, err := textfile.Read(file, largestScenario)
	if err != nil {
		return "", err
	}
	_, err = rig.Load(file, data)
	archive := txtar.Parse(data)
	above := strings.Count(string(archive.Comment), "\n")
	for _, f := range archive.Files {
		above++
		if yamlfile.IsName(f.Name) && regexp.MustCompile(`(?mi)^format:`).Match(f.Data) {
			// Blank lines in the place of what is above it give errors the scenario's line numbers.
			_, invalid := checkYAML(file, strings.Repeat("\n", above)+string(f.Data))
			err = errors.Join(err, invalid)
		}
		above += strings.Count(string(f.Data), "\n")
	}
	return "scenario", err
}

// checkYAML takes a file for a setup or a profile if it has a key that only those have, or else by its mistakes.
func checkYAML(file, text string) (kind string, err error) {
	if regexp.MustCompile(`(?mi)^(env|files|tools):`).MatchString(text) {
		_, err := live.ParseSetup(file, []byte(text))
		return "setup", err
	}
	_, asFake := fakeengines.Parse(file, []byte(text))
	_, asProfile := runtime.ParseProfile(file, []byte(text))
	strangers := func(err error) int { return strings.Count(fmt.Sprint(err), ":1: unknown key") }
	hasKey := regexp.MustCompile(`(?mi)^(launch|inputs|states|guess):`).MatchString(text)
	nearer := strangers(asProfile) < strangers(asFake) || hasKey && strangers(asProfile) == strangers(asFake)
	if asFake != nil && (asProfile == nil || nearer) {
		return "profile", asProfile
	}
	return "fake", asFake
}
