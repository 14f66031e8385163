package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
)

// mostEntries is how many a replay keeps, mostly from its end.
const mostEntries = 100_000

// An engine records an event and then paints it, within paintDelay. A paint may arrive in parts, paintParts apart.
const (
	paintDelay = 250 * time.Millisecond
	paintParts = 2 * time.Millisecond
)

// An entry is a line of the timeline.
type entry struct {
	Time moment `json:"time"`
	// Shows is the moment whose screens go with it, counted from Time.
	Shows moment `json:"shows,omitempty"`
	Group group  `json:"group"`
	// Pane is the number of the one that it is about.
	Pane *int `json:"pane,omitempty"`
	// Who names what it is about, if that has no pane.
	Who   string `json:"who,omitempty"`
	Label string `json:"label"`
	Text  string `json:"text,omitempty"`
	// More is shown once it is chosen.
	More    string `json:"more,omitempty"`
	Tone    tone   `json:"tone,omitempty"`
	Repeats int    `json:"repeats,omitempty"`

	pane  *pane
	at    time.Time
	event *journal.Event // or else
	fact  *tape.Change
}

// A group is a sort of entry, which the page filters and marks by.
type group string

const (
	groupScript  group = "script" // a scenario's line, or a test's command
	groupClaim   group = "claim"  // what a verb said
	groupCall    group = "call"   // to tmux
	groupLook    group = "look"   // a call that changes nothing
	groupFault   group = "fault"
	groupLife    group = "life" // a launch, an exit or a pane's end
	groupState   group = "state"
	groupPrompt  group = "prompt"
	groupTool    group = "tool"
	groupHook    group = "hook"
	groupTurn    group = "turn"
	groupEngine  group = "engine" // anything else that one did
	groupGap     group = "gap"
	groupOutcome group = "outcome"
)

// isCause reports whether an entry shows the screen that it met, and not the one that it left.
func (e *entry) isCause() bool {
	return slices.Contains([]group{groupScript, groupCall, groupLook, groupFault}, e.Group)
}

// A tone is a colour's meaning.
type tone string

const (
	good    tone = "good"
	bad     tone = "bad"
	warn    tone = "warn"
	working tone = "working"
	idle    tone = "idle"
	ended   tone = "ended"
)

// listEntries lists what happened in order, with the outcome at the time when that was decided. It fills the lanes too.
func (r *replay) listEntries(run Run, events []journal.Event) {
	entries := slices.Concat(r.eventEntries(events), r.paneEntries())
	slices.SortStableFunc(entries, func(a, b entry) int { return a.at.Compare(b.at) })
	kept := entries[:0]
	for _, e := range entries {
		e.Time = r.at(e.at)
		if e.pane == nil || e.pane.follow(&e) {
			kept = append(kept, e)
		}
	}
	entries = leaveOutMiddle(foldRepeats(kept))
	r.chooseScreens(entries)
	place := len(entries)
	for place > 0 && entries[place-1].Time > r.End {
		place--
	}
	r.Entries = slices.Insert(entries, place, r.outcomeEntry(run, entries[:place]))
	for i := range r.Entries {
		e := &r.Entries[i]
		e.Text = shorten(e.Text)
		e.More = shorten(e.More)
		if e.pane != nil {
			e.Pane = &e.pane.number
			e.Who = ""
		}
	}
}

func (r *replay) eventEntries(events []journal.Event) (entries []entry) {
	calls := newCallReader(events)
	stepIsTmux := false
	for i := range events {
		event := &events[i]
		var e entry
		switch {
		case event.Kind == journal.Began, event.Kind == journal.Person && stepIsTmux:
			stepIsTmux = false
			continue // its script line says as much
		case isCall(event):
			var c call
			e, c = calls.describe(event)
			e.pane = r.paneFor(c, timeOf(event), event.Time)
		case event.Launch != "":
			e = describe(event)
			e.pane = r.launches[event.Launch]
		default:
			e = describe(event)
			e.pane = r.paneNamedIn(event.Agent + " " + e.Text)
		}
		if event.Kind == journal.Step {
			stepIsTmux = strings.HasPrefix(strings.TrimPrefix(e.Text, "! "), "tmux ")
		}
		e.at = timeOf(event)
		e.event = event
		entries = append(entries, e)
	}
	return entries
}

