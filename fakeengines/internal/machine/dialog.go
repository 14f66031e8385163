package machine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/keys"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/layout"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/protocol"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// The states of the dialogs that are no gates.
const (
	approvalState = "approval"
	questionState = "question"
)

// A dialog is an open spec.Dialog.
type dialog struct {
	*spec.Dialog
	state       string // the true state while it is open
	menu        *spec.Menu
	options     []spec.Option // in the order shown
	selected    int
	preselected int
	typed       string // into the selected option, if it takes text
	deafUntil   time.Time
	call        *protocol.Call // the one that it asks about, if any
	under       *dialog        // the one that it covers
}

func (m *Machine) open(d *spec.Dialog) { m.openFor(d, nil) }

func (m *Machine) openFor(d *spec.Dialog, call *protocol.Call) {
	if m.phase >= headless {
		return
	}
	open := &dialog{
		Dialog:    d,
		state:     cmp.Or(d.State, "gate:"+d.Name),
		menu:      cmp.Or(d.Menu, &m.Menu),
		options:   d.Options,
		deafUntil: m.now.Add(*cmp.Or(m.set.gateDeaf, &d.DeafFor)),
		call:      call,
		under:     m.dialog,
	}
	if open.state == questionState {
		open.options = withChoices(d.Options, call)
	}
	if m.set.gateReverse {
		open.options = slices.Clone(open.options)
		slices.Reverse(open.options)
	}
	selected := open.find(m.set.gateDefault)
	if selected < 0 {
		selected = slices.IndexFunc(open.options,
			func(o spec.Option) bool { return o.Selected != nil && o.Selected.Holds(m) })
	}
	open.preselected = max(selected, 0)
	open.selected = open.preselected
	m.dialog = open
}

// closeDialogOf takes away the dialog that asks about a call, wherever it lies.
func (m *Machine) closeDialogOf(call *protocol.Call) {
	for link := &m.dialog; call != nil && *link != nil; link = &(*link).under {
		if (*link).call == call {
			*link = (*link).under
			return
		}
	}
}

// raise opens the dialog that the scenario asked for.
func (m *Machine) raise() {
	if m.values["tool"] == "" {
		m.values["tool"] = "touch example.txt"
	}
	m.open(m.set.dialog)
}

func (d *dialog) find(label string) int {
	return slices.IndexFunc(d.options, func(o spec.Option) bool { return o.Label == label })
}

// dialogKey reports whether the key meant anything to the open dialog.
func (m *Machine) dialogKey(k keys.Key) bool {
	d := m.dialog
	if m.now.Before(d.deafUntil) {
		return false
	}
	if m.applyRule(d.Keys, k) {
		return true
	}
	if len(d.options) == 0 {
		return false
	}
	if d.options[d.selected].Typed && m.typeAnswer(k) {
		return true
	}
	shortcut := slices.IndexFunc(d.options, func(o spec.Option) bool { return isOneOf(k, o.Keys) })
	digit, _ := strconv.Atoi(k.Text)
	numbered := k.Name == keys.Text && 1 <= digit && digit <= len(d.options)
	switch {
	case numbered && d.options[digit-1].Typed:
		d.selected = digit - 1
	case shortcut >= 0:
		m.choose(d.options[shortcut].Label)
	case k.Name == "Enter":
		m.choose(d.options[d.selected].Label)
	case numbered && d.menu.Digits == spec.DigitsConfirm:
		m.choose(d.options[digit-1].Label)
	case numbered && d.menu.Digits == spec.DigitsSelect:
		d.selected = digit - 1
	case k.Name == "Up" || isOneOf(k, d.menu.Up):
		d.move(-1)
	case k.Name == "Down" || isOneOf(k, d.menu.Down):
		d.move(1)
	default:
		return false
	}
	return true
}

// typeAnswer gives a key to the option that takes text, and reports whether it took it.
func (m *Machine) typeAnswer(k keys.Key) bool {
	d := m.dialog
	switch k.Name {
	case keys.Text, keys.Paste:
		d.typed += m.clean(k.Text)
	case "BSpace":
		_, size := utf8.DecodeLastRuneInString(d.typed)
		d.typed = d.typed[:len(d.typed)-size]
	case "Enter":
		if d.typed != "" {
			m.close(d.typed, &d.options[d.selected].Action)
		}
	default:
		return false
	}
	return true
}

func (d *dialog) move(by int) {
	n := len(d.options)
	if d.menu.Wrap {
		d.selected = (d.selected + by + n) % n
	} else {
		d.selected = min(max(d.selected+by, 0), n-1)
	}
}

// choose answers the open dialog and closes it.
func (m *Machine) choose(label string) {
	d := m.dialog
	if d == nil {
		return
	}
	action := &spec.Action{}
	if i := d.find(label); i >= 0 {
		d.selected = i
		action = &d.options[i].Action
	}
	m.close(label, action)
}

// close ends the open dialog with a choice, and carries out its action.
func (m *Machine) close(choice string, action *spec.Action) {
	d := m.dialog
	if d.state != approvalState && d.state != questionState {
		m.record(journal.Event{Kind: journal.Gate, Name: d.Name, Choice: choice})
	}
	m.values["choice"] = choice
	m.answered = d.call
	if action.Exit == nil { // an engine that exits leaves the dialog on the screen
		if m.set.gateHistory {
			m.keepFrame()
		}
		m.dialog = d.under
	}
	m.act(action)
}

// eachOption sets the variables of each option in turn.
func (m *Machine) eachOption(f func(row *spec.Template)) {
	d := m.dialog
	if d == nil {
		return
	}
	label := func(o *spec.Option) string { return cmp.Or(o.Show.Text(m), o.Label) }
	widest := 0
	for i := range d.options {
		widest = max(widest, layout.Width(label(&d.options[i])))
	}
	for i := range d.options {
		o := &d.options[i]
		m.values["n"] = strconv.Itoa(i + 1)
		m.values["selected"] = flag(i == d.selected)
		m.values["takes-text"] = flag(o.Typed)
		m.values["option"] = cmp.Or(o.Show.Marked(m), m.clean(o.Label))
		if o.Typed && d.typed != "" {
			m.values["option"] = d.typed
		}
		m.values["detail"] = o.Detail.Marked(m)
		m.values["pad"] = strings.Repeat(" ", max(0, widest-layout.Width(label(o))))
		f(&d.menu.Row)
	}
}

func (m *Machine) menuLine() string {
	if !m.enter("{menu}") {
		return ""
	}
	defer m.exit()
	var line strings.Builder
	m.eachOption(func(row *spec.Template) { line.WriteString(row.Marked(m)) })
	return line.String()
}
