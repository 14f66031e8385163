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

// checkServers is report, once each MCP server that the engine starts with has answered or failed.
func (m *Machine) checkServers() {
	m.phase = leaving
	m.connectServers()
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
