package spec

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/cmdline"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/keys"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/layout"
)

const (
	maxProblems = 50
	// maxIncludes caps what one screen expands to, since screens that include each other twice grow exponentially.
	maxIncludes = 1000
)

// A checker compiles a Spec's templates, and checks every name in it.
type checker struct {
	spec       *Spec
	file       locator
	dialogs    []string
	in         Interpreter
	vocabulary layout.Vocabulary
	keyNames   []string
	path       []any
	problems   []problem
}

type problem struct {
	place
	err error
}

func newChecker(s *Spec, f File, in Interpreter) *checker {
	return &checker{spec: s, file: locator{File: f}, dialogs: s.DialogNames(), in: in, keyNames: keys.Names()}
}

func (c *checker) run() {
	s := c.spec
	v := &c.vocabulary
	v.Blocks = slices.Concat(c.in.Blocks, slices.Sorted(maps.Keys(s.Screens)))
	v.Variables = slices.Concat(c.in.Variables, s.inherited, s.variables())
	slices.Sort(v.Variables)
	v.Variables = slices.Compact(v.Variables)
	v.Styles = map[string]layout.Style{}
	for name, words := range s.Styles {
		style, err := layout.ParseStyle(words, nil)
		v.Styles[name] = style
		c.report(err, "styles", name)
	}
	c.walk(reflect.ValueOf(s).Elem(), c.check)
	for name := range s.Screens {
		budget := maxIncludes
		if !c.finite(name, &budget) {
			c.report(fmt.Errorf("screen %q includes itself, or more than %d screens", name, maxIncludes), "screens", name)
		}
	}
}

// variables lists the facts, the flags and what actions set.
func (s *Spec) variables() []string {
	names := slices.AppendSeq(s.Args.Variables(), maps.Keys(s.Facts))
	new(checker).walk(reflect.ValueOf(s).Elem(), func(value any) {
		if a, ok := value.(*Action); ok {
			names = slices.AppendSeq(names, maps.Keys(a.Set))
		}
	})
	return names
}

func (c *checker) finite(screen string, budget *int) bool {
	t := c.spec.Screens[screen]
	for _, name := range t.Uses() {
		*budget--
		if *budget < 0 || !c.finite(name, budget) {
			return false
		}
	}
	return true
}

func (c *checker) check(value any) {
	if len(c.problems) >= maxProblems {
		return
	}
	var err error
	switch v := value.(type) {
	case *Spec:
		if !isProgramName(v.Name) {
			c.report(errors.New("want a `name` that can be a program's, such as mycli"), "name")
		}
		c.checkGates()
	case *cmdline.Args:
		for _, mistake := range v.Mistakes(c.vocabulary.Variables) {
			c.report(mistake.Err, mistake.Keys...)
		}
	case *Template:
		for _, err := range v.Compile(&c.vocabulary) {
			c.report(err)
		}
	case *Cond:
		err = v.Compile(&c.vocabulary)
	case *Style:
		v.SGR, err = layout.ParseStyle(v.words, c.vocabulary.Styles)
	case *Rule:
		if len(v.Key) == 0 {
			err = errors.New("a rule needs a `key`")
		}
	case *Option:
		if v.Label == "" {
			err = errors.New("an option needs a `label`")
		}
	case *Key:
		if utf8.RuneCountInString(string(*v)) != 1 {
			err = respell("key", v, c.keyNames)
		}
	case *Verb:
		err = respell("action", v, c.in.Verbs)
	case *Moment:
		err = respell("moment", v, c.in.Moments)
	case *DialogName:
		if *v != "" {
			err = respell("dialog", v, c.dialogs)
		}
	case interface{ Words() []string }:
		if word := reflect.ValueOf(v).Elem().String(); word != "" {
			err = respell("value", &word, v.Words())
			reflect.ValueOf(v).Elem().SetString(word)
		}
	}
	c.report(err)
}

func (c *checker) checkGates() {
	names := c.dialogs
	for i := range c.spec.Gates {
		switch name := names[i]; {
		case name == "" || name == "none" || strings.ContainsAny(name, ", "):
			c.report(errors.New("a gate needs a `name` of one word, other than none"), "gates", i, "name")
		case slices.Contains(names[:i], name):
			c.report(fmt.Errorf("a second gate named %q", name), "gates", i, "name")
		}
	}
}

// walk calls visit with a pointer to every value in v, keeping c.path.
func (c *checker) walk(v reflect.Value, visit func(any)) {
	step := func(name any, v reflect.Value) {
		c.path = append(c.path, name)
		c.walk(v, visit)
		c.path = c.path[:len(c.path)-1]
	}
	visit(v.Addr().Interface())
	switch v.Kind() {
	case reflect.Pointer:
		c.walk(v.Elem(), visit)
	case reflect.Slice:
		for i := range v.Len() {
			step(i, v.Index(i))
		}
	case reflect.Map:
		for _, key := range v.MapKeys() {
			name := reflect.New(key.Type()).Elem()
			item := reflect.New(v.Type().Elem()).Elem()
			name.Set(key)
			item.Set(v.MapIndex(key))
			step(key.String(), name)
			step(key.String(), item)
			if name.String() != key.String() {
				v.SetMapIndex(key, reflect.Value{})
				if v.MapIndex(name).IsValid() {
					c.report(fmt.Errorf("%q was already given, in another letter case", name), key.String())
				}
			}
			v.SetMapIndex(name, item)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if value := v.Field(i); !value.CanSet() || value.IsZero() {
				continue
			}
			if field := v.Type().Field(i); field.Anonymous {
				c.walk(v.Field(i), visit)
			} else if name := field.Tag.Get("yaml"); name != "-" {
				step(cmp.Or(name, field.Name), v.Field(i))
			}
		}
	}
}

func (c *checker) report(err error, more ...any) {
	if err == nil || len(c.problems) >= maxProblems {
		return
	}
	line := 0
	if in := (*layout.LineError)(nil); errors.As(err, &in) {
		line = in.Line
	}
	c.problems = append(c.problems, problem{c.file.find(slices.Concat(c.path, more), line), err})
}

func (c *checker) err() error {
	slices.SortFunc(c.problems, func(a, b problem) int {
		return cmp.Or(a.line-b.line, a.column-b.column, strings.Compare(a.err.Error(), b.err.Error()))
	})
	var errs []error
	for _, p := range c.problems {
		errs = append(errs, fmt.Errorf("%s: %w", p.place, p.err))
	}
	return errors.Join(errs...)
}
