package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
	"github.com/tmuxsim/tmuxsim/scenarios"
)

// A source is a scenario, and the argument that names it.
type source struct {
	rig.Scenario
	argument string
	builtIn  bool
}

// findScenarios reads every argument before any runs, so that a bad one is refused at once.
func findScenarios(args []string) (sources []source, err error) {
	if len(args) == 0 {
		return catalogue()
	}
	var errs []error
	for _, arg := range args {
		found, err := findOnDisk(arg)
		if errors.Is(err, fs.ErrNotExist) && !rig.HasSuffix(arg) {
			found, err = findBuiltIn(arg)
		}
		sources = append(sources, found...)
		errs = append(errs, err)
	}
	return sources, errors.Join(errs...)
}

func findOnDisk(root string) (sources []source, err error) {
	info, err := os.Stat(root)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return loadFile(root)
	}
	files, err := rig.Find(root)
	errs := []error{err}
	for _, file := range files {
		found, err := loadFile(file)
		sources = append(sources, found...)
		errs = append(errs, err)
	}
	return sources, errors.Join(errs...)
}

func loadFile(file string) (sources []source, err error) {
	loaded, err := rig.LoadFile(file)
	for _, s := range loaded {
		sources = append(sources, source{Scenario: s, argument: file})
	}
	return sources, err
}

func catalogue() (sources []source, err error) {
	for _, name := range scenarios.Names() {
		loaded, err := rig.Load("scenarios/"+name+rig.Suffix, scenarios.Text(name))
		if err != nil {
			return nil, err
		}
		for _, s := range loaded {
			sources = append(sources, source{Scenario: s, argument: s.Name, builtIn: true})
		}
	}
	return sources, nil
}

// findBuiltIn returns a scenario with its variants: those under NAME/ and NAME.something.
func findBuiltIn(name string) ([]source, error) {
	all, err := catalogue()
	name = strings.ToLower(name)
	found := slices.DeleteFunc(all, func(s source) bool {
		rest, ok := strings.CutPrefix(strings.ToLower(s.Name), name)
		return !ok || rest != "" && rest[0] != '/' && rest[0] != '.'
	})
	if err == nil && len(found) == 0 {
		err = fmt.Errorf("%q is no file, folder or built-in scenario%s; `tmuxsim run --list` lists those",
			name, suggest.Hint(name, scenarios.Names()))
	}
	return found, err
}

func completeScenarios(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return scenarios.Names(), cobra.ShellCompDirectiveDefault
}

// listScenarios gives each file one line, with the first sentence of its summary.
func listScenarios(sources []source, asJSON bool) error {
	type entry struct {
		Name    string `json:"name"`
		Summary string `json:"summary"`
	}
	var entries []entry
	for _, s := range sources {
		name, _, _ := strings.Cut(s.Name, "/")
		entries = append(entries, entry{name, s.Summary})
	}
	entries = slices.Compact(entries)
	if asJSON {
		return printJSON(map[string]any{"scenarios": entries})
	}
	table := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0)
	for _, e := range entries {
		fmt.Fprintf(table, "%s\t%s\n", e.Name, strings.TrimSpace(strings.SplitAfter(e.Summary, ". ")[0]))
	}
	return table.Flush()
}

func newShow() *cobra.Command {
	return &cobra.Command{
		Use:               "show NAME",
		Short:             "Print a built-in scenario, to start a bug report from",
		Example:           "  tmuxsim show enter-swallowed > bug.txtar",
		GroupID:           groupTest,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeScenarios,
		RunE: func(_ *cobra.Command, args []string) error {
			found, err := findBuiltIn(args[0])
			if err != nil {
				return usageError(err)
			}
			name, _, _ := strings.Cut(found[0].Name, "/")
			_, err = stdout.Write(scenarios.Text(name))
			return err
		},
	}
}
