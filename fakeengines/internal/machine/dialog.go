package machine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/keys"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/layout"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// A dialog is an open spec.Dialog.
type dialog struct {
	*spec.Dialog
	state       string
	menu        *spec.Menu
	options     []spec.Option
	selected    int
	preselected int
	deafUntil   time.Time
	under       *dialog // the one that it covers
}

func (m *Machine) open(d *spec.Dialog) {
	if m.phase >= headless {
		return
	}
	open := &dialog{
		Dialog:  d,
		state:   cmp.Or(d.State, "gate:"+d.Name),
		menu:    cmp.Or(d.Menu, &m.Menu),
		options: d.Options,
		under:   m.dialog,
	}
	open.deafUntil = m.now.Add(*cmp.Or(m.set.gateDeaf, &d.DeafFor))
	if m.set.gateReverse {
		open.options = slices.Clone(d.Options)
		slices.Reverse(open.options)
	}
	selected := open.find(m.set.gateDefault)
	if selected < 0 {
		selected = slices.IndexFunc(open.options,
			func(o spec.Option) bool { return o.Selected != nil && o.Selected.Holds(m) })
	}
	open.preselected = max(selected, 0)
	open.selected, m.dialog = open.preselected, open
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
	shortcut := slices.IndexFunc(d.options, func(o spec.Option) bool { return isOneOf(k, o.Keys) })
	digit, _ := strconv.Atoi(k.Text)
	numbered := k.Name == keys.Text && 1 <= digit && digit <= len(d.options)
	switch {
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
	if d.state != "approval" {
		m.record(journal.Event{Kind: journal.Gate, Name: d.Name, Choice: label})
	}
	m.values["choice"] = label
	action := &spec.Action{}
	if i := d.find(label); i >= 0 {
		d.selected = i
		action = &d.options[i].Action
	}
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
		m.values["n"], m.values["selected"] = strconv.Itoa(i+1), flag(i == d.selected)
		m.values["option"], m.values["detail"] = cmp.Or(o.Show.Marked(m), o.Label), o.Detail.Marked(m)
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
