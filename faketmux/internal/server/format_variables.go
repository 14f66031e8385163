package server

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/layout"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/style"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

const (
	v32 = lang.V32a
	v33 = lang.V33a
	v34 = lang.V34
	v35 = lang.V35a
	v36 = lang.V36a
	v37 = lang.V37c
)

// A getter is a format variable about one kind of thing. Its value is a string,
// an int, a bool or a time, or nil if there is none.
type getter[T any] struct {
	name  string
	since lang.Version
	get   func(T) any
}

type formatVariable = getter[*scope]

var variableTable struct {
	sync.Once
	sorted []formatVariable
	byName map[string]*formatVariable
}

func formatVariables() []formatVariable {
	t := &variableTable
	t.Do(func() {
		t.sorted = slices.Concat(generalVariables(),
			about(sessionVariables(), func(sc *scope) *session { return sc.s }),
			about(groupVariables(), func(sc *scope) *group { return cmp.Or(sc.s, &session{}).group }),
			about(linkVariables(), func(sc *scope) *link { return sc.link }),
			about(windowVariables(), func(sc *scope) *window { return sc.w }),
			about(paneVariables(), func(sc *scope) *pane { return sc.p }),
			about(screenVariables(), func(sc *scope) *screen.Screen { return cmp.Or(sc.p, &pane{}).screen }),
			about(clientVariables(), func(sc *scope) *Client { return sc.client }),
			about(bufferVariables(), func(sc *scope) *buffer { return sc.buffer }),
			about(mouseVariables(), (*scope).mouse))
		slices.SortFunc(t.sorted, func(a, b formatVariable) int { return strings.Compare(a.name, b.name) })
		t.byName = make(map[string]*formatVariable, len(t.sorted))
		for i := range t.sorted {
			t.byName[t.sorted[i].name] = &t.sorted[i]
		}
	})
	return t.sorted
}

func variableNamed(name string) *formatVariable {
	formatVariables()
	return variableTable.byName[name]
}

// about makes variables of getters, which have no value if the scope lacks their thing.
func about[T any](getters []getter[*T], part func(*scope) *T) []formatVariable {
	variables := make([]formatVariable, len(getters))
	for i, g := range getters {
		variables[i] = formatVariable{g.name, g.since, func(sc *scope) any {
			if thing := part(sc); thing != nil {
				return g.get(thing)
			}
			return nil
		}}
	}
	return variables
}

func (sc *scope) valueOf(v *formatVariable) (string, bool) {
	value := v.get(sc)
	if t, ok := value.(time.Time); value == nil || ok && t.IsZero() {
		return "", false
	}
	return stringOf(value), true
}

// given is a value that exists only on a condition.
func given(exists bool, value any) any {
	if !exists {
		return nil
	}
	return value
}

// joined lists things with commas. With none there is no value.
func joined[T any](things []T, text func(T) string) any {
	texts := make([]string, len(things))
	for i, thing := range things {
		texts[i] = text(thing)
	}
	return given(len(things) > 0, strings.Join(texts, ","))
}

func clientName(c *Client) string    { return c.name }
func linkSessionName(l *link) string { return l.session.name }

func generalVariables() []formatVariable {
	return []formatVariable{
		{"config_files", v32, func(sc *scope) any { return strings.Join(sc.srv.config.files, ",") }},
		{"host", v32, func(sc *scope) any { return sc.srv.sys.Hostname() }},
		{"host_short", v32, func(sc *scope) any { return strings.Split(sc.srv.sys.Hostname(), ".")[0] }},
		{"loop_last_flag", v36, func(sc *scope) any { return sc.last }},
		{"next_session_id", v33, func(sc *scope) any { return "$" + strconv.Itoa(sc.srv.nextSession) }},
		{"pane_format", v32, func(sc *scope) any { return sc.kind == findPane }},
		{"pid", v32, func(sc *scope) any { return sc.srv.cfg.Pid }},
		{"server_sessions", v34, func(sc *scope) any { return len(sc.srv.sessions) }},
		{"session_active", v36, func(sc *scope) any {
			return given(sc.s != nil && sc.client != nil, sc.client != nil && sc.client.session == sc.s)
		}},
		{"session_activity_flag", v36, func(sc *scope) any { return sc.linkAlert(alertActivity) }},
		{"session_bell_flag", v36, func(sc *scope) any { return sc.linkAlert(alertBell) }},
		{"session_format", v32, func(sc *scope) any { return sc.kind == findSession }},
		{"session_silence_flag", v36, func(sc *scope) any { return sc.linkAlert(alertSilence) }},
		{"sixel_support", v36, func(*scope) any { return true }},
		{"socket_path", v32, func(sc *scope) any { return sc.srv.cfg.Socket }},
		{"start_time", v32, func(sc *scope) any { return sc.srv.started }},
		{"uid", v33, func(sc *scope) any { return sc.srv.sys.User("").ID }},
		{"user", v33, func(sc *scope) any { return sc.srv.sys.User("").Name }},
		{"version", v32, func(sc *scope) any { return sc.srv.version.String() }},
		{"window_format", v32, func(sc *scope) any { return sc.kind == findWindow }},
	}
}

