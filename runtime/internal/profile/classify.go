package profile

import (
	"cmp"
	"hash/fnv"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

// A Screen is what tmux shows of a pane.
type Screen struct {
	Capture      string // from capture-pane -p -e
	Title        string
	Width        int  // 0 if unknown
	HasCursor    bool // its place is known
	CursorHidden bool
	CursorX      int
	CursorY      int
	// Up says that the engine's record shows its start-up to be over.
	Up bool
}

// A Reading is what a screen says about its engine.
type Reading struct {
	Class
	// Unread says that nothing on the screen was recognised, so Class is the profile's `otherwise`.
	Unread bool
	// Rule is the one of the profile's states that gave Class, if any did.
	Rule *Rule

	HasInput bool     // a live input box is showing
	Layout   *Input   // its layout, also if the cursor has left it
	InputRow int      // its first row of text
	Marker   string   // what starts that row
	Draft    []string // its rows, if someone typed in it

	Entry    string // the last entry of the transcript
	Replied  bool   // an answer stands under the last prompt's echo
	Asked    string // the start of that echo, if it is on the screen
	LastRows string // of the transcript, if the profile cannot tell a reply
	History  uint64 // a digest of the transcript
	Ending   string // how the last turn ended, if not well
	Error    string // the words that say so

	Dialog   *Dialog // nil for one that the profile does not describe
	Menu     Menu
	Text     string // the dialog's words
	Question string // what the model asks in it
	Tool     string // what an approval is for
	Input    string // what that tool is to be given
}

const (
	hintRows  = 6  // of a dialog's end, which its hint may have wrapped to
	aboveRows = 12 // that a rule's `above` sees
	askedRows = 4  // of a prompt's echo, its frame included
)

// question matches the last words of a program that waits for one key.
var question = host.Once(func() (*regexp.Regexp, error) {
	return regexp.Compile(
		`(?i)([\[(]y(es)?/no?(/\S+)?[\])][ :?]*|press (any|a) key.{0,40}|` +
			`(enter|return) to (continue|confirm|select).{0,60})$`)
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
		return p.byRules(Reading{Class: p.Otherwise, Unread: true}, s, nil)
	}
	if r, ok := p.dialogInstead(rows, b, s); ok {
		return r
	}
	above := rows[:b.top]
	draft := b.draft(rows, s, p.Paste.Chip)
	if r, ok := p.readDialog(above, true); ok {
		r.Draft = draft
		return r
	}

	r := Reading{HasInput: b.focused(s), Layout: b.layout, InputRow: b.first, Marker: b.marker, Draft: draft}
	switch {
	case !r.HasInput:
		r.Class = p.Otherwise
		r.Unread = true
	case r.Draft != nil:
		r.State = Draft
	default:
		r.State = Ready
	}
	parts := b.surroundings(rows)
	parts.entry = p.readTranscript(above, &r)
	p.readEnding(&r, parts)
	return p.byRules(r, s, parts)
}

// dialogInstead finds a dialog that has the keys, although a box is on the screen. A row under a box that
// only looks like an option, as in a status line, is none.
func (p *Profile) dialogInstead(rows []row, b box, s Screen) (Reading, bool) {
	menu, newer := p.Menu.findMenu(rows[b.last+1:])
	if number, _ := cutNumber(strings.TrimPrefix(rows[b.first].text, b.marker)); b.layout.Unframed && number > 0 {
		r, ok := p.readDialog(rows, false) // the same marker selects an option
		return r, ok && r.Dialog != nil
	}
	if !newer && b.focused(s) {
		return Reading{}, false
	}
	r, ok := p.readDialog(rows, false)
	if b.focused(s) && r.Dialog == nil && (len(menu.Options) < 2 || b.layout.HoldsCursor && s.HasCursor) {
		return Reading{}, false
	}
	return r, ok
}

// surroundings are the parts of the screen around an input box.
type surroundings struct {
	marker string
	faded  bool // the marker is
	border string
	footer string
	entry  []row
	above  string
}

func (b *box) surroundings(rows []row) *surroundings {
	isBorder := func(r row) bool { return strings.Trim(r.text, " ─━▀╰╯╹") == "" }
	indent := len(b.marker) - len(strings.TrimLeft(b.marker, " "))
	return &surroundings{
		marker: b.marker,
		border: rows[b.top].text,
		faded:  rows[b.first].styleAt(indent).faded(),
		footer: joinRows(slices.DeleteFunc(rows[b.last+1:], isBorder)),
		above:  b.above(rows),
	}
}

// above returns the last rows above the box.
func (b *box) above(rows []row) string {
	rows = rows[:b.top]
	for len(rows) > 0 && rows[len(rows)-1].blank() {
		rows = rows[:len(rows)-1]
	}
	return joinRows(rows[max(len(rows)-aboveRows, 0):])
}

func (p *Profile) byRules(r Reading, s Screen, parts *surroundings) Reading {
	for i := range p.States {
		rule := &p.States[i]
		// A draft in front of an old banner is a draft.
		void := rule.UntilUp && s.Up || rule.Is.State == Blocked && r.Draft != nil
		if !void && rule.matches(s.Title, r.Entry, parts) {
			r.Class = rule.Is
			r.Rule = rule
			r.Unread = false
			break
		}
	}
	return r
}

func (rule *Rule) matches(title, entry string, parts *surroundings) bool {
	if parts == nil {
		return *rule == Rule{Is: rule.Is, Title: rule.Title} && rule.Title.Match(title)
	}
	fits := (parts.faded || !rule.Faded) && rule.Title.allows(title) && rule.Marker.allows(parts.marker) &&
		rule.Footer.allows(parts.footer) && rule.Entry.allows(entry) && rule.Above.allows(parts.above) &&
		rule.Border.allows(parts.border)
	if !fits || !rule.Styled.Given() {
		return fits
	}
	var styled strings.Builder
	for _, r := range parts.entry {
		styled.WriteString(r.styledText())
	}
	return rule.Styled.Match(styled.String())
}

// readEnding takes the engine's words from the last entry, or from what `above` or its group `error` matched.
func (p *Profile) readEnding(r *Reading, parts *surroundings) {
	for _, e := range p.Endings {
		if !e.Entry.allows(r.Entry) || !e.Above.allows(parts.above) {
			continue
		}
		text := joinRows(slices.DeleteFunc(slices.Clone(parts.entry), row.standsAside))
		if start, end, ok := e.Above.span(parts.above); ok {
			text = cmp.Or(e.Above.group(parts.above, "error"), parts.above[start:end])
		}
		r.Ending = e.Is
		r.Error = Words(text)
		return
	}
}

// Words returns rows as one line, without the glyph that marks their entry.
func Words(rows string) string {
	isGlyph := func(char rune) bool { return char == ' ' || char > unicode.MaxASCII && !unicode.IsLetter(char) }
	return strings.TrimLeftFunc(strings.Join(strings.Fields(rows), " "), isGlyph)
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
		r.LastRows = strings.Join(lines[max(len(lines)-askedRows, 0):], "\n")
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
			if withMenu || menu.Keys != nil {
				r.Menu = menu
			}
			d.readDetails(&r, rows)
			return r, true
		}
	}
	asks, _ := question()
	r.Class = Class{State: Gate, Name: UnknownGate}
	r.Menu = menu
	return r, !aboveInput && (hasMenu || asks.MatchString(lines[len(lines)-1]))
}

// readDetails adds what only an approval or a question has.
func (d *Dialog) readDetails(r *Reading, rows []row) {
	text := requestText(rows)
	for _, request := range d.Request {
		r.Tool = cmp.Or(r.Tool, request.group(text, "tool"))
		r.Input = cmp.Or(r.Input, request.group(text, "input"))
		r.Question = cmp.Or(r.Question, request.group(text, "question"))
	}
	if d.Is.State == Question && r.Menu.Keys == nil {
		menu, question := d.Ask.readChoices(rows)
		r.Menu = menu
		r.Question = cmp.Or(r.Question, question)
	}
}

// AsQuestion reads a screen as the model's question, for when the record says that one is open.
func (p *Profile) AsQuestion(s Screen) (Reading, bool) {
	at := slices.IndexFunc(p.Dialogs, func(d Dialog) bool { return d.Is.State == Question })
	if at < 0 {
		return Reading{}, false
	}
	rows := parseRows(s.Capture)
	r := Reading{Class: p.Dialogs[at].Is, Dialog: &p.Dialogs[at], Text: strings.Join(words(rows), " ")}
	r.Dialog.readDetails(&r, rows)
	return r, r.Menu.Options != nil
}
