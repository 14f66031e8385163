package server

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
)

// Limits on what waits for a slow client. Past the first, its panes wait for it
// while it still reads. Past the second, it is sent away.
const (
	congestedBacklog = 1 << 20
	maxBacklog       = 16 << 20
)

// controlState is the part of a Client that only control mode uses.
type controlState struct {
	partial       []byte         // of a line of input
	paneStates    map[int]string // "off" or "pause", by pane id
	pauseAfter    int            // seconds, of the flag of that name
	subscriptions []*subscription
	cancelPoll    func() // set while subscriptions are due to be checked
}

func (c *Client) controlInput(data []byte, end bool) {
	c.partial = append(c.partial, data...)
	for more := bytes.IndexByte(data, '\n') >= 0; more && !end; {
		line, rest, found := bytes.Cut(c.partial, []byte("\n"))
		more = found
		if found {
			c.partial = rest
			end = len(line) == 0
			c.controlLine(string(line))
		}
	}
	if end || len(c.partial) > wire.MaxSize {
		c.onInput = nil
		c.leave("")
	}
}

func (c *Client) controlLine(line string) {
	list, err := c.srv.parser().Script(line)
	state := &runState{control: true}
	if err == nil {
		c.queue.enqueue(nil, 0, list, state)
		return
	}
	c.queue.insert(nil, &item{state: state, do: func(call *call) error {
		now := c.srv.sys.Now()
		call.guard("begin", now)
		c.writeLine("parse error: " + err.Error())
		call.guard("error", now)
		return nil
	}})
}

// tell sends a control client the notification for an event, if there is one.
func (c *Client) tell(e *event) {
	if !c.control || c.finished() {
		return
	}
	switch e.name {
	case "pane-mode-changed":
		c.notice("%%pane-mode-changed %%%d", e.pane.id)
	case "window-pane-changed":
		if p := e.window.active; p != nil {
			c.notice("%%window-pane-changed @%d %%%d", e.window.id, p.id)
		}
	case "client-detached":
		c.notice("%%client-detached %s", e.client.name)
	case "session-renamed":
		c.notice("%%session-renamed $%d %s", e.session.id, e.session.name)
	case "session-created", "session-closed":
		c.notice("%%sessions-changed")
	case "session-window-changed":
		if l := e.session.current; l != nil {
			c.notice("%%session-window-changed $%d @%d", e.session.id, l.window.id)
		}
	case "paste-buffer-changed", "paste-buffer-deleted":
		c.notice("%%%s %s", e.name, e.buffer)
	default:
		if c.session != nil {
			c.tellAttached(e)
		}
	}
}

func (c *Client) tellAttached(e *event) {
	l := c.session.firstLinkTo(e.window)
	prefix := ""
	if l == nil {
		prefix = "unlinked-"
	}
	switch e.name {
	case "window-linked":
		c.notice("%%%swindow-add @%d", prefix, e.window.id)
	case "window-unlinked":
		c.notice("%%%swindow-close @%d", prefix, e.window.id)
	case "window-renamed":
		c.notice("%%%swindow-renamed @%d %s", prefix, e.window.id, e.window.name)
	case "window-layout-changed":
		if l != nil {
			w := e.window
			c.notice("%%layout-change @%d %s %s %s", w.id, w.layoutText(&w.tree), w.layoutText(w.visibleLayout()), l.flags())
		}
	case "client-session-changed":
		if s := e.client.session; s != nil && e.client == c {
			c.notice("%%session-changed $%d %s", s.id, s.name)
		} else if s != nil {
			c.notice("%%client-session-changed %s $%d %s", e.client.name, s.id, s.name)
		}
	}
}

func (c *Client) notice(text string, args ...any) { c.writeLine(fmt.Sprintf(text, args...)) }

func (c *Client) wantsOutput(p *pane) bool {
	return c.control && c.session != nil && c.exit == nil && !c.flags["no-output"] && c.paneStates[p.id] == "" &&
		c.session.linkTo(p.window) != nil
}

func (c *Client) congested() bool {
	backlog, moving := c.conn.Backlog()
	return backlog > congestedBacklog && moving
}

