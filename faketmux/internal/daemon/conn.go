package daemon

import (
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/server"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
)

// A conn is the server's end of a client's connection.
type conn struct {
	*stream
	daemon   *daemon
	client   *server.Client
	received []byte       // not yet a whole message
	admitted *wire.Caller // if the call was offered, and so is the server's to record
	began    time.Time    // when it was admitted
}

func (d *daemon) serve(fd int) {
	c := &conn{stream: d.open(fd), daemon: d}
	c.client = d.server.Connect(c)
	c.onEnd = c.client.Lost
	c.onData = c.receive
}

func (c *conn) receive(data []byte) {
	c.received = append(c.received, data...)
	for !c.ended {
		m, size, err := wire.Parse(c.received)
		if err != nil {
			c.client.Lost()
		}
		if size == 0 || err != nil {
			return
		}
		c.received = c.received[size:]
		if m.Kind == wire.Offer {
			c.consider(m.Caller)
		} else {
			c.client.Receive(m)
		}
	}
}

func (c *conn) consider(caller *wire.Caller) {
	if !c.daemon.cfg.Admit(caller, c.daemon.socket) {
		c.Send(wire.Message{Kind: wire.Declined})
		c.client.Lost()
		return
	}
	c.admitted = caller
	c.began = time.Now()
	c.client.Receive(wire.Message{Kind: wire.Hello, Caller: caller})
}

// Send records an offered call before its client can end, so that the caller finds it in the journal.
func (c *conn) Send(m wire.Message) {
	endsCall := m.Kind == wire.Exit && c.admitted != nil && !c.ended
	if endsCall && c.daemon.cfg.Record(c.admitted.Args, c.began, m.N) == nil {
		m.M |= wire.Recorded
	}
	c.queue(m.Append(nil))
}

func (c *conn) Close() { c.closeWhenWritten() }
