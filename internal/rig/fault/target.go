package fault

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// The targets that are not tmux calls.
const (
	Procs  = "@procs"
	PS     = "ps"
	Caller = "@caller"
)

const (
	anyCall  = "*"
	readOnly = "@read"
)

// A class is a target that is not the name of one tmux command.
type class struct {
	name     string
	help     string
	commands []string // that it stands for, if it is a list of them
}

var classes = []class{
	{name: anyCall, help: "Any call that has a command."},
	{
		name:     "@create",
		help:     "A new session, window or split.",
		commands: []string{"new-session", "new-window", "split-window"},
	},
	{name: "@paste", help: "A paste.", commands: []string{"paste-buffer"}},
	{name: "@keys", help: "Keys, which is how the runtime presses Enter.", commands: []string{"send-keys"}},
	{name: "@respawn", help: "A respawn.", commands: []string{"respawn-pane", "respawn-window"}},
	{
		name:     "@kill",
		help:     "A kill of a pane, window, session or server.",
		commands: []string{"kill-pane", "kill-window", "kill-session", "kill-server"},
	},
	{name: readOnly, help: "A call that changes nothing."},
	{name: Procs, help: "A reading of the process table by the in-process runtime."},
	{
		name: Caller,
		help: "Each thing that the in-process runtime does to the world; `crash` kills the orchestrator there.",
	},
	{name: PS, help: "A run of `ps`, by any program."},
}

// otherEffects lists the effects that each target which is no tmux call can have.
var otherEffects = map[string][]string{
	Procs:  {"fail", "hang", "delay", "garble", "race"},
	PS:     {"fail", "hang", "delay", "ignore", "garble", "race", "linger"},
	Caller: {"crash"},
}

// Targets lists the targets that are not the name of a tmux command.
func Targets() (list []Word) {
	for _, t := range classes {
		list = append(list, Word{Name: t.name, Help: t.help})
	}
	return list
}

func parseTarget(word string) (string, error) {
	var known []string
	for _, t := range classes {
		known = append(known, t.name)
		if t.name == word {
			return word, nil
		}
	}
	if name, ok := lang.Canonical(word); ok {
		return name, nil
	}
	return "", fmt.Errorf("unknown target %q: it is no tmux command or class%s", word, suggest.Hint(word, known))
}

// covers reports whether a target stands for a command. It goes by the command's name, never by its data.
func covers(target string, c lang.Command) bool {
	if target == anyCall || target == readOnly || target == c.Name {
		return true
	}
	return slices.ContainsFunc(classes, func(k class) bool {
		return k.name == target && slices.Contains(k.commands, c.Name)
	})
}

// Changes reports whether a command can change anything.
func Changes(c lang.Command) bool {
	switch c.Name {
	case "capture-pane", "display-message":
		return !c.Has('p')
	case "if-shell": // its bodies are judged as commands of their own
		return !c.Has('F')
	case "source-file":
		return c.Arg(0) != "-"
	}
	return c.Name != "has-session" && !strings.HasPrefix(c.Name, "list-") && !strings.HasPrefix(c.Name, "show-")
}