// linkAlert is what tmux gives for a session's alert flags: those of the window in scope.
func (sc *scope) linkAlert(a alert) any {
	return given(sc.s != nil, sc.link != nil && sc.link.alerts&a != 0)
}

func sessionVariables() []getter[*session] {
	index := func(l *link) string { return strconv.Itoa(l.index) }
	return []getter[*session]{
		{"active_window_index", v32, func(s *session) any { return cmp.Or(s.current, &link{}).index }},
		{"last_window_index", v32, func(s *session) any {
			if len(s.links) == 0 {
				return nil
			}
			return s.links[len(s.links)-1].index
		}},
		{"session_activity", v32, func(s *session) any { return s.activity }},
		{"session_alert", v36, func(s *session) any {
			text := ""
			seen := alert(0)
			for _, l := range s.links {
				text += (l.alerts &^ seen).String()
				seen |= l.alerts
			}
			return text
		}},
		{"session_alerts", v32, func(s *session) any {
			alerted := filter(s.links, func(l *link) bool { return l.alerts != 0 })
			return stringOf(joined(alerted, func(l *link) string { return index(l) + l.alerts.String() }))
		}},
		{"session_attached", v32, func(s *session) any { return s.attached() }},
		{"session_attached_list", v32, func(s *session) any { return joined(s.clients(), clientName) }},
		{"session_created", v32, func(s *session) any { return s.created }},
		{"session_grouped", v32, func(s *session) any { return s.group != nil }},
		{"session_id", v32, func(s *session) any { return "$" + strconv.Itoa(s.id) }},
		{"session_last_attached", v32, func(s *session) any { return s.lastAttached }},
		{"session_many_attached", v32, func(s *session) any { return s.attached() > 1 }},
		{"session_marked", v32, func(s *session) any { return s.srv.marked.valid() && s.srv.marked.s == s }},
		{"session_name", v32, func(s *session) any { return s.name }},
		{"session_path", v32, func(s *session) any { return s.dir }},
		{
			"session_stack",
			v32,
			func(s *session) any { return joined(without(append([]*link{s.current}, s.visited...), nil), index) },
		},
		{"session_windows", v32, func(s *session) any { return len(s.links) }},
	}
}

func groupVariables() []getter[*group] {
	clients := func(g *group) []*Client {
		return filter(g.sessions[0].srv.clients, func(c *Client) bool { return slices.Contains(g.sessions, c.session) })
	}
	return []getter[*group]{
		{"session_group", v32, func(g *group) any { return g.name }},
		{"session_group_attached", v32, func(g *group) any { return len(clients(g)) }},
		{"session_group_attached_list", v32, func(g *group) any { return joined(clients(g), clientName) }},
		{
			"session_group_list",
			v32,
			func(g *group) any { return joined(g.sessions, func(s *session) string { return s.name }) },
		},
		{"session_group_many_attached", v32, func(g *group) any { return len(clients(g)) > 1 }},
		{"session_group_size", v32, func(g *group) any { return len(g.sessions) }},
	}
}

func (l *link) marked() bool { return l.session.srv.marked.valid() && l.session.srv.marked.link == l }

