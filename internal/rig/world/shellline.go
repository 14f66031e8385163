package world

import (
	"path"
	"slices"
	"strings"
)

var (
	shells = []string{"sh", "bash", "dash", "zsh", "ksh", "fish"}
	// preludes are the words that a shell line may have before a command's name.
	preludes = []string{
		"exec",
		"env",
		"nohup",
		"nice",
		"time",
		"command",
		"if",
		"then",
		"else",
		"do",
		"while",
		"until",
		"!",
	}
)

// commandIn returns the first of some programs that a shell line runs. It is not misled by one as an operand.
func commandIn(line string, programs []string) string {
	unquoted := strings.NewReplacer(`"`, " ", `'`, " ", `\n`, "\n", `\`, "").Replace(line)
	endsCommand := func(r rune) bool { return strings.ContainsRune(";&|(){}`\n", r) }
	for command := range strings.FieldsFuncSeq(unquoted, endsCommand) {
		for word := range strings.FieldsSeq(command) {
			name := path.Base(word)
			isPrelude := strings.Contains(word, "=") || word[0] == '-' || slices.Contains(preludes, name) ||
				slices.Contains(shells, name)
			if isPrelude {
				continue
			}
			if slices.Contains(programs, name) {
				return name
			}
			break
		}
	}
	return ""
}
