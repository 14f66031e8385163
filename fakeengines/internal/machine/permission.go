package machine

import (
	"cmp"
	"slices"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/protocol"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

const (
	// hookGrace is how long a hook may take to answer for the user, before the dialog opens beside it.
	hookGrace = 2 * time.Second
	// reminderTime is how long a dialog stands before the engine calls for its user.
	reminderTime = 6 * time.Second
)

// propose shows a call to the hooks and the permission rules, and then to the user if they leave it open.
func (m *Machine) propose(c *protocol.Call) {
	m.values["tool"] = c.Text
	m.values["tool-id"] = c.ID
	m.values["tool-kind"] = string(c.Kind)
	m.values["tool-server"] = c.Server
	m.values["tool-name"] = c.Tool
	m.values["tool-input"] = string(c.Input)
	m.consult("tool", protocol.Event{Kind: protocol.Calling, Call: c}, turnBatch, func(v protocol.Verdict) {
		if v.Command != "" && c.IsShell() {
			c.Text = v.Command
			m.values["tool"] = c.Text
		}
		rule := m.permit(c)
		switch {
		case v.Refuses():
			m.refuseCall(c, journal.ByHook, v)
		case rule == protocol.Deny:
			m.refuseCall(c, journal.Automatic, protocol.Verdict{Reason: "Permission to use this tool has been denied."})
		case c.Kind == driver.WriteFile || c.Kind == driver.Background:
			m.carryOut(c)
		case c.Kind == driver.Ask || v.Decision == protocol.Ask:
			m.requestPermission(c)
		case v.Decision == protocol.Allow || rule == protocol.Allow:
			m.allow(c, journal.Automatic)
		default:
			m.requestPermission(c)
		}
	})
}

// permit is what the engine's mode and rules say of a call.
func (m *Machine) permit(c *protocol.Call) protocol.Decision {
	rule := m.settings().Permit(c)
	if rule != protocol.Deny && (m.Value("unattended") != "" || slices.Contains(m.remembered, c.Text)) {
		return protocol.Allow
	}
	return rule
}

// requestPermission asks the hooks that may answer for the user, and the user.
func (m *Machine) requestPermission(c *protocol.Call) {
	if m.phase != headless {
		m.after(hookGrace, permissionBatch, func() { m.openDialogFor(c) })
	}
	hooks := m.tell(protocol.Event{Kind: protocol.Asking, Call: c})
	m.runHooks(hooks, permissionBatch, func(v protocol.Verdict) {
		switch {
		case v.Refuses():
			m.refuseCall(c, journal.ByHook, v)
		case v.Decision == protocol.Allow && c.Kind != driver.Ask:
			m.allow(c, journal.ByHook)
		case m.phase == headless:
			m.refuseCall(c, journal.Automatic, protocol.Verdict{Reason: "This needs an answer, and nobody can be asked."})
		default:
			m.openDialogFor(c)
		}
	})
}

func (m *Machine) openDialogFor(c *protocol.Call) {
	if c.Asked {
		return
	}
	c.Asked = true
	d := m.Dialog("approval")
	switch c.Kind {
	case driver.Ask:
		d = m.Dialog("ask")
	case driver.MCP:
		d = cmp.Or(m.Dialog("mcp-approval"), d)
	}
	m.openFor(d, c)
	if c.Kind != driver.Ask {
		m.reach("approval")
	}
	m.after(reminderTime, permissionBatch, func() { m.announce(protocol.Event{Kind: protocol.Reminding, Call: c}) })
}

// settle ends the asking about a call.
func (m *Machine) settle(c *protocol.Call) {
	m.cancel(permissionBatch)
	m.closeDialogOf(c)
}

func (m *Machine) allow(c *protocol.Call, choice string) {
	m.settle(c)
	m.values["choice"] = choice
	m.record(journal.Event{Kind: journal.Approved, Choice: choice, Text: c.Text})
	m.carryOut(c)
}

// refuseCall turns a call down without the user. The model is told why, and the turn goes on.
func (m *Machine) refuseCall(c *protocol.Call, choice string, v protocol.Verdict) {
	m.settle(c)
	m.record(journal.Event{Kind: journal.Declined, Choice: choice, Text: c.Text})
	c.Refusal = &v
	c.Output = v.Reason
	c.Status = 1
	if v.Decision == protocol.Halt {
		m.tell(protocol.Event{Kind: protocol.Returned, Call: c})
		m.complete(protocol.Event{Kind: protocol.Completed, Verdict: v})
		return
	}
	m.finishCall(c)
}

// approve is the user's yes. A dialog that the scenario raised has no call behind it.
func (m *Machine) approve() {
	if c := m.answered; c != nil && c == m.turn.call {
		m.allow(c, m.values["choice"])
		return
	}
	m.record(journal.Event{Kind: journal.Approved, Choice: m.values["choice"], Text: m.values["tool"]})
	m.sayScreen("tool", m.values["tool"])
	m.reach("tool-done")
}

// decline is the user's no, which ends the turn.
func (m *Machine) decline() {
	m.record(journal.Event{Kind: journal.Declined, Choice: m.values["choice"], Text: m.values["tool"]})
	m.interrupt()
}

// refuseAndGoOn is the user's no, on an engine whose model is told and carries on.
func (m *Machine) refuseAndGoOn() {
	if c := m.answered; c != nil && c == m.turn.call {
		m.refuseCall(c, m.values["choice"], protocol.Verdict{Reason: "The user rejected this call."})
		return
	}
	m.record(journal.Event{Kind: journal.Declined, Choice: m.values["choice"], Text: m.values["tool"]})
}

// answer gives the model the user's answer to its question.
func (m *Machine) answer() {
	choice := m.values["choice"]
	m.record(journal.Event{Kind: journal.Asked, Text: m.values["tool"], Choice: choice})
	m.sayScreen("answered", m.values["tool"]+" → "+choice)
	if c := m.answered; c != nil && c == m.turn.call {
		m.settle(c)
		c.Output = choice
		m.carryOut(c)
	}
}

// withChoices is a question's options: the model's own, and then the dialog's.
func withChoices(options []spec.Option, c *protocol.Call) []spec.Option {
	choices := new(driver.Turn).Choices(driver.Step{})
	if c != nil {
		choices = c.Choices
	}
	var all []spec.Option
	for _, choice := range choices {
		all = append(all, spec.Option{Label: choice, Action: spec.Action{Do: []spec.Verb{"answer"}}})
	}
	return append(all, options...)
}