func (l *link) flags() string {
	s := l.session
	return l.alerts.String() + marks("*-MZ", l == s.current, l == first(s.visited), l.marked(), l.window.zoomed != nil)
}

// marks returns the characters whose conditions hold.
func marks(characters string, conditions ...bool) (text string) {
	for i, holds := range conditions {
		if holds {
			text += characters[i : i+1]
		}
	}
	return text
}

// shared reports whether the window is anywhere but here and in the rest of the group.
func (l *link) shared() bool { return len(l.window.links)+l.window.held != len(l.session.peers()) }

func linkVariables() []getter[*link] {
	viewers := func(l *link) []*Client {
		return filter(l.session.srv.clients,
			func(c *Client) bool { return c.session != nil && c.session.current.window == l.window })
	}
	current := func(l *link) []*link {
		return filter(l.window.links, func(l *link) bool { return l.session.current == l })
	}
	return []getter[*link]{
		{"window_active", v32, func(l *link) any { return l == l.session.current }},
		{"window_active_clients", v32, func(l *link) any { return len(viewers(l)) }},
		{"window_active_clients_list", v32, func(l *link) any { return joined(viewers(l), clientName) }},
		{"window_active_sessions", v32, func(l *link) any { return len(current(l)) }},
		{"window_active_sessions_list", v32, func(l *link) any { return joined(current(l), linkSessionName) }},
		{"window_activity_flag", v32, func(l *link) any { return l.alerts&alertActivity != 0 }},
		{"window_bell_flag", v32, func(l *link) any { return l.alerts&alertBell != 0 }},
		{"window_end_flag", v32, func(l *link) any { return slices.Index(l.session.links, l) == len(l.session.links)-1 }},
		{"window_flags", v32, func(l *link) any { return strings.Replace(l.flags(), "#", "##", 1) }},
		{"window_index", v32, func(l *link) any { return l.index }},
		{"window_last_flag", v32, func(l *link) any { return l == first(l.session.visited) }},
		{"window_linked", v32, func(l *link) any {
			if l.session.srv.has(quirk.LinksCounted) {
				return l.shared()
			}
			return len(l.window.links) > 1
		}},
		{"window_linked_sessions", v32, func(l *link) any {
			if l.session.srv.has(quirk.LinksCounted) {
				return len(l.window.links) + l.window.held
			}
			return len(
				filter(l.session.srv.sessions, func(s *session) bool { return s.peers()[0] == s && s.linkTo(l.window) != nil }))
		}},
		{"window_linked_sessions_list", v32, func(l *link) any { return joined(l.window.links, linkSessionName) }},
		{"window_marked_flag", v32, func(l *link) any { return l.marked() }},
		{"window_raw_flags", v32, func(l *link) any { return l.flags() }},
		{"window_silence_flag", v32, func(l *link) any { return l.alerts&alertSilence != 0 }},
		{"window_stack_index", v32, func(l *link) any { return slices.Index(l.session.visited, l) + 1 }},
		{"window_start_flag", v32, func(l *link) any { return l == first(l.session.links) }},
	}
}

func windowVariables() []getter[*window] {
	return []getter[*window]{
		{"window_activity", v32, func(w *window) any { return w.activity }},
		{"window_cell_height", v32, func(*window) any { return CellHeight }},
		{"window_cell_width", v32, func(*window) any { return CellWidth }},
		{"window_height", v32, func(w *window) any { return w.size[layout.Y] }},
		{"window_id", v32, func(w *window) any { return "@" + strconv.Itoa(w.id) }},
		{"window_layout", v32, func(w *window) any { return w.layoutText(&w.tree) }},
		{"window_name", v32, func(w *window) any { return w.name }},
		{"window_panes", v32, func(w *window) any { return len(w.panes) }},
		{"window_visible_layout", v32, func(w *window) any { return w.layoutText(w.visibleLayout()) }},
		{"window_width", v32, func(w *window) any { return w.size[layout.X] }},
		{"window_zoomed_flag", v32, func(w *window) any { return w.zoomed != nil }},
	}
}

func (p *pane) far(a layout.Axis) int { return p.offset[a] + p.size[a] - 1 }

func (p *pane) atEdge(a layout.Axis, far bool) bool {
	low, high := p.window.span(a)
	return far && p.far(a) == high || !far && p.offset[a] == low
}

