package fault

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
	"github.com/tmuxsim/tmuxsim/internal/tmux/cmdline"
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

var targets = []struct {
	name, help string
	commands   []string
}{
	{anyCall, "Any call that has a command.", nil},
	{"@create", "A new session, window or split.", []string{"new-session", "new-window", "split-window"}},
	{"@paste", "A paste.", []string{"paste-buffer"}},
	{"@keys", "Keys, which is how the runtime presses Enter.", []string{"send-keys"}},
	{"@respawn", "A respawn.", []string{"respawn-pane", "respawn-window"}},
	{
		"@kill",
		"A kill of a pane, window, session or server.",
		[]string{"kill-pane", "kill-window", "kill-session", "kill-server"},
	},
	{readOnly, "A call that changes nothing.", nil},
	{Procs, "A reading of the process table by the in-process runtime.", nil},
	{Caller, "Each thing that the in-process runtime does to the world; `crash` kills the orchestrator there.", nil},
	{PS, "A run of `ps`, by any program.", nil},
}

var onlyEffects = map[string][]string{
	Procs:  {"fail", "hang", "delay", "garble", "race"},
	PS:     {"fail", "hang", "delay", "ignore", "garble", "race", "linger"},
	Caller: {"crash"},
}

// Targets lists the targets that are not the name of a tmux command.
func Targets() (list []Word) {
	for _, t := range targets {
		list = append(list, Word{t.name, t.help})
	}
	return list
}

func parseTarget(word string) (string, error) {
	var known []string
	for _, t := range targets {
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

// A Subject is a call, as targets see it: by its commands' names, never by its data.
type Subject struct {
	other    string
	commands []lang.Command
}

// Other is the Subject for Procs, PS or Caller.
func Other(target string) Subject { return Subject{other: target} }

// Tmux is the Subject for a tmux call. Stdin is called only if a script is read from it.
func Tmux(args []string, stdin func() []byte) Subject {
	global, _ := cmdline.Parse(args) // bad flags leave no command
	if len(global.Command) == 0 {
		return Subject{}
	}
	return Subject{commands: lang.Flatten(global.Command, stdin)}
}

func (s Subject) matches(target string) bool {
	switch {
	case len(s.commands) == 0:
		return target == s.other
	case target == anyCall:
		return true
	case target == readOnly:
		return !slices.ContainsFunc(s.commands, changes)
	}
	names := []string{target}
	for _, t := range targets {
		if t.name == target {
			names = t.commands
		}
	}
	return slices.ContainsFunc(s.commands, func(c lang.Command) bool { return slices.Contains(names, c.Name) })
}

func changes(c lang.Command) bool {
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
