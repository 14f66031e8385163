package world

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/rig/check"
	"github.com/tmuxsim/tmuxsim/internal/rig/verbs"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// checkEnded holds a close or respawn to its word: nothing that the agent had started before it still runs.
func (w *World) checkEnded(agent string, before []journal.Event) error {
	events, _ := w.Events()
	old := map[string]bool{}
	for _, e := range before {
		old[e.Launch] = old[e.Launch] || e.Kind == journal.Launched && e.Agent == agent
	}
	for _, e := range events {
		if pid := cmp.Or(e.Child, e.Pid); old[e.Launch] && (e.Kind == journal.Launched || e.Kind == journal.Forked) &&
			w.Runs(pid) {
			return fmt.Errorf("%s left a survivor: pid %d (%s)", agent, pid, e.Summary(60))
		}
	}
	return nil
}

// checkPaneGone holds a close to its word about the pane, which carries the id that its engine was given.
func (w *World) checkPaneGone(c *call, agent string, before []journal.Event) error {
	listing, _ := w.Tmux([]string{"-N", "list-panes", "-a", "-F", "#{@tmuxsim-id}"}, c.Env, c.Dir)
	for _, e := range before {
		if id := e.Env["TMUXSIM_AGENT_ID"]; e.Agent == agent && id != "" && strings.Contains(listing.Stdout, id) {
			return fmt.Errorf("%s left a survivor: its pane %s", agent, e.Pane)
		}
	}
	return nil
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
	if alone && interfered > 0 &&
		slices.Contains([]string{"spawn", "send", "answer", "respawn", "close", "tile"}, r.Name) {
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

func (w *World) check(*call) error {
	events, err := w.Settle()
	return errors.Join(err, check.All(events))
}

func (w *World) leaked(c *call) error {
	if len(c.args) != 1 || c.args[0] == "" {
		return errOperands
	}
	place, err := w.findLeak(c, c.args[0])
	switch {
	case err != nil || (place == "") == c.Negated:
		return err
	case c.Negated:
		return fmt.Errorf("the text leaked into %s", place)
	}
	return errors.New("the text leaked nowhere")
}

func (w *World) findLeak(c *call, secret string) (place string, err error) {
	events, err := w.Settle()
	argvs, probeErr := w.Argvs()
	if err := errors.Join(err, probeErr); err != nil {
		return "", err
	}
	holds := func(text string) bool { return strings.Contains(text, secret) }
	for _, argv := range argvs {
		if holds(strings.Join(argv, " ")) {
			return "the arguments of " + argv[0], nil
		}
	}
	for _, e := range events {
		// The scenario's own lines are in the journal too.
		found := holds(e.Text) || holds(e.Reason) || slices.ContainsFunc(e.Argv, holds) ||
			e.Env != nil && holds(e.Values("env")[0])
		if found && e.Kind != journal.Step && e.Kind != journal.Person {
			return "the journal's event " + e.Summary(40), nil
		}
	}
	for _, args := range [][]string{{"show-messages"}, {"list-panes", "-a", "-F", "#{pane_start_command}"}, {"list-buffers"}, {"show-environment", "-g"}} {
		if reply, _ := w.Tmux(append([]string{"-N"}, args...), c.Env, c.Dir); strings.Contains(reply.Stdout, secret) {
			return "tmux " + args[0], nil
		}
	}
	h := w.Host(c.Env, c.Dir)
	caller, _ := h.Caller()
	for pending := []string{caller.StateDir}; len(pending) > 0; pending = pending[1:] {
		if data, err := h.ReadFile(pending[0]); err == nil && strings.Contains(string(data), secret) {
			return "the file " + pending[0], nil
		} else if err != nil && !errors.Is(err, fs.ErrPermission) {
			names, _ := h.ReadDir(pending[0])
			for _, name := range names {
				pending = append(pending, pending[0]+"/"+name)
			}
		}
	}
	return "", nil
}
