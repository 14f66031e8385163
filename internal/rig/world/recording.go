package world

import (
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/text/redact"
)

// The kinds of event that only remarks have.
const (
	// Killed is a launch that a `signal` command sent SIGKILL, which it could not journal.
	Killed journal.Kind = "killed"
	// Vanished is a launch that no longer ran at the end, and never said so.
	Vanished journal.Kind = "vanished"
	// Unmet is a command that failed outside a scenario, such as an assertion. Its Text says why.
	Unmet journal.Kind = "unmet"
)

// A Recording is all that a replay shows of a run.
type Recording struct {
	// Events is the whole journal.
	Events []journal.Event
	// Remarks are what callers did and claimed outside the journal.
	Remarks []journal.Event
	// Terminals are what the panes showed.
	Terminals []tape.Terminal
	// Secrets hides the run's secrets in all of these.
	Secrets *redact.Redactor
	// Ended is when the outcome was decided, by the journal's clock.
	Ended time.Time
}

// Recording returns the run so far, and the journal's damage if it has any.
func (w *World) Recording() (Recording, error) {
	r := Recording{Terminals: w.Terminals(), Ended: w.Now(), Secrets: w.Secrets()}
	var damage error
	r.Events, damage = w.Events()
	if r.Terminals != nil {
		r.Remarks = w.vanished(r.Ended, r.Events)
	}
	r.Remarks = append(r.Remarks, w.Remarks()...)
	return r, damage
}

func (w *World) vanished(now time.Time, events []journal.Event) (remarks []journal.Event) {
	exited := map[string]bool{}
	for i := range events {
		if events[i].Kind == journal.Exited {
			exited[events[i].Launch] = true
		}
	}
	for _, e := range journal.LaunchesIn(events) {
		if !exited[e.Launch] && !w.Runs(e.Pid) {
			remarks = append(remarks, journal.Event{Time: now, Kind: Vanished, Engine: e.Engine, Launch: e.Launch})
		}
	}
	return remarks
}
