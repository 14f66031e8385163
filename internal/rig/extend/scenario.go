package extend

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/text/words"
)

// IsAssertion reports whether a scenario command is one that the command line can negate, with --not.
func IsAssertion(command string) bool {
	return slices.Contains([]string{"received", "happened", "screen"}, command)
}

// ScenarioLine returns the words that a scenario would use for a command that was called in a sandbox.
func ScenarioLine(command string, args []string) (line []string, err error) {
	if (command == "engine" || command == "fault") &&
		len(args) == 1 { // a SPEC in one word, as --engine and --fault take it
		args, _, err = words.Split(args[0])
		if err != nil {
			return nil, Usage(err.Error())
		}
	}
	if at := slices.Index(args, "--not"); IsAssertion(command) && at >= 0 && !slices.Contains(args[:at], "--") {
		line = []string{"!"}
		args = slices.Concat(args[:at], args[at+1:])
	}
	return slices.Concat(line, []string{command}, args), nil
}

// IsScenario reports whether a folder's entry is a scenario. Editors and archivers leave hidden files with the same ending.
func IsScenario(entry fs.DirEntry) bool {
	return !entry.IsDir() && entry.Name()[0] != '.' && strings.EqualFold(filepath.Ext(entry.Name()), ".txtar")
}
