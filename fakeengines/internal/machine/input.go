package machine

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/keys"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

const (
	escapeTime   = 30 * time.Millisecond // a lone ESC waits this long for the rest of a sequence
	armedTime    = 2 * time.Second       // "press again" holds this long
	readGap      = 50 * time.Millisecond // reads this close together belong to one unbracketed paste
	longestBurst = 2 * time.Second
	longestDrop  = 4096 // bytes of swallowed input that are journaled
)

// input is the state of the way from standard input to the draft.
type input struct {
	decoder keys.Decoder
	held    [][]byte // reads that the engine has not looked at yet
	piped   bool     // standard input is part of a one-shot prompt, and has not ended
	key     keys.Key // the one being handled
	more    bool     // others follow it in the same read
	armed   string   // the key that asked to be pressed again

	readyAt      time.Time
	deaf         bool // the time of deaf= has not passed
	waiting      bool // Enter was pressed before the gates were passed
	raised       bool // the dialog of dialog= was
	lost         int  // how many bytes lose-bytes= has taken
	enters       int  // how many Enters would have submitted
	chips        int  // how many pastes were folded
	chipLost     bool // lose-first-read= has had its read
	suggestTaken bool

	burstChars     int       // how many characters the burst has
	typedAt        time.Time // of the last one
	burstUntil     time.Time // while {burst} holds
	pasteUntil     time.Time // while {pasted} holds
	readUntil      time.Time // while a read continues an unbracketed paste
	enterDeafUntil time.Time // while paste-deaf= swallows Enter
}

func (m *Machine) receive(p []byte) {
	switch {
	case m.phase >= leaving || m.phase == headless && !m.in.piped:
	case m.view.suspended:
		m.drop(string(p), "suspended")
	case m.in.piped || m.phase == booting || m.set.inputAfterResize:
		m.in.held = append(m.in.held, bytes.Clone(p))
	case m.set.inputDelay > 0:
		p = bytes.Clone(p)
		m.after(m.set.inputDelay, inputBatch, func() { m.take(p) })
	default:
		m.take(p)
	}
}

// release takes the reads that were held.
func (m *Machine) release() {
	held := m.in.held
	m.in.held = nil
	for _, p := range held {
		m.take(p)
	}
}

func (m *Machine) take(p []byte) {
	if m.in.deaf {
		m.drop(string(p), "deaf")
		return
	}
	if n := min(len(p), m.set.loseBytes-m.in.lost); n > 0 && m.phase == running && m.dialog == nil {
		m.drop(string(p[:n]), "lost")
		m.in.lost += n
		p = p[n:]
	}
	for read := range slices.Chunk(p, max(1, cmp.Or(m.set.readSize, len(p)))) {
		m.decode(read)
	}
}

func (m *Machine) decode(read []byte) {
	d := &m.in.decoder
	asPaste := m.looksPasted(read)
	d.Write(read)
	var pasted strings.Builder
	for k, ok := d.Next(); ok && m.phase < leaving; k, ok = d.Next() {
		m.in.more = d.More()
		if !asPaste {
			m.press(k)
		} else {
			pasted.WriteString(textOf(k))
		}
	}
	if pasted.Len() > 0 {
		m.in.readUntil = m.now.Add(readGap)
		m.noteTyping(pasted.Len())
		m.pasteRead(pasted.String())
	}
	m.cancel(escapeBatch)
	if d.Ambiguous() {
		m.after(escapeTime, escapeBatch, func() { m.press(d.Escape()) })
	}
}