// paneEntries are the panes' facts, and the places where their recordings have gaps.
func (r *replay) paneEntries() (entries []entry) {
	for _, p := range r.Panes {
		for i := range p.facts {
			if fact := &p.facts[i]; fact.Kind != tape.Placed {
				entries = append(entries, entry{Group: groupLife, pane: p, at: fact.Time, fact: fact})
			}
		}
		inGaps := false // a stretch of them, with only stills between
		for _, c := range p.changes {
			if c.Kind == tape.Gap && !inGaps {
				const text = "it printed too much to keep: for a while, only the screens that stood still are shown"
				entries = append(entries, entry{Group: groupGap, Label: "gap", Text: text, Tone: warn, pane: p, at: c.Time})
			}
			inGaps = c.Kind == tape.Gap || inGaps && c.Kind == tape.Still
		}
	}
	return entries
}

// foldRepeats makes one entry of a call that is repeated. Looks at other panes may come between.
func foldRepeats(entries []entry) []entry {
	type key struct {
		pane *pane
		text string
		tone tone
	}
	kept := entries[:0]
	open := map[key]int{} // places in kept
	for _, e := range entries {
		k := key{e.pane, e.Text, e.Tone}
		if at, repeats := open[k]; repeats && kept[at].Group == e.Group {
			kept[at].Repeats++
			continue
		}
		if e.Group != groupLook || len(kept) > 0 && kept[len(kept)-1].Group != groupLook {
			clear(open)
		}
		if e.Group == groupLook || e.Group == groupCall {
			open[k] = len(kept)
		}
		kept = append(kept, e)
	}
	return kept
}

func leaveOutMiddle(entries []entry) []entry {
	extra := len(entries) - mostEntries
	if extra <= 0 {
		return entries
	}
	from := mostEntries / 10
	text := fmt.Sprintf("%d entries are left out here; the journal has them", extra)
	return slices.Replace(entries, from, from+extra,
		entry{Time: entries[from].Time, Group: groupGap, Label: "gap", Text: text, Tone: warn})
}

// chooseScreens has a cause show the screen that it met, and an engine's event the paint that followed it.
func (r *replay) chooseScreens(entries []entry) {
	touched := map[*pane]time.Time{} // by the next call that changes it
	for i := range slices.Backward(entries) {
		switch e := &entries[i]; {
		case e.isCause():
			e.Shows = -1
			if e.Group == groupCall || e.Group == groupFault {
				touched[e.pane] = e.at
			}
		case e.pane != nil && e.event != nil && e.event.Launch != "" && e.event.Kind != world.Killed:
			limit := e.at.Add(paintDelay)
			if next, ok := touched[e.pane]; ok && next.Before(limit) {
				limit = next
			}
			e.Shows = r.at(e.pane.paintedBy(e.at, limit)) - e.Time
		}
	}
}

// paintedBy returns when the first paint since a time was whole. If none began before the limit, it is that time.
func (p *pane) paintedBy(since, limit time.Time) time.Time {
	next, _ := slices.BinarySearchFunc(p.changes, since, func(c tape.Change, t time.Time) int { return c.Time.Compare(t) })
	painted := since
	for i, c := range p.changes[next:] {
		if !c.Time.Before(limit) || i > 0 && c.Time.Sub(painted) > paintParts {
			break
		}
		painted = c.Time
	}
	return painted
}

// outcomeEntry is about the pane that the message names, or else the one that was last in trouble, or last at work.
func (r *replay) outcomeEntry(run Run, before []entry) entry {
	summary, _, _ := strings.Cut(strings.TrimSpace(run.Message), "\n")
	if r.Output != "" {
		summary += ": " + cmp.Or(finalUnmet(before), lastLine(r.Output))
	}
	tones := map[Outcome]tone{Failed: bad, Interrupted: warn, Passed: good}
	var troubled, active *pane
	for _, e := range before {
		active = cmp.Or(e.pane, active)
		if e.Tone == bad {
			troubled = cmp.Or(e.pane, troubled)
		}
	}
	return entry{
		Time:  r.End,
		Group: groupOutcome,
		Label: string(run.Outcome),
		Text:  summary,
		Tone:  tones[run.Outcome],
		pane:  cmp.Or(r.paneNamedIn(summary+" "+run.Message), troubled, active),
	}
}

// finalUnmet is the first line of the failure of a test's last command, if that failed.
// Such a failure is printed with its evidence after it, so the last line of the output does not tell of it.
func finalUnmet(entries []entry) string {
	for _, e := range slices.Backward(entries) {
		if e.Group == groupScript {
			break
		}
		if e.event != nil && e.event.Kind == world.Unmet {
			line, _, _ := strings.Cut(e.Text, "\n")
			return line
		}
	}
	return ""
}
