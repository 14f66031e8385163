package server

import (
	"cmp"
	_ "embed" // for the default bindings
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/keys"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// A binding is what a key does in one key table.
type binding struct {
	key      keys.Key
	note     string
	repeats  bool // it can be pressed again without the prefix
	commands lang.List
}

// keyTables holds each table's bindings in order of key. Servers share the
// default ones, so a table is replaced and never changed.
type keyTables map[string][]binding

// defaultBindings is what list-keys prints in a new server. A binding has a row for each range of releases.
//
//go:embed bindings.tsv
var defaultBindings string

var defaultTables [lang.Latest + 1]struct {
	sync.Once
	keyTables
}

func parseDefaultTables(v lang.Version) keyTables {
	tables := keyTables{}
	for row := range lang.Rows(defaultBindings) {
		if v.Within(row[0], row[1]) {
			b := binding{repeats: row[4] != "", note: row[5]}
			b.key, _ = keys.Parse(row[3], v)
			b.commands, _ = (&lang.Parser{Version: v, OneGroup: true}).Script(row[6])
			tables[row[2]] = append(tables[row[2]], b)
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
	k, ok := keys.Parse(c.Arg(0), c.srv.version)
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
	tables := c.srv.tables()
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
		b.commands, err = c.srv.parser().Words(slices.Clone(c.Args[1:]))
	case c.Args[1].Block != nil:
		b.commands = c.Args[1].Block
	default:
		b.commands, err = c.srv.storedCommands(c.Arg(1))
	}
	if err == nil {
		tables.remove(name, b.key)
		at, _ := tables.search(name, b.key)
		tables[name] = slices.Insert(slices.Clip(tables[name]), at, b)
	}
	return err
}

func unbindKey(c *call) error {
	err := c.unbind(c.srv.tables(), c.tableName())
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
	if _, builtIn := defaultTables[c.srv.version].keyTables[name]; len(tables[name]) == 0 && !builtIn {
		delete(tables, name)
	}
	return nil
}
