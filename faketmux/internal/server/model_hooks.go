package server

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/options"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
)

// An event is something that hooks and control clients hear of, once the
// commands that caused it have run.
type event struct {
	name    string
	about   target // the current target of its hook, if that is still there
	client  *Client
	session *session
	window  *window
	pane    *pane
	buffer  string // its name

	sessionName string  // as it was at the time
	windowName  string  // likewise
	paneWindow  *window // the pane's, in the releases that tell its hooks
}

func (s *Server) post(e event) {
	if it := s.queue.running; it != nil && it.state != nil && it.state.noHooks {
		return
	}
	if e.session != nil {
		e.sessionName = e.session.name
	}
	if e.window != nil {
		e.windowName = e.window.name
		e.window.held++
	}
	if e.pane != nil && !s.has(quirk.PaneHooksLackWindow) {
		e.paneWindow = e.pane.window
		e.windowName = e.paneWindow.name
	}
	s.later(nil, func(c *call) error {
		for _, listener := range s.clients {
			listener.tell(&e)
		}
		if e.window != nil {
			e.window.held--
		}
		return c.runHook(&e)
	})
}

func (s *session) notify(name string) {
	e := event{name: name, session: s}
	if s.current != nil {
		e.about = s.current.target()
	}
	s.srv.post(e)
}

func (s *session) notifyWindow(name string, w *window) {
	e := event{name: name, session: s, window: w}
	if l := s.linkTo(w); l != nil {
		e.about = l.target()
	}
	s.srv.post(e)
}

func (w *window) notify(name string) { w.srv.post(event{name: name, about: w.target(0), window: w}) }

func (p *pane) notify(name string) {
	p.srv.post(event{name: name, about: p.window.target(0).withPane(p), pane: p})
}

func (c *Client) notify(name string) {
	c.srv.post(event{name: name, about: c.srv.targetOfClient(c, 0), client: c})
}

// runHook inserts the commands of an event's hook.
func (c *call) runHook(e *event) error {
	about := e.about
	if !about.valid() {
		about = c.srv.targetOfClient(nil, 0)
	}
	hook := c.srv.sessionOptions(about.s).Get(e.name)
	if hook == nil && about.p != nil {
		hook = about.p.opts.Get(e.name)
	}
	if hook == nil {
		return nil
	}
	items := hook.Items
	if strings.HasPrefix(e.name, "@") && !c.has(quirk.NoUserHooks) {
		list, _ := c.srv.parser().Script(hook.Text) // tmux runs nothing, and says nothing
		items = []options.Item{{Commands: list}}
	}
	if len(items) == 0 {
		return nil
	}
	return c.insertHook(items, &runState{current: about, noHooks: true, variables: c.hookVariables(e)})
}

func (c *call) hookVariables(e *event) map[string]string {
	variables := map[string]string{"hook": e.name}
	if e.client != nil && !c.has(quirk.NoUserHooks) {
		variables["hook_client"] = e.client.name
	}
	if e.session != nil {
		variables["hook_session"] = "$" + strconv.Itoa(e.session.id)
		variables["hook_session_name"] = e.sessionName
	}
	if w := cmp.Or(e.window, e.paneWindow); w != nil {
		variables["hook_window"] = "@" + strconv.Itoa(w.id)
		variables["hook_window_name"] = e.windowName
	}
	if e.pane != nil {
		variables["hook_pane"] = e.pane.ref()
	}
	return variables
}

func (c *call) insertHook(items []options.Item, state *runState) error {
	for _, item := range items {
		if err := c.insert(item.Commands, state); err != nil {
			return err
		}
	}
	return nil
}

func (s *Server) sessionOptions(of *session) *options.Set {
	if of == nil {
		return &s.sessionOpts
	}
	return &of.opts
}

// afterHook inserts the commands of a hook that follows this command.
func (c *call) afterHook(name string, about target) { c.afterHookOf(about.s, name, about) }

// afterHookOf is afterHook for a hook that a session other than the target's may set.
func (c *call) afterHookOf(s *session, name string, about target) {
	items := c.srv.sessionOptions(s).Items(name)
	if len(items) == 0 || c.state().noHooks {
		return
	}
	arguments := strings.TrimPrefix(strings.TrimPrefix(c.srv.version.Print(c.Command), c.Name), " ")
	variables := map[string]string{"hook": name, "hook_arguments": arguments}
	for i, operand := range c.Args {
		variables["hook_argument_"+strconv.Itoa(i)] = operand.Text
	}
	for _, flag := range c.Flags {
		key := "hook_flag_" + string(flag.Letter)
		variables[key] = c.GetOr(flag.Letter, "1")
		for i, value := range c.All(flag.Letter) {
			variables[key+"_"+strconv.Itoa(i)] = value
		}
	}
	// A hook runs before any commands that this one has inserted.
	inserted := c.last
	c.last = c.item
	c.report(c.insertHook(items, &runState{current: about, noHooks: true, variables: variables}))
	if inserted != c.item {
		c.last = inserted
	}
}
