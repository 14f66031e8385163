package profile

import (
	"fmt"
	"slices"
	"strings"
)

// Explain says, in a few lines, which keys of the profile and which rows of the screen gave its reading.
// Entries and rows count from 1.
func (p *Profile) Explain(s Screen) []string {
	r := p.Classify(s)
	rows := parseRows(s.Capture)
	quote := func(y int) string { return fmt.Sprintf("row %d, %q", y+1, strings.TrimSpace(rows[y].text)) }
	var lines []string
	say := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }

	switch {
	case r.Layout != nil && r.HasInput:
		say("inputs %d finds the input at %s", placeOf(p.Inputs, r.Layout), quote(r.InputRow))
	case r.Layout != nil:
		say("inputs %d finds an input at %s, but the cursor is not in it", placeOf(p.Inputs, r.Layout), quote(r.InputRow))
	case r.Dialog == nil || !r.Dialog.AboveInput:
		say("%s", p.Missing(s))
	}
	if r.Menu.Options != nil && r.State != Question {
		say("menu finds the selected option at %s", quote(r.Menu.row))
	}
	switch {
	case r.Dialog != nil:
		say("dialogs %d gives %v: %s", placeOf(p.Dialogs, r.Dialog), r.Class, r.Dialog.conditions())
	case r.Rule != nil:
		say("states %d gives %v: %s", placeOf(p.States, r.Rule), r.Class, r.Rule.conditions())
	case r.Unread:
		say("nothing else matches, so otherwise gives %v", r.Class)
	case r.State == Gate:
		say("the screen ends in a menu or a question, and none of dialogs matches it")
	case r.State == Draft:
		say("the input holds typed text, and none of states matches")
	default:
		say("the input holds nothing or only a hint, and none of states matches")
	}
	if r.Entry != "" {
		first, _, _ := strings.Cut(r.Entry, "\n")
		say("the last entry starts with %q", first)
	}
	if r.Ending != "" {
		say("endings gives %s: %.200q", r.Ending, r.Error)
	}
	return lines
}

// Missing says what the profile looked for in vain, on a screen where it finds no input.
func (p *Profile) Missing(s Screen) string {
	rows := parseRows(s.Capture)
	if len(words(rows)) == 0 {
		return "the screen is blank"
	}
	var markers []string
	for i := range p.Inputs {
		in := &p.Inputs[i]
		if !in.Marker.Given() {
			continue
		}
		for y, r := range slices.Backward(rows) {
			if _, end, ok := in.Marker.span(r.text + "  "); ok && strings.TrimSpace((r.text + "  ")[:end]) != "" {
				return fmt.Sprintf("no input: row %d has the marker of inputs %d, but not its borders or the cursor", y+1, i+1)
			}
		}
		markers = append(markers, in.Marker.String())
	}
	if markers == nil {
		return "no input: the screen does not end in any input's bottom"
	}
	return "no input: no row starts with " + strings.Join(markers, " or ")
}

// placeOf returns the number of the entry that a pointer points at.
func placeOf[T any](entries []T, entry *T) int {
	for i := range entries {
		if &entries[i] == entry {
			return i + 1
		}
	}
	return 0
}

func (rule *Rule) conditions() string {
	given := describe(map[string]Pattern{
		"title": rule.Title, "footer": rule.Footer, "entry": rule.Entry,
		"above": rule.Above, "styled": rule.Styled, "marker": rule.Marker, "border": rule.Border,
	})
	if rule.Faded {
		given += ", and the marker is faded"
	}
	return given
}

func (d *Dialog) conditions() string {
	return describe(map[string]Pattern{"option": d.Option, "text": d.Text, "hint": d.Hint})
}

func describe(patterns map[string]Pattern) string {
	var given []string
	for key, pattern := range patterns {
		if pattern.Given() {
			given = append(given, key+" matches "+pattern.String())
		}
	}
	slices.Sort(given)
	return strings.Join(given, ", ")
}
