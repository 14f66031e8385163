package world

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
)

// strangerPatience is how long a scenario that spawns agents of its own waits for one that no verb named.
const strangerPatience = 2 * time.Second

// A name stands for the launches of an agent. Every command that takes one resolves it here.
type name struct {
	// text is as the user gave it.
	text string
	// pattern reads it as a regular expression, where that is allowed and no agent is called just so.
	pattern *regexp.Regexp
}

// An agent is what a name stands for.
type agent struct {
	name
	// launches are its engine's starts so far. A spawn that failed has none.
	launches journal.Launches
}

// An unknownAgent is a Usage that a later launch could mend.
type unknownAgent struct{ error }

func (u unknownAgent) Unwrap() error { return u.error }

// did reports whether an event is from the agent, or about it.
func (a agent) did(e *journal.Event) bool {
	if a.launches.Hold(e) {
		return true
	}
	if a.pattern != nil {
		return e.Agent != "" && a.pattern.MatchString(e.Agent)
	}
	return e.Agent == a.text
}

// resolve finds an agent by the runtime's name for it, by where it was launched, by where it is now, or by a pattern.
func (w *World) resolve(n name, events []journal.Event) (agent, error) {
	all := journal.LaunchesIn(events)
	exact := agent{name: name{text: n.text}}
	spawned := w.spawned(events)
	if slices.Contains(spawned, n.text) {
		exact.launches = slices.DeleteFunc(all, func(e journal.Event) bool { return e.Agent != n.text })
		return exact, nil
	}
	exact.launches = all.Named(n.text)
	if exact.launches != nil {
		return exact, nil
	}
	// A window may have been named, or a pane moved, after its engine started.
	var panes []pane
	if all != nil {
		var err error
		panes, err = w.listPanes(events)
		if err != nil {
			return agent{}, err
		}
	}
	exact.launches = launchesAt(all, panesNamed(panes, n.text))
	if exact.launches != nil {
		return exact, nil
	}
	if n.pattern != nil {
		loose := agent{name: n, launches: matching(all, panes, n.pattern)}
		if loose.launches != nil || slices.ContainsFunc(spawned, n.pattern.MatchString) {
			return loose, nil
		}
	}
	return agent{}, unknownAgent{usage("unknown agent %q: no engine was launched under that name, pane or window%s",
		n.text, suggest.Hint(n.text, append(spawned, all.Names()...)))}
}

// spawned lists the names that tmuxsim's runtime was asked to start.
func (w *World) spawned(events []journal.Event) []string {
	var names []string
	w.mutex.Lock()
	for name := range w.panes {
		names = append(names, name)
	}
	w.mutex.Unlock()
	for i := range events {
		if e := &events[i]; e.Kind == journal.Launched && e.Agent != "" {
			names = append(names, e.Agent)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// launchesAt returns the launches in some panes, those before a respawn included.
func launchesAt(all journal.Launches, panes []pane) journal.Launches {
	var current, found journal.Launches
	for _, e := range all {
		if slices.ContainsFunc(panes, func(p pane) bool { return p.pid == e.PanePid }) {
			current = append(current, e)
		}
	}
	for _, e := range all {
		samePane := func(other journal.Event) bool {
			return e.Launch == other.Launch || e.Pane != "" && e.Pane == other.Pane && e.Env["TMUX"] == other.Env["TMUX"]
		}
		if slices.ContainsFunc(current, samePane) {
			found = append(found, e)
		}
	}
	return found
}

// matching returns the launches that had a name which matches, or whose pane has one now.
func matching(all journal.Launches, panes []pane, pattern *regexp.Regexp) journal.Launches {
	panes = slices.DeleteFunc(slices.Clone(panes), func(p pane) bool {
		return !pattern.MatchString(p.window) && !pattern.MatchString(p.session)
	})
	found := all.Matching(pattern)
	for _, e := range launchesAt(all, panes) {
		if e.Agent == "" && e.Window != e.Engine && !found.Hold(&e) {
			found = append(found, e)
		}
	}
	return found
}

// awaitAgent waits until a name is known, since another program may only just have started its engine.
func (w *World) awaitAgent(ctx context.Context, n name, timeout time.Duration) (found agent, err error) {
	var unknown error
	_, err = w.eventually(ctx, w.patience(timeout), func() (bool, error) {
		events, err := w.Events()
		if err != nil {
			return false, err
		}
		found, unknown = w.resolve(n, events)
		if errors.As(unknown, new(unknownAgent)) {
			return false, nil
		}
		return true, nil
	})
	if err != nil {
		return agent{}, err
	}
	return found, unknown
}

// patience is how long an unknown name is waited for.
func (w *World) patience(timeout time.Duration) time.Duration {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if len(w.panes) > 0 {
		return min(timeout, strangerPatience)
	}
	return timeout
}

// Launches returns those that a name stands for now, as every assertion finds them.
func (w *World) Launches(text string) (journal.Launches, error) {
	events, err := w.Events()
	if err != nil {
		return nil, err
	}
	found, err := w.resolve(name{text: text}, events)
	return found.launches, err
}
