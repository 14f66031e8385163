package server

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/format"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// listed prints one line of a listing, by -F or the fallback, unless -f leaves it out.
func (c *call) listed(sc *scope, line int, fallback string) {
	sc = sc.with("line", strconv.Itoa(line))
	if test, ok := c.Lookup('f'); !ok || format.True(sc.expand(test)) {
		c.print(sc.expand(c.GetOr('F', fallback)))
	}
}

// lineNumber is the variable line for one of so many windows or panes.
func (c *call) lineNumber(i, count int) int {
	if c.has(quirk.LineIsCount) {
		return count
	}
	return i
}

func listSessions(c *call) error {
	const text = "#{session_name}: #{session_windows} windows (created #{t:session_created})" +
		"#{?session_grouped, (group #{session_group}),}#{?session_attached, (attached),}"
	o, err := c.order()
	if err != nil {
		return err
	}
	for i, s := range sorted(c.srv.sessions, o) {
		c.listed(c.scope(nil, target{s: s}), i, text)
	}
	return nil
}

func (s *Server) allLinks() (links []*link) {
	for _, each := range s.sessions {
		links = append(links, each.links...)
	}
	return links
}

func listWindows(c *call) error {
	const common = "#{window_index}: #{window_name}#{window_raw_flags} (#{window_panes} panes) " +
		"[#{window_width}x#{window_height}] "
	o, err := c.order()
	if err != nil {
		return err
	}
	links := c.target.s.links
	text := common + "[layout #{window_layout}] #{window_id}#{?window_active, (active),}"
	if c.Has('a') {
		links = c.srv.allLinks()
		text = "#{session_name}:" + common
	}
	for _, l := range sorted(links, o) {
		line := c.lineNumber(slices.Index(l.session.links, l), len(links))
		c.listed(c.scope(nil, target{s: l.session, link: l}), line, text)
	}
	return nil
}

func listPanes(c *call) error {
	const common = "#{pane_index}: [#{pane_width}x#{pane_height}" +
		"#{?pane_floating_flag, #{pane_x}#,#{pane_y}#,#{pane_z},}] " +
		"[history #{history_size}/#{history_limit}, #{history_bytes} bytes] " +
		"#{pane_id}#{?pane_active, (active),}#{?pane_dead, (dead),}"
	o, err := c.order()
	if err != nil {
		return err
	}
	links := []*link{c.target.link}
	text := common
	if c.Has('a') {
		links = c.srv.allLinks()
		text = "#{session_name}:#{window_index}." + common
	} else if c.Has('s') {
		links = c.target.s.links
		text = "#{window_index}." + common
	}
	for _, l := range links {
		for i, p := range sorted(l.window.panes, o) {
			c.listed(c.scope(nil, l.target().withPane(p)), c.lineNumber(i, len(l.window.panes)), text)
		}
	}
	return nil
}

func listClients(c *call) error {
	const text = "#{client_name}: #{session_name} [#{client_width}x#{client_height} #{client_termname}] " +
		"#{?client_flags,(#{client_flags}),}"
	o, err := c.order()
	if err != nil {
		return err
	}
	wanted := func(x *Client) bool { return x.session != nil && (!c.Has('t') || x.session == c.target.s) }
	for i, client := range sorted(filter(c.srv.clients, wanted), o) {
		c.listed(c.scope(client, target{}), i, text)
	}
	return nil
}

func listBuffers(c *call) error {
	o, err := c.order()
	if err != nil {
		return err
	}
	for i, b := range sorted(c.srv.buffers, o) {
		sc := c.scope(nil, target{})
		sc.buffer = b
		c.listed(sc, i, `#{buffer_name}: #{buffer_size} bytes: "#{buffer_sample}"`)
	}
	return nil
}

func listCommands(c *call) error {
	specs := slices.Collect(c.srv.version.Specs())
	if name := c.Arg(0); len(c.Args) > 0 && c.has(quirk.ExactCommandListed) {
		specs = filter(specs, func(s *lang.Spec) bool { return s.Name == name || s.Alias == name && name != "" })
	} else if len(c.Args) > 0 {
		spec, err := c.srv.version.Find(name)
		if err != nil {
			return err
		}
		specs = []*lang.Spec{spec}
	}
	text := c.GetOr('F', "#{command_list_name}#{?command_list_alias, (#{command_list_alias}),} #{command_list_usage}")
	for _, s := range specs {
		sc := c.scope(nil, target{}).
			with("command_list_name", s.Name).
			with("command_list_alias", s.Alias).
			with("command_list_usage", s.Usage)
		if line := sc.expand(text); line != "" {
			c.print(line)
		}
	}
	return nil
}

// delay reads -d, in milliseconds.
func (c *call) delay(fallback time.Duration) (time.Duration, error) {
	text, ok := c.Lookup('d')
	if !ok {
		return fallback, nil
	}
	ms, err := libc.Number(text, 0, math.MaxUint32&math.MaxInt)
	if err != nil {
		return 0, fmt.Errorf("delay %w", err)
	}
	return time.Duration(ms) * time.Millisecond, nil
}

func displayMessage(c *call) error {
	delay, err := c.delay(defaultDelay)
	switch {
	case c.Has('I') && c.target.p == nil:
		return nil
	case c.Has('I'):
		return c.feed(c.target.p)
	case c.Has('F') && len(c.Args) > 0:
		return errors.New("only one of -F or argument must be given")
	case err != nil:
		return err
	}
	client := c.tc
	if client == nil || client.session != c.target.s {
		client = nil
		if c.target.s != nil {
			client = c.srv.bestClient(c.target.s)
		}
	}
	sc := c.scope(client, c.target)
	if c.Has('a') {
		c.printVariables(sc)
		return nil
	}
	const usual = "[#{session_name}] #{window_index}:#{window_name}, current pane #{pane_index} - (%H:%M %d-%b-%y)"
	text := c.GetOr('F', usual)
	if len(c.Args) > 0 {
		text = c.Arg(0)
	}
	if c.Has('v') && !c.Has('l') {
		text = format.Trace(sc, text, c.print)
	} else if !c.Has('l') {
		text = sc.expandTime(text)
	}
	switch {
	case c.client == nil:
		c.report(errors.New(text))
	case c.Has('p'):
		c.print(text)
	case c.tc == nil:
	case !c.tc.control:
		c.tc.showMessage(text, delay)
	case !c.has(quirk.NoControlMessages):
		c.tc.print("%message " + text)
	}
	return nil
}

func (c *call) printVariables(sc *scope) {
	for _, v := range formatVariables() {
		if value, ok := sc.valueOf(&v); ok && v.since <= c.srv.version {
			c.print(v.name + "=" + value)
		}
	}
	c.print("command=" + c.Name)
}
