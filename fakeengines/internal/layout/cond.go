package layout

import (
	"fmt"
	"strconv"
	"strings"
)

// A Cond is a list of words that must all hold. A word is NAME (it is not
// empty), NAME=VALUE, NAME<NUMBER or NAME>NUMBER; ! negates, and | joins alternatives.
type Cond struct {
	source string
	all    [][]test
}

type test struct {
	negate   bool
	name     string
	operator byte
	operand  string
	number   int
}

// UnmarshalText keeps the source for Compile.
func (c *Cond) UnmarshalText(text []byte) error {
	*c = Cond{source: string(text)}
	return nil
}

// IsZero reports whether no condition was given.
func (c *Cond) IsZero() bool { return c.source == "" }

// Compile checks the condition and prepares it for Holds.
func (c *Cond) Compile(v *Vocabulary) error {
	c.all = nil
	for word := range strings.FieldsSeq(c.source) {
		var alternatives []test
		for text := range strings.SplitSeq(word, "|") {
			t, err := parseTest(text, v)
			if err != nil {
				return err
			}
			alternatives = append(alternatives, t)
		}
		c.all = append(c.all, alternatives)
	}
	return nil
}

func parseTest(text string, v *Vocabulary) (t test, err error) {
	t.name, t.negate = strings.CutPrefix(text, "!")
	if i := strings.IndexAny(t.name, "=<>"); i >= 0 {
		t.operator = t.name[i]
		t.operand = t.name[i+1:]
		t.name = t.name[:i]
	}
	if t.operator == '<' || t.operator == '>' {
		t.number, err = strconv.Atoi(t.operand)
		if err != nil {
			return t, fmt.Errorf("%q: want a whole number after %c", text, t.operator)
		}
	}
	return t, v.checkVariable(t.name)
}

// Holds reports whether the condition is true. An empty one is.
func (c *Cond) Holds(s Scope) bool {
words:
	for _, alternatives := range c.all {
		for i := range alternatives {
			if t := &alternatives[i]; t.holds(s.Value(t.name)) != t.negate {
				continue words
			}
		}
		return false
	}
	return true
}

func (t *test) holds(value string) bool {
	switch t.operator {
	case 0:
		return value != ""
	case '=':
		return value == t.operand
	}
	n, _ := strconv.Atoi(value)
	if t.operator == '<' {
		return n < t.number
	}
	return n > t.number
}
