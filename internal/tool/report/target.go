package report

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/tmuxsim/tmuxsim/internal/rig/fault"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/tmux/cmdline"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

const defaultSocket = "default"

// A call is what the timeline needs of a tmux command line.
type call struct {
	socket  string // its last name, if the call says
	target  string
	aimless bool // it has no -t, where tmux picks a pane
	creates bool // a pane
	changes bool // anything
}

func parseCall(args []string) (c call) {
	global, err := cmdline.Parse(args)
	if err != nil {
		return call{changes: true}
	}
	c.socket = global.Label
	if global.Socket != "" {
		c.socket = path.Base(global.Socket)
	}
	for _, command := range lang.Flatten(global.Command, func() []byte { return nil }) {
		c.changes = c.changes || fault.Changes(command) || command.Name == "source-file"
		c.creates = c.creates || slices.Contains([]string{"new-session", "new-window", "split-window"}, command.Name)
		c.target = cmp.Or(c.target, command.Get('t'))
		c.aimless = c.aimless || slices.Contains([]string{"send-keys", "capture-pane", "paste-buffer"}, command.Name)
	}
	return c
}

// paneFor finds the pane that a call was for, or made, between two times.
func (r *replay) paneFor(c call, began, ended time.Time) *pane {
	var best *pane
	bestRank := 0
	for _, p := range r.Panes {
		place := p.placeFor(c, began)
		socket := path.Base(place.Socket)
		if p.isOutput || c.socket != "" && place.Socket != "" && socket != c.socket {
			continue
		}
		if c.creates && slices.ContainsFunc(p.facts, func(fact tape.Change) bool {
			return fact.Kind == tape.Started && !fact.Time.Before(began) && !fact.Time.After(ended)
		}) {
			return p
		}
		if c.creates || c.target == "" && !c.aimless {
			continue
		}
		// Of equals, tmux takes the one that was used last, which is most often the newest.
		fit := fitOf(c.target, place)
		open := !p.opened.After(ended) && !p.closedBy(began)
		rank := score(open, socket == defaultSocket, fit == exactly, place.WindowActive, place.PaneActive) + 1
		if fit != notAtAll && rank >= bestRank && (open || c.target != "") {
			best = p
			bestRank = rank
		}
	}
	return best
}

// score orders by the first thing that holds, then by the second, and so on.
func score(holds ...bool) (n int) {
	for _, yes := range holds {
		n *= 2
		if yes {
			n++
		}
	}
	return n
}

// A fit is how well a target names a place.
type fit int

const (
	notAtAll fit = iota
	byPrefix
	exactly
)

func fitOf(target string, place tape.Place) fit {
	if strings.HasPrefix(target, "%") {
		return fitOfName(target, place.PaneID, "")
	}
	session, rest, hasWindow := strings.Cut(target, ":")
	if !hasWindow {
		rest = target
	}
	window, pane, _ := strings.Cut(rest, ".")
	paneFit := max(fitOfName(pane, strconv.Itoa(place.PaneIndex), ""), fitOfName(pane, place.PaneID, ""))
	windowFit := fitOfName(window, place.WindowID, place.Window)
	windowFit = max(windowFit, fitOfName(window, strconv.Itoa(place.WindowIndex), ""))
	if !hasWindow { // one word may be a window's or a session's
		return min(max(windowFit, fitOfName(window, place.SessionID, place.Session)), paneFit)
	}
	return min(fitOfName(session, place.SessionID, place.Session), windowFit, paneFit)
}

// fitOfName compares one part of a target. An empty one fits anything.
func fitOfName(part, id, name string) fit {
	whole, exact := strings.CutPrefix(part, "=")
	switch {
	case whole == "" || whole == id || whole == name:
		return exactly
	case !exact && strings.HasPrefix(name, whole):
		return byPrefix
	}
	return notAtAll
}

// paneNamedIn returns the pane that a command or a message names first.
func (r *replay) paneNamedIn(text string) *pane {
	const searched = 2000 // bytes
	separates := func(char rune) bool { return unicode.IsSpace(char) || strings.ContainsRune("'\"`=,()", char) }
	for word := range strings.FieldsFuncSeq(text[:min(len(text), searched)], separates) {
		word = strings.TrimRight(word, ":.")
		for _, p := range r.Panes {
			place := p.lastPlace()
			named := word == p.Name || word == place.PaneID || word == place.Window && place.WindowNamed
			if word != "" && !p.isOutput && named {
				return p
			}
		}
	}
	return nil
}
