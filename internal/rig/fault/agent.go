package fault

import (
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// A Locator finds out whom a call is for.
type Locator interface {
	// Ask makes a call to the same server, past any fault, and returns what it printed.
	Ask(args ...string) string
	// Launched returns the names of the engine that last started in a pane.
	Launched(pane string) []string
}

// aimedCommands returns those of a call's commands whose targets say whom a fault's part of the call is for.
func (s Subject) aimedCommands(target string) []lang.Command {
	var aimed, covered, unaimed []lang.Command
	for _, c := range s.commands {
		switch {
		case c.Has('t') || creates(c):
			aimed = append(aimed, c)
			if covers(target, c) {
				covered = append(covered, c)
			}
		case covers(target, c) && c.Takes('t'):
			unaimed = append(unaimed, c)
		}
		if creates(c) && covers(target, c) {
			break // what follows is about the new pane, which cannot be looked up yet
		}
	}
	switch {
	case covered != nil:
		return covered
	case aimed != nil: // a command without -t inherits from the if-shell or the chain that it is in
		return aimed
	}
	return unaimed // tmux picks their target
}

func creates(c lang.Command) bool { return c.Name == "new-session" || c.Name == "new-window" }

// givenNames are those of the session and the window that a command creates.
func givenNames(c lang.Command) []string {
	session := c.Get('s')
	if c.Name == "new-window" {
		session, _, _ = strings.Cut(strings.TrimPrefix(c.Get('t'), "="), ":")
	}
	return []string{session, c.Get('n')}
}

// writtenNames are those that a target spells out, which count even if it does not exist.
func writtenNames(target string) []string {
	session, rest, _ := strings.Cut(target, ":")
	window, _, _ := strings.Cut(rest, ".")
	return []string{target, strings.TrimPrefix(session, "="), strings.TrimPrefix(window, "=")}
}

// locate asks tmux, since only it knows what a prefix, an id or a missing -t stands for.
func locate(locator Locator, target string) []string {
	// display-message would fall back on another pane, so list-panes goes first, to fail if there is no such target.
	answer := locator.Ask("-u", "list-panes", "-t", target, "-f", "0", ";",
		"display-message", "-p", "-t", target, "#{pane_id}:#{window_id}:#{session_name}:#{window_name}")
	names := strings.SplitN(strings.TrimSuffix(answer, "\n"), ":", 4)
	if len(names) < 4 {
		return nil
	}
	return slices.Concat(names, []string{names[2] + ":" + names[3]}, locator.Launched(names[0]))
}
