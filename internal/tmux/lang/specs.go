package lang

import (
	_ "embed" // for the table of commands
	"iter"
	"strconv"
	"strings"
	"sync"
)

// specsTable is every command's syntax, in the order of list-commands.
// A command has one row for each release that changed it, oldest first.
//
//go:embed specs.tsv
var specsTable string

// specsOf holds each release's commands, once they are needed.
var specsOf [Latest + 1]struct {
	once sync.Once
	list []*Spec
}

func (v Version) specs() []*Spec {
	release := &specsOf[v]
	release.once.Do(func() {
		for row := range Rows(specsTable) {
			if row[0] > v.String() {
				continue
			}
			spec := parseSpec(row)
			if last := len(release.list) - 1; last >= 0 && release.list[last].Name == spec.Name {
				release.list = release.list[:last]
			}
			release.list = append(release.list, spec)
		}
	})
	return release.list
}

func parseSpec(row []string) *Spec {
	spec := &Spec{Name: row[1], Alias: row[2], Flags: row[3], Max: Many, Usage: strings.Join(row[6:], "")}
	spec.Min, _ = strconv.Atoi(row[4])
	if row[5] != "many" {
		spec.Max, _ = strconv.Atoi(row[5])
	}
	return spec
}

// Rows yields the columns of each line of a table with tabs between them, after its heading.
func Rows(table string) iter.Seq[[]string] {
	_, body, _ := strings.Cut(table, "\n")
	return func(yield func([]string) bool) {
		for line := range strings.Lines(body) {
			if !yield(strings.Split(strings.TrimSuffix(line, "\n"), "\t")) {
				return
			}
		}
	}
}

// Within reports whether a release is in a table's range of releases, whose end is "" if it has none yet.
func (v Version) Within(from, to string) bool {
	return from <= v.String() && (to == "" || v.String() <= to)
}
