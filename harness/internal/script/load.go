// Package script runs scenario files, on testscript.
package script

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tmuxsim/tmuxsim/internal/textfile"
)

// The limits on one file.
const (
	MaxSize     = 32 << 20
	maxVariants = 1000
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
	lines     []line
	variables []string // NAME=VALUE
}

// Load reads a scenario file, which errors call file. It returns one Scenario
// for each combination of the values on its `# each: NAME=A,B` lines.
func Load(file string, data []byte) ([]*Scenario, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("%s: larger than the limit of %d bytes", file, MaxSize)
	}
	data, err := textfile.Clean(file, data)
	if err != nil {
		return nil, err
	}
	base := Scenario{Name: strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)), File: file, archive: txtar.Parse(data)}
	var errs []error
	variants := []Scenario{{}}
	for text := range strings.Lines(string(base.archive.Comment)) {
		l, err := parseLine(strings.TrimSuffix(text, "\n"))
		if base.lines = append(base.lines, l); err == nil {
			variants, err = multiply(variants, l.text)
		}
		if err == nil {
			err = errors.Join(base.include(l.text), base.Defaults.read(l.text))
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("%s:%d: %w", file, len(base.lines), err))
		}
	}
	if !slices.ContainsFunc(base.lines, func(l line) bool { return l.command != "" }) {
		errs = append(errs, fmt.Errorf("%s:1: the scenario has no commands", file))
	}
	for _, f := range base.archive.Files {
		if !filepath.IsLocal(strings.TrimPrefix(f.Name, "$WORK/")) || strings.Contains(strings.TrimPrefix(f.Name, "$WORK/"), "$") {
			errs = append(errs, fmt.Errorf("%s: the archive's file %q would be outside the working directory", file, f.Name))
		}
	}
	if errs != nil {
		return nil, errors.Join(errs[:min(len(errs), 20)]...)
	}
	base.Summary = summary(base.lines)
	scenarios := make([]*Scenario, len(variants))
	for i, variant := range variants {
		s := base
		s.Name, s.variables = s.Name+variant.Name, variant.variables
		scenarios[i] = &s
	}
	return scenarios, nil
}

var eachLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^\s*#\s*each:\s*(?:([a-z_]\w*)\s*=(.*\S))?`) })

func multiply(variants []Scenario, text string) (product []Scenario, err error) {
	match := eachLine().FindStringSubmatch(text)
	if match == nil {
		return variants, nil
	}
	for _, variant := range variants {
		for value := range strings.FieldsFuncSeq(match[2], func(r rune) bool { return r == ',' || r == ' ' || r == '\t' }) {
			if len(product) == maxVariants {
				return variants, fmt.Errorf("more than %d combinations", maxVariants)
			}
			product = append(product, Scenario{Name: variant.Name + "/" + value, variables: append(slices.Clip(variant.variables), match[1]+"="+value)})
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
	if text = strings.TrimSpace(text); !isComment || !strings.HasPrefix(strings.ToLower(text), directive) {
		return "", false
	}
	return text[len(directive):], true
}

// include reads the files that an `# include: A B` line names, which lie beside the scenario.
func (s *Scenario) include(text string) error {
	list, _ := directive(text, "include")
	for name := range strings.FieldsSeq(list) {
		data, err := textfile.Read(filepath.Join(filepath.Dir(s.File), name), MaxSize)
		if err != nil {
			return err
		}
		s.included = append(s.included, txtar.File{Name: filepath.Base(name), Data: data})
	}
	return nil
}

func summary(lines []line) string {
	var sentences []string
	for _, l := range lines {
		text, isComment := strings.CutPrefix(strings.TrimSpace(l.text), "#")
		if text = strings.TrimSpace(text); text == "" && sentences == nil {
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
	Backend, TmuxVersion string
	Seed                 uint64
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
			if d.Seed, err = strconv.ParseUint(value, 10, 64); err != nil {
				return fmt.Errorf("bad seed %q", value)
			}
		default:
			return fmt.Errorf("unknown option %q (known: backend, seed, tmux-version)", key)
		}
	}
	return nil
}
