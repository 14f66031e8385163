package main

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tmuxsim/tmuxsim/cmd/tmuxsim/internal/outfile"
	"github.com/tmuxsim/tmuxsim/internal/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/words"
)

// saveScenario writes what --save asks for: the run's engines and faults, those set while it ran included, and its command.
func (f *execFlags) saveScenario(dir *sandbox.Dir, argv []string, status int) error {
	if f.save == "" {
		return nil
	}
	engines, err := dir.Engines()
	if err != nil {
		return err
	}
	faults, err := dir.Faults()
	if err != nil {
		return err
	}
	options, _ := f.options()
	var archive txtar.Archive
	lines := []string{fmt.Sprintf("# Saved from `tmuxsim exec`, where the command exited with status %d.", status), "# options: backend=" + string(options.Backend)}
	if options.TmuxVersion != "" {
		lines[1] += " tmux-version=" + options.TmuxVersion
	}
	for _, program := range slices.Sorted(maps.Keys(engines)) {
		e := engines[program]
		if e.YAML != "" {
			e.Spec = program + ".yaml"
			archive.Files = append(archive.Files, txtar.File{Name: e.Spec, Data: []byte(e.YAML)})
		}
		lines = append(lines, words.Line(append([]string{"engine", e.Spec}, e.Settings...)...))
	}
	for i, fault := range faults {
		// The command arms its own again, when it is run again.
		if i < len(f.faults) {
			lines = append(lines, "fault "+fault.Spec)
		} else {
			lines = append(lines, "# The command itself armed: fault "+fault.Spec)
		}
	}
	here, _ := os.Getwd()
	lines = append(lines, "", "# The command's own files are not in this archive.", "cd "+words.Line(here), "exec "+words.Line(argv...))
	archive.Comment = []byte(strings.Join(lines, "\n") + "\n")
	return outfile.Write(f.save, withoutSecrets(txtar.Format(&archive), os.Environ()))
}

// withoutSecrets removes the values of variables and flags whose names say that they are secret, and anything shaped like a key.
func withoutSecrets(text []byte, env []string) []byte {
	const secretName, leftOut, shortest = `(?i:key|token|secret|passw(?:or)?d|credential|auth)`, "REDACTED", 6
	isSecret := regexp.MustCompile(secretName)
	for _, entry := range env {
		if name, value, _ := strings.Cut(entry, "="); len(value) >= shortest && isSecret.MatchString(name) && !strings.HasPrefix(value, "/") {
			text = []byte(strings.ReplaceAll(string(text), value, leftOut))
		}
	}
	for _, pattern := range []string{
		`([\w-]*` + secretName + `[\w-]*=)[^\s']+`,
		`(\s--[\w-]*` + secretName + `[\w-]* '?)[^\s'-][^\s']*`,
		`(Bearer |://[^\s:/]+:)[^\s'@]{4,}`,
		`()\b(?:sk-|gh[pousr]_|github_pat_|xox[a-z]-|AIza|AKIA)[\w-]{8,}`,
	} {
		text = regexp.MustCompile(pattern).ReplaceAll(text, []byte("${1}"+leftOut))
	}
	return text
}
