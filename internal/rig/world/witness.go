package world

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/rig/check"
	"github.com/tmuxsim/tmuxsim/internal/rig/verbs"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// checkEnded holds a close or respawn to its word: nothing that the agent had started before it still runs.
func (w *World) checkEnded(agent string, before []journal.Event) error {
	events, err := w.Events()
	old := map[string]bool{}
	for _, e := range before {
		if e.Kind == journal.Launched && e.Agent == agent {
			old[e.Launch] = true
		}
	}
	for _, e := range events {
		isProcess := e.Kind == journal.Launched || e.Kind == journal.Forked
		if pid := cmp.Or(e.Child, e.Pid); old[e.Launch] && isProcess && w.Runs(pid) {
			return fmt.Errorf("%s left a survivor: pid %d (%s)", agent, pid, e.Summary(60))
		}
	}
	return err
}

// checkPaneGone holds a close to its word about the pane, which carries the id that its engine was given.
func (w *World) checkPaneGone(c *call, agent string, before []journal.Event) error {
	listing, err := w.Tmux([]string{"-N", "list-panes", "-a", "-F", "#{@tmuxsim-id}"}, c.Env, c.Dir)
	for _, e := range before {
		if id := e.Env["TMUXSIM_AGENT_ID"]; e.Agent == agent && id != "" && strings.Contains(listing.Stdout, id) {
			return fmt.Errorf("%s left a survivor: its pane %s", agent, e.Pane)
		}
	}
	return err
}

// watchBystanders notes the panes that the scenario made by hand. The function
// that it returns reports any that the verb killed, restarted or typed into.
func (w *World) watchBystanders(r *verbs.Request, c *call) func(verbs.Result) error {
	interference := func() int {
		faults, _ := w.Faults()
		w.mutex.Lock()
		defer w.mutex.Unlock()
		n := w.people
		for _, f := range faults {
			if f.Effect == "crash" || f.Effect == "race" {
				n += f.Fired
			}
		}
		return n
	}
	var before map[string]string
	interfered := interference()
	w.mutex.Lock()
	alone := w.callers == 1 // or what another has begun, or a fault has fired in it, may be yet to take effect
	w.mutex.Unlock()
	if alone && interfered > 0 && r.TouchesPanes {
		before = w.bystanders(c)
	}
	return func(result verbs.Result) error {
		if len(before) == 0 {
			return nil
		}
		after := w.bystanders(c)
		for _, pane := range slices.Sorted(maps.Keys(before)) {
			screen, there := after[pane]
			text, _, _ := strings.Cut(result.Text, "\n")
			typedInto := len(text) > 3 && strings.Count(screen, text) > strings.Count(before[pane], text)
			if (!there || typedInto) && interference() == interfered {
				return fmt.Errorf("%s %s touched a bystander: the pane and pid %s", r.Name, r.Agent, pane)
			}
		}
		return nil
	}
}

// bystanders returns the screen of each live pane that no agent owns, by its id and pid.
func (w *World) bystanders(c *call) map[string]string {
	screens := map[string]string{}
	listing, _ := w.Tmux([]string{"-N", "list-panes", "-a", "-F", "#{pane_dead}#{@tmuxsim-id} #{pane_id} #{pane_pid}"},
		c.Env, c.Dir)
	for line := range strings.Lines(listing.Stdout) {
		if pane, ok := strings.CutPrefix(strings.TrimSpace(line), "0 "); ok {
			id, _, _ := strings.Cut(pane, " ")
			capture, _ := w.Tmux([]string{"-u", "capture-pane", "-p", "-J", "-t", id}, c.Env, c.Dir)
			screens[pane] = capture.Stdout
		}
	}
	return screens
}

func (w *World) check(c *call) error {
	events, err := w.settle(c.ctx, w.Timeout)
	return errors.Join(err, check.All(events))
}
