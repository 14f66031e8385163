package machine

import (
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/protocol"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
)

// report has the protocol carry out a subcommand, and exits.
func (m *Machine) report() {
	reporter, can := m.protocol.(protocol.Reporter)
	if !can {
		m.unsupported()
		return
	}
	text, status := reporter.Report()
	m.quit(tty.Exit{Status: status}, text)
}

// checkServers is report, once each approved MCP server has answered or failed. An argument names the only one.
func (m *Machine) checkServers() {
	m.phase = leaving
	for _, server := range m.settings().Servers {
		if only := m.Value("arg1"); !server.Lazy && (only == "" || only == server.Name) {
			m.connect(server)
		}
	}
	for i := range m.jobs {
		m.jobs[i].batch = exitBatch // so that a signal ends the wait
	}
	m.reportWhenConnected()
}

func (m *Machine) reportWhenConnected() {
	for _, link := range m.connections {
		if link.result == nil {
			link.waiting = append(link.waiting, m.reportWhenConnected)
			return
		}
	}
	m.report()
}
