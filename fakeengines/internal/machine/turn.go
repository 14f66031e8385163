package machine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
)

// turn is the state of the conversation.
type turn struct {
	script    Turn
	prompt    string
	began     time.Time
	count     int
	queue     []string
	active    bool
	streaming bool // the reply is on the screen
	blocked   bool
	recovered bool // limits and errors are over for good
}

// submit sends the draft.
func (m *Machine) submit() { m.submitAs(m.set.busy) }

func (m *Machine) submitAs(busy spec.BusyInput) {
	text := m.prompt()
	switch {
	case strings.TrimSpace(text) == "":
	case m.phase < running:
		m.in.waiting = true
	case m.turn.active && busy == spec.BusyUnsent:
		m.drop(m.in.key.Name, "busy")
	case m.turn.active && busy == spec.BusyDiscard:
		m.drop(text, "busy")
		m.draft = draft{}
	default:
		if !m.turn.active || busy != spec.BusyVisible {
			m.draft = draft{}
		}
		m.accept(text, busy)
	}
}

// accept takes a prompt, which from here on cannot be lost unless a hook refuses it.
func (m *Machine) accept(text string, busy spec.BusyInput) {
	m.values["text"], m.values["prompt"] = text, text
	if m.refused("submit") {
		m.drop(text, "refused")
		m.sayScreen("refused", text)
		return
	}
	if m.turn.active && (busy != spec.BusySteer || m.dialog != nil) {
		m.record(journal.Event{Kind: journal.Submitted, Text: text, Reason: "queued"})
		m.turn.queue, m.values["prompt"] = append(m.turn.queue, text), m.turn.prompt
		return
	}
	m.record(journal.Event{Kind: journal.Submitted, Text: text})
	m.begin(text)
}

// startOneShot waits for the rest of the prompt, if standard input may hold some.
func (m *Machine) startOneShot() {
	m.phase = headless
	m.in.piped = !m.launch.Terminal
	switch wait := m.set.start.PipeWait; {
	case !m.in.piped:
		m.oneShot()
	case wait > 0 && m.Value("argument-prompt") != "":
		m.after(wait, lifeTimer, func() {
			if m.in.piped && len(m.in.held) == 0 {
				m.oneShot()
			}
		})
	}
}

func (m *Machine) oneShot() {
	m.in.piped = false
	text := m.Value("argument-prompt")
	if piped := string(slices.Concat(m.in.held...)); text != "" && piped != "" {
		text += "\n" + piped
	} else {
		text += piped
	}
	m.values["text"], m.values["prompt"] = text, strings.TrimSpace(text)
	m.reach("ready")
	if m.phase == headless {
		m.accept(strings.ToValidUTF8(text, "\ufffd"), "")
	}
	if m.phase == headless && m.turn.count == 0 {
		m.conclude(0)
	}
}

// conclude ends a one-shot run.
func (m *Machine) conclude(status int) {
	m.print(m.screens["result"].Printed(m))
	m.leave(tty.Exit{Status: status}, "")
}

func (m *Machine) begin(prompt string) {
	t := &m.turn
	m.endTurn("")
	t.script = m.set.Turn(prompt)
	t.prompt = prompt
	t.began = m.now
	t.active = true
	t.blocked = false
	t.count++
	m.values["prompt"] = prompt
	m.unset("reply", "error", "tool")
	m.values["topic"] = cmp.Or(m.values["topic"], prompt[:min(len(prompt), 256)])
	m.sayScreen("prompt", prompt)
	m.noteState()
	m.animate()
	m.reach("prompt")
	if !t.script.Hang {
		m.after(t.script.For, turnTimer, m.respond)
	}
}

// respond is the model's first word on a prompt.
func (m *Machine) respond() {
	s := &m.turn.script
	switch {
	case !m.turn.active || m.phase >= leaving:
	case s.Crash != nil:
		m.quit(tty.Exit{Status: *s.Crash}, "Fatal error: "+m.Name+" crashed.\n")
	case s.Limit != "" && !m.turn.recovered:
		m.hitLimit()
	case s.Error != 0 && !m.turn.recovered:
		m.fail(s.Error)
	case s.Approval != "":
		m.callTool(s.Approval)
	default:
		m.reply()
	}
}

func (m *Machine) hitLimit() {
	form := m.turn.script.Limit
	m.values["error"] = "429"
	switch {
	case form == "silent":
	case m.phase == headless:
		m.conclude(1)
	default:
		m.sayScreen("limit", "")
		m.endTurn("limit")
		if form == "menu" {
			m.open(m.Dialog("limit"))
		}
	}
	m.turn.blocked = true
	m.scheduleRecovery()
}

