package report

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig/secrets"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/text/redact"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
	"github.com/tmuxsim/tmuxsim/internal/web"
)

// A moment is a time as the page counts it, in microseconds from the start of the run.
type moment int64

// tick is the step of the moments between entries, which the page can show too.
const tick moment = 50_000

// A replay is what the page reads when a run is opened.
type replay struct {
	Entries []entry      `json:"entries"`
	Panes   []*pane      `json:"panes"`
	Rows    [][]web.Span `json:"rows"` // every distinct row, once
	End     moment       `json:"end"`
	Tick    moment       `json:"tick"`
	// Output is the last lines that the run's command printed.
	Output string `json:"output,omitempty"`

	start      time.Time
	rowNumbers map[string]int   // places in Rows
	launches   map[string]*pane // by the launch's id
}

// replayOf makes a run's replay, with no secret in it.
// It gives each pane's asciicast to save, which returns its address.
func replayOf(run Run, save func(pane string, cast []byte) string) *replay {
	events := secrets.Events(run.Secrets, slices.Concat(run.Events, run.Remarks))
	if run.Output != nil {
		run.Terminals = append(slices.Clip(run.Terminals), tape.Terminal{Name: outputName, Changes: run.Output})
	}
	terminals := secrets.Terminals(run.Secrets, run.Terminals)
	r := &replay{Panes: []*pane{}, Tick: tick, rowNumbers: map[string]int{}, launches: map[string]*pane{}}
	first, last := span(events, terminals)
	r.start = cmp.Or(first, run.Ended)
	r.findPanes(terminals, events)
	r.End = max(r.at(cmp.Or(run.Ended, last)), 0)
	run.Message = run.Secrets.Text(run.Message)
	if run.Output != nil && run.Outcome != Passed {
		r.Output = r.Panes[len(r.Panes)-1].lastLines()
	}
	r.listEntries(run, events)
	r.End = max(r.End, r.Entries[len(r.Entries)-1].Time)
	r.hideNames(run.Secrets)

	shown := make([]moment, len(r.Entries))
	for i, e := range r.Entries {
		shown[i] = e.Time + e.Shows
	}
	slices.Sort(shown)
	for _, p := range r.Panes {
		p.Cast = save(p.Name, r.draw(p, shown, run.Secrets.Text(run.Name)))
	}
	return r
}

func (r *replay) at(t time.Time) moment { return moment(t.Sub(r.start).Microseconds()) }

// timeOf is when an event is listed. For a call that is its start, so that it comes before what it caused.
func timeOf(e *journal.Event) time.Time { return cmp.Or(e.Began, e.Time) }

// span returns the times of the first and last things recorded.
func span(events []journal.Event, terminals []tape.Terminal) (first, last time.Time) {
	see := func(t time.Time) {
		if first.IsZero() || t.Before(first) {
			first = t
		}
		if t.After(last) {
			last = t
		}
	}
	for i := range events {
		see(timeOf(&events[i]))
	}
	for _, t := range terminals {
		for _, c := range t.Changes {
			see(c.Time)
		}
	}
	return first, last
}

// hideNames comes last, since panes are found by their true names.
func (r *replay) hideNames(secrets *redact.Redactor) {
	for _, p := range r.Panes {
		p.Name = secrets.Text(p.Name)
		for i := range p.Places {
			p.Places[i].Text = secrets.Text(p.Places[i].Text)
		}
	}
	for i := range r.Entries {
		r.Entries[i].Who = secrets.Text(r.Entries[i].Who)
	}
}

func (p *pane) lastLines() string {
	const history = 60
	var text []byte
	for i, s := range p.play {
		if i == len(p.changes)-1 {
			text = s.Capture(nil, screen.CaptureOptions{Start: -history, End: screen.LastRow, Join: true})
		}
	}
	return strings.Trim(string(text), " \n")
}