func paneVariables() []getter[*pane] {
	exit := func(p *pane) (int, int) {
		if p.exit == nil {
			return 0, 0
		}
		return p.exit.Status, int(p.exit.Signal)
	}
	return []getter[*pane]{
		{"bracket_paste_flag", v37, func(p *pane) any {
			return p.mode() == nil && p.screen.Mode().Has(screen.BracketedPaste)
		}},
		{"cursor_colour", v36, func(p *pane) any {
			if _, _, own := p.screen.DefaultColors(); own != screen.Default {
				return style.ColourOf(own).String()
			}
			return p.opts.Text("cursor-colour")
		}},
		{"history_all_bytes", v32, func(p *pane) any {
			lines, lineBytes, cells, cellBytes := p.historyBytes()
			return fmt.Sprintf("%d,%d,%d,%d,0,0", lines, lineBytes, cells, cellBytes)
		}},
		{"history_bytes", v32, func(p *pane) any {
			_, lines, _, cells := p.historyBytes()
			return lines + cells
		}},
		{"pane_active", v32, func(p *pane) any { return p == p.window.active }},
		{"pane_at_bottom", v32, func(p *pane) any { return p.atEdge(layout.Y, true) }},
		{"pane_at_left", v32, func(p *pane) any { return p.atEdge(layout.X, false) }},
		{"pane_at_right", v32, func(p *pane) any { return p.atEdge(layout.X, true) }},
		{"pane_at_top", v32, func(p *pane) any { return p.atEdge(layout.Y, false) }},
		{"pane_bg", v32, func(p *pane) any { return p.colours().Bg.String() }},
		{"pane_bottom", v32, func(p *pane) any { return p.far(layout.Y) }},
		{"pane_current_command", v32, func(p *pane) any {
			if command, _ := p.foreground(); command != "" {
				return programName(command)
			}
			return p.defaultName()
		}},
		{"pane_current_path", v32, func(p *pane) any {
			_, dir := p.foreground()
			return given(dir != "", dir)
		}},
		{"pane_dead", v32, func(p *pane) any {
			return p.proc == nil && (p.exit != nil || p.srv.has(quirk.EmptyPaneIsDead))
		}},
		{"pane_dead_signal", v33, func(p *pane) any {
			_, signal := exit(p)
			return given(signal != 0, signal)
		}},
		{
			"pane_dead_status",
			v32,
			func(p *pane) any {
				status, signal := exit(p)
				return given(p.exit != nil && signal == 0, status)
			},
		},
		{"pane_dead_time", v33, func(p *pane) any { return p.died }},
		{"pane_fg", v32, func(p *pane) any { return p.colours().Fg.String() }},
		{"pane_flags", v37, func(p *pane) any {
			w := p.window
			return marks("*-ZF", p == w.active, p == first(w.visited), p == w.zoomed, p.floats())
		}},
		{"pane_floating_flag", v37, func(p *pane) any { return p.floats() }},
		{"pane_height", v32, func(p *pane) any { return p.size[layout.Y] }},
		{"pane_id", v32, func(p *pane) any { return p.ref() }},
		{"pane_in_mode", v32, func(p *pane) any { return len(p.modes) }},
		{"pane_index", v32, func(p *pane) any { return p.index() }},
		{"pane_input_off", v32, func(p *pane) any { return p.inputOff }},
		{
			"pane_key_mode",
			v35,
			func(p *pane) any { return [...]string{"VT10x", "Ext 1", "Ext 2"}[p.srv.encoding(p.screen).Extended] },
		},
		{"pane_last", v32, func(p *pane) any { return p == first(p.window.visited) }},
		{"pane_left", v32, func(p *pane) any { return p.offset[layout.X] }},
		{"pane_marked", v32, func(p *pane) any { return p.srv.marked.valid() && p.srv.marked.p == p }},
		{"pane_marked_set", v32, func(p *pane) any { return p.srv.marked.valid() }},
		{"pane_mode", v32, func(p *pane) any { return given(p.mode() != nil, cmp.Or(p.mode(), &mode{}).name) }},
		{"pane_pid", v32, func(p *pane) any { return p.pid }},
		{"pane_pipe", v32, func(p *pane) any { return p.pipe != nil }},
		{"pane_pipe_pid", v37, func(p *pane) any {
			if p.pipe == nil {
				return nil
			}
			return p.pipe.Pid()
		}},
		{"pane_right", v32, func(p *pane) any { return p.far(layout.X) }},
		{"pane_search_string", v32, func(p *pane) any { return p.search }},
		{"pane_start_command", v32, func(p *pane) any { return p.startCommand() }},
		{"pane_start_path", v33, func(p *pane) any { return p.dir }},
		{"pane_synchronized", v32, func(p *pane) any { return p.opts.On("synchronize-panes") }},
		{"pane_top", v32, func(p *pane) any { return p.offset[layout.Y] }},
		{"pane_tty", v32, func(p *pane) any { return p.device }},
		{"pane_unseen_changes", v34, func(p *pane) any { return p.unseen }},
		{"pane_width", v32, func(p *pane) any { return p.size[layout.X] }},
		{"pane_x", v37, func(p *pane) any { return p.offset[layout.X] }},
		{"pane_y", v37, func(p *pane) any { return p.offset[layout.Y] }},
		{"pane_z", v37, func(p *pane) any { return p.depth() }},
		{"pane_zoomed_flag", v37, func(p *pane) any { return p == p.window.zoomed }},
	}
}

