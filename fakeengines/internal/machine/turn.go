package machine

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/protocol"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
)

// turn is the state of the conversation.
type turn struct {
	script driver.Turn
	prompt string         // as it was typed
	began  time.Time      // of the last turn
	count  int            // how many have begun
	queue  []*prompt      // what waits for this one to end
	done   int            // how many of the script's steps have begun
	call   *protocol.Call // the tool call that is under way
	awaits string         // the label of the wait= that holds it

	active     bool
	compacting bool // it is no prompt's turn, but a summary of the conversation
	streaming  bool // the reply is on the screen
	blocked    bool // a limit or a login stands in the way
	recovered  bool // limits and errors are over for good
}

// An outcome is how a turn ended, as the variable of that name has it.
type outcome string

const (
	replaced    outcome = "" // another prompt steered it
	done        outcome = "done"
	interrupted outcome = "interrupted"
	failed      outcome = "error"
	limited     outcome = "limit"
)

// busy reports whether the engine is at work on a prompt.
func (m *Machine) busy() bool { return m.turn.active || len(m.intake.prompts) > 0 }

func (m *Machine) begin(p *prompt) {
	script := m.plainTurn()
	if p.Subagent != nil {
		script.Reply = driver.AfterBackground
	} else {
		script = m.script.Next(p.Text)
		m.values["topic"] = cmp.Or(m.values["topic"], p.Typed[:min(len(p.Typed), 256)])
		m.sayScreen("prompt", p.Typed)
	}
	m.activate(script, p.Typed)
	m.turn.count++
	m.values["prompt"] = p.Typed
	m.unset("reply", "error", "tool", "output", "continued")
	m.consult("prompt", protocol.Event{Kind: protocol.Began, Prompt: p.Prompt}, turnBatch, func(protocol.Verdict) {
		m.after(script.For, turnBatch, m.nextStep)
	})
}

// activate makes the engine busy.
func (m *Machine) activate(script driver.Turn, prompt string) {
	t := &m.turn
	m.endTurn(replaced)
	t.script = script
	t.prompt = prompt
	t.began = m.now
	t.done = 0
	t.active = true
	m.noteState()
	m.animate()
}

// goesWrong carries out the script's failure, if it is due.
func (m *Machine) goesWrong() bool {
	s := &m.turn.script
	switch {
	case m.turn.done != s.FailsAfter:
		return false
	case s.Hang:
	case s.Crash != nil:
		m.quit(tty.Exit{Status: *s.Crash}, "Fatal error: "+m.Name+" crashed.\n")
	case s.Limit != "" && !m.turn.recovered:
		m.hitLimit()
	case s.Error != 0 && !m.turn.recovered:
		m.fail(s.Error)
	default:
		return false
	}
	return true
}

func (m *Machine) hitLimit() {
	const tooManyRequests = 429
	form := m.turn.script.Limit
	m.values["error"] = strconv.Itoa(tooManyRequests)
	m.scheduleRecovery()
	if form != "silent" {
		m.sayScreen("limit", "")
		m.endInFailure(limited, protocol.Event{Kind: protocol.Failed, Status: tooManyRequests, Limit: true})
	}
	if form == "menu" {
		m.open(m.Dialog("limit"))
	}
	m.turn.blocked = true
}

func (m *Machine) fail(status int) {
	m.values["error"] = strconv.Itoa(status)
	m.scheduleRecovery()
	if slices.Contains(m.turn.script.Retries, status) {
		m.values["retrying"] = yes
		return
	}
	m.sayScreen("error", "")
	m.endInFailure(failed, protocol.Event{Kind: protocol.Failed, Status: status})
	m.nextPrompt()
}

func (m *Machine) endInFailure(how outcome, e protocol.Event) {
	m.endTurn(how)
	m.record(journal.Event{Kind: journal.Turn, Name: journal.Failed})
	m.announce(e)
	if m.phase == headless {
		m.conclude(1)
	}
}

