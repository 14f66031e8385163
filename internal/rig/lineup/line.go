// Package lineup keeps a sandbox's `engine` lines: which of them a launch gets,
// and which asked for trouble that no launch ever met.
package lineup

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/text/whole"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
)

// A Line is one `engine` line.
type Line struct {
	// ID tells it from the other lines of its Lineup.
	ID int `json:"id"`
	// Program is the name that the engine is launched by.
	Program string `json:"program"`
	// Spec is NAME[@VERSION], or the name of a file.
	Spec string `json:"spec"`
	// YAML is that file's text.
	YAML string `json:"yaml,omitempty"`
	// Settings are its KEY=VALUE words, but for those of Aim.
	Settings []string `json:"settings,omitempty"`
	// Aim says which launches it is for.
	Aim Aim `json:"aim,omitzero"`
	// Owed are its settings that ask for misbehaviour, until a launch gets them or they are excused.
	Owed []string `json:"owed,omitempty"`
	// Takers are the pids of the launches that have had it, if it is for a number of them.
	Takers []int `json:"takers,omitempty"`
	// Lent is its ID in an outer sandbox, if it came from one. Only that one is owed its trouble.
	Lent int `json:"lent,omitempty"`
	// Replaced says that a later line took its place. It is kept only for what it is owed.
	Replaced bool `json:"replaced,omitempty"`
}

// An Aim narrows a Line to some launches. The zero value is all of them.
type Aim struct {
	// Agent is a regular expression for the whole name of the agent, its session or its window.
	Agent string `json:"agent,omitempty"`
	// Cwd is one for the whole working directory.
	Cwd string `json:"cwd,omitempty"`
	// Launches is how many of the launches that match get the line, or 0 for all.
	Launches int `json:"launches,omitempty"`
}

// reserved are the programs of a sandbox that are not engines.
var reserved = []string{"tmux", "tmuxsim", "ps"}

// Parse checks the words of an `engine` line. Yaml is the text of the file that spec names, if it names one.
func Parse(spec, yaml string, settings []string) (Line, error) {
	l := Line{Spec: spec, YAML: yaml}
	for _, word := range settings {
		key, value, _ := strings.Cut(word, "=")
		isAim, err := l.Aim.set(strings.ToLower(key), value)
		if err != nil {
			return Line{}, fmt.Errorf("engine setting %s: %w", key, err)
		}
		if !isAim {
			l.Settings = append(l.Settings, word)
		}
	}
	fake, err := Load(spec, []Line{l})
	if err != nil {
		return Line{}, err
	}
	l.Program = fake.Name()
	l.Owed = fake.Trouble()
	if slices.Contains(reserved, l.Program) || l.Program != path.Base(l.Program) {
		return Line{}, fmt.Errorf("a fake cannot be called %q", l.Program)
	}
	return l, nil
}

// set takes a word of an `engine` line, if it is one of an Aim's.
func (a *Aim) set(key, value string) (isAim bool, err error) {
	if key == "launches" {
		a.Launches, err = strconv.Atoi(value)
		if err != nil || a.Launches < 1 {
			return true, errors.New("want a number from 1")
		}
		return true, nil
	}
	pattern, isAim := map[string]*string{"agent": &a.Agent, "cwd": &a.Cwd}[key]
	if !isAim {
		return false, nil
	}
	if value == "" || *pattern != "" {
		return true, fmt.Errorf("give it once, as %s=REGEXP", key)
	}
	*pattern = value
	_, err = whole.Compile(value)
	return true, err
}

// Load returns a program's fake with some lines applied, each on top of those before it.
func Load(program string, lines []Line) (*fakeengines.Fake, error) {
	source := Line{Spec: program}
	for _, l := range lines {
		// A bare name leaves the version, or the file, to the line below.
		if l.Spec != l.Program {
			source = l
		}
	}
	fake, err := source.read()
	for _, l := range lines {
		if err != nil {
			break
		}
		fake, err = fake.With(l.Settings...)
	}
	return fake, err
}

func (l Line) read() (*fakeengines.Fake, error) {
	if l.YAML != "" {
		return fakeengines.Parse(l.Spec, []byte(l.YAML))
	}
	return fakeengines.Builtin(l.Spec)
}

// Words returns what follows `engine` on the line.
func (l Line) Words() []string {
	return slices.Concat([]string{l.Spec}, l.Aim.words(), l.Settings)
}

func (l Line) String() string { return "engine " + words.Line(l.Words()...) }

func (a Aim) words() []string {
	var aims []string
	if a.Agent != "" {
		aims = append(aims, "agent="+a.Agent)
	}
	if a.Cwd != "" {
		aims = append(aims, "cwd="+a.Cwd)
	}
	if a.Launches > 0 {
		aims = append(aims, "launches="+strconv.Itoa(a.Launches))
	}
	return aims
}
