// Package cmdline reads a fake's command line by the grammar in its file, as the real engine's parser would.
package cmdline

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
)

// Args is the grammar of the command line.
type Args struct {
	Parser      Parser `help:"The library whose habits and wording it has."`
	Command     `yaml:",inline"`
	Global      []string           `help:"Flags that the program and all its subcommands take."`
	Repeats     []string           `help:"The flags that clap takes more than once."`
	Numbers     []string           `help:"The flags whose value must be a number."`
	Files       []string           `help:"The flags whose value must exist. See {missing-file}."`
	Subcommands map[string]Command `help:"Subcommands by their words, such as 'mcp add'. They replace inherited ones."`
	Commands    []string           `help:"Subcommands that take the program's own flags and any arguments."`
}

// A Command is the program, or one of its subcommands.
type Command struct {
	Flags       []string `help:"Flags as usage prints them. See [Command lines](#command-lines)."`
	Lacks       []string `help:"Flags and subcommands that the real one has and the fake lacks. They exit with 70."`
	Hidden      []string `help:"Flags that --help leaves out."`
	HiddenLacks []string `yaml:"hidden-lacks" help:"The same as lacks, for those that --help leaves out."`
	Takes       string   `help:"Its arguments, such as 'NAME [ARG...]', COMMAND or none. The default is any."`
	Inherits    bool     `help:"This subcommand also has the flags and conflicts of the command above it."`
	Passes      bool     `help:"An unknown flag is one of its arguments."`
	Conflicts   []string `help:"Groups of flags, such as '--yolo --auto', of which only one may be given."`
	Aliases     []string `help:"Other words for a subcommand."`
}

func (c Command) lacked() []string { return slices.Concat(c.Lacks, c.HiddenLacks) }

// The values of Command.Takes that are no list of arguments.
const (
	takesNothing    = "none"
	takesSubcommand = "COMMAND"
)

// A flag is one entry of a list of flags.
type flag struct {
	spellings []string
	value     string   // what usage calls it; empty if the flag takes none
	choices   []string // those that --help lists
	unlisted  []string // more choices
	optional  bool     // it may lack its value
	variadic  bool     // it takes any number of values
}

// name is the variable that holds the flag's value.
func (f flag) name() string { return f.spellings[len(f.spellings)-1] }

func isFlag(word string) bool { return len(word) > 1 && word[0] == '-' }

func parseFlag(usage string) (f flag) {
	for word := range strings.FieldsSeq(usage) {
		bare := strings.Trim(word, "[]")
		switch {
		case word[0] == '-':
			f.spellings = append(f.spellings, word)
		case strings.HasPrefix(bare, "(") && f.value != "":
			f.unlisted = splitChoices(bare)
		default:
			f.value = strings.Trim(bare, ".<>")
			f.optional = word[0] == '['
			f.variadic = strings.Contains(word, "...")
			if strings.HasPrefix(bare, "(") {
				f.value = "VALUE"
				f.choices = splitChoices(bare)
			}
		}
	}
	return f
}

func splitChoices(group string) []string { return strings.Split(strings.Trim(group, "()"), "|") }

func (f flag) allows(value string) bool {
	return f.choices == nil && f.unlisted == nil || slices.Contains(f.choices, value) || slices.Contains(f.unlisted, value)
}

// find returns the entry of a list that has this spelling or subcommand.
func find(usages []string, word string) (usage string, found bool) {
	for _, usage := range usages {
		if strings.Contains(usage, word) && slices.Contains(strings.Fields(usage), word) &&
			strings.HasPrefix(usage, "-") == strings.HasPrefix(word, "-") {
			return usage, true
		}
	}
	return "", false
}

const helpFlag = "-h --help"

// everyFakeHas are the flags that need not be listed.
var everyFakeHas = []string{"--version", helpFlag}

// Variables lists the names that hold the flags' values.
func (a *Args) Variables() (names []string) {
	usages := slices.Concat(a.Global, everyFakeHas)
	for _, c := range append(slices.Collect(maps.Values(a.Subcommands)), a.Command) {
		usages = slices.Concat(usages, c.Flags, c.Hidden, c.lacked())
	}
	for _, usage := range usages {
		if strings.HasPrefix(usage, "-") {
			names = append(names, parseFlag(usage).name())
		}
	}
	return names
}

