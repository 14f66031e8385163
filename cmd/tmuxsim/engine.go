package main

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/tool/live"
)

func newEngine() *cobra.Command {
	return group("engine", "Set up a fake engine, and tools for those who write one",
		newEngineSet(), newEngineList(), newEngineNew(), newEngineCheck(), newClassify(), newRecord(), newProbe())
}

func newEngineSet() *cobra.Command {
	cmd := steering("set", "engine",
		"tmuxsim engine set codex gates=update,trust drop-enters=1\n  tmuxsim engine set my-engine.yaml")
	var settings strings.Builder
	for _, s := range fakeengines.Settings() {
		fmt.Fprintf(&settings, "  %-30s %s\n", s.Key+"="+s.Value, s.Help)
	}
	cmd.Long = "Set up a fake engine for later launches in this sandbox.\n" +
		"It replaces an earlier line for the same launches.\n\nSettings:\n" + settings.String()
	return cmd
}

func newEngineList() *cobra.Command {
	type entry struct {
		Name      string   `json:"name"`
		Version   string   `json:"version"`
		Versions  []string `json:"versions"`
		Gates     []string `json:"gates"`
		Package   string   `json:"package,omitempty"`
		Installed string   `json:"installed,omitempty"`
	}
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the built-in engines, with their versions and gates",
		Long:  "A bare name means the first version listed. The last column is the real program, if one is in PATH.",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			var entries []entry
			table := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0)
			rows := "NAME\tVERSIONS\tGATES\tINSTALLED\n"
			for _, name := range fakeengines.Names() {
				fake, err := fakeengines.Builtin(name)
				if err != nil {
					return err
				}
				e := entry{
					Name:      name,
					Version:   fake.Version(),
					Versions:  fakeengines.Versions(name),
					Package:   live.Package(name),
					Installed: live.Installed(name),
				}
				e.Gates, _ = fake.Gates()
				others := slices.DeleteFunc(slices.Clone(e.Versions), func(v string) bool { return v == e.Version })
				rows += fmt.Sprintf("%s\t%s\t%s\t%s\n",
					name, strings.Join(append([]string{e.Version}, others...), " "), strings.Join(e.Gates, ","), e.Installed)
				e.Gates = append([]string{}, e.Gates...)
				entries = append(entries, e)
			}
			if asJSON {
				return printJSON(map[string]any{"engines": entries})
			}
			fmt.Fprint(table, rows)
			return table.Flush()
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