// scheduleRecovery ends limits and errors in time, and takes up the turn that was held by one.
func (m *Machine) scheduleRecovery() {
	t := &m.turn
	if t.script.Recover == 0 {
		return
	}
	m.after(t.script.Recover, lifeBatch, func() {
		held := t.blocked || m.values["retrying"] != ""
		t.recovered = true
		t.blocked = false
		if !held {
			return
		}
		if m.dialog != nil && m.dialog.Name == "limit" {
			m.dialog = m.dialog.under
		}
		t.active = true
		m.unset("retrying", "error")
		m.nextStep()
	})
}

func (m *Machine) reply() {
	s := &m.turn.script
	text := s.Expand(s.Reply)
	if m.set.staleSpinner {
		m.sayFrozen("status")
	}
	m.values["reply"] = text
	m.turn.streaming = true
	m.flood(s.Flood, func() {
		m.sayScreen("reply", text)
		m.reachThen("reply", turnBatch, func() {
			m.after(s.Stream, turnBatch, func() { m.stop(text) })
		})
	})
}

// stop ends a turn, unless a hook asks for more work.
func (m *Machine) stop(reply string) {
	stopping := protocol.Event{
		Kind:      protocol.Replied,
		Text:      reply,
		Continued: m.values["continued"] != "",
		Subagents: m.subagentCalls(),
	}
	m.consult("stop", stopping, turnBatch, func(v protocol.Verdict) {
		if v.Decision != protocol.Deny {
			m.complete(protocol.Event{Kind: protocol.Completed, Text: reply, Verdict: v})
			return
		}
		m.values["continued"] = yes
		m.turn.streaming = false
		m.announce(protocol.Event{Kind: protocol.SentBack, Verdict: v})
		m.after(max(m.Turn.For, time.Millisecond), turnBatch, m.reply)
	})
}

// complete ends a turn well. With subagents at work, the journal waits for the turn in which the last is heard from.
func (m *Machine) complete(e protocol.Event) {
	m.endTurn(done)
	e.Subagents = m.subagentCalls()
	m.announce(e)
	unheard := slices.ContainsFunc(m.turn.queue, func(p *prompt) bool { return p.Subagent != nil })
	if len(m.subagents) > 0 || unheard {
		m.sayScreen("pending", "")
		m.startSubagents()
	} else {
		m.sayScreen("done", "")
		m.record(journal.Event{Kind: journal.Turn, Name: journal.Completed, Text: e.Text})
		if m.phase == headless {
			m.conclude(0)
		}
	}
	m.nextPrompt()
}

func (m *Machine) interrupt() {
	if !m.turn.active {
		m.abandonIntake()
		return
	}
	m.sayScreen("interrupted", "")
	m.abort(protocol.Event{Kind: protocol.Interrupted})
	m.nextPrompt()
}

// recall takes a prompt back into the input box, unless its turn has already done something.
func (m *Machine) recall() {
	switch {
	case !m.turn.active:
		for _, text := range m.abandonIntake() {
			m.draft.insert(m.clean(text))
		}
	case slices.ContainsFunc(m.turn.script.Steps[:m.turn.done], func(s driver.Step) bool { return s.Kind != driver.Wait }):
		m.interrupt()
	default:
		m.view.forget(m.turn.prompt)
		m.draft.insert(m.clean(m.turn.prompt))
		m.abort(protocol.Event{Kind: protocol.Interrupted, Recalled: true})
	}
}

func (m *Machine) abort(e protocol.Event) {
	t := &m.turn
	e.Call = t.call
	if t.streaming {
		e.Text = m.values["reply"]
	}
	if !t.compacting {
		m.record(journal.Event{Kind: journal.Turn, Name: journal.Interrupted})
	}
	m.endTurn(interrupted)
	m.announce(e)
}

func (m *Machine) endTurn(how outcome) {
	t := &m.turn
	m.cancel(turnBatch, permissionBatch, frameBatch)
	m.closeDialogOf(t.call)
	t.call = nil
	t.awaits = ""
	t.active = false
	t.compacting = false
	t.streaming = false
	t.blocked = false
	m.values["outcome"] = string(how)
	m.unset("retrying")
	if how != done && how != replaced {
		m.startSubagents()
	}
}