func (m *Machine) fail(status int) {
	m.values["error"] = strconv.Itoa(status)
	switch {
	case slices.Contains(m.Turn.Retries, status):
		m.values["retrying"] = yes
	case m.phase == headless:
		m.conclude(1)
	default:
		m.sayScreen("error", "")
		m.endTurn("error")
		m.nextPrompt()
	}
	m.scheduleRecovery()
}

// scheduleRecovery ends limits and errors in time, and takes up the turn that was held by one.
func (m *Machine) scheduleRecovery() {
	t := &m.turn
	if t.script.Recover == 0 {
		return
	}
	m.after(t.script.Recover, lifeTimer, func() {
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
		m.respond()
	})
}

func (m *Machine) callTool(command string) {
	m.values["tool"], m.values["tool-id"] = command, m.newID()
	approval := m.Dialog("approval")
	switch {
	case m.refused("tool"):
		m.record(journal.Event{Kind: journal.Declined, Choice: "hook", Text: command})
		m.reply()
	case m.Value("unattended") != "" || m.values["permission"] != "":
		m.values["choice"] = "automatic"
		m.approve()
	case m.phase == headless:
		m.record(journal.Event{Kind: journal.Declined, Choice: "automatic", Text: command})
		m.reply()
	default:
		m.open(approval)
		m.reach("approval")
	}
}

func (m *Machine) approve() {
	m.record(journal.Event{Kind: journal.Approved, Choice: m.values["choice"], Text: m.values["tool"]})
	m.sayScreen("tool", m.values["tool"])
	m.reach("tool-done")
	if m.turn.active && m.turn.script.Approval != "" {
		m.after(m.Turn.For, turnTimer, m.reply)
	}
}

func (m *Machine) decline() {
	m.record(journal.Event{Kind: journal.Declined, Choice: m.values["choice"], Text: m.values["tool"]})
	m.interrupt()
}

func (m *Machine) reply() {
	s := &m.turn.script
	if s.Write != "" {
		m.write(s.Write, s.WriteText)
	}
	if m.set.staleSpinner {
		m.sayFrozen("status")
	}
	m.values["reply"] = s.Reply
	m.turn.streaming = true
	m.flood(s.Flood, func() {
		m.sayScreen("reply", s.Reply)
		m.reach("reply")
		stream := s.Stream
		if len(m.hooks) > 0 {
			stream = max(stream, time.Millisecond) // so the reply is painted before a hook looks for it
		}
		m.after(stream, turnTimer, m.stop)
	})
}

func (m *Machine) write(name, text string) {
	file := m.path(name)
	if err := m.sys.WriteFile(file, []byte(text)); err != nil {
		m.record(journal.Event{Kind: journal.Broken, Reason: "write=" + name + ": " + err.Error()})
		return
	}
	m.record(journal.Event{Kind: journal.Wrote, Name: file})
}

// stop ends a turn, unless a hook asks for more work.
func (m *Machine) stop() {
	if m.refused("stop") {
		m.values["continued"] = yes
		m.turn.streaming = false
		m.after(max(m.Turn.For, time.Millisecond), turnTimer, m.reply)
		return
	}
	m.values["continued"] = ""
	m.sayScreen("done", "")
	m.endTurn("done")
	if m.phase == headless {
		m.conclude(0)
	}
	m.nextPrompt()
}

func (m *Machine) interrupt() {
	if m.turn.active {
		m.sayScreen("interrupted", "")
		m.endTurn("interrupted")
		m.nextPrompt()
	}
}

// recall takes a prompt back into the input box.
func (m *Machine) recall() {
	if m.turn.active {
		m.view.forget(m.turn.prompt)
		m.draft.insert(m.clean(m.turn.prompt))
		m.endTurn("interrupted")
	}
}

func (m *Machine) endTurn(outcome string) {
	m.cancel(turnTimer)
	m.cancel(frameTimer)
	m.turn.active = false
	m.turn.streaming = false
	m.turn.blocked = false
	m.values["outcome"], m.values["retrying"] = outcome, ""
}

func (m *Machine) nextPrompt() {
	if t := &m.turn; len(t.queue) > 0 && m.phase == running {
		prompt := t.queue[0]
		t.queue = t.queue[1:]
		if m.set.busy == spec.BusyVisible && m.prompt() == prompt {
			m.draft = draft{}
		}
		m.begin(prompt)
	}
}

// takeDraft journals the draft as something other than a prompt.
func (m *Machine) takeDraft(kind journal.Kind, prefix string) {
	text := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(m.draft.whole()), prefix))
	m.draft = draft{}
	m.record(journal.Event{Kind: kind, Text: text})
}
