package server

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/format"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/keys"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-screen.StringWidth(text)))
}

// A listedKey is a row of list-keys, whose first two columns are padded.
type listedKey struct {
	binding
	table string
	name  string
}

func listKeys(c *call) error {
	only, ok := keys.Parse(c.Arg(0), c.srv.version)
	if len(c.Args) > 0 && !ok {
		return errors.New("invalid key: " + c.Arg(0))
	}
	o, err := c.order()
	if err != nil {
		return err
	}
	tables := c.srv.tables()
	names := slices.Sorted(maps.Keys(tables))
	if name, ok := c.Lookup('T'); ok {
		if err := tables.check(name); err != nil {
			return err
		}
		names = []string{name}
	} else if c.Has('N') && !c.has(quirk.KeysListedPlainly) {
		names = []string{"prefix", "root"}
	} else if c.Has('N') && c.srv.sessionOpts.Text("prefix") == "None" {
		names = []string{"root"}
	} else if c.Has('N') {
		names = []string{"root", "prefix"}
	}
	var rows []listedKey
	for _, table := range names {
		for _, b := range tables[table] {
			if len(c.Args) == 0 || b.key == only {
				rows = append(rows, listedKey{binding: b, table: table, name: b.key.Name(c.srv.version)})
			}
		}
	}
	if !c.has(quirk.KeysListedPlainly) {
		return c.formatKeys(rows, names, o)
	}
	lines := c.bindingLines(rows)
	if c.Has('N') {
		lines = c.noteLines(rows)
	}
	if len(lines) == 0 && len(c.Args) > 0 {
		return errors.New("unknown key: " + c.Arg(0))
	}
	for i, line := range lines {
		if c.Has('1') && c.tc != nil {
			c.tc.showMessage(line, defaultDelay)
			break
		} else if !c.Has('1') || !c.Has('N') || i == 0 {
			c.print(line)
		}
	}
	return nil
}

// keyFormat is what list-keys prints for a binding, unless it is given -F.
const keyFormat = "#{?notes_only," +
	"#{key_prefix} #{p|#{key_string_width}:key_string} #{?key_note,#{key_note},#{key_command}}," +
	"bind-key #{?key_has_repeat,#{?key_repeat,-r,  },} -T #{p|#{key_table_width}:key_table} " +
	"#{p|#{key_string_width}:#{q|a:key_string}} #{key_command}}"

// formatKeys lists the bindings of some tables by a format, as tmux does from 3.7.
func (c *call) formatKeys(rows []listedKey, tables []string, o order) error {
	if o.by != "" && o.by != "order" {
		return unsupported("list-keys -O " + o.by + ": tmux's own order depends on its C library")
	}
	rows = filter(rows, func(r listedKey) bool { return r.note != "" || !c.Has('N') || c.Has('a') })
	reversed := o.by != "" && o.reversed
	slices.SortFunc(rows, func(a, b listedKey) int {
		byTable := slices.Index(tables, a.table) - slices.Index(tables, b.table)
		byKey := slices.Compare(a.key.Rank(), b.key.Rank())
		switch {
		case !reversed:
			return cmp.Or(byTable, byKey)
		case c.Has('N'): // each table is reversed by itself
			return cmp.Or(byTable, -byKey)
		}
		return -cmp.Or(byTable, byKey)
	})
	if c.Has('1') {
		rows = rows[:min(1, len(rows))]
	}
	common := c.keysScope(rows)
	for _, r := range rows {
		commands := slices.Clone(r.commands)
		for i := range commands {
			commands[i].Group = 0
		}
		line := common.
			with("key_repeat", format.Bool(r.repeats)).
			with("key_note", r.note).
			with("key_table", r.table).
			with("key_string", r.name).
			with("key_command", c.srv.version.PrintList(commands, `\;`)).
			expand(c.GetOr('F', keyFormat))
		switch {
		case len(rows) > 1 && line != "":
			c.print(line)
		case len(rows) == 1 && c.tc != nil:
			c.tc.showMessage(line, defaultDelay)
		case len(rows) == 1:
			c.srv.record(logEntry{message: line})
		}
	}
	return nil
}

// keysScope has the variables that are the same for every row.
func (c *call) keysScope(rows []listedKey) *scope {
	var keyWidth, tableWidth int
	for _, r := range rows {
		keyWidth = max(keyWidth, screen.StringWidth(r.name))
		tableWidth = max(tableWidth, screen.StringWidth(r.table))
	}
	prefix := c.srv.sessionOpts.Text("prefix")
	if prefix == "None" {
		prefix = ""
	}
	return c.scope(nil, target{}).
		with("notes_only", format.Bool(c.Has('N'))).
		with("key_has_repeat", format.Bool(slices.ContainsFunc(rows, func(r listedKey) bool { return r.repeats }))).
		with("key_string_width", strconv.Itoa(keyWidth)).
		with("key_table_width", strconv.Itoa(tableWidth)).
		with("key_prefix", c.GetOr('P', prefix))
}

func (c *call) bindingLines(rows []listedKey) (lines []string) {
	var flagWidth, tableWidth, keyWidth int
	for _, r := range rows {
		tableWidth = max(tableWidth, screen.StringWidth(r.table))
		keyWidth = max(keyWidth, screen.StringWidth(c.srv.version.Quote(r.name)))
		if r.repeats {
			flagWidth = len("-r ")
		}
	}
	for i, r := range rows {
		flag := ""
		if r.repeats {
			flag = "-r"
		}
		if !c.Has('1') || i == 0 || r.table != rows[i-1].table {
			lines = append(lines, fmt.Sprintf("bind-key %s-T %s %s %s", pad(flag, flagWidth), pad(r.table, tableWidth),
				pad(c.srv.version.Quote(r.name), keyWidth), c.srv.version.PrintList(r.commands, `\;`)))
		}
	}
	return lines
}

func (c *call) noteLines(rows []listedKey) (lines []string) {
	rows = filter(rows, func(r listedKey) bool { return !r.key.IsMouse() && (r.note != "" || c.Has('a')) })
	prefix := ""
	width := 0
	if key := c.srv.sessionOpts.Text("prefix"); !c.Has('T') && key != "None" {
		prefix = key + " "
	}
	prefix = c.GetOr('P', prefix)
	for _, r := range rows {
		if r.note != "" {
			width = max(width, screen.StringWidth(r.name))
		}
	}
	for _, r := range rows {
		start := prefix
		if r.table == "root" && !c.Has('T') {
			start = pad("", screen.StringWidth(prefix))
		}
		lines = append(lines, start+pad(r.name, width+1)+cmp.Or(r.note, c.srv.version.PrintList(r.commands, `\;`)))
	}
	return lines
}
