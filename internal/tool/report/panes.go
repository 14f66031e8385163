package report

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
)

// outputName is that of the pane which shows what the run's command printed.
const outputName = "output"

// A pane is one of tmux's, or several that had one name in turn, or a program that ran outside tmux.
type pane struct {
	Name string `json:"name"`
	Cast string `json:"cast"`
	// Places say where in tmux it was.
	Places []label `json:"places"`
	// States are its lane.
	States []label `json:"states"`
	Frames []frame `json:"frames"`

	number   int    // in the replay's Panes
	server   string // tells its tmux server from others on the same socket; empty if that is not known
	changes  []tape.Change
	facts    []tape.Change
	placings []tape.Change // those of the facts that have a Place
	launches []*journal.Event
	opened   time.Time
	closed   time.Time // zero if it never did
	lastEnd  time.Time // of its last launch; zero if that is not known to have ended
	isOutput bool
	life
}

// A label is some words that hold from a moment on.
type label struct {
	Time moment `json:"time"`
	Text string `json:"text"`
	Tone tone   `json:"tone,omitempty"`
	// Detail is what a caption adds.
	Detail string `json:"detail,omitempty"`
}

// findPanes joins the terminals and the launches into named panes.
func (r *replay) findPanes(terminals []tape.Terminal, events []journal.Event) {
	var panes []*pane
	own := map[string][]tape.Change{} // the recordings that programs made of themselves
	for _, t := range terminals {
		if p := paneOf(t); p != nil {
			panes = append(panes, p)
		} else {
			own[t.Name] = t.Changes
		}
	}
	closeWithServers(panes)
	for i := range events {
		if e := &events[i]; e.Kind == journal.Launched {
			panes = addLaunch(panes, e, own[e.Launch])
		}
	}
	dateByLaunches(panes, events)
	slices.SortStableFunc(panes, func(a, b *pane) int { return a.opened.Compare(b.opened) })
	namePanes(panes)
	r.Panes = append(r.Panes, joinSuccessors(panes)...)
	slices.SortStableFunc(r.Panes, func(a, b *pane) int { return cmp.Compare(padded(a.Name), padded(b.Name)) })
	if changes := own[outputName]; changes != nil {
		r.Panes = append(r.Panes, &pane{Name: outputName, changes: changes, isOutput: true})
	}
	for i, p := range r.Panes {
		p.number = i
		p.States = []label{}
		p.Places = r.placesOf(p)
		for _, e := range p.launches {
			r.launches[e.Launch] = p
		}
	}
}

// padded is a name by which worker-2 sorts before worker-10.
func padded(name string) string {
	stem := strings.TrimRight(name, "0123456789")
	return fmt.Sprintf("%s%12s", stem, name[len(stem):])
}

// paneOf returns nil for a terminal that is no pane.
func paneOf(t tape.Terminal) *pane {
	if t.Facts == nil {
		return nil
	}
	p := &pane{server: serverOf(t.Name), changes: t.Changes, opened: t.Changes[0].Time}
	for _, fact := range t.Facts {
		if fact.Kind == tape.Closed && !p.closed.IsZero() {
			continue // a server's crash closes every pane that it ever had
		}
		p.facts = append(p.facts, fact)
		if fact.Place != nil {
			p.placings = append(p.placings, fact)
		} else if fact.Kind == tape.Closed {
			p.closed = fact.Time
		}
	}
	if p.lastPlace().Sampled {
		p.changes = p.changes[1:]
	}
	return p
}

// closeWithServers ends a pane whose server died unseen, once a later one has given out its id again.
func closeWithServers(panes []*pane) {
	latest := map[[2]string]*pane{}
	for _, p := range slices.SortedFunc(slices.Values(panes), func(a, b *pane) int { return a.opened.Compare(b.opened) }) {
		id := [2]string{p.lastPlace().Socket, p.lastPlace().PaneID}
		if old := latest[id]; old != nil && old.closed.IsZero() {
			old.closed = p.opened
		}
		latest[id] = p
	}
}

// addLaunch puts a launch in its pane. One that has none becomes a pane, with the recording that it made itself.
func addLaunch(panes []*pane, e *journal.Event, own []tape.Change) []*pane {
	at := slices.IndexFunc(panes, func(p *pane) bool {
		started := func(fact tape.Change) bool { return fact.Pid == e.PanePid && fact.Kind == tape.Started }
		return slices.ContainsFunc(p.facts, started) && !p.closedBy(e.Time.Add(-time.Minute)) // pids are used again
	})
	socket, server := serverOfLaunch(e)
	if at < 0 && e.Pane != "" {
		at = slices.IndexFunc(panes, func(p *pane) bool {
			place := p.lastPlace()
			// A server may come and go between two samples, and the next gives out the same ids.
			onAnother := place.Sampled && server != "" && p.server != "" && p.server != server
			onSocket := socket == "" || place.Socket == socket
			return place.PaneID == e.Pane && onSocket && !onAnother && !p.closedBy(e.Time)
		})
	}
	if at < 0 {
		place := &tape.Place{Socket: socket, Session: e.Session, Window: e.Window, PaneID: e.Pane, Sampled: true}
		placings := []tape.Change{{Time: e.Time, Place: place}}
		panes = append(panes, &pane{server: server, opened: e.Time, placings: placings})
		at = len(panes) - 1
	}
	p := panes[at]
	p.launches = append(p.launches, e)
	if own != nil && p.lastPlace().Sampled {
		p.splice(own)
	}
	return panes
}

