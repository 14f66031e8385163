package profile

import (
	"hash/fnv"
	"regexp"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

// A Screen is what tmux shows of a pane.
type Screen struct {
	Capture   string // from capture-pane -p -e
	Title     string
	Width     int // 0 if unknown
	HasCursor bool
	CursorX   int
	CursorY   int
}

// A Reading is what a screen says about its engine.
type Reading struct {
	Class
	// Unread says that nothing on the screen was recognised, so Class is the profile's `otherwise`.
	Unread bool

	HasInput bool // a live input box is showing
	Layout   *Input
	Draft    []string // its rows, if someone typed in it
	Entry    string   // the last entry of the transcript
	Replied  bool     // that entry is the engine's, not the echo of a prompt
	Asked    string   // the start of the last prompt's echo, if that is on the screen
	Ending   string   // the transcript's last rows, if the profile cannot tell a reply
	History  uint64   // a digest of the transcript

	Dialog *Dialog // nil for one that the profile does not describe
	Menu   Menu
	Text   string // the dialog's words
}

const (
	hintRows  = 6  // of a dialog's end, which its hint may have wrapped to
	aboveRows = 12 // that a rule's `above` sees
	askedRows = 4  // of a prompt's echo, its frame included
)

// question matches the last words of a program that waits for one key.
var question = host.Once(func() (*regexp.Regexp, error) {
	return regexp.Compile(
		`(?i)([\[(]y(es)?/no?(/\S+)?[\])][ :?]*|press (any|a) key.{0,40}|(enter|return) to (continue|confirm|select).{0,60})$`)
})

// Classify decides an engine's state. It is pure, and judges only the live part
// of the screen: the lowest input box or dialog, and the entry just above it.
func (p *Profile) Classify(s Screen) Reading {
	rows := parseRows(s.Capture)
	b, hasBox := p.findBox(rows, s)
	if !hasBox {
		if r, ok := p.readDialog(rows, false); ok {
			return r
		}
		return p.byRules(Reading{Class: p.Otherwise, Unread: true}, s.Title, nil)
	}

	above := rows[:b.top]
	below := rows[b.last+1:]
	if _, newer := p.Menu.findMenu(below); newer || !b.focused(s) {
		if r, ok := p.readDialog(rows, false); ok {
			return r
		}
	}
	draft := b.draft(rows, s, p.Paste.Chip)
	if r, ok := p.readDialog(above, true); ok {
		r.Draft = draft
		return r
	}

	r := Reading{Class: Class{State: Ready}, HasInput: b.focused(s), Layout: b.layout, Draft: draft}
	if r.Draft != nil {
		r.State = Draft
	}
	if !r.HasInput {
		r.Class = p.Otherwise
		r.Unread = true
	}
	parts := surroundings{marker: b.marker, entry: p.readTranscript(above, &r)}
	for len(above) > 0 && above[len(above)-1].blank() {
		above = above[:len(above)-1]
	}
	parts.above, parts.faded = above[max(len(above)-aboveRows, 0):], rows[b.first].styleAt(
		len(b.marker)-len(strings.TrimLeft(b.marker, " "))).faded()
	parts.footer = joinRows(slices.DeleteFunc(below, func(r row) bool { return strings.Trim(r.text, " ─━▀╰╯╹") == "" }))
	return p.byRules(r, s.Title, &parts)
}

// surroundings are the parts of the screen around an input box.
type surroundings struct {
	marker string
	footer string
	entry  []row
	above  []row
	faded  bool
}

func (p *Profile) byRules(r Reading, title string, parts *surroundings) Reading {
	for i := range p.States {
		if rule := &p.States[i]; rule.matches(title, r.Entry, parts) {
			if rule.Is.State != Blocked || r.Draft == nil { // a draft in front of an old banner is a draft
				r.Class = rule.Is
				r.Unread = false
				break
			}
		}
	}
	return r
}

func (rule *Rule) matches(title, entry string, parts *surroundings) bool {
	if parts == nil {
		return *rule == Rule{Is: rule.Is, Title: rule.Title} && rule.Title.Match(title)
	}
	if rule.Faded && !parts.faded || !rule.Title.allows(title) || !rule.Marker.allows(parts.marker) ||
		!rule.Footer.allows(
			parts.footer) || !rule.Entry.allows(entry) || rule.Above.Given() && !rule.Above.Match(joinRows(parts.above)) {
		return false
	}
	var styled strings.Builder
	for i := 0; rule.Styled.Given() && i < len(parts.entry); i++ {
		styled.WriteString(parts.entry[i].styledText())
	}
	return rule.Styled.allows(styled.String())
}

// readTranscript fills in what r says about the rows above the input, and returns the last entry.
func (p *Profile) readTranscript(above []row, r *Reading) []row {
	start := len(above) - 1
	for start > 0 && (above[start].blank() || !p.Transcript.Entry.allows(above[start].text)) {
		start--
	}
	entry := above[max(start, 0):]
	r.Entry = joinRows(entry)
	for y, row := range slices.Backward(above) {
		if row.text == "" {
			continue
		}
		r.Replied = r.Replied || p.Transcript.Reply.Match(row.text)
		if p.Transcript.Prompt.Match(row.text) && (y == 0 || !p.Transcript.Prompt.Match(above[y-1].text)) {
			r.Asked = joinRows(above[y:min(y+askedRows, len(above))])
			break
		}
	}
	if !p.Transcript.Reply.Given() {
		// Such a profile's entry, if it has one, is a status line.
		lines := words(above[:min(start+1, len(above))])
		if p.Transcript.Entry.Given() && len(lines) > 0 {
			lines = lines[:len(lines)-1]
		}
		r.Ending = strings.Join(lines[max(len(lines)-askedRows, 0):], "\n")
	}
	// Hints come and go under the last entry's first row, so they stay out of the digest.
	digest := fnv.New64a()
	digest.Write([]byte(joinRows(above[:min(start+1, len(above))])))
	r.History = digest.Sum64()
	return entry
}

// readDialog finds the dialog that rows end with.
func (p *Profile) readDialog(rows []row, aboveInput bool) (Reading, bool) {
	if aboveInput && !slices.ContainsFunc(p.Dialogs, func(d Dialog) bool { return d.AboveInput }) {
		return Reading{}, false
	}
	lines := words(rows)
	if len(lines) == 0 {
		return Reading{}, false
	}
	hint := strings.Join(lines[max(len(lines)-hintRows, 0):], " ")
	if aboveInput && !slices.ContainsFunc(p.Dialogs, func(d Dialog) bool { return d.AboveInput && d.Hint.Match(hint) }) {
		return Reading{}, false
	}
	menu, hasMenu := p.Menu.findMenu(rows)
	r := Reading{Text: strings.Join(lines, " ")}
	if aboveInput && !menu.styled && len(rows[menu.row].runs) == 0 &&
		slices.ContainsFunc(rows, func(r row) bool { return r.runs != nil }) {
		return Reading{}, false // an answer that quotes a dialog
	}

	// Dialogs with no menu go first, because an answered menu may still stand above them.
	for _, withMenu := range []bool{false, true} {
		for i := range p.Dialogs {
			d := &p.Dialogs[i]
			if d.Option.Given() != withMenu || aboveInput && !d.AboveInput || !d.Hint.allows(hint) ||
				withMenu && !slices.ContainsFunc(menu.Options, d.Option.Match) || !d.Text.allows(r.Text) {
				continue
			}
			r.Class = d.Is
			r.Dialog = d
			if withMenu {
				r.Menu = menu
			}
			return r, true
		}
	}
	asks, _ := question()
	r.Class = Class{Gate, UnknownGate}
	r.Menu = menu
	return r, !aboveInput && (hasMenu || asks.MatchString(lines[len(lines)-1]))
}
