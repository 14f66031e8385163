package rig

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Suffix ends the name of a scenario's file, in any letter case.
const Suffix = ".txtar"

// HasSuffix reports whether a name is that of a scenario's file.
func HasSuffix(name string) bool { return strings.EqualFold(filepath.Ext(name), Suffix) }

// Find lists the scenario files in a folder and in those below it. Finding none is an error.
func Find(folder string) ([]string, error) {
	var files []string
	// The final separator follows a folder that is itself a link.
	err := filepath.WalkDir(folder+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
		// Editors and archivers leave hidden files with the same ending.
		if err == nil && !entry.IsDir() && HasSuffix(file) && !strings.HasPrefix(entry.Name(), ".") {
			files = append(files, file)
		}
		return err
	})
	if err == nil && files == nil {
		return nil, fmt.Errorf("%s has no %s files", folder, Suffix)
	}
	return files, err
}

// IsScenario reports whether a file holds a scenario, whatever its name: one that uses a command of ours.
func IsScenario(file string) bool {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return false
	}
	loaded, err := LoadFile(file)
	return err == nil && loaded[0].parsed.UsesOurCommands()
}
