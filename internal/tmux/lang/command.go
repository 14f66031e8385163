package lang

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/tmux/cmdline"
)

// A Command is one parsed command.
type Command struct {
	Name  string // canonical
	Flags []Flag // in the order given
	Args  []Word // the operands
	File  string // where it was read, if from a file
	Line  int
	// Group numbers the lines of a script. A failure skips the rest of its group.
	Group int
}

// A Flag is one use of a flag.
type Flag struct {
	Letter   byte
	HasValue bool
	Value    string
}

// A Word is a string, or a block of commands in braces.
type Word struct {
	Text  string // of a block, its commands as printed
	Block List   // not nil, even if empty, for a block
}

// A List is a sequence of commands.
type List []Command

// Strings makes words of strings.
func Strings(texts []string) []Word {
	words := make([]Word, 0, len(texts))
	for _, t := range texts {
		words = append(words, Word{Text: t})
	}
	return words
}

// Has reports whether a flag was given.
func (c Command) Has(flag byte) bool { return c.Count(flag) > 0 }

// Takes reports whether the command has such a flag in the latest release.
func (c Command) Takes(flag byte) bool {
	spec, err := Latest.Find(c.Name)
	return err == nil && strings.IndexByte(spec.Flags, flag) >= 0
}

// Count is the number of times that a flag was given.
func (c Command) Count(flag byte) int {
	n := 0
	for i := range c.Flags {
		if c.Flags[i].Letter == flag {
			n++
		}
	}
	return n
}

// Lookup returns the last value given to a flag.
func (c Command) Lookup(flag byte) (value string, ok bool) {
	for i := len(c.Flags) - 1; i >= 0; i-- {
		if f := &c.Flags[i]; f.Letter == flag && f.HasValue {
			return f.Value, true
		}
	}
	return "", false
}

// Get returns the last value given to a flag, or "".
func (c Command) Get(flag byte) string { return c.GetOr(flag, "") }

// GetOr returns the last value given to a flag, or the fallback.
func (c Command) GetOr(flag byte, fallback string) string {
	if value, ok := c.Lookup(flag); ok {
		return value
	}
	return fallback
}

// All returns every value given to a flag.
func (c Command) All(flag byte) []string {
	var values []string
	for _, f := range c.Flags {
		if f.Letter == flag && f.HasValue {
			values = append(values, f.Value)
		}
	}
	return values
}

// Arg returns an operand, or "" if there are too few.
func (c Command) Arg(i int) string {
	if i >= len(c.Args) {
		return ""
	}
	return c.Args[i].Text
}

// Operands returns the operands as strings.
func (c Command) Operands() []string {
	texts := make([]string, len(c.Args))
	for i, w := range c.Args {
		texts[i] = w.Text
	}
	return texts
}

// A getoptError is a command's bad flag in a release that reads flags with getopt.
// The client prints the complaint after its own name, besides the error itself.
type getoptError struct {
	complaint cmdline.Complaint
	usage     string
}

func (e getoptError) Error() string { return e.usage }
func (e getoptError) Unwrap() error { return e.complaint }

// command checks a statement's words against its command's syntax.
func (v Version) command(words []Word) (Command, error) {
	spec, err := v.Find(words[0].Text)
	if err != nil {
		return Command{}, err
	}
	d := &dialects[v]
	c := Command{Name: spec.Name}
	c.Flags, c.Args, err = scanFlags(spec.Flags, words[1:], d)
	if err == nil {
		err = spec.checkOperands(c.Args)
	}
	if err == nil {
		return c, nil
	}
	usage := "usage: " + spec.Name + " " + spec.Usage
	if complaint, ok := errors.AsType[cmdline.Complaint](err); ok {
		return c, getoptError{complaint: complaint, usage: usage}
	}
	if d.getopt || errors.Is(err, cmdline.ErrUsage) {
		return c, errors.New(usage)
	}
	return c, fmt.Errorf("command %s: %w", spec.Name, err)
}

func (s *Spec) checkOperands(args []Word) error {
	for i, w := range args {
		if w.Block != nil && !s.takesBlock(i) {
			return fmt.Errorf(`argument %d must be "string"`, i+1)
		}
	}
	switch {
	case len(args) < s.Min:
		return fmt.Errorf("too few arguments (need at least %d)", s.Min)
	case s.Max != Many && len(args) > s.Max:
		return fmt.Errorf("too many arguments (need at most %d)", s.Max)
	}
	return nil
}

// scanFlags splits the leading flags from the operands. On an error it still
// returns the flags before it.
func scanFlags(template string, words []Word, d *dialect) (flags []Flag, operands []Word, err error) {
	for len(words) > 0 && words[0].Block == nil && len(words[0].Text) > 1 && words[0].Text[0] == '-' {
		letters := words[0].Text[1:]
		words = words[1:]
		if letters == "-" {
			break
		}
		if d.getopt && letters[0] == '-' {
			return flags, nil, cmdline.ErrUsage
		}
		for letters != "" {
			f := Flag{Letter: letters[0]}
			letters = letters[1:]
			at := strings.IndexByte(template, f.Letter)
			if at < 0 || f.Letter == ':' {
				return flags, nil, d.unknownFlag(f.Letter)
			}
			switch rule := template[at+1:]; {
			case !strings.HasPrefix(rule, ":"):
			case letters != "":
				f.HasValue = true
				f.Value = letters
				letters = ""
			case len(words) > 0 && words[0].Block != nil:
				return flags, nil, fmt.Errorf("-%c argument must be a string", f.Letter)
			case len(words) > 0:
				f.HasValue = true
				f.Value = words[0].Text
				words = words[1:]
			case d.getopt:
				return flags, nil, cmdline.Valueless(f.Letter)
			case !d.valueOptional && !strings.HasPrefix(rule, "::"):
				return flags, nil, fmt.Errorf("-%c expects an argument", f.Letter)
			}
			flags = append(slices.Grow(flags, max(1, 3-len(flags))), f)
		}
	}
	return flags, words, nil
}

func (d *dialect) unknownFlag(letter byte) error {
	text := string([]byte{letter})
	switch {
	case d.getopt:
		return cmdline.Unknown(letter)
	case letter == '?':
		return cmdline.ErrUsage
	case !isAlnum(letter):
		return errors.New("invalid flag -" + text)
	}
	return errors.New("unknown flag -" + text)
}

// Print writes a command as tmux lists it, in a form that parses back.
func (v Version) Print(c Command) string {
	flags := slices.Clone(c.Flags)
	slices.SortStableFunc(flags, func(a, b Flag) int { return int(a.Letter) - int(b.Letter) })
	b := append(make([]byte, 0, 64), c.Name...)
	for _, f := range flags {
		if !f.HasValue {
			if len(b) == len(c.Name) {
				b = append(b, " -"...)
			}
			b = append(b, f.Letter)
		}
	}
	for _, f := range flags {
		if f.HasValue {
			b = append(append(b, ' ', '-', f.Letter, ' '), v.Quote(f.Value)...)
		}
	}
	for _, w := range c.Args {
		if w.Block != nil {
			b = append(append(append(b, " { "...), w.Text...), " }"...)
		} else {
			b = append(append(b, ' '), v.Quote(w.Text)...)
		}
	}
	return string(b)
}

// PrintList writes commands with separator between them, twice between groups.
func (v Version) PrintList(list List, separator string) string {
	var b strings.Builder
	for i, c := range list {
		if i > 0 {
			b.WriteString(" " + separator)
			if c.Group != list[i-1].Group {
				b.WriteString(separator)
			}
			b.WriteByte(' ')
		}
		b.WriteString(v.Print(c))
	}
	return b.String()
}
