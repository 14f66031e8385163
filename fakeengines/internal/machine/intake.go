package machine

import (
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/protocol"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// A prompt is something for the engine to do when its turn comes.
type prompt struct {
	protocol.Prompt
	// command, if it is set, is one of the engine's own commands, which waits in the queue as a prompt does.
	command func()
}

// intake is the prompts that have left the input box, and that the hooks have not yet let in.
type intake struct {
	prompts []*prompt
	vetting bool // the hooks of the first are running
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
	p := &prompt{Prompt: protocol.Prompt{Text: text, Typed: text}}
	if expanded := m.customCommand(text); expanded != "" {
		m.record(journal.Event{Kind: journal.Command, Text: strings.TrimSpace(text)})
		p.Text = expanded
	}
	if !m.busy() {
		m.turn.began = m.now
	}
	m.intake.prompts = append(m.intake.prompts, p)
	m.inOrder(func() { m.vet(p, busy) })
}

// vet shows a prompt to the hooks.
func (m *Machine) vet(p *prompt, busy spec.BusyInput) {
	if !slices.Contains(m.intake.prompts, p) { // it was interrupted while it waited
		m.nextChore()
		return
	}
	m.intake.vetting = true
	m.values["text"] = p.Typed
	m.values["prompt"] = p.Typed
	p.Queued = m.turn.active
	m.consult("submit", protocol.Event{Kind: protocol.Submitting, Prompt: p.Prompt}, intakeBatch,
		func(v protocol.Verdict) {
			m.intake.vetting = false
			m.intake.prompts = m.intake.prompts[1:]
			if v.Refuses() {
				m.reject(p, v)
			} else {
				m.admit(p, busy)
			}
			m.nextChore()
		})
}

func (m *Machine) reject(p *prompt, v protocol.Verdict) {
	m.drop(p.Typed, "refused")
	m.values["refuser"] = v.By
	m.sayScreen("refused", p.Typed)
	m.values["text"] = p.Typed
	m.reach("refused")
	m.announce(protocol.Event{Kind: protocol.Rejected, Prompt: p.Prompt, Verdict: v})
	if m.phase == headless {
		m.conclude(0)
	}
}

func (m *Machine) admit(p *prompt, busy spec.BusyInput) {
	steers := busy == spec.BusySteer && m.dialog == nil && m.turn.call == nil && m.turn.awaits == ""
	if m.turn.active && !steers {
		m.record(journal.Event{Kind: journal.Submitted, Text: p.Text, Reason: "queued"})
		m.enqueue(p)
		m.values["prompt"] = m.turn.prompt
		return
	}
	m.record(journal.Event{Kind: journal.Submitted, Text: p.Text})
	p.Queued = false
	p.Steers = m.turn.active
	m.begin(p)
}

func (m *Machine) enqueue(p *prompt) {
	p.Queued = true
	m.turn.queue = append(m.turn.queue, p)
	m.announce(protocol.Event{Kind: protocol.Enqueued, Prompt: p.Prompt})
}

// abandonIntake drops the prompts that the hooks have not yet let in, and returns their texts.
func (m *Machine) abandonIntake() (texts []string) {
	abandoned := m.intake
	m.intake = intake{}
	for _, p := range abandoned.prompts {
		m.drop(p.Typed, "interrupted")
		texts = append(texts, p.Typed)
	}
	if abandoned.vetting {
		m.cancel(intakeBatch)
		m.nextChore()
	}
	return texts
}

// nextPrompt begins whatever waits first in the queue.
func (m *Machine) nextPrompt() {
	t := &m.turn
	for len(t.queue) > 0 && !t.active && m.phase < leaving {
		p := t.queue[0]
		t.queue = t.queue[1:]
		if m.set.busy == spec.BusyVisible && m.prompt() == p.Typed {
			m.draft = draft{}
		}
		if p.command != nil {
			p.command()
		} else {
			m.begin(p)
		}
	}
}

// queuedTexts are the user's prompts that wait in the queue.
func (m *Machine) queuedTexts() (texts []string) {
	for _, p := range m.turn.queue {
		if p.Typed != "" {
			texts = append(texts, p.Typed)
		}
	}
	return texts
}

// takeDraft journals the draft as something other than a prompt.
func (m *Machine) takeDraft(kind journal.Kind, prefix string) {
	text := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(m.draft.whole()), prefix))
	m.draft = draft{}
	m.record(journal.Event{Kind: kind, Text: text})
}
