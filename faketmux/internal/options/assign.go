package options

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/keys"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/style"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// A Change is a value that a user gave to set-option.
type Change struct {
	Ref
	Text    string
	NoValue bool                                   // toggle a flag or a choice
	Append  bool                                   // set-option -a
	Parse   func(script string) (lang.List, error) // for an option that holds commands
	IsShell func(path string) bool                 // for default-shell
}

// Assign checks a value against the option's type, and sets it.
func (s *Set) Assign(c Change) error {
	d := c.Def
	switch {
	case c.NoValue && (d == nil || d.Kind != Flag && d.Kind != Choice):
		return errors.New("empty value")
	case d != nil && d.Array:
		return s.assignItems(c)
	}
	if old := s.Own(c.Name); c.Append && old != nil && d == nil {
		c.Text = old.Text + c.Text
	} else if c.Append && old != nil && d.Kind <= Style {
		c.Text = old.Text + d.Separator + c.Text
	}
	item := Item{Text: c.Text}
	if d != nil {
		var err error
		item, err = s.check(c)
		if err != nil {
			if d.Kind <= Style { // tmux sets first, and then puts back what was in force
				s.Put(c.Name, s.Text(c.Name))
			}
			return err
		}
	}
	s.Put(c.Name, item.Text)
	return nil
}

// assignItems keeps the items before one that is refused, as tmux does.
func (s *Set) assignItems(c Change) error {
	v := &Value{Def: c.Def}
	if old := s.Own(c.Name); old != nil && (c.Append || c.Index != Whole) {
		v.Items = slices.Clone(old.Items)
	}
	s.store(c.Name, v)
	if c.Index != Whole {
		if at, ok := v.Item(c.Index); ok && c.Append && c.Def.Kind == String {
			c.Text = v.Items[at].Text + c.Text
		}
		return s.putItem(v, c)
	}
	c.Index = 0
	separates := func(r rune) bool { return strings.ContainsRune(c.Def.Separator, r) }
	for _, text := range strings.FieldsFunc(c.Text, separates) {
		c.Text = text
		for c.Index < len(v.Items) && v.Items[c.Index].Index == c.Index {
			c.Index++
		}
		if err := s.putItem(v, c); err != nil {
			return err
		}
	}
	return nil
}

func (s *Set) putItem(v *Value, c Change) error {
	item, err := s.check(c)
	if err != nil {
		return err
	}
	item.Index = c.Index
	if at, ok := v.Item(c.Index); ok {
		v.Items[at] = item
	} else {
		v.Items = slices.Insert(v.Items, at, item)
	}
	return nil
}

// check turns what a user wrote into the form that is stored and printed.
func (s *Set) check(c Change) (Item, error) {
	version := s.table.Version
	text := c.Text
	complaint := ""
	ok := true
	switch c.Def.Kind {
	case String:
		switch c.Name {
		case "default-shell":
			ok = c.IsShell(text)
			complaint = "not a suitable shell"
		case "default-size":
			ok = libc.Match("[0-9]*x[0-9]*", text)
			complaint = "value is invalid"
		}
	case Style:
		var parsed style.Style
		ok = strings.Contains(text, "#{") || parsed.Apply(text, style.Style{})
		complaint = "invalid style"
	case Number:
		n, err := libc.Number(text, c.Def.Min, c.Def.Max)
		text = strconv.Itoa(n)
		ok = err == nil
		complaint = fmt.Sprint("value is ", err)
	case Key:
		var k keys.Key
		k, ok = keys.Parse(text, version)
		if ok {
			text = k.Name(version)
		}
		complaint = "bad key"
	case Colour:
		var colour style.Colour
		colour, ok = style.ParseColour(text)
		text = colour.String()
		complaint = "bad colour"
	case Flag:
		text, ok = flagValue(text, s.On(c.Name))
		complaint = "bad value"
	case Choice:
		choices := strings.Fields(c.Def.Choices)
		if c.NoValue {
			text = s.Text(c.Name)
			if slices.Index(choices, text) < 2 {
				text = choices[1-slices.Index(choices, text)]
			}
		}
		ok = slices.Contains(choices, text)
		complaint = "unknown value"
	case Command:
		list, err := c.Parse(text)
		return Item{Text: version.PrintList(list, ";"), Commands: list}, err
	}
	if !ok {
		return Item{}, errors.New(complaint + ": " + c.Text)
	}
	return Item{Text: text}, nil
}

func flagValue(text string, was bool) (string, bool) {
	switch word := strings.ToLower(text); {
	case word == "1", word == "on", word == "yes", word == "" && !was:
		return "on", true
	case word == "0", word == "off", word == "no", word == "":
		return "off", true
	}
	return "", false
}
