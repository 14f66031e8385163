package report

import (
	"fmt"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
)

// A life is what runs in a pane, as far as its entries have been followed.
type life struct {
	// running are the launches that have not ended. The last is the one that the lane shows.
	running []*journal.Event
	// launched and started count the launches, and the pane's first processes.
	launched int
	started  int
	// lastHeard is when a launch last said anything.
	lastHeard moment
	// toldToEnd says that the last launch got a signal, so that its status is no crash.
	toldToEnd bool
	// engineEnd is how the last launch ended, if one has since the pane's first process started.
	engineEnd string
}

// follow takes the pane's next entry into its lane, and words it if that needs the past. It reports whether to list it.
func (p *pane) follow(e *entry) (listed bool) {
	switch {
	case e.fact != nil:
		return p.followFact(e)
	case e.event != nil && e.event.Launch != "":
		return p.followLaunch(e)
	}
	return true
}

func (p *pane) followLaunch(e *entry) (listed bool) {
	event := e.event
	at := slices.IndexFunc(p.running, func(l *journal.Event) bool { return l.Launch == event.Launch })
	switch {
	case event.Kind == journal.Launched:
		p.launched++
		p.running = append(p.running, event)
		p.toldToEnd = false
		if p.launched > 1 {
			e.Label = "relaunched"
		}
		p.enter(e.Time, "running", idle)
	case at < 0:
		return event.Kind != world.Vanished // its pane's end has told of it
	case event.Kind == journal.State:
		p.enter(e.Time, event.Name, toneOfState(event.Name))
	case event.Kind == journal.Signalled:
		p.toldToEnd = true
	case event.Kind == journal.Exited:
		if statusOf(event) != 0 && !p.toldToEnd {
			e.Tone = bad
		}
		p.end(at, e, fmt.Sprintf("exited %d", statusOf(event)))
	case event.Kind == world.Killed:
		p.end(at, e, "killed")
	case event.Kind == world.Vanished:
		if at == len(p.running)-1 {
			p.enter(p.lastHeard+tick, "unknown", ended)
		}
		p.end(at, e, "killed")
	}
	p.lastHeard = e.Time
	return true
}

func (p *pane) end(at int, e *entry, how string) {
	if at == len(p.running)-1 && e.Tone == bad {
		p.enter(e.Time, how, bad)
	} else if at == len(p.running)-1 {
		p.enter(e.Time, how, ended)
	}
	p.running = slices.Delete(p.running, at, at+1)
	p.engineEnd = how
}

func (p *pane) followFact(e *entry) (listed bool) {
	fact := e.fact
	switch fact.Kind {
	case tape.Started:
		p.started++
		p.engineEnd = ""
		// In memory, a process and its engine start at one instant, and the engine is listed first.
		if !slices.ContainsFunc(p.running, func(l *journal.Event) bool { return l.PanePid == fact.Pid }) {
			p.enterPane(e.Time, "running", idle)
		}
		e.Label = "respawned"
		e.Text = "the pane has a new process"
		return p.started > 1
	case tape.Exited:
		how := fmt.Sprintf("exited %d", fact.Status)
		if fact.Signal != 0 {
			how = "ended by " + unix.SignalName(syscall.Signal(fact.Signal))
		}
		e.Label = "pane died"
		e.Text = "its process " + how
		failed := fact.Status != 0 || fact.Signal != 0
		failedAfterEngine := failed && p.engineEnd == "exited 0"
		if p.engineEnd != "" && len(p.running) == 0 && !failedAfterEngine {
			return true // the lane has the engine's own end
		}
		if failed {
			e.Tone = bad
			p.enterPane(e.Time, how, bad)
		} else {
			p.enterPane(e.Time, how, ended)
		}
		p.running = nil
	case tape.Closed:
		e.Label = "closed"
		e.Text = "the pane has gone"
		p.enterPane(e.Time, closedState, ended)
	}
	return true
}

const closedState = "closed"

// enter begins a state of the latest launch. What an engine does after its pane has closed is not in the lane.
func (p *pane) enter(at moment, state string, t tone) {
	if last := len(p.States) - 1; last >= 0 && p.States[last].Text == closedState && state != "running" {
		return
	}
	detail := p.running[len(p.running)-1].Engine
	if p.launched > 1 {
		detail += fmt.Sprintf(", launch %d", p.launched)
	}
	p.addState(label{Time: at, Text: state, Tone: t, Detail: detail})
}

// enterPane begins a state that is the pane's own.
func (p *pane) enterPane(at moment, state string, t tone) {
	p.addState(label{Time: at, Text: state, Tone: t})
}

func (p *pane) addState(state label) {
	for last := len(p.States) - 1; last >= 0 && p.States[last].Time >= state.Time; last-- {
		p.States = p.States[:last]
	}
	p.States = append(p.States, state)
}

func toneOfState(state string) tone {
	switch state {
	case "ready", "draft":
		return good
	case "starting", "exiting", "suspended":
		return idle
	case "busy":
		return working
	}
	return warn // a dialog of some kind
}