// Inherit fills in the flags and subcommands that a file did not give from those of the fake that it extends.
// If it gave only flags, the inherited subcommands take them too.
func (a *Args) Inherit(parent Args) {
	if a.Subcommands == nil {
		a.Subcommands = parent.Subcommands
		for path, c := range a.Subcommands {
			c.Hidden = slices.Concat(c.Hidden, a.Flags)
			a.Subcommands[path] = c
		}
	}
	if a.Flags == nil {
		a.Flags = parent.Flags
	}
}

// A Mistake is something wrong in a grammar, and the keys that lead to it.
type Mistake struct {
	Keys []any
	Err  error
}

// Mistakes checks a grammar. known has the names of its flags, and of those that it inherited.
func (a *Args) Mistakes(known []string) (all []Mistake) {
	checkFlags := func(usages []string, keys ...any) {
		for i, usage := range usages {
			if !strings.HasPrefix(usage, "-") {
				err := fmt.Errorf("flag %q: want it as usage prints it, such as '-m --model NAME'", usage)
				all = append(all, Mistake{append(slices.Clone(keys), i), err})
			}
		}
	}
	checkFlags(a.Flags, "flags")
	checkFlags(a.Global, "global")
	checkNames := func(names []string, keys ...any) {
		for _, name := range names {
			if !slices.Contains(known, name) {
				err := fmt.Errorf("%.80q is not the last spelling of any flag%s", name, suggest.Hint(name, known))
				all = append(all, Mistake{keys, err})
			}
		}
	}
	checkNames(a.Repeats, "repeats")
	checkNames(a.Numbers, "numbers")
	checkNames(a.Files, "files")
	checkNames(strings.Fields(strings.Join(a.Conflicts, " ")), "conflicts")
	for path, c := range a.Subcommands {
		checkNames(strings.Fields(strings.Join(c.Conflicts, " ")), "subcommands", path, "conflicts")
		checkFlags(c.Flags, "subcommands", path, "flags")
		parent, _ := splitPath(path)
		if _, has := a.Subcommands[parent]; parent != "" && !has {
			all = append(all, Mistake{[]any{"subcommands", path}, fmt.Errorf("%q needs a subcommand %q", path, parent)})
		}
	}
	return all
}

// splitPath parts a subcommand's words into its parent's and its own.
func splitPath(path string) (parent, word string) {
	i := strings.LastIndexByte(path, ' ')
	return path[:max(i, 0)], path[i+1:]
}

// children lists the words of a command's subcommands that the fake has.
func (a *Args) children(path string) (words []string) {
	for _, child := range slices.Sorted(maps.Keys(a.Subcommands)) {
		if parent, word := splitPath(child); parent == path {
			words = append(words, word)
		}
	}
	return words
}

// child returns the path of the subcommand that a word names, if the fake has one.
func (a *Args) child(path, word string) (child string, found bool) {
	for _, name := range a.children(path) {
		child = strings.TrimLeft(path+" "+name, " ")
		if name == word || slices.Contains(a.Subcommands[child].Aliases, word) {
			return child, true
		}
	}
	return "", false
}

// command is the program, or a subcommand with what it inherits.
func (a *Args) command(path string) Command {
	c, found := a.Subcommands[path]
	if !found || path == "" {
		return a.Command
	}
	if c.Inherits {
		flagsOf := func(usages []string) []string {
			return slices.DeleteFunc(slices.Clone(usages), func(usage string) bool { return !isFlag(usage) })
		}
		above, _ := splitPath(path)
		parent := a.command(above)
		c.Flags = slices.Concat(c.Flags, parent.Flags)
		c.Hidden = slices.Concat(c.Hidden, parent.Hidden)
		c.HiddenLacks = slices.Concat(c.HiddenLacks, flagsOf(parent.HiddenLacks))
		c.Lacks = slices.Concat(c.Lacks, flagsOf(parent.Lacks))
		c.Conflicts = slices.Concat(c.Conflicts, parent.Conflicts)
	}
	return c
}