// historyBytes estimates the memory that tmux would use for a screen: its lines, and its cells.
func (p *pane) historyBytes() (lines, lineBytes, cells, cellBytes int) {
	s := p.screen
	perLine := 40
	perCell := 5
	if p.srv.has(quirk.ShortGridLines) {
		perLine = 32
	}
	_, rows := s.Size()
	lines = rows + s.HistorySize()
	cells = len(
		s.Capture(nil, screen.CaptureOptions{Start: screen.FirstRow, End: screen.LastRow, TrailingSpaces: true})) - lines
	return lines, lines * perLine, cells, cells * perCell
}

func screenVariables() []getter[*screen.Screen] {
	type grid = *screen.Screen
	flag := func(m screen.Mode) func(grid) any { return func(s grid) any { return s.Mode().Has(m) } }
	saved := func(s grid, a layout.Axis) any {
		if x, y, ok := s.AlternateCursor(); ok {
			return layout.Pair{x, y}[a]
		}
		return "4294967295"
	}
	return []getter[grid]{
		{"alternate_on", v32, flag(screen.Alternate)},
		{"alternate_saved_x", v32, func(s grid) any { return saved(s, layout.X) }},
		{"alternate_saved_y", v32, func(s grid) any { return saved(s, layout.Y) }},
		{"cursor_blinking", v36, flag(screen.CursorBlinking)},
		{"cursor_character", v32, func(s grid) any {
			x, y := s.Cursor()
			return append(s.Row(y), screen.Cell{Text: " "})[x].Text
		}},
		{"cursor_flag", v32, flag(screen.CursorVisible)},
		{
			"cursor_shape",
			v36,
			func(s grid) any { return [...]string{"default", "block", "underline", "bar"}[(s.CursorStyle()+1)/2] },
		},
		{"cursor_very_visible", v36, flag(screen.CursorVeryVisible)},
		{"cursor_x", v32, func(s grid) any {
			x, _ := s.Cursor()
			return x
		}},
		{"cursor_y", v32, func(s grid) any {
			_, y := s.Cursor()
			return y
		}},
		{"history_limit", v32, func(s grid) any { return s.HistoryLimit() }},
		{"history_size", v32, func(s grid) any { return s.HistorySize() }},
		{"insert_flag", v32, flag(screen.Insert)},
		{"keypad_cursor_flag", v32, flag(screen.AppCursor)},
		{"keypad_flag", v32, flag(screen.AppKeypad)},
		{"mouse_all_flag", v32, flag(screen.MouseAll)},
		{"mouse_any_flag", v32, flag(screen.MouseAny)},
		{"mouse_button_flag", v32, flag(screen.MouseButton)},
		{"mouse_sgr_flag", v32, flag(screen.MouseSGR)},
		{"mouse_standard_flag", v32, flag(screen.MouseStandard)},
		{"mouse_utf8_flag", v32, flag(screen.MouseUTF8)},
		{"origin_flag", v32, flag(screen.Origin)},
		{"pane_path", v32, func(s grid) any { return s.Path() }},
		{"pane_pb_progress", v37, func(s grid) any { return s.Progress().Percent }},
		{"pane_pb_state", v37, func(s grid) any { return s.Progress().State.String() }},
		{"pane_tabs", v32, func(s grid) any { return joined(s.TabStops(), strconv.Itoa) }},
		{"pane_title", v32, func(s grid) any { return s.Title() }},
		{"scroll_region_lower", v32, func(s grid) any {
			_, bottom := s.ScrollRegion()
			return bottom
		}},
		{"scroll_region_upper", v32, func(s grid) any {
			top, _ := s.ScrollRegion()
			return top
		}},
		{"synchronized_output_flag", v37, flag(screen.Synchronized)},
		{"wrap_flag", v32, flag(screen.Wrap)},
	}
}

