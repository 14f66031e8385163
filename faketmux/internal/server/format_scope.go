package server

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/format"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/options"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/style"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// A scope is what a format is expanded against. Any part may be missing.
type scope struct {
	srv *Server
	target
	client *Client
	buffer *buffer
	kind   lookup     // the most specific part that was asked for
	call   *call      // that is expanding it
	extra  []variable // of a listing or a loop

	last   bool // this is a loop's last turn
	noJobs bool // #() expands to nothing
}

// scopeOf fills in what a target lacks from the client, the session and the window.
func (s *Server) scopeOf(c *Client, t target) *scope {
	sc := &scope{srv: s, client: c, buffer: s.topBuffer()}
	switch {
	case t.p != nil:
		sc.kind = findPane
	case t.link != nil:
		sc.kind = findWindow
	case t.s != nil:
		sc.kind = findSession
	}
	if t.s == nil && c != nil {
		t.s = c.session
	}
	if t.link == nil && t.s != nil {
		t.link = t.s.current
	}
	t.w = nil
	if t.link != nil {
		t.w = t.link.window
		t.p = cmp.Or(t.p, t.w.active)
	} else if t.p != nil {
		t.w = t.p.window
	}
	sc.target = t
	return sc
}

func (p *pane) scope() *scope { return p.srv.scopeOf(nil, target{p: p}) }

func (c *call) scope(client *Client, t target) *scope {
	sc := c.srv.scopeOf(client, t)
	sc.call = c
	return sc
}

func (c *call) targetScope() *scope { return c.scope(c.tc, c.target) }

// expand expands a format against the command's target.
func (c *call) expand(text string) string {
	if !strings.Contains(text, "#") {
		return text
	}
	return c.targetScope().expand(text)
}

func (c *call) expandIf(flag byte, text string) string {
	if c.Has(flag) {
		return c.expand(text)
	}
	return text
}

func (sc *scope) expand(text string) string     { return format.Expand(sc, text) }
func (sc *scope) expandTime(text string) string { return format.ExpandTime(sc, text) }

// with returns a scope that has one more variable.
func (sc scope) with(name, value string) *scope {
	sc.extra = append(slices.Clip(sc.extra), variable{name: name, value: value})
	return &sc
}

// style applies a style option, which may be a format, over a base.
func (sc *scope) style(opts *options.Set, name string, base style.Style) style.Style {
	st := base
	st.Apply(sc.expand(opts.Text(name)), base)
	return st
}

// asker is the client that the expansion is for.
func (sc *scope) asker() *Client {
	if sc.call != nil {
		return sc.call.client
	}
	return sc.client
}

func (sc *scope) Version() lang.Version { return sc.srv.version }
func (sc *scope) Now() time.Time        { return sc.srv.sys.Now() }
func (sc *scope) Refuse(reason string)  { sc.srv.refuse(sc.asker(), unsupported(reason)) }

func (sc *scope) Lookup(name string) (string, bool) {
	if v := variableNamed(name); v != nil && v.since <= sc.srv.version {
		return sc.valueOf(v)
	}
	if value, ok := sc.option(name); ok {
		return value, true
	}
	if at := slices.IndexFunc(sc.extra, func(v variable) bool { return v.name == name }); at >= 0 {
		return sc.extra[at].value, true
	}
	if c := sc.call; c != nil {
		if value, ok := c.state().variables[name]; ok {
			return value, true
		} else if name == "command" {
			return c.Name, true
		}
	}
	if sc.p != nil {
		if value := sc.p.mode().variable(name); value != nil {
			return stringOf(value), true
		}
	}
	env := sc.srv.env
	if sc.s != nil {
		if _, ok := sc.s.env.find(name); ok {
			env = sc.s.env
		}
	}
	if at, ok := env.find(name); ok {
		return env[at].value, !env[at].removed
	}
	return "", false
}

func (sc *scope) option(text string) (string, bool) {
	name, index, ok := options.SplitIndex(text)
	if def := sc.srv.table.Def(name); def != nil {
		name = def.Name
	} else if !strings.HasPrefix(name, "@") {
		return "", false
	}
	window := &sc.srv.windowOpts
	if sc.p != nil {
		window = &sc.p.opts
	}
	v := cmp.Or(sc.srv.serverOpts.Get(name), window.Get(name), sc.srv.sessionOptions(sc.s).Get(name))
	switch {
	case v == nil || !ok:
		return "", false
	case v.Def != nil && v.Def.Kind == options.Flag:
		return format.Bool(v.Text == "on"), true
	case v.Def == nil || !v.Def.Array:
		return v.Text, true
	}
	var texts []string
	for _, item := range v.Items {
		if item.Index == index || index == options.Whole && !sc.srv.has(quirk.ArraysExpandEmpty) {
			texts = append(texts, item.Text)
		}
	}
	return strings.Join(texts, " "), true
}

