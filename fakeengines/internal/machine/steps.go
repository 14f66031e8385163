package machine

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/protocol"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// nextStep carries out the script's next step, or else replies. Each step calls it again when it is done.
func (m *Machine) nextStep() {
	t := &m.turn
	if !t.active || m.phase >= leaving || m.goesWrong() {
		return
	}
	if t.done == len(t.script.Steps) {
		m.reply()
		return
	}
	step := t.script.Steps[t.done]
	t.done++
	switch text := t.script.Expand(step.Text); step.Kind {
	case driver.Say:
		m.sayScreen("reply", text)
		m.announce(protocol.Event{Kind: protocol.Said, Text: text})
		m.nextStep()
	case driver.Wait:
		m.record(journal.Event{Kind: journal.Waiting, Name: text})
		t.awaits = text
		m.endWait()
	default:
		m.beginCall(step)
	}
}

// endWait goes on with a turn whose label has been released.
func (m *Machine) endWait() {
	if m.turn.awaits != "" && slices.Contains(m.released, m.turn.awaits) {
		m.turn.awaits = ""
		m.nextStep()
	}
}

// beginCall makes a step into a tool call.
func (m *Machine) beginCall(step driver.Step) {
	script := &m.turn.script
	c := &protocol.Call{ID: m.newID(), Kind: step.Kind, Text: script.Expand(step.Text), Began: m.now}
	m.turn.call = c
	switch step.Kind {
	case driver.Run:
		c.Text = step.Text // values reach it as variables, so that they are never code
	case driver.Approval, driver.WriteFile:
		c.Content = script.Expand(step.Detail)
	case driver.Ask:
		c.Choices = script.Choices(step)
	case driver.Background:
		c.Text = protocol.BackgroundTask
		c.For = step.For
	case driver.MCP:
		m.beginToolCall(c, step)
		return
	}
	if step.Kind == driver.WriteFile {
		c.Text = cmp.Or(m.path(c.Text), c.Text)
	}
	m.propose(c)
}

// carryOut does what an allowed call asks for, unless a hook stops it at the last moment.
func (m *Machine) carryOut(c *protocol.Call) {
	m.runHooks(m.tell(protocol.Event{Kind: protocol.Starting, Call: c}), turnBatch, func(v protocol.Verdict) {
		if v.Refuses() {
			m.refuseCall(c, journal.ByHook, v)
		} else {
			m.perform(c)
		}
	})
}

func (m *Machine) perform(c *protocol.Call) {
	c.Allowed = true
	c.Began = m.now
	switch c.Kind {
	case driver.Ask:
		m.finishCall(c)
	case driver.Run:
		m.runCommand(c)
	case driver.MCP:
		m.callTool(c)
	case driver.WriteFile:
		m.write(c)
	case driver.Approval:
		c.Output = c.Content
		m.sayScreen("tool", c.Text)
		m.finishCall(c)
	case driver.Background:
		m.subagents = append(m.subagents, &subagent{call: c})
		m.sayScreen("delegated", c.Text)
		m.finishCall(c)
	}
}

func (m *Machine) runCommand(c *protocol.Call) {
	shell := "/bin/bash" // which the real engines use
	if !m.sys.Exists(shell) {
		shell = "/bin/sh"
	}
	command := &driver.Command{
		Purpose: "the step run=" + c.Text,
		Argv:    []string{shell, "-c", c.Text},
		Env:     slices.Concat(m.childEnv(), m.turn.script.Variables()),
		Dir:     m.Value("cwd"),
		Merged:  true,
	}
	m.start(driver.Job{Command: command}, turnBatch, func(r driver.Result) {
		c.Output = r.Output
		c.Status = r.Status
		if r.Err != nil {
			m.breakCall(c, r.Err)
			return
		}
		m.record(journal.Event{Kind: journal.Ran, Text: c.Text, Status: &r.Status, Output: c.Trimmed()})
		m.sayScreen("tool", c.Text)
		m.finishCall(c)
	})
}

func (m *Machine) write(c *protocol.Call) {
	if err := m.sys.WriteFile(c.Text, []byte(c.Content)); err != nil {
		m.breakCall(c, err)
		return
	}
	m.record(journal.Event{Kind: journal.Wrote, Name: c.Text})
	m.sayScreen("wrote", strings.TrimPrefix(c.Text, m.Value("cwd")+"/"))
	m.finishCall(c)
}

// breakCall ends a call that the test asked for and that could not be made, which fails the run.
func (m *Machine) breakCall(c *protocol.Call, err error) {
	step := m.turn.script.Steps[m.turn.done-1]
	m.record(journal.Event{Kind: journal.Broken, Reason: string(step.Kind) + "=" + step.Text + ": " + err.Error()})
	c.Output = err.Error()
	c.Status = 1
	m.finishCall(c)
}

// finishCall hands a call's result to the screen, the record and the hooks, and goes on.
func (m *Machine) finishCall(c *protocol.Call) {
	m.turn.call = nil
	if c.Output != "" || c.Kind != driver.WriteFile && c.Kind != driver.Background { // those two have no result
		m.turn.script.SetOutput(c.Output)
	}
	m.values["output"] = c.Trimmed()
	if c.Kind != driver.Ask && c.Trimmed() != "" {
		m.sayScreen("output", m.clean(firstLines(c.Trimmed())))
	}
	var pause time.Duration
	if c.Kind == driver.Approval && c.Allowed {
		pause = m.Turn.For // in which the command seems to run
	}
	next := func(v protocol.Verdict) {
		if v.Decision == protocol.Halt {
			m.complete(protocol.Event{Kind: protocol.Completed, Verdict: v})
			return
		}
		m.after(pause, turnBatch, m.nextStep)
	}
	returned := protocol.Event{Kind: protocol.Returned, Call: c}
	if c.Allowed {
		m.consult("tool-done", returned, turnBatch, next)
	} else {
		m.runHooks(m.tell(returned), turnBatch, next)
	}
}

// firstLines is as much of a result as an engine shows.
func firstLines(text string) string {
	const mostLines, mostBytes = 8, 2048
	lines := strings.SplitN(strings.ToValidUTF8(text[:min(len(text), mostBytes)], ""), "\n", mostLines+1)
	if len(lines) > mostLines {
		lines[mostLines] = "…"
	}
	return strings.Join(lines, "\n")
}

// A subagent is background work that has not been heard from yet.
type subagent struct {
	call    *protocol.Call
	started bool // its time runs, which it does from the end of the turn that asked for it
}

func (m *Machine) subagentCalls() (calls []*protocol.Call) {
	for _, s := range m.subagents {
		calls = append(calls, s.call)
	}
	return calls
}

func (m *Machine) startSubagents() {
	for _, s := range m.subagents {
		if !s.started {
			s.started = true
			m.after(max(s.call.For, time.Millisecond), lifeBatch, func() { m.inOrder(func() { m.hearFrom(s) }) })
		}
	}
}

// hearFrom is the chore that tells the model that a subagent has ended.
func (m *Machine) hearFrom(s *subagent) {
	ended := protocol.Event{Kind: protocol.SubagentEnded, Call: s.call, Subagents: m.subagentCalls()}
	m.runHooks(m.tell(ended), lifeBatch, func(protocol.Verdict) {
		m.subagents = slices.DeleteFunc(m.subagents, func(other *subagent) bool { return other == s })
		m.sayScreen("reported", s.call.Text)
		m.enqueue(&prompt{Prompt: protocol.Prompt{Subagent: s.call}})
		m.nextPrompt()
		m.nextChore()
	})
}