func clientVariables() []getter[*Client] {
	name := func(s *session) any {
		if s == nil || s.gone {
			return nil
		}
		return s.name
	}
	offset := func(c *Client, a layout.Axis) any {
		at, bigger := c.viewport()
		return given(bigger, at[a])
	}
	return []getter[*Client]{
		{"client_activity", v32, func(c *Client) any { return c.activity }},
		{"client_cell_height", v32, func(c *Client) any { return given(c.terminal != nil, 0) }},
		{"client_cell_width", v32, func(c *Client) any { return given(c.terminal != nil, 0) }},
		{"client_control_mode", v32, func(c *Client) any { return c.control }},
		{"client_created", v32, func(c *Client) any { return c.created }},
		{"client_discarded", v32, func(*Client) any { return 0 }},
		{"client_flags", v32, func(c *Client) any { return c.flagList() }},
		{"client_height", v32, func(c *Client) any { return given(c.terminal != nil, c.size[layout.Y]) }},
		{"client_key_table", v32, func(c *Client) any { return cmp.Or(c.keyTable, c.rootTable()) }},
		{"client_last_session", v32, func(c *Client) any { return name(c.lastSession) }},
		{"client_name", v32, func(c *Client) any { return c.name }},
		{"client_pid", v32, func(c *Client) any { return c.caller.Pid }},
		{"client_prefix", v32, func(c *Client) any { return c.keyTable != "" && c.keyTable != c.rootTable() }},
		{"client_readonly", v32, func(c *Client) any { return c.readOnly() }},
		{"client_session", v32, func(c *Client) any { return name(c.session) }},
		{"client_termfeatures", v32, func(c *Client) any { return strings.Join(c.global.Features, ",") }},
		{"client_termname", v32, func(c *Client) any { return cmp.Or(c.caller.Getenv("TERM"), "unknown") }},
		{"client_termtype", v32, func(*Client) any { return "" }},
		{"client_theme", v36, func(*Client) any { return nil }},
		{"client_tty", v32, func(c *Client) any { return c.caller.Terminal }},
		{"client_uid", v33, func(c *Client) any { return c.srv.sys.User("").ID }},
		{"client_user", v33, func(c *Client) any { return c.srv.sys.User("").Name }},
		{"client_utf8", v32, func(c *Client) any { return c.utf8 }},
		{"client_width", v32, func(c *Client) any { return c.size[layout.X] }},
		{"client_written", v32, func(c *Client) any { return c.written }},
		{"window_bigger", v32, func(c *Client) any {
			_, bigger := c.viewport()
			return bigger
		}},
		{"window_offset_x", v32, func(c *Client) any { return offset(c, layout.X) }},
		{"window_offset_y", v32, func(c *Client) any { return offset(c, layout.Y) }},
	}
}

func bufferVariables() []getter[*buffer] {
	return []getter[*buffer]{
		{"buffer_created", v32, func(b *buffer) any { return b.created }},
		{"buffer_full", v36, func(b *buffer) any { return string(b.data) }},
		{"buffer_name", v32, func(b *buffer) any { return b.name }},
		{"buffer_sample", v32, func(b *buffer) any { return b.sample() }},
		{"buffer_size", v32, func(b *buffer) any { return len(b.data) }},
	}
}