func (c *Client) sendOutput(p *pane, data []byte) {
	if !c.wantsOutput(p) {
		return
	}
	backlog, moving := c.conn.Backlog()
	line := fmt.Appendf(nil, "%%output %%%d ", p.id)
	switch {
	case c.flags["pause-after"] && backlog > congestedBacklog && !moving:
		c.setPaneState(p, "pause")
		return
	case backlog > maxBacklog:
		c.leave("too far behind")
		return
	case c.flags["pause-after"]:
		line = fmt.Appendf(nil, "%%extended-output %%%d 0 : ", p.id)
	}
	c.writeLine(string(appendOctal(line, data)))
}

// setPaneState turns a pane's output on or off, or pauses or continues it.
func (c *Client) setPaneState(p *pane, state string) {
	if c.paneStates == nil {
		c.paneStates = map[int]string{}
	}
	switch was := c.paneStates[p.id]; {
	case state == "off", state == "pause" && was != state:
		c.paneStates[p.id] = state
	case state == "on" && was == "off", state == "continue" && was == "pause":
		delete(c.paneStates, p.id)
	default:
		return
	}
	if state == "pause" || state == "continue" {
		c.notice("%%%s %%%d", state, p.id)
	}
}

// A subscription is a format whose changes a control client is told of.
type subscription struct {
	name   string
	what   string // a pane, a window, all of either, or else the session
	format string
	last   map[string]string // by what the notification is about
}

// turn orders the kinds of subscription: the session, one pane or window, all panes and all windows.
func (s *subscription) turn() int {
	switch {
	case s.what == "@*":
		return 3
	case s.what == "%*":
		return 2
	case strings.HasPrefix(s.what, "@") || strings.HasPrefix(s.what, "%"):
		return 1
	}
	return 0
}

// subscribe takes NAME:WHAT:FORMAT, or a NAME alone to remove.
func (c *Client) subscribe(text string) {
	parts := strings.SplitN(text, ":", 3)
	if len(parts) == 2 {
		return
	}
	c.subscriptions = slices.DeleteFunc(c.subscriptions, func(s *subscription) bool { return s.name == parts[0] })
	if len(parts) == 3 {
		c.subscriptions = append(c.subscriptions, &subscription{
			name:   parts[0],
			what:   parts[1],
			format: parts[2],
			last:   map[string]string{},
		})
		slices.SortFunc(c.subscriptions, func(a, b *subscription) int { return strings.Compare(a.name, b.name) })
	}
	c.pollSubscriptions()
}

func (c *Client) pollSubscriptions() {
	if c.cancelPoll != nil || len(c.subscriptions) == 0 {
		return
	}
	c.cancelPoll = c.srv.after(time.Second, func() {
		c.cancelPoll = nil
		if c.session != nil {
			due := slices.Clone(c.subscriptions)
			if !c.srv.has(quirk.SubscriptionsByName) {
				slices.SortStableFunc(due, func(a, b *subscription) int { return a.turn() - b.turn() })
			}
			for _, sub := range due {
				c.check(sub)
			}
			c.pollSubscriptions()
		}
	})
}

func (c *Client) check(sub *subscription) {
	s := c.session
	report := func(t target, about string) {
		value := c.srv.scopeOf(c, t).expand(sub.format)
		if last, seen := sub.last[about]; !seen || last != value {
			sub.last[about] = value
			c.notice("%%subscription-changed %s $%d %s : %s", sub.name, s.id, about, value)
		}
	}
	if !strings.HasPrefix(sub.what, "@") && !strings.HasPrefix(sub.what, "%") {
		report(target{s: s}, "- - -")
	}
	for _, l := range s.links {
		about := fmt.Sprintf("@%d %d ", l.window.id, l.index)
		if sub.what == "@*" || idIn(sub.what, "@") == l.window.id {
			report(target{s: s, link: l}, about+"-")
		}
		for _, p := range l.window.panes {
			if sub.what == "%*" || sub.what == p.ref() && p.proc != nil {
				report(l.target().withPane(p), about+p.ref())
			}
		}
	}
}

// reportsConfig reports whether the client takes configuration errors as notifications.
func (c *Client) reportsConfig() bool {
	return c != nil && c.control && !c.srv.has(quirk.NoControlMessages)
}
