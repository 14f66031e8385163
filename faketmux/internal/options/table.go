package options

import (
	_ "embed" // for the table of options
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// defsTable is every option and hook, in the order of show-options. An option has a row for each range of releases in
// which it is the same. Its values are its choices, or its least and greatest number. An array's kind ends in [], and
// each of its default items has a column. A column that starts with a double quote is a Go string.
//
//go:embed table.tsv
var defsTable string

// The columns of defsTable.
const (
	fromColumn = iota
	toColumn
	nameColumn
	scopeColumn
	kindColumn
	valuesColumn
	separatorColumn
	defaultColumn
)

// The words of defsTable, by Scope and by Kind.
var (
	scopeNames = []string{"server", "session", "window", "pane"}
	kindNames  = []string{"string", "style", "number", "key", "colour", "flag", "choice", "command"}
)

// defsOf reads a release's options.
func defsOf(v lang.Version) (defs []*Def) {
	for row := range lang.Rows(defsTable) {
		if v.Within(row[fromColumn], row[toColumn]) {
			defs = append(defs, parseDef(row))
		}
	}
	return defs
}

func parseDef(row []string) *Def {
	for len(row) < defaultColumn {
		row = append(row, "")
	}
	for i, column := range row {
		if strings.HasPrefix(column, `"`) {
			row[i], _ = strconv.Unquote(column)
		}
	}
	kind, isArray := strings.CutSuffix(row[kindColumn], "[]")
	d := &Def{
		Name:      row[nameColumn],
		Scope:     Scope(slices.Index(scopeNames, row[scopeColumn])),
		Kind:      Kind(slices.Index(kindNames, kind)),
		Array:     isArray,
		Separator: row[separatorColumn],
	}
	if d.Kind == Number {
		_, _ = fmt.Sscan(row[valuesColumn], &d.Min, &d.Max)
	} else {
		d.Choices = row[valuesColumn]
	}
	d.initial.Def = d
	for i, text := range row[defaultColumn:] {
		if isArray {
			d.initial.Items = append(d.initial.Items, Item{Index: i, Text: text})
		} else {
			d.initial.Text = text
		}
	}
	return d
}
