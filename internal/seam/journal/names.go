package journal

import (
	"regexp"
	"slices"
)

// Launches are `launched` events. They turn a name into the launches that it stands for, on any server.
type Launches []Event

// LaunchesIn picks the launches out of some events.
func LaunchesIn(events []Event) Launches {
	var launches Launches
	for i := range events {
		if events[i].Kind == Launched {
			launches = append(launches, events[i])
		}
	}
	return launches
}

// aliases are the ways to name a launch. A name means the first of them that any launch has.
var aliases = []func(*Event) string{
	func(e *Event) string { return e.Agent },
	func(e *Event) string { return e.Pane },
	func(e *Event) string {
		if e.Session == "" {
			return ""
		}
		return e.Session + ":" + e.Window
	},
	func(e *Event) string {
		// tmux names a window after its program unless told otherwise, and that is no name of its own.
		if e.Window == e.Engine {
			return ""
		}
		return e.Window
	},
	func(e *Event) string { return e.Session },
}

// Named returns the launches of an agent, a pane, a SESSION:WINDOW, a window, a session or, last, an engine.
func (all Launches) Named(name string) Launches {
	if name == "" {
		return nil
	}
	for _, alias := range aliases {
		if found := all.where(func(e *Event) bool { return alias(e) == name }); found != nil {
			return found
		}
	}
	return all.where(func(e *Event) bool { return e.Engine == name })
}

// Matching returns the launches that have a name which matches. Engines' names count only if no other does.
func (all Launches) Matching(pattern *regexp.Regexp) Launches {
	found := all.where(func(e *Event) bool { return slices.ContainsFunc(e.Names(), pattern.MatchString) })
	if found != nil {
		return found
	}
	return all.where(func(e *Event) bool { return pattern.MatchString(e.Engine) })
}

// Names lists what the launches can be called, for a hint.
func (all Launches) Names() []string {
	var names []string
	for i := range all {
		names = append(names, all[i].Names()...)
		names = append(names, all[i].Engine)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Hold reports whether an event is from one of the launches.
func (all Launches) Hold(e *Event) bool {
	return e.Launch != "" && slices.ContainsFunc(all, func(launched Event) bool { return launched.Launch == e.Launch })
}

func (all Launches) where(wanted func(*Event) bool) Launches {
	var found Launches
	for i := range all {
		if wanted(&all[i]) {
			found = append(found, all[i])
		}
	}
	return found
}

// Names lists the names that a launch has of its own.
func (e *Event) Names() []string {
	var names []string
	for _, alias := range aliases {
		if name := alias(e); name != "" {
			names = append(names, name)
		}
	}
	return names
}
