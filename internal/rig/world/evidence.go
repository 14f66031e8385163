package world

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

const shownScreens, shownDeeds, shownCalls = 4, 6, 8

// Evidence returns the agents' screens, what their engines last did and the last tmux calls, for a failure's report.
func (w *World) Evidence() string {
	events, _ := w.Events()
	w.mutex.Lock()
	names := slices.Sorted(maps.Keys(w.panes))
	last := maps.Clone(w.screens)
	w.mutex.Unlock()
	for _, e := range events {
		if e.Kind == journal.Launched && e.Agent == "" && e.Pane != "" && !slices.Contains(names, e.Pane) {
			names = append(names, e.Pane)
		}
	}
	var b strings.Builder
	for _, name := range names[max(len(names)-shownScreens, 0):] {
		screen, err := w.Screen(name)
		screen = cmp.Or(screen, last[name])
		if screen == "" {
			fmt.Fprintf(&b, "screen of %s: %v\n", name, cmp.Or(err, errBlank))
			continue
		}
		fmt.Fprintf(&b, "last screen of %s:\n", name)
		previous := ""
		for line := range strings.SplitSeq(screen, "\n") {
			if line != "" || previous != "" {
				b.WriteString(strings.TrimRight("  | "+line, " ") + "\n")
			}
			previous = line
		}
	}
	return b.String() + lastDeeds(events) + lastCalls(events)
}

var errBlank = errors.New("it is blank")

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
