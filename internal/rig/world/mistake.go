package world

import (
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/rig/verbs"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
	"github.com/tmuxsim/tmuxsim/internal/text/yamlfile"
	"github.com/tmuxsim/tmuxsim/internal/tmux/cmdline"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
	"github.com/tmuxsim/tmuxsim/runtime"
)

// checkWords refuses a verb that could only fail, for a reason that the scenario cannot have meant to test.
func (w *World) checkWords(r *verbs.Request, c *call) error {
	if r.TakesBadInput {
		return nil
	}
	for _, file := range []string{r.File(), r.Profile()} {
		if file == "" || file == r.Profile() && !yamlfile.IsName(file) {
			continue
		}
		if _, err := w.readFile(c, file); err != nil {
			return usage("%s: %v", r.Name, err)
		}
	}
	engine := strings.ToLower(r.Profile())
	if engine != "" && !yamlfile.IsName(engine) && !slices.Contains(runtime.Engines(), engine) {
		return usage("%s: unknown engine %q%s", r.Name, engine, suggest.Hint(engine, runtime.Engines()))
	}
	return nil
}

// checkAgents refuses a verb about an agent that nothing started, whatever was expected of it.
// Before is the journal as the verb began.
func (w *World) checkAgents(r *verbs.Request, result verbs.Result, before []journal.Event) error {
	// Another program's registry may hold an agent that this journal never saw.
	found := result.Pane != "" || result.Outcome == runtime.Succeeded && r.Agent != "" && result.State != runtime.Gone
	if r.TakesBadInput || found {
		return nil
	}
	known := w.spawned(before)
	for _, agent := range r.Agents() {
		if !slices.Contains(known, agent) && !mentionsNew(before, agent) && !w.hasOnlyPeople() {
			return usage("%s: unknown agent %q: nothing was started under that name%s",
				r.Name, agent, suggest.Hint(agent, known))
		}
	}
	return nil
}

// hasOnlyPeople reports whether the run is about a person's own tmux, and has no agent whose name could be misspelt.
func (w *World) hasOnlyPeople() bool {
	events, err := w.Settle()
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return err == nil && w.people > 0 && len(w.panes) == 0 && journal.LaunchesIn(events) == nil
}

// mentionsNew reports whether any program asked tmux for a session or a window of that name.
func mentionsNew(events []journal.Event, name string) bool {
	for i := range events {
		e := &events[i]
		if e.Kind != journal.Tmux && e.Kind != journal.Person {
			continue
		}
		global, _ := cmdline.Parse(e.Argv) // what tmux refused has no commands
		for _, command := range lang.Flatten(global.Command, func() []byte { return nil }) {
			if strings.HasPrefix(command.Name, "new-") && (command.Get('s') == name || command.Get('n') == name) {
				return true
			}
		}
	}
	return false
}