// serverOf is the part of a [tape.PaneName] that stands for the server's process.
func serverOf(terminal string) string {
	server, _, _ := strings.Cut(terminal, "-")
	return server
}

// serverOfLaunch reads TMUX, which is SOCKET,PID,SESSION. What it does not tell is empty.
func serverOfLaunch(e *journal.Event) (socket, server string) {
	socket, rest, _ := strings.Cut(e.Env["TMUX"], ",")
	digits, _, _ := strings.Cut(rest, ",")
	if pid, err := strconv.Atoi(digits); err == nil {
		server = serverOf(tape.PaneName(pid, e.Time, 0))
	}
	return socket, server
}

// splice puts a launch's own recording, which is exact, in place of the samples of that time.
func (p *pane) splice(own []tape.Change) {
	first, last := own[0].Time, own[len(own)-1].Time
	before := slices.DeleteFunc(slices.Clone(p.changes), func(c tape.Change) bool { return !c.Time.Before(first) })
	after := slices.DeleteFunc(slices.Clone(p.changes), func(c tape.Change) bool { return !c.Time.After(last) })
	p.changes = slices.Concat(before, own, after)
	if first.Before(p.opened) {
		p.opened = first
	}
}

func (p *pane) closedBy(t time.Time) bool { return !p.closed.IsZero() && p.closed.Before(t) }

// placeAt returns where the pane was at a time, or first was.
func (p *pane) placeAt(t time.Time) tape.Place {
	if len(p.placings) == 0 {
		return tape.Place{}
	}
	after, _ := slices.BinarySearchFunc(p.placings, t, func(c tape.Change, t time.Time) int { return c.Time.Compare(t) })
	return *p.placings[max(after-1, 0)].Place
}

func (p *pane) lastPlace() tape.Place {
	if len(p.placings) == 0 {
		return tape.Place{}
	}
	return *p.placings[len(p.placings)-1].Place
}

// namePanes gives each pane its agent's name, or else the shortest target that its user could have written for it.
func namePanes(panes []*pane) {
	for _, p := range panes {
		place := p.lastPlace()
		sharesSession, sharesWindow := false, false
		for _, other := range panes {
			near := other.lastPlace()
			together := other != p && !other.precedes(p) && !p.precedes(other)
			if together && near.Socket == place.Socket && near.Session == place.Session {
				sharesSession = true
				sharesWindow = sharesWindow || near.WindowID == place.WindowID
			}
		}
		p.Name = place.Session
		switch {
		case place.WindowNamed && place.Window != place.Session:
			p.Name += ":" + place.Window
		case sharesSession || strings.Trim(place.Session, "0123456789") == "":
			p.Name += ":" + strconv.Itoa(place.WindowIndex)
		}
		if sharesWindow {
			p.Name += "." + strconv.Itoa(place.PaneIndex)
		}
		if place.Session == "" {
			p.Name = cmp.Or(place.PaneID, "pane")
		}
		for _, e := range p.launches {
			if e.Agent != "" || place.Session == "" {
				p.Name = e.Who()
			}
		}
	}
}

// joinSuccessors makes one pane of those that had a name in turn. Those that had it at once are told apart.
func joinSuccessors(panes []*pane) (joined []*pane) {
	namesakes := map[string][]*pane{}
	for _, p := range panes {
		old := predecessorOf(p, namesakes[p.Name])
		if old == nil {
			namesakes[p.Name] = append(namesakes[p.Name], p)
			if count := len(namesakes[p.Name]); count > 1 {
				p.Name = fmt.Sprintf("%s (%d)", p.Name, count)
			}
			joined = append(joined, p)
			continue
		}
		old.endBefore(p.opened)
		old.changes = slices.Concat(old.changes, p.changes)
		old.facts = slices.Concat(old.facts, p.facts)
		old.placings = append(old.placings, p.placings...)
		old.launches = append(old.launches, p.launches...)
		old.closed = p.closed
		old.lastEnd = p.lastEnd
	}
	return joined
}

// predecessorOf picks a namesake that had gone when the pane came, from its own server if it can.
func predecessorOf(p *pane, namesakes []*pane) (found *pane) {
	for _, old := range namesakes {
		if !old.precedes(p) {
			continue
		}
		if old.lastPlace().Socket == p.lastPlace().Socket {
			return old
		}
		found = old
	}
	return found
}

func (r *replay) placesOf(p *pane) []label {
	places := []label{}
	for _, c := range p.placings {
		place := c.Place
		text := place.PaneID
		if place.Session != "" {
			text = fmt.Sprintf("%s:%d.%d %s", place.Session, place.WindowIndex, place.PaneIndex, place.PaneID)
		}
		if socket := path.Base(place.Socket); place.Socket != "" && socket != defaultSocket {
			text += " on " + socket
		}
		if last := len(places) - 1; last < 0 || places[last].Text != text || places[last].Detail != place.Mode {
			places = append(places, label{Time: r.at(c.Time), Text: text, Detail: place.Mode})
		}
	}
	return places
}