// stringOf writes a variable's value.
func stringOf(value any) string {
	switch v := value.(type) {
	case int:
		return strconv.Itoa(v)
	case bool:
		return format.Bool(v)
	case time.Time:
		return strconv.FormatInt(v.Unix(), 10)
	}
	text, _ := value.(string)
	return text
}

func (sc *scope) Lines() []string {
	if sc.p == nil {
		return nil
	}
	return strings.Split(strings.TrimSuffix(sc.p.screen.Text(), "\n"), "\n")
}

// A loopItem is one turn of a loop, with what it can be sorted by.
type loopItem struct {
	client *Client
	target target
	active bool // it gets the loop's second format
	order  int  // its index or id
	used   int  // when it was last active
	name   string
}

func (sc *scope) Loop(kind byte, order string, wantActive bool) (scopes []format.Scope, active int, ok bool) {
	if kind == 'S' && wantActive && (sc.client == nil || sc.client.session == nil) && len(sc.srv.sessions) > 0 &&
		sc.srv.has(quirk.SessionLoopCrashes) {
		panic(crash{})
	}
	inner, active, ok := sc.loop(kind, order, !sc.srv.has(quirk.UnsortedLoops))
	for _, s := range inner {
		scopes = append(scopes, s)
	}
	return scopes, active, ok
}

func (sc *scope) loop(kind byte, order string, sorted bool) (scopes []*scope, active int, ok bool) {
	items, ok := sc.loopItems(kind)
	if sorted {
		slices.SortStableFunc(items, func(a, b loopItem) int {
			if strings.Contains(order, "r") {
				a, b = b, a
			}
			switch {
			case kind == 'P' || strings.Contains(order, "i"):
			case strings.Contains(order, "n"):
				return strings.Compare(a.name, b.name)
			case strings.Contains(order, "t"):
				return b.used - a.used
			}
			return a.order - b.order
		})
	}
	for i, item := range items {
		inner := sc.srv.scopeOf(item.client, item.target)
		inner.call = sc.call
		inner.noJobs = sc.noJobs
		inner.last = sc.last || i == len(items)-1
		if kind == 'W' && !sc.srv.has(quirk.LoopsLackNeighbours) {
			inner = inner.withNeighbour("prev", "window_after_active", items[max(0, i-1):i])
			inner = inner.withNeighbour("next", "window_before_active", items[i+1:])
		}
		scopes = append(scopes, inner)
	}
	return scopes, slices.IndexFunc(items, func(item loopItem) bool { return item.active }), ok
}

// withNeighbour adds the variables about the first of some windows beside this one in a loop, if there is one.
func (sc *scope) withNeighbour(side, besideActive string, beside []loopItem) *scope {
	neighbour := first(beside)
	sc = sc.with(besideActive, format.Bool(neighbour.active))
	l := neighbour.target.link
	if l == nil {
		return sc
	}
	sc = sc.with(side+"_window_index", strconv.Itoa(l.index)).with(side+"_window_active", format.Bool(neighbour.active))
	for _, name := range l.window.opts.UserNames() {
		sc = sc.with(side+"_"+name, l.window.opts.Text(name))
	}
	return sc
}

func (sc *scope) loopItems(kind byte) (items []loopItem, ok bool) {
	switch {
	case kind == 'S':
		for _, s := range sc.srv.sessions {
			items = append(items, loopItem{
				client: sc.client,
				target: target{s: s},
				active: sc.client != nil && sc.client.session == s,
				order:  s.id,
				used:   s.used,
				name:   s.name,
			})
		}
	case kind == 'L':
		for i, c := range sc.srv.clients {
			if c.attached && c.present() || sc.srv.has(quirk.LoopsLackNeighbours) {
				items = append(items, loopItem{client: c, target: sc.target, order: i, used: c.used, name: c.name})
			}
		}
	case kind == 'W' && sc.s != nil:
		for _, l := range sc.s.links {
			items = append(items, loopItem{
				client: sc.client,
				target: target{s: sc.s, link: l},
				active: l == sc.s.current,
				order:  l.index,
				used:   l.window.used,
				name:   l.window.name,
			})
		}
	case kind == 'P' && sc.w != nil:
		for _, p := range sc.w.panes {
			isActive := p == sc.w.active
			items = append(items, loopItem{client: sc.client, target: sc.withPane(p), active: isActive, order: p.id})
		}
	default:
		return nil, false
	}
	return items, true
}
