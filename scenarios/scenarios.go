// Package scenarios is the built-in catalogue: what goes wrong in the field, as files that run.
package scenarios

import (
	"embed"
	"slices"
	"strings"
)

const suffix = ".txtar"

//go:embed *.txtar
var files embed.FS

// Names lists the scenarios. A variant's name is that of its kind, a dot and its own.
func Names() []string {
	entries, _ := files.ReadDir(".")
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), suffix)
	}
	slices.Sort(names)
	return names
}

// Text returns a scenario's file, or nil if there is none of that name.
func Text(name string) []byte {
	data, _ := files.ReadFile(name + suffix)
	return data
}
