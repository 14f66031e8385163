package report

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
)

// longestText is in bytes. A longer one loses its middle.
const longestText = 4000

// A callReader describes calls. It parses each command line once, however often a wait repeats it.
type callReader struct {
	// known has each command line of the run.
	known map[string]readCall
	// severalServers says that the calls go to more than one, so that each must name its own.
	severalServers bool
}

type readCall struct {
	call
	text string
}

func isCall(e *journal.Event) bool {
	return e.Kind == journal.Tmux || e.Kind == journal.Person && len(e.Argv) > 1
}

func keyOf(e *journal.Event) string { return strings.Join(e.Argv, "\x00") }

func newCallReader(events []journal.Event) callReader {
	known := map[string]readCall{}
	servers := map[string]bool{}
	for i := range events {
		e := &events[i]
		key := keyOf(e)
		if _, isKnown := known[key]; isKnown || !isCall(e) {
			continue
		}
		summary := (&journal.Event{Kind: journal.Tmux, Argv: e.Argv}).Summary(longestText)
		c := readCall{call: parseCall(e.Argv), text: strings.TrimPrefix(summary, "tmux ")}
		known[key] = c
		if c.changes {
			servers[cmp.Or(c.socket, defaultSocket)] = true
		}
	}
	return callReader{known: known, severalServers: len(servers) > 1}
}

func (calls callReader) describe(e *journal.Event) (entry, call) {
	c := calls.known[keyOf(e)]
	described := entry{Group: groupLook, Label: string(e.Kind), Text: c.text}
	if calls.severalServers && cmp.Or(c.socket, defaultSocket) != defaultSocket {
		described.Text = "on " + c.socket + ": " + c.text
	}
	if c.changes {
		described.Group = groupCall
	}
	if e.Exit != nil && *e.Exit != 0 {
		described.Text += fmt.Sprintf(" → exit %d", *e.Exit)
		described.Tone = warn
	}
	if e.Fault != "" {
		described = entry{Group: groupFault, Label: "fault", Text: e.Fault + ": tmux " + described.Text, Tone: warn}
	}
	return described, c.call
}

// describe words any event but a call. What it does not know, it shows as the journal's reader would.
func describe(e *journal.Event) entry {
	d := entry{Group: groupEngine, Who: e.Who(), Label: string(e.Kind)}
	if word, ok := wordings[e.Kind]; ok {
		word(e, &d)
	} else {
		_, d.Text, _ = strings.Cut(e.Summary(longestText), " ")
	}
	return d
}

