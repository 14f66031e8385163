// Package script runs scenario files, on testscript.
package script

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/text/textfile"
)

// The limits on one file.
const (
	MaxSize     = 32 << 20
	maxScript   = 4 << 20 // bytes above the first file
	maxLines    = 10_000
	maxFiles    = 1000
	maxErrors   = 20
	maxVariants = 1000
	maxName     = 500 // bytes of one variant's values
)

// A Scenario is a file that is ready to run, with one choice of its `# each:` variables.
type Scenario struct {
	// Name is the file's, followed by the variables' values: stages/claude.
	Name string
	// File is the path that it was read from.
	File string
	// Summary is the comment that the file opens with.
	Summary string
	// Defaults are from its `# options:` line.
	Defaults Defaults

	// archive is the file, parsed.
	archive *txtar.Archive
	// included are the files that `# include:` lines name.
	included []txtar.File
	// size is that of the file and what it includes.
	size int
	// lines are those of the script.
	lines []line
	// variables are this variant's, as NAME=VALUE.
	variables []string
}

// Load reads a scenario file, which errors call file. It returns one Scenario
// for each combination of the values on its `# each: NAME=A,B` lines.
func Load(file string, data []byte) ([]*Scenario, error) {
	if len(data) > MaxSize {
		return nil, textfile.TooLarge(file, MaxSize)
	}
	archive, err := parseArchive(file, data)
	if err != nil {
		return nil, err
	}
	base := Scenario{
		Name:    strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)),
		File:    file,
		archive: archive,
		size:    len(data),
	}
	var errs []error
	variants := []Scenario{{}}
	for text := range strings.Lines(string(base.archive.Comment)) {
		l, err := parseLine(strings.TrimSuffix(text, "\n"))
		base.lines = append(base.lines, l)
		if err == nil {
			variants, err = multiply(variants, l.text)
		}
		if err == nil {
			err = errors.Join(base.include(l.text), base.Defaults.read(l.text), checkNearMiss(l))
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("%s:%d: %w", file, len(base.lines), err))
		}
		if len(errs) == maxErrors {
			return nil, errors.Join(errs...)
		}
	}
	if !slices.ContainsFunc(base.lines, func(l line) bool { return l.command != "" }) {
		errs = append(errs, fmt.Errorf("%s:1: the scenario has no commands", file))
	}
	given := map[string]bool{}
	for _, f := range slices.Concat(base.archive.Files, base.included) {
		if given[f.Name] {
			errs = append(errs, fmt.Errorf("%s: the archive has two files named %q", file, f.Name))
		}
		given[f.Name] = true
		if !filepath.IsLocal(strings.TrimPrefix(f.Name, "$WORK/")) ||
			strings.Contains(strings.TrimPrefix(f.Name, "$WORK/"), "$") {
			errs = append(errs, fmt.Errorf("%s: the archive's file %q would be outside the working directory", file, f.Name))
		}
	}
	if errs != nil {
		return nil, errors.Join(errs[:min(len(errs), maxErrors)]...)
	}
	base.Summary = summary(base.lines)
	scenarios := make([]*Scenario, len(variants))
	for i, variant := range variants {
		s := base
		s.Name += variant.Name
		s.variables = variant.variables
		scenarios[i] = &s
	}
	return scenarios, nil
}

// parseArchive also takes a file's marker that an editor left blanks after.
func parseArchive(file string, data []byte) (*txtar.Archive, error) {
	data, err := textfile.Clean(file, data)
	if err != nil {
		return nil, err
	}
	tidy := make([]byte, 0, len(data))
	files := 0
	for text := range bytes.Lines(data) {
		if marker := bytes.TrimRight(text, " \t\n"); bytes.HasPrefix(marker, []byte("-- ")) &&
			bytes.HasSuffix(marker[3:], []byte(" --")) {
			tidy = append(append(tidy, marker...), '\n')
			files++
		} else {
			tidy = append(tidy, text...)
		}
	}
	if files > maxFiles {
		return nil, fmt.Errorf("%s: more than the limit of %d files", file, maxFiles)
	}
	archive := txtar.Parse(tidy)
	if len(archive.Comment) > maxScript || bytes.Count(archive.Comment, []byte("\n")) > maxLines {
		return nil, fmt.Errorf(
			"%s: the script is past the limit of %d lines or %d bytes; put long text in a file of the archive",
			file, maxLines, maxScript)
	}
	return archive, nil
}

// UsesOurCommands tells a scenario from any other text, most of which loads as one too.
func (s *Scenario) UsesOurCommands() bool {
	return slices.ContainsFunc(s.lines, func(l line) bool {
		_, err := world.Lookup(l.command)
		return err == nil || l.command == "exec"
	})
}