// looksPasted reports whether a read with no brackets is taken for a paste because of its size.
func (m *Machine) looksPasted(read []byte) bool {
	limit := m.Spec.Input.PasteRead
	if m.set.loseFirstRead && !m.in.chipLost {
		limit = cmp.Or(limit, largeRead)
	}
	if limit == 0 || m.dialog != nil || m.in.decoder.InSequence() || bytes.ContainsAny(read, "\x1b\x03\x15") {
		return false
	}
	if m.now.Before(m.in.readUntil) {
		return string(read) != "\r"
	}
	chars := utf8.RuneCount(read)
	// One short line comes to the same as typing, and is followed by no wait for more.
	matters := bytes.ContainsAny(read, "\r\n") || chars > m.set.collapse || m.set.loseFirstRead
	return chars > limit && matters
}

// largeRead is the size from which lose-first-read folds a read, for an engine with no such size of its own.
const largeRead = 800

func (m *Machine) pasteRead(text string) {
	if m.set.loseFirstRead && !m.in.chipLost {
		m.in.chipLost = true
		m.view.stale = true
		m.draft.insertChip(chip{label: m.chipLabel(text)})
		m.drop(text, "folded")
		return
	}
	m.press(keys.Key{Name: keys.Paste, Text: text})
}

func textOf(k keys.Key) string {
	switch k.Name {
	case "Enter", "C-j":
		return "\n"
	case "Tab":
		return "\t"
	}
	return k.Text
}

// press handles a key. Typed text is split where a character may mean something by itself.
func (m *Machine) press(k keys.Key) {
	if k.Name != keys.Text {
		m.handle(k)
		return
	}
	var dropped strings.Builder
	more := m.in.more
	for text := k.Text; text != "" && m.phase < leaving; {
		n := strings.IndexAny(text, m.shortcuts)
		if n == 0 || m.dialog != nil || m.set.facts["vim"] != "" {
			_, n = utf8.DecodeRuneInString(text)
		} else if n < 0 {
			n = len(text)
		}
		m.in.more = more || n < len(text)
		if !m.route(keys.Key{Name: keys.Text, Text: text[:n]}) {
			dropped.WriteString(text[:n])
		}
		m.noteTyping(utf8.RuneCountInString(text[:n]))
		text = text[n:]
	}
	m.drop(dropped.String(), m.whyDropped())
}

func (m *Machine) handle(k keys.Key) {
	if k.Name == "Enter" && m.phase == running {
		m.reach("enter")
	}
	if !m.route(k) {
		m.drop(cmp.Or(k.Text, k.Name), m.whyDropped())
	}
	if k.Name == keys.Paste && m.phase == running {
		m.reach("paste")
	}
}

// route gives a key to whatever has the focus, and reports whether that took it.
func (m *Machine) route(k keys.Key) (taken bool) {
	m.view.stale = true
	m.in.key = k
	if m.in.armed != k.Name {
		m.in.armed = ""
	}
	switch {
	case m.phase >= leaving || m.view.suspended:
	case m.dialog != nil:
		taken = m.dialogKey(k)
	case m.phase != running && !m.set.start.TakesInput:
	case k.Name == "Enter" && m.swallowsEnter():
	default:
		taken = m.applyRule(m.Overrides, k) || m.applyRule(m.Keys, k)
	}
	m.nextGate()
	return taken
}

func (m *Machine) swallowsEnter() bool {
	if m.draft.empty() {
		return false
	}
	m.in.enters++
	return m.in.enters <= m.set.dropEnters || m.now.Before(m.in.enterDeafUntil)
}

func (m *Machine) whyDropped() string {
	switch {
	case m.dialog != nil && m.now.Before(m.dialog.deafUntil):
		return "deaf"
	case m.dialog != nil:
		return "dialog"
	case m.phase < running:
		return "starting"
	}
	return "ignored"
}

func (m *Machine) drop(text, reason string) {
	if text != "" {
		m.record(journal.Event{
			Kind:   journal.Dropped,
			Text:   strings.ToValidUTF8(text[:min(len(text), longestDrop)], ""),
			Reason: reason,
		})
	}
}

