package report

import (
	"slices"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
)

// Real tmux is only sampled, so a pane's facts have the times at which they were noticed, and a brief pane has none.
// This file moves them to where the engines' own events, and the panes that came next, show that they must have been.

const (
	// oneSample is how far apart the facts from one listing of a server may be.
	oneSample = 100 * time.Millisecond
	// sampleGap is the longest time from one listing to the next.
	sampleGap = time.Second + oneSample
	// instant is the least step of a replay's time.
	instant = time.Microsecond
)

// isListed reports whether tmux told of the pane. Any other is known only by its launches.
func (p *pane) isListed() bool { return p.facts != nil }

// dateByLaunches starts each process no later than its engine, and closes an unlisted pane when its engine ended.
func dateByLaunches(panes []*pane, events []journal.Event) {
	ends := map[string]time.Time{} // by the launch's id
	for i := range events {
		if e := &events[i]; e.Kind == journal.Exited || e.Kind == world.Killed {
			ends[e.Launch] = e.Time
		}
	}
	for _, p := range panes {
		if !p.lastPlace().Sampled {
			continue
		}
		for _, launch := range p.launches {
			p.startBefore(launch)
			p.lastEnd = ends[launch.Launch]
		}
		if !p.isListed() {
			p.closed = p.lastEnd
		}
	}
}

func (p *pane) startBefore(launch *journal.Event) {
	latest := launch.Time.Add(-instant)
	for i := range p.facts {
		if fact := &p.facts[i]; fact.Kind == tape.Started && fact.Pid == launch.PanePid {
			fact.Time = earlier(fact.Time, latest)
			p.opened = earlier(p.opened, fact.Time)
		}
	}
	p.placings[0].Time = earlier(p.placings[0].Time, p.opened)
}

// placeFor returns where the pane was for a call at a time. That may be a place where the next sample found it.
func (p *pane) placeFor(c call, t time.Time) tape.Place {
	place := p.placeAt(t)
	if place.Sampled && fitOf(c.target, place) == notAtAll {
		return p.placeAt(t.Add(sampleGap))
	}
	return place
}

// precedes reports whether the pane had gone when another came, as far as anything shows.
func (p *pane) precedes(next *pane) bool {
	if p.closed.IsZero() {
		return false
	}
	if !p.closed.After(next.opened) {
		return true
	}
	wasAtWork := p.launches != nil && (p.lastEnd.IsZero() || p.lastEnd.After(next.opened))
	if !p.isListed() || !p.lastPlace().Sampled || wasAtWork || !p.opened.Before(next.opened) {
		return false
	}
	// The first sample since the other came must have missed this one.
	if next.isListed() {
		return p.closed.Sub(next.facts[0].Time) < oneSample
	}
	return p.closed.Sub(next.opened) < sampleGap
}

// endBefore has the pane end before a time, if its end was noticed only later.
func (p *pane) endBefore(t time.Time) {
	if !p.closed.After(t) {
		return
	}
	p.closed = t.Add(-instant)
	for i := range p.facts {
		p.facts[i].Time = earlier(p.facts[i].Time, p.closed)
	}
	isLate := func(c tape.Change) bool { return c.Time.After(p.closed) }
	p.changes = slices.DeleteFunc(slices.Clone(p.changes), isLate)
	p.placings = slices.DeleteFunc(p.placings, isLate)
}

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}
