package machine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/protocol"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
)

// A connection is the engine's link to one MCP server.
type connection struct {
	result  *driver.Result // nil while it is being made
	waiting []func()       // for the result
}

// connectServers starts the servers that the engine starts with.
func (m *Machine) connectServers() {
	for _, server := range m.settings().Servers {
		if !server.Lazy && !server.Remote {
			m.connect(server)
		}
	}
}

func (m *Machine) restartServers() {
	m.whenIdle(func() {
		m.connections = nil
		m.connectServers()
	})
}

func (m *Machine) connect(server protocol.Server) *connection {
	if c := m.connections[server.Name]; c != nil {
		return c
	}
	c := &connection{}
	if m.connections == nil {
		m.connections = map[string]*connection{}
	}
	m.connections[server.Name] = c
	m.start(driver.Job{Connect: &server.Server}, lifeBatch, func(r driver.Result) {
		c.result = &r
		for _, resume := range c.waiting {
			resume()
		}
	})
	return c
}

// beginToolCall waits for the step's server, and proposes the call if the server has the tool.
func (m *Machine) beginToolCall(c *protocol.Call, step driver.Step) {
	var err error
	c.Server, c.Tool, _ = strings.Cut(c.Text, ".")
	c.Input, err = m.turn.script.Input(step)
	if err != nil {
		c.Input = []byte("{}")
		m.tell(protocol.Event{Kind: protocol.Calling, Call: c})
		m.breakCall(c, err)
		return
	}
	server, err := m.findServer(c)
	if err != nil {
		m.missTool(c, err)
		return
	}
	link := m.connect(server)
	connected := func() {
		switch r := link.result; {
		case m.turn.call != c: // the turn was interrupted meanwhile
		case r.Err != nil:
			m.missTool(c, fmt.Errorf("the MCP server %s could not be reached: %w", c.Server, r.Err))
		case r.Tools != nil && !slices.Contains(r.Tools, c.Tool):
			m.missTool(c, fmt.Errorf("the MCP server %s has no tool %q%s", c.Server, c.Tool, suggest.Hint(c.Tool, r.Tools)))
		default:
			m.propose(c)
		}
	}
	if link.result == nil {
		link.waiting = append(link.waiting, connected)
		return
	}
	connected()
}

// findServer finds the call's server, whose own name may hold a dot.
func (m *Machine) findServer(c *protocol.Call) (protocol.Server, error) {
	var known []string
	for _, server := range m.settings().Servers {
		if tool, found := strings.CutPrefix(c.Text, server.Name+"."); found {
			c.Server = server.Name
			c.Tool = tool
			return server, nil
		}
		known = append(known, server.Name)
	}
	if known == nil {
		return protocol.Server{}, fmt.Errorf("%s has no MCP server %q, nor any other", m.Name, c.Server)
	}
	return protocol.Server{}, fmt.Errorf("%s has no MCP server %q%s", m.Name, c.Server, suggest.Hint(c.Server, known))
}

// missTool answers a call of a tool that does not exist. No hook or user is asked about it.
func (m *Machine) missTool(c *protocol.Call, why error) {
	c.Missing = true
	m.tell(protocol.Event{Kind: protocol.Calling, Call: c})
	m.endToolCall(c, driver.Result{Err: why})
}

func (m *Machine) callTool(c *protocol.Call) {
	call := &driver.ToolCall{Server: c.Server, Tool: c.Tool, Input: c.Input}
	m.start(driver.Job{Call: call}, turnBatch, func(r driver.Result) { m.endToolCall(c, r) })
}

func (m *Machine) endToolCall(c *protocol.Call, r driver.Result) {
	c.Output = r.Output
	c.Status = r.Status
	if r.Err != nil {
		c.Output = "Error: " + r.Err.Error()
		c.Status = 1
	}
	m.record(journal.Event{
		Kind:   journal.Called,
		Name:   c.Text,
		Text:   string(c.Input),
		Output: c.Trimmed(),
		Status: &c.Status,
	})
	m.sayScreen("called", c.Text)
	m.finishCall(c)
}
