package lineup

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/text/whole"
)

// A Lineup is the `engine` lines of one sandbox.
type Lineup struct {
	// Lines are in the order that they were given.
	Lines []Line `json:"lines"`
	// Added counts every line so far.
	Added int `json:"added"`
}

// Add puts a line in the place of any earlier one for the same launches.
func (u *Lineup) Add(l Line) {
	for i := range u.Lines {
		if u.Lines[i].Rivals(l) {
			u.Lines[i].Replaced = true
		}
	}
	u.Lines = slices.DeleteFunc(u.Lines, func(old Line) bool { return old.Replaced && len(old.Owed) == 0 })
	u.Added++
	l.ID = u.Added
	u.Lines = append(u.Lines, l)
}

// Rivals reports whether two lines are for the same launches.
func (l Line) Rivals(other Line) bool { return l.Program == other.Program && l.Aim == other.Aim }

// Current lists the lines that have not been replaced.
func (u Lineup) Current() []Line {
	return slices.DeleteFunc(slices.Clone(u.Lines), func(l Line) bool { return l.Replaced })
}

// Has reports whether any line is for a program.
func (u Lineup) Has(program string) bool {
	return slices.ContainsFunc(u.Lines, func(l Line) bool { return l.Program == program })
}

// A Launch is what decides which lines an engine gets.
type Launch struct {
	// Program is the engine's name.
	Program string
	// Cwd is its working directory.
	Cwd string
	// Names returns those of its agent, session and window. It is called only if a line needs them.
	Names func() []string
}

// For returns the lines that a launch gets: the engine's general line, and then those that aim at it.
func (u Lineup) For(launch Launch) []Line {
	var general, aimed []Line
	for _, l := range u.Current() {
		switch {
		case l.Program != launch.Program:
		case l.Aim == Aim{}:
			general = append(general, l)
		case l.Aim.hits(launch):
			aimed = append(aimed, l)
		}
	}
	return append(general, aimed...)
}

func (a Aim) hits(launch Launch) bool {
	if a.Cwd != "" && !whole.Matches(a.Cwd, launch.Cwd) {
		return false
	}
	return a.Agent == "" || slices.ContainsFunc(launch.Names(), func(name string) bool {
		return name != "" && whole.Matches(a.Agent, name)
	})
}

// Claim drops those of some lines that have had all their launches, and counts a launch against the others.
// Family is its pid and then those of its ancestors, since an engine's wrappers and children load its lines again.
func (u *Lineup) Claim(lines []Line, family []int) []Line {
	return slices.DeleteFunc(lines, func(wanted Line) bool {
		at := slices.IndexFunc(u.Lines, func(l Line) bool { return l.ID == wanted.ID })
		if !wanted.IsLimited() || at < 0 {
			return false
		}
		l := &u.Lines[at]
		if slices.ContainsFunc(l.Takers, func(pid int) bool { return slices.Contains(family, pid) }) {
			return false
		}
		if len(l.Takers) == l.Aim.Launches {
			return true
		}
		l.Takers = append(l.Takers, family[0])
		return false
	})
}

// IsLimited reports whether the line is for a number of launches.
func (l Line) IsLimited() bool { return l.Aim.Launches > 0 }

// Settle notes that some lines are owed nothing: a launch got them, or the test excused them.
func (u *Lineup) Settle(settled func(Line) bool) {
	for i, l := range u.Lines {
		if settled(l) {
			u.Lines[i].Owed = nil
		}
	}
}

// Reach notes that a launch with that command line got some lines.
func (u *Lineup) Reach(got []Line, argv []string) {
	if StartsNoAgent(argv) {
		return
	}
	u.Settle(func(l Line) bool {
		return slices.ContainsFunc(got, func(other Line) bool { return other.ID == l.ID })
	})
}

// IsQuery reports whether a command line only asks for the program's version or help.
func IsQuery(argv []string) bool {
	return len(argv) == 2 && slices.Contains([]string{"--version", "-v", "-V", "--help", "-h"}, argv[1])
}

// StartsNoAgent reports whether a command line is a query, or is about MCP servers, a login or stored conversations.
func StartsNoAgent(argv []string) bool {
	chores := []string{"mcp", "auth", "login", "session", "sessions"}
	return IsQuery(argv) || len(argv) > 2 && slices.Contains(chores, argv[1])
}

// Unreached returns an error for each line whose trouble no launch met.
func (u Lineup) Unreached() error {
	var errs []error
	for _, l := range u.Lines {
		if len(l.Owed) == 0 || l.Lent != 0 {
			continue
		}
		why := "no launch came after it"
		if l.Replaced {
			why = "a later line replaced it before any launch"
		} else if l.Aim != (Aim{}) {
			why = "no later launch matched it"
		}
		errs = append(errs, fmt.Errorf("the trouble %s of `%.200s` never happened: %s", strings.Join(l.Owed, " "), l, why))
	}
	return errors.Join(errs...)
}

// PlaceQuery is the tmux call that prints SESSION:WINDOW for a pane. A session's name holds no colon.
func PlaceQuery(pane string) []string {
	return []string{"-u", "display-message", "-p", "-t", pane, "#{session_name}:#{window_name}"}
}
