package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/text/outfile"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
)

const savedHeading = "# Saved from `tmuxsim exec`,"

// isAsSaved reports whether a text is a saved scenario with no commands but those that saving writes.
func isAsSaved(text []byte) bool {
	saved := regexp.MustCompile(`\A` + savedHeading + `.*\n((#.*|engine .*|fault .*|)\n)*cd .*\nexec .*\n\z`)
	return saved.Match(txtar.Parse(text).Comment)
}

// saveScenario writes what --save asks for: the run's engines and faults, those set while it ran included,
// and its command.
func (f *execFlags) saveScenario(box *rig.Sandbox, argv []string, status int) error {
	if f.save == "" {
		return nil
	}
	engines, err := box.Folder.Lineup()
	if err != nil {
		return err
	}
	faults, err := box.Folder.Faults()
	if err != nil {
		return err
	}
	options, _ := f.options()
	var archive txtar.Archive
	lines := []string{
		fmt.Sprintf(savedHeading+" where the command exited with status %d.", status),
		"# options: backend=" + string(options.Backend),
	}
	if options.TmuxVersion != "" {
		lines[1] += " tmux-version=" + options.TmuxVersion
	}
	secrets := box.World.Secrets()
	secrets.RunnableArgs(argv) // the lines before it may show what it assigns
	hidden := func(argv ...string) string { return words.Line(secrets.RunnableArgs(argv)...) }
	for _, e := range engines.Current() {
		if e.YAML != "" {
			e.Spec = e.Program + ".yaml"
			archive.Files = append(archive.Files, txtar.File{Name: e.Spec, Data: []byte(secrets.Text(e.YAML))})
		}
		lines = append(lines, "engine "+hidden(e.Words()...))
	}
	var given []string
	for _, spec := range f.faults {
		parts, _ := splitFlag(spec) // it was armed, so it splits
		given = append(given, words.Line(parts...))
		lines = append(lines, "fault "+hidden(parts...))
	}
	for _, fault := range faults {
		if !slices.Contains(given, fault.Spec) { // the command arms it again, when it is run again
			lines = append(lines, "# The command itself armed: fault "+secrets.Line(fault.Spec))
		}
	}
	here, _ := os.Getwd()
	lines = append(lines, "", "# The command's own files are not in this archive.", "cd "+words.Line(here),
		"exec "+hidden(argv...))
	archive.Comment = []byte(strings.Join(lines, "\n") + "\n")
	return outfile.Write(f.save, txtar.Format(&archive))
}
