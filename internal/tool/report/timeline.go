package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// Limits that keep the page small, whatever a run did.
const (
	maxEntries = 2000
	maxText    = 4000 // bytes
)

// An entry is a line of the timeline.
type entry struct {
	Time    float64 `json:"time"`
	Group   string  `json:"group"` // script, claim, call, fault, engine, or the outcome
	Label   string  `json:"label"`
	Text    string  `json:"text"`
	Repeats int     `json:"repeats,omitempty"`
}

// timeline lists a run's events, with its outcome among them at the time when that was decided.
func timeline(run Run, c clock) []entry {
	var entries []entry
	for _, event := range run.Events {
		if event.Kind == journal.Began {
			continue // its script line says as much
		}
		e := describe(event)
		e.Time = c.at(event.Time)
		e.Text = shorten(e.Text)
		last := len(entries) - 1
		if last >= 0 {
			e.Time = max(e.Time, entries[last].Time) // writers may reach the journal out of turn
		}
		if last >= 0 && e.Group == "call" && entries[last].Group == "call" && entries[last].Text == e.Text {
			entries[last].Repeats++
		} else {
			entries = append(entries, e)
		}
	}
	if extra := len(entries) - maxEntries; extra > 0 {
		from := maxEntries / 4
		entries = slices.Replace(entries, from, from+extra,
			entry{Time: entries[from].Time, Group: "fault", Text: fmt.Sprintf("%d entries are left out", extra)})
	}
	summary, _, _ := strings.Cut(strings.TrimSpace(run.Message), "\n")
	outcome := entry{Time: c.at(c.ended), Group: string(run.Outcome), Label: string(run.Outcome), Text: shorten(summary)}
	place := len(entries)
	for place > 0 && entries[place-1].Time > outcome.Time {
		place--
	}
	return slices.Insert(entries, place, outcome)
}

func describe(e journal.Event) entry {
	kind, text, _ := strings.Cut(e.Summary(maxText), " ")
	switch e.Kind {
	case journal.Step:
		return entry{
			Group: "script",
			Label: "line " + e.Name[strings.LastIndex(e.Name, ":")+1:],
			Text:  strings.Join(e.Argv, " "),
		}
	case journal.Tmux:
		if fault := e.Fault; fault != "" {
			e.Fault = ""
			return entry{Group: "fault", Label: "fault", Text: fault + ": " + e.Summary(maxText)}
		}
		return entry{Group: "call", Label: kind, Text: strings.TrimSuffix(text, " exit=0")}
	case journal.Unsupported, journal.Faulted:
		return entry{Group: "fault", Label: kind, Text: text}
	case journal.Result:
		return entry{
			Group: "claim",
			Label: kind,
			Text:  strings.TrimSpace(e.Name+" "+e.Agent) + ": " + strings.TrimSuffix(e.Outcome+" "+e.Code, " ok"),
		}
	}
	return entry{Group: "engine", Label: kind, Text: e.Who() + " " + strings.TrimPrefix(text, "name=")}
}

func shorten(text string) string {
	if len(text) <= maxText {
		return text
	}
	return strings.ToValidUTF8(
		fmt.Sprintf("%s … %d bytes … %s", text[:maxText/2], len(text)-maxText, text[len(text)-maxText/2:]), "")
}
