package server

import (
	"fmt"
	"slices"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// A logEntry is a line of show-messages. A command is only put into words when that runs.
type logEntry struct {
	when    time.Time
	client  *Client       // or nil
	command *lang.Command // that ran, or nil for a message
	state   *runState     // that command's
	message string
}

func (s *Server) record(e logEntry) {
	e.when = s.sys.Now()
	s.log = append(s.log, e)
	s.log = s.log[max(0, len(s.log)-s.serverOpts.Number("message-limit")):]
}

func showMessages(c *call) error {
	if c.Has('T') && slices.ContainsFunc(c.srv.clients, func(x *Client) bool { return x.terminal != nil }) {
		return unsupported("show-messages -T: an attached terminal's capabilities are not looked up")
	}
	for i, j := range slices.Backward(c.srv.jobs) {
		if c.Has('J') {
			c.print(fmt.Sprintf("Job %d: %s [fd=-1, pid=%d, status=0]", len(c.srv.jobs)-1-i, j.script.Command, j.Pid()))
		}
	}
	if c.Has('T') || c.Has('J') {
		return nil
	}
	var second, stamp string
	for _, e := range slices.Backward(c.srv.log) {
		if when := stringOf(e.when); when != second {
			second = when
			stamp = c.targetScope().with("message_time", when).expand("#{t/p:message_time}: ")
		}
		text := "message: " + e.message
		if e.command != nil && e.state.pressed {
			text = "key " + e.state.key.Name(c.srv.version) + ": " + c.srv.version.Print(*e.command)
		} else if e.command != nil {
			text = "command: " + c.srv.version.Print(*e.command)
		}
		if e.client != nil {
			text = e.client.name + " " + text
		}
		c.print(stamp + text)
	}
	return nil
}
