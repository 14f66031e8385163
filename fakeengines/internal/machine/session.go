package machine

import (
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/protocol"
)

// compactTime is how long a summary of the conversation takes: long enough for a caller to see the engine busy.
const compactTime = 300 * time.Millisecond

// recordLag is how late record=late writes.
const recordLag = 2 * time.Second

// settings are the user's own settings for the engine. They are read once, after the gates that may change them.
func (m *Machine) settings() *protocol.Settings {
	if m.configured != nil {
		return m.configured
	}
	s := m.protocol.Configure()
	for _, source := range m.texts(m.Hooks.From) {
		s.AddHooks(protocol.Document(host{m}, source), time.Second)
	}
	if m.phase >= running {
		m.configured = s
	}
	return s
}

// openSession is the first chore: the moment `ready`, the MCP servers, and the hooks of the session's start.
func (m *Machine) openSession() {
	m.inOrder(func() {
		m.reachThen("ready", lifeBatch, func() {
			m.opened = true
			m.connectServers()
			source := protocol.Startup
			if m.Value("resumed") != "" {
				source = protocol.Resume
			}
			hooks := m.tell(protocol.Event{Kind: protocol.Opened, Text: source})
			m.runHooks(hooks, lifeBatch, func(protocol.Verdict) { m.nextChore() })
		})
	})
}

// whenIdle carries out one of the engine's own commands, now or after the turn.
func (m *Machine) whenIdle(command func()) {
	if m.turn.active {
		m.turn.queue = append(m.turn.queue, &prompt{command: command})
	} else if m.opened {
		command()
	}
}

// renew ends the conversation, and begins one with a new id.
func (m *Machine) renew() {
	m.whenIdle(func() {
		m.announce(protocol.Event{Kind: protocol.Closing, Text: protocol.Clear})
		m.values["uuid"] = m.newID()
		delete(m.values, "fresh-session")
		m.values["session"] = m.Value("fresh-session")
		m.unset("resumed", "topic")
		m.announce(protocol.Event{Kind: protocol.Opened, Text: protocol.Clear})
	})
}

// compact keeps the engine busy while it sums the conversation up.
func (m *Machine) compact() {
	_, instructions, _ := strings.Cut(strings.TrimSpace(m.values["text"]), " ")
	m.whenIdle(func() {
		m.activate(m.plainTurn(), "")
		m.turn.compacting = true
		finish := func(protocol.Verdict) {
			m.endTurn(done)
			m.nextPrompt()
		}
		m.runHooks(m.tell(protocol.Event{Kind: protocol.Compacting, Text: instructions}), turnBatch,
			func(v protocol.Verdict) {
				if v.Refuses() {
					finish(v)
					return
				}
				m.after(compactTime, turnBatch, func() {
					m.sayScreen("compacted", "")
					m.runHooks(m.tell(protocol.Event{Kind: protocol.Compacted, Text: m.Turn.Reply}), turnBatch, finish)
				})
			})
	})
}

// customCommand returns the prompt that one of the user's own slash commands stands for, if text is one.
func (m *Machine) customCommand(text string) string {
	line, slash := strings.CutPrefix(strings.TrimSpace(text), "/")
	end := strings.IndexAny(line+" ", " \n")
	if !slash || strings.ContainsAny(line[:end], "/.") || m.settings().Command == nil {
		return ""
	}
	return m.settings().Command(line[:end], strings.TrimSpace(line[end:]))
}

// A host is a Machine as its protocol sees it.
type host struct{ m *Machine }

func (h host) Files() driver.Files       { return h.m.sys }
func (h host) Launch() driver.Launch     { return h.m.launch }
func (h host) Value(name string) string  { return h.m.Value(name) }
func (h host) Flag(name string) []string { return h.m.line.Flags[name] }
func (h host) Arguments() []string       { return h.m.line.Arguments }
func (h host) Path(name string) string   { return h.m.path(name) }
func (h host) Now() time.Time            { return h.m.now }
func (h host) NewID() string             { return h.m.newID() }
func (h host) Print(text string)         { h.m.print(text) }
func (h host) Notify(argv []string)      { h.m.notify(argv) }

func (h host) Save(file string, data []byte) error { return h.m.sys.WriteFile(h.m.path(file), data) }

func (h host) Connection(server string) *driver.Result {
	if link := h.m.connections[server]; link != nil {
		return link.result
	}
	return nil
}

func (h host) Write(w driver.Write) {
	m := h.m
	w.Path = m.path(w.Path)
	var delay time.Duration
	switch m.set.record {
	case "missing":
		return
	case "late":
		delay = recordLag
	case "torn":
		w.Data = w.Data[:len(w.Data)/2]
	case "unknown":
		w.Data = []byte(
			strings.NewReplacer(`"type":"`, `"type":"new-`, `"status":"`, `"status":"new-`).Replace(string(w.Data)))
	}
	if w.Path != "" {
		m.after(delay, lifeBatch, func() { m.effects.Writes = append(m.effects.Writes, w) })
	}
}
