package server

import (
	"cmp"
	_ "embed" // for the default bindings
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/keys"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

type binding struct {
	key      keys.Key
	note     string
	repeats  bool
	commands lang.List
}

// keyTables holds each table's bindings in order of key. Servers share the
// default ones, so a table is replaced and never changed.
type keyTables map[string][]binding

// defaultBindings is what list-keys prints in a new server. The columns are the
// first and last release, the table, the key, -r, the note and the commands.
//
//go:embed bindings.tsv
var defaultBindings string

var defaultTables [lang.Latest + 1]struct {
	sync.Once
	keyTables
}

func parseDefaultTables(v lang.Version) keyTables {
	tables := keyTables{}
	for line := range strings.Lines(defaultBindings) {
		column := strings.Split(line, "\t")
		if column[0] <= v.String() && v.String() <= column[1] {
			key, _ := keys.Parse(column[3], v)
			commands, _ := (&lang.Parser{Version: v, OneGroup: true}).Script(column[6])
			tables[column[2]] = append(tables[column[2]], binding{key, column[5], column[4] != "", commands})
		}
	}
	for _, table := range tables {
		slices.SortFunc(table, func(a, b binding) int { return cmp.Compare(a.key, b.key) })
	}
	return tables
}

func (s *Server) tables() keyTables {
	if s.keyTables == nil {
		d := &defaultTables[s.version]
		d.Do(func() { d.keyTables = parseDefaultTables(s.version) })
		s.keyTables = maps.Clone(d.keyTables)
	}
	return s.keyTables
}

func (t keyTables) search(table string, k keys.Key) (at int, ok bool) {
	return slices.BinarySearchFunc(t[table], k, func(b binding, k keys.Key) int { return cmp.Compare(b.key, k) })
}

func (t keyTables) find(table string, k keys.Key) *binding {
	if at, ok := t.search(table, k&^keys.Literal); ok {
		return &t[table][at]
	}
	return nil
}

func (t keyTables) remove(table string, k keys.Key) {
	if at, ok := t.search(table, k); ok {
		t[table] = slices.Concat(t[table][:at], t[table][at+1:])
	}
}

func (t keyTables) check(table string) error {
	if _, ok := t[table]; !ok {
		return fmt.Errorf("table %s doesn't exist", table)
	}
	return nil
}

func (c *call) tableName() string {
	if c.Has('n') {
		return c.GetOr('T', "root")
	}
	return c.GetOr('T', "prefix")
}

func (c *call) keyOperand() (keys.Key, error) {
	k, ok := keys.Parse(c.Arg(0), c.version)
	if !ok || k == keys.None {
		return 0, errors.New("unknown key: " + c.Arg(0))
	}
	return k, nil
}

func bindKey(c *call) (err error) {
	b := binding{note: c.Get('N'), repeats: c.Has('r')}
	b.key, err = c.keyOperand()
	if err != nil {
		return err
	}
	tables := c.tables()
	name := c.tableName()
	switch old := tables.find(name, b.key); {
	case len(c.Args) == 1 && old == nil:
		tables[name] = slices.Clip(tables[name])
		return nil
	case len(c.Args) == 1:
		b.note = c.GetOr('N', old.note)
		b.repeats = b.repeats || old.repeats
		b.commands = old.commands
	case len(c.Args) > 2:
		b.commands, err = c.parser().Words(slices.Clone(c.Args[1:]))
	case c.Args[1].Block != nil:
		b.commands = c.Args[1].Block
	default:
		b.commands, err = c.storedCommands(c.Arg(1))
	}
	if err == nil {
		tables.remove(name, b.key)
		at, _ := tables.search(name, b.key)
		tables[name] = slices.Insert(slices.Clip(tables[name]), at, b)
	}
	return err
}

func unbindKey(c *call) error {
	err := c.unbind(c.tables(), c.tableName())
	if err != nil && c.Has('q') {
		return errSilent
	}
	return err
}

func (c *call) unbind(tables keyTables, name string) error {
	missing := tables.check(name)
	switch k, err := c.keyOperand(); {
	case c.Has('a') && len(c.Args) > 0:
		return errors.New("key given with -a")
	case c.Has('a'):
		delete(tables, name)
		if name == "root" { // every client holds that one
			tables[name] = nil
		}
		return missing
	case len(c.Args) == 0:
		return errors.New("missing key")
	case err != nil:
		return err
	case c.Has('T') && missing != nil:
		return missing
	default:
		tables.remove(name, k)
	}
	if _, builtIn := defaultTables[c.version].keyTables[name]; len(tables[name]) == 0 && !builtIn {
		delete(tables, name)
	}
	return nil
}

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
	only, ok := keys.Parse(c.Arg(0), c.version)
	if len(c.Args) > 0 && !ok {
		return errors.New("invalid key: " + c.Arg(0))
	}
	tables := c.tables()
	names := slices.Sorted(maps.Keys(tables))
	if name, ok := c.Lookup('T'); ok {
		if err := tables.check(name); err != nil {
			return err
		}
		names = []string{name}
	} else if c.Has('N') && c.sessionOpts.Text("prefix") == "None" {
		names = []string{"root"}
	} else if c.Has('N') {
		names = []string{"root", "prefix"}
	}
	var rows []listedKey
	for _, table := range names {
		for _, b := range tables[table] {
			if len(c.Args) == 0 || b.key == only {
				rows = append(rows, listedKey{b, table, b.key.Name(c.version)})
			}
		}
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

func (c *call) bindingLines(rows []listedKey) (lines []string) {
	var flagWidth, tableWidth, keyWidth int
	for _, r := range rows {
		tableWidth = max(tableWidth, screen.StringWidth(r.table))
		keyWidth = max(keyWidth, screen.StringWidth(c.version.Quote(r.name)))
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
				pad(c.version.Quote(r.name), keyWidth), c.version.PrintList(r.commands, `\;`)))
		}
	}
	return lines
}

func (c *call) noteLines(rows []listedKey) (lines []string) {
	rows = filter(rows, func(r listedKey) bool { return !r.key.IsMouse() && (r.note != "" || c.Has('a')) })
	prefix := ""
	width := 0
	if key := c.sessionOpts.Text("prefix"); !c.Has('T') && key != "None" {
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
		lines = append(lines, start+pad(r.name, width+1)+cmp.Or(r.note, c.version.PrintList(r.commands, `\;`)))
	}
	return lines
}