func (m *Machine) applyRule(rules []spec.Rule, k keys.Key) bool {
	for i := range rules {
		r := &rules[i]
		if !isOneOf(k, r.Key) || !r.When.Holds(m) ||
			r.Matches.Regexp != nil && !r.Matches.Regexp.MatchString(m.draft.ends()) {
			continue
		}
		if k.Name == "Enter" {
			m.values["text"] = m.draft.ends()
		}
		if r.Choose != "" {
			if r.Exit != nil && m.dialog != nil {
				m.paint()
				m.view.frozen = true // an engine that exits leaves the dialog on the screen
			}
			m.choose(r.Choose)
		}
		m.act(&r.Action)
		return true
	}
	return false
}

func isOneOf(k keys.Key, names []spec.Key) bool {
	for _, name := range names {
		if string(name) == k.Name || k.Name == keys.Text && (string(name) == k.Text || name == "Space" && k.Text == " ") {
			return true
		}
	}
	return false
}

// noteTyping keeps track of bursts.
func (m *Machine) noteTyping(chars int) {
	in := &m.in
	burst := &m.set.burst
	if burst.For == 0 {
		return
	}
	if m.now.Sub(in.typedAt) > burst.Gap {
		in.burstChars = 0
	}
	in.typedAt = m.now
	in.burstChars += chars
	until := m.now.Add(burst.For + min(time.Duration(in.burstChars)*burst.PerChar, longestBurst))
	if in.burstChars >= burst.Chars && until.After(in.burstUntil) {
		in.burstUntil = until
	}
}

// insert adds the key's text to the draft.
func (m *Machine) insert() {
	if m.in.key.Name != keys.Paste {
		m.draft.insert(textOf(m.in.key))
		return
	}
	rules := &m.Spec.Input
	text := m.clean(m.in.key.Text)
	m.in.pasteUntil = m.now.Add(rules.AfterPaste)
	m.in.enterDeafUntil = m.now.Add(m.set.pasteDeaf)
	m.in.burstUntil = time.Time{}
	if m.now.Before(m.in.readUntil) {
		m.noteTyping(0)
	}
	over := cmp.Or(m.set.collapse, rules.Collapse.Over)
	overLines := rules.Collapse.OverLines
	large := over > 0 && utf8.RuneCountInString(text) > over || overLines > 0 && strings.Count(text, "\n") >= overLines
	switch {
	case large && (rules.Collapse.Unless == nil || !rules.Collapse.Unless.Holds(m)):
		m.draft.insertChip(chip{label: m.chipLabel(text), text: trim(text, rules.Collapse.Trim)})
		m.draft.insert(rules.Collapse.Then)
	case !rules.PastedPath.IsZero() && text != "" && m.sys.Exists(m.path(text)):
		m.values["text"] = text
		m.draft.insert(rules.PastedPath.Text(m))
	default:
		m.draft.insert(text)
	}
}

func (m *Machine) chipLabel(text string) string {
	m.in.chips++
	breaks := strings.Count(text, "\n")
	m.values["n"] = strconv.Itoa(m.in.chips)
	m.values["chars"] = strconv.Itoa(utf8.RuneCountInString(text))
	m.values["breaks"] = strconv.Itoa(breaks)
	m.values["lines"] = strconv.Itoa(breaks + 1)
	return m.Spec.Input.Collapse.As.Text(m)
}

func (m *Machine) arm() {
	m.in.armed = m.in.key.Name
	m.cancel(armedBatch)
	m.after(armedTime, armedBatch, func() { m.in.armed = "" })
}

func (m *Machine) suggestion() string {
	if m.in.suggestTaken || m.turn.active || m.phase != running {
		return ""
	}
	return m.set.suggest
}

func (m *Machine) adoptSuggestion() {
	m.draft.insert(m.clean(m.suggestion()))
	m.in.suggestTaken = true
}

// Pasting reports whether a bracketed paste has begun and not ended.
func (m *Machine) Pasting() bool { return m.in.decoder.Pasting() }
