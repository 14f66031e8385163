package console

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/tmuxsim/tmuxsim/runtime"
)

// maxFrame bounds a message from a viewer, in bytes.
const maxFrame = 1 << 20

// A connection is one viewer's WebSocket.
type connection struct {
	ws       *websocket.Conn
	session  *Session
	viewer   *viewer
	readOnly bool

	heard        bell         // the peer answered a ping
	wantsHistory atomic.Bool  // the page asked for the scrollback
	typed        atomic.Int64 // how many of the viewer's bytes have been dealt with

	// keysLost says that some keys may not have arrived. The rest of their line must not run without them,
	// so later ones are refused too, until the viewer says to resume.
	keysLost bool
}

// A message is a text frame, in either direction.
type message struct {
	Type    EventType `json:"type"`
	Cols    int       `json:"cols,omitempty"`
	Rows    int       `json:"rows,omitempty"`
	Status  *int      `json:"status,omitempty"`
	Message string    `json:"message,omitempty"`
	// KeysLost marks an error about keys.
	KeysLost bool `json:"keys_lost,omitempty"`
}

// connect returns a route that upgrades to a WebSocket and serves it with send.
func (h *handler) connect(send func(*connection, context.Context) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
			http.Error(w, "this route needs a WebSocket", http.StatusUpgradeRequired)
			return
		}
		c := &connection{readOnly: h.isReadOnly(r), heard: newBell()}
		session, release, err := h.open(r.Context(), r.PathValue("name"))
		if err != nil {
			refuse(w, err)
			return
		}
		defer release()
		c.session = session
		c.viewer, err = session.join()
		if err != nil {
			refuse(w, err)
			return
		}
		defer session.leave(c.viewer)
		defer session.releaseSize(c.viewer)
		c.ws, err = websocket.Accept(w, r, &websocket.AcceptOptions{
			InsecureSkipVerify: true, // ServeHTTP has checked the origin, and more strictly
			OnPongReceived:     func(context.Context, []byte) { c.heard.ring() },
		})
		if err == nil {
			c.serve(r.Context(), send, h.PeerTimeout)
		}
	}
}

func (c *connection) serve(
	ctx context.Context, send func(*connection, context.Context) error, peerTimeout time.Duration,
) {
	c.ws.SetReadLimit(maxFrame)
	ctx, cancel := context.WithCancel(ctx)
	var tasks sync.WaitGroup
	tasks.Go(func() { c.receive(ctx); cancel() })
	tasks.Go(func() { c.watchPeer(ctx, peerTimeout); cancel() })
	if send(c, ctx) == nil {
		_ = c.ws.Close(websocket.StatusNormalClosure, "")
	}
	cancel()
	_ = c.ws.CloseNow()
	tasks.Wait()
}

// watchPeer returns once the peer has been silent for too long.
func (c *connection) watchPeer(ctx context.Context, timeout time.Duration) {
	pings := time.NewTicker(timeout/4 + 1)
	defer pings.Stop()
	for heard := time.Now(); time.Since(heard) < timeout; {
		select {
		case <-ctx.Done():
			return
		case <-c.heard:
			heard = time.Now()
		case <-pings.C:
			// An answer counts however late it is, since it may queue behind much output.
			ctx, cancel := context.WithTimeout(ctx, timeout/4)
			_ = c.ws.Ping(ctx)
			cancel()
		}
	}
}

// receive acts on the viewer's frames until the connection ends. A frame that is refused gets an error message.
func (c *connection) receive(ctx context.Context) {
	for {
		kind, data, err := c.ws.Read(ctx)
		if err != nil {
			return
		}
		if err := c.handle(ctx, kind, data); err != nil && !errors.Is(err, ErrClosed) {
			refusal := message{Type: "error", Message: err.Error(), KeysLost: kind == websocket.MessageBinary}
			if c.write(ctx, refusal) != nil {
				return
			}
		}
		if kind == websocket.MessageBinary {
			c.typed.Add(int64(len(data)))
			c.viewer.wake.ring()
		}
	}
}

func (c *connection) handle(ctx context.Context, kind websocket.MessageType, data []byte) error {
	var m message
	if kind == websocket.MessageText {
		if json.Unmarshal(data, &m) != nil {
			return errors.New(
				`a text frame must be JSON such as {"type": "resize", "cols": 80, "rows": 24}; send keys in binary frames`)
		}
	}
	switch {
	case m.Type == "history":
		c.wantsHistory.Store(true)
		c.viewer.wake.ring()
		return nil
	case c.readOnly:
		return errReadOnly
	case kind == websocket.MessageBinary:
		return c.typeKeys(ctx, data)
	case m.Type == "resume":
		c.keysLost = false
		return nil
	case m.Type == EventResize:
		return c.session.claimSize(c.viewer, size{m.Cols, m.Rows})
	}
	return fmt.Errorf("unknown message type %.40q", m.Type)
}

func (c *connection) typeKeys(ctx context.Context, keys []byte) error {
	m, isAgent := c.session.process.(*mirror)
	if !isAgent {
		return c.session.send(ctx, keys)
	}
	if c.keysLost {
		return errors.New(`earlier keys may not have arrived, so these are refused; send {"type": "resume"} to go on`)
	}
	_, err := m.Write(keys)
	if errors.Is(err, runtime.ErrGone) {
		return ErrClosed // the exit follows
	}
	c.keysLost = err != nil && !errors.Is(err, runtime.ErrExited)
	return err
}

func (c *connection) write(ctx context.Context, message any) error {
	data, err := json.Marshal(message)
	if err != nil {
		return err
	}
	return c.ws.Write(ctx, websocket.MessageText, data)
}

// sendBytes serves the raw protocol.
func (c *connection) sendBytes(ctx context.Context) error {
	var err error
	followErr := c.session.follow(ctx, c.viewer, func(e Event) bool {
		switch e.Type {
		case EventOutput:
			err = c.ws.Write(ctx, websocket.MessageBinary, e.Output)
		case EventExit:
			err = c.write(ctx, message{Type: e.Type, Status: &e.ExitStatus})
		default:
			err = c.write(ctx, message{Type: e.Type, Cols: e.Cols, Rows: e.Rows})
		}
		return err == nil
	})
	return errors.Join(followErr, err)
}