var wordings = map[journal.Kind]func(*journal.Event, *entry){
	journal.Step: func(e *journal.Event, d *entry) {
		d.say(groupScript, "", strings.Join(e.Argv, " "))
		d.Label = "command"
		if e.Name != "" {
			d.Label = "line " + e.Name[strings.LastIndex(e.Name, ":")+1:]
		}
	},
	journal.Result: func(e *journal.Event, d *entry) {
		d.say(groupClaim, "", e.Name+" "+e.Outcome)
		if e.Outcome != "succeeded" {
			d.say(groupClaim, warn, d.Text+": "+cmp.Or(e.Reason, e.Code))
		}
		if e.Choice != "" {
			d.Text += "; the turn " + e.Choice
		}
		d.More = e.Output
	},
	journal.Person:  func(e *journal.Event, d *entry) { d.say(groupFault, warn, strings.Join(e.Argv, " ")) },
	journal.Branch:  func(e *journal.Event, d *entry) { d.say(groupClaim, "", e.Name) },
	journal.Faulted: func(e *journal.Event, d *entry) { d.say(groupFault, warn, e.Fault) },
	journal.Broken:  func(e *journal.Event, d *entry) { d.say(groupEngine, bad, e.Reason) },
	journal.Unsupported: func(e *journal.Event, d *entry) {
		d.say(groupEngine, bad, e.Reason+": "+words.Line(e.Argv...))
	},
	world.Unmet: func(e *journal.Event, d *entry) {
		d.say(groupClaim, bad, e.Text)
		d.Label = "unmet"
	},

	journal.Launched: func(e *journal.Event, d *entry) {
		d.say(groupLife, "", words.Line(e.Argv...))
		d.More = "in " + e.Cwd
	},
	journal.Exited: func(e *journal.Event, d *entry) {
		d.say(groupLife, "", strings.TrimSuffix(fmt.Sprintf("%s, status %d: %s", e.Engine, statusOf(e), e.Reason), ": "))
	},
	world.Killed: func(e *journal.Event, d *entry) { d.say(groupLife, bad, e.Engine+" was sent SIGKILL") },
	world.Vanished: func(e *journal.Event, d *entry) {
		d.say(groupLife, bad, e.Engine+" no longer runs; it was killed at some time since its last event")
	},
	journal.Signalled: func(e *journal.Event, d *entry) { d.Text = e.Name },
	journal.State:     func(e *journal.Event, d *entry) { d.say(groupState, "", e.Name) },
	journal.Gate:      func(e *journal.Event, d *entry) { d.Text = e.Name + " → " + e.Choice },
	journal.Submitted: func(e *journal.Event, d *entry) {
		d.say(groupPrompt, "", e.Text)
		d.Label = cmp.Or(e.Reason, "prompt")
	},
	journal.Dropped: func(e *journal.Event, d *entry) {
		d.say(groupEngine, warn, fmt.Sprintf("%q: %s", e.Text, e.Reason))
	},
	journal.Shell:   func(e *journal.Event, d *entry) { d.say(groupEngine, warn, e.Text) },
	journal.Command: func(e *journal.Event, d *entry) { d.Text = e.Text },
	journal.Updated: func(_ *journal.Event, d *entry) { d.say(groupEngine, warn, "it began to update itself") },
	journal.Waiting: func(e *journal.Event, d *entry) { d.Text = "for release " + e.Name },
	journal.Asked:   func(e *journal.Event, d *entry) { d.say(groupTool, "", e.Text+" → "+e.Choice) },
	journal.Wrote:   func(e *journal.Event, d *entry) { d.say(groupTool, "", e.Name) },
	journal.Approved: func(e *journal.Event, d *entry) {
		d.Text = e.Text + " (" + e.Choice + ")"
		if e.Choice == journal.Automatic {
			d.Group = groupState // nobody was asked, and the call's own entry follows
		}
	},
	journal.Declined: func(e *journal.Event, d *entry) { d.say(groupTool, warn, e.Text+" ("+e.Choice+")") },
	journal.Ran:      func(e *journal.Event, d *entry) { d.sayResult(groupTool, e.Text, e) },
	journal.Called:   func(e *journal.Event, d *entry) { d.sayResult(groupTool, e.Name+" "+e.Text, e) },
	journal.Hook: func(e *journal.Event, d *entry) {
		d.sayResult(groupHook, e.Name+": "+strings.Join(e.Argv, " "), e)
	},
	journal.Turn: func(e *journal.Event, d *entry) {
		tones := map[string]tone{journal.Completed: good, journal.Failed: bad, journal.Interrupted: warn}
		d.say(groupTurn, tones[e.Name], strings.TrimSuffix(e.Name+": "+e.Text, ": "))
	},
}

func (e *entry) say(g group, t tone, text string) {
	e.Group = g
	e.Tone = t
	e.Text = text
}

// sayResult tells of something that an engine ran. Of a failure, it gives the line that most likely says why.
func (e *entry) sayResult(g group, what string, event *journal.Event) {
	e.say(g, "", what)
	e.More = strings.TrimSpace(event.Output + "\n" + event.Reason)
	if statusOf(event) != 0 || event.Reason != "" {
		why := cmp.Or(complaint().FindString(e.More), lastLine(e.More))
		e.say(g, bad, strings.TrimSuffix(fmt.Sprintf("%s → exit %d: %s", what, statusOf(event), why), ": "))
	}
}

var complaint = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?im)^.*\b(fatal|error): .*$`) })

func lastLine(text string) string { return text[strings.LastIndexByte(text, '\n')+1:] }

func statusOf(e *journal.Event) int { return *cmp.Or(e.Status, new(0)) }

func shorten(text string) string {
	const half = longestText / 2
	if len(text) <= longestText {
		return text
	}
	return strings.ToValidUTF8(
		fmt.Sprintf("%s … %d bytes … %s", text[:half], len(text)-longestText, text[len(text)-half:]), "")
}
