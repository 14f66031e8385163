// Package script runs scenario files, on testscript.
package script

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tmuxsim/tmuxsim/internal/text/textfile"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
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
	File string
	// Summary is the comment that the file opens with.
	Summary  string
	Defaults Defaults

	archive   *txtar.Archive
	included  []txtar.File
	size      int // of the file and what it includes
	lines     []line
	variables []string // NAME=VALUE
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
			err = errors.Join(base.include(l.text), base.Defaults.read(l.text))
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

var eachLine = sync.OnceValue(
	func() *regexp.Regexp { return regexp.MustCompile(`(?i)^\s*#\s*each:\s*(?:([a-z_]\w*)\s*=(.*\S))?`) })

func multiply(variants []Scenario, text string) (product []Scenario, err error) {
	match := eachLine().FindStringSubmatch(text)
	if match == nil {
		return variants, nil
	}
	if slices.ContainsFunc(variants[0].variables,
		func(entry string) bool { return strings.HasPrefix(entry, match[1]+"=") }) {
		return variants, fmt.Errorf("a second `# each:` line for %.80s; give all its values on one", match[1])
	}
	for _, variant := range variants {
		for value := range strings.FieldsFuncSeq(match[2], func(r rune) bool { return r == ',' || r == ' ' || r == '\t' }) {
			if len(product) == maxVariants {
				return variants, fmt.Errorf("more than %d combinations", maxVariants)
			}
			if len(variant.Name)+len(match[1])+len(value) > maxName {
				return variants, fmt.Errorf("a combination is longer than the limit of %d bytes", maxName)
			}
			product = append(product,
				Scenario{Name: variant.Name + "/" + value, variables: append(slices.Clip(variant.variables), match[1]+"="+value)})
		}
	}
	if product == nil {
		return variants, errors.New("want `# each: NAME=A,B`")
	}
	return product, nil
}

// directive returns what follows `# NAME:` on a line.
func directive(text, name string) (string, bool) {
	directive := name + ":"
	text, isComment := strings.CutPrefix(strings.TrimSpace(text), "#")
	text = strings.TrimSpace(text)
	if !isComment || !strings.HasPrefix(strings.ToLower(text), directive) {
		return "", false
	}
	return text[len(directive):], true
}

// include reads the files that an `# include: A B` line names, which lie beside the scenario.
func (s *Scenario) include(text string) error {
	list, _ := directive(text, "include")
	names, _, err := words.Split(list)
	for _, name := range names {
		data, err := textfile.Read(filepath.Join(filepath.Dir(s.File), name), MaxSize)
		if err != nil {
			return err
		}
		if s.size+len(data) > MaxSize || len(s.archive.Files)+len(s.included) == maxFiles {
			return fmt.Errorf("with %s, the scenario is past the limit of %d bytes or %d files", name, MaxSize, maxFiles)
		}
		s.included = append(s.included, txtar.File{Name: filepath.Base(name), Data: data})
		s.size += len(data)
	}
	return err
}

func summary(lines []line) string {
	var sentences []string
	for _, l := range lines {
		text, isComment := strings.CutPrefix(strings.TrimSpace(l.text), "#")
		text = strings.TrimSpace(text)
		if text == "" && sentences == nil {
			continue
		} else if !isComment || text == "" || isDirective(l.text) {
			break
		}
		sentences = append(sentences, text)
	}
	return strings.Join(sentences, " ")
}

func isDirective(text string) bool {
	return slices.ContainsFunc([]string{"each", "include", "options"}, func(name string) bool {
		_, ok := directive(text, name)
		return ok
	})
}

// Defaults are how a scenario asks to be run, on a line such as `# options: backend=memory seed=7`.
type Defaults struct {
	Backend     string
	TmuxVersion string
	Seed        uint64
}

func (d *Defaults) read(text string) (err error) {
	list, _ := directive(text, "options")
	for word := range strings.FieldsSeq(strings.ToLower(list)) {
		switch key, value, _ := strings.Cut(word, "="); key {
		case "backend":
			d.Backend = value
		case "tmux-version":
			d.TmuxVersion = value
		case "seed":
			d.Seed, err = strconv.ParseUint(value, 10, 64)
			if err != nil {
				return fmt.Errorf("bad seed %q", value)
			}
		default:
			return fmt.Errorf("unknown option %q (known: backend, seed, tmux-version)", key)
		}
	}
	return nil
}
