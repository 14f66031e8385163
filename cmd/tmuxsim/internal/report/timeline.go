package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/journal"
)

// Limits that keep the page small, whatever a run did.
const (
	maxEntries = 2000
	maxText    = 4000 // bytes
)

// An entry is a line of the timeline.
type entry struct {
	Time    float64 `json:"time"`
	Group   string  `json:"group"` // script, call, fault, engine, or the outcome
	Label   string  `json:"label"`
	Text    string  `json:"text"`
	Repeats int     `json:"repeats,omitempty"`
}

// timeline lists a run's events, with its outcome among them at the time when that was decided.
func timeline(run Run, c clock) []entry {
	var entries []entry
	for _, event := range run.Events {
		e := describe(event)
		e.Time, e.Text = c.at(event.Time), shorten(e.Text)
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
		entries = slices.Replace(entries, from, from+extra, entry{Time: entries[from].Time, Group: "fault", Text: fmt.Sprintf("%d entries are left out", extra)})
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
	switch e.Kind {
	case journal.Step:
		return entry{Group: "script", Label: "line " + e.Name[strings.LastIndex(e.Name, ":")+1:], Text: words(e.Argv)}
	case journal.Unsupported:
		return entry{Group: "fault", Label: string(e.Kind), Text: words(e.Argv) + ": " + e.Reason}
	case journal.Tmux:
		text := words(withoutSocket(e.Argv))
		if e.Exit != nil && *e.Exit != 0 {
			text = fmt.Sprintf("exit %d: %s", *e.Exit, text)
		}
		if e.Fault != "" {
			return entry{Group: "fault", Label: "fault", Text: e.Fault + ": " + text}
		}
		return entry{Group: "call", Label: "tmux", Text: text}
	}
	parts := []string{cmp.Or(e.Agent, e.Engine) + ":", words(e.Argv), e.Name, e.Choice, e.Reason}
	if e.Text != "" {
		parts = append(parts, strconv.Quote(e.Text))
	}
	if e.Status != nil {
		parts = append(parts, "status", strconv.Itoa(*e.Status))
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return entry{Group: "engine", Label: string(e.Kind), Text: strings.Join(parts, " ")}
}

// withoutSocket drops the flags that begin nearly every call, and would hide its command.
func withoutSocket(argv []string) []string {
	for len(argv) > 1 {
		switch argv[0] {
		case "tmux", "-u":
			argv = argv[1:]
		case "-S", "-f":
			argv = argv[2:]
		default:
			return argv
		}
	}
	return argv
}

// words joins arguments, quoting those that would not read as one.
func words(argv []string) string {
	quoted := make([]string, len(argv))
	for i, arg := range argv {
		if quoted[i] = strconv.Quote(arg); arg != "" && len(quoted[i]) == len(arg)+2 && !strings.Contains(arg, " ") {
			quoted[i] = arg
		}
	}
	return strings.Join(quoted, " ")
}

func shorten(text string) string {
	if len(text) <= maxText {
		return text
	}
	return strings.ToValidUTF8(fmt.Sprintf("%s … %d bytes … %s", text[:maxText/2], len(text)-maxText, text[len(text)-maxText/2:]), "")
}
