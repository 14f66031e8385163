package world

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/rig/secrets"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// How much a failure shows.
const (
	shownScreens = 4
	shownDeeds   = 8
	shownCalls   = 8
)

// Evidence returns the last screens, what the engines last did and the last tmux calls, for a failure's report.
func (w *World) Evidence() string {
	events, _ := w.Events() // the failure says if it is damaged, and the rest is still worth showing
	r := w.Secrets()
	hidden := secrets.Events(r, events) // before a summary cuts a secret in two
	return r.Text(w.lastScreens(events)) + lastDeeds(hidden) + lastCalls(hidden)
}

// A view is a screen to show, under a name.
type view struct {
	name string
	look func() (string, error)
}

func (w *World) lastScreens(events []journal.Event) string {
	views := w.views(events)
	var b strings.Builder
	for _, v := range views[max(len(views)-shownScreens, 0):] {
		screen, err := v.look()
		if screen == "" {
			fmt.Fprintf(&b, "screen of %s: %v\n", v.name, cmp.Or(err, errors.New("it is blank")))
			continue
		}
		fmt.Fprintf(&b, "last screen of %s:\n", v.name)
		previous := ""
		for line := range strings.SplitSeq(screen, "\n") {
			if line != "" || previous != "" {
				b.WriteString(strings.TrimRight("  | "+line, " ") + "\n")
			}
			previous = line
		}
	}
	return b.String()
}

// views lists the panes with no engine, the runtime's agents and the other engines, so the most telling are last.
func (w *World) views(events []journal.Event) []view {
	var views []view
	launches := journal.LaunchesIn(events)
	spawned := w.spawned(events)
	panes, _ := w.listPanes(events) // a server that hangs shows nothing
	for _, p := range panes {
		if launchesAt(launches, []pane{p}) == nil && !slices.Contains(spawned, p.session) {
			views = append(views, view{p.session + " " + p.id, func() (string, error) { return w.capture(p.server, p.id) }})
		}
	}
	for _, agent := range spawned {
		views = append(views, view{agent, func() (string, error) {
			screen, err := w.screenOf(agent, events)
			w.mutex.Lock()
			screen = cmp.Or(screen, w.screens[agent])
			w.mutex.Unlock()
			if own := launches.Named(agent); screen == "" && own != nil {
				screen = w.LastScreen(own[len(own)-1].Launch)
			}
			return screen, err
		}})
	}
	for _, e := range launches {
		if e.Agent != "" {
			continue
		}
		name := strings.TrimSpace(e.Session + " " + e.Who())
		views = slices.DeleteFunc(views, func(earlier view) bool { return earlier.name == name })
		views = append(views, view{name, func() (string, error) {
			screen, err := w.screenOfLaunch(&e, events)
			return cmp.Or(screen, w.LastScreen(e.Launch)), err
		}})
	}
	return views
}

// lastDeeds is all that is left to show of an engine whose pane has gone.
func lastDeeds(events []journal.Event) string {
	var deeds []string
	for _, e := range slices.Backward(events) {
		if len(deeds) == shownDeeds {
			break
		}
		if info, _ := journal.Lookup(string(e.Kind)); info.FromEngine && e.Kind != journal.State {
			deeds = append(deeds, "  "+e.Who()+" "+e.Summary(120)+"\n")
		}
	}
	if deeds == nil {
		return ""
	}
	slices.Reverse(deeds)
	return "last events of the engines:\n" + strings.Join(deeds, "")
}

// lastCalls folds a run of the same call into one line.
func lastCalls(events []journal.Event) string {
	var calls []string
	var counts []int
	for _, e := range slices.Backward(events) {
		if e.Kind != journal.Tmux {
			continue
		}
		if call := e.Summary(120); len(calls) > 0 && call == calls[len(calls)-1] {
			counts[len(counts)-1]++
		} else if len(calls) == shownCalls {
			break
		} else {
			calls = append(calls, call)
			counts = append(counts, 1)
		}
	}
	if calls == nil {
		return "no tmux calls were made\n"
	}
	report := "last tmux calls:\n"
	for i, call := range slices.Backward(calls) {
		report += "  " + call
		if counts[i] > 1 {
			report += fmt.Sprintf(" (%d times)", counts[i])
		}
		report += "\n"
	}
	return report
}
