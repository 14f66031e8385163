package machine

import (
	"slices"
	"unicode/utf8"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
)

// A Program is a checked Spec, with what every life of it shares. It never changes.
type Program struct {
	*spec.Spec
	variables map[string]func(*Machine) string
	verbs     map[string]func(*Machine)
	screens   map[string]*spec.Template
	shortcuts string // the characters that have key rules
}

// Load reads a fake on top of base. builtin finds the file that it extends.
func Load(file, base spec.File, builtin func(string) (spec.File, error)) (*Program, error) {
	p := &Program{
		variables: map[string]func(*Machine) string{},
		verbs:     map[string]func(*Machine){},
		screens:   map[string]*spec.Template{},
	}
	in := spec.Interpreter{Base: base, Builtin: builtin, Blocks: []string{"menu", "transcript", "queue"}}
	for _, v := range Variables() {
		p.variables[v.Name] = v.get
		in.Variables = append(in.Variables, v.Name)
	}
	for _, v := range Verbs() {
		p.verbs[v.Name] = v.do
		in.Verbs = append(in.Verbs, v.Name)
	}
	for _, moment := range Moments {
		in.Moments = append(in.Moments, moment.Name)
	}
	var err error
	p.Spec, err = spec.Load(file, in)
	if err != nil {
		return nil, err
	}
	for name, screen := range p.Screens {
		p.screens[name] = &screen
	}
	for _, rule := range slices.Concat(p.Overrides, p.Keys) {
		for _, key := range rule.Key {
			if key == "Space" {
				key = " "
			}
			if utf8.RuneCountInString(string(key)) == 1 {
				p.shortcuts += string(key)
			}
		}
	}
	return p, nil
}
