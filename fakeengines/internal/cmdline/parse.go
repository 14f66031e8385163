package cmdline

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Switched is the value of a flag that was given none.
const Switched = "yes"

// A Line is a command line that has been read.
type Line struct {
	Command   []string            // the subcommands given, by their first names
	Arguments []string            // what is neither those nor a flag
	Flags     map[string][]string // each value that each flag was given, by the flag's last spelling
	Values    map[string]string   // the same, as a variable: a value on each line

	Lacked       string // the first flag or subcommand that the fake lacks
	Refusal      string // why the real engine refuses the line, in its words
	UnknownFlag  string // the first one
	MissingValue string // a flag that lacks its value
}

// A parser is the state of reading one line.
type parser struct {
	Line
	grammar *Args
	dialect
	program string
	rest    []string // the words not yet read
	path    string   // of the command that they belong to
	seen    []flag   // that command's flags so far
}

// Parse reads the words after a program's name.
func (a *Args) Parse(program string, words []string) Line {
	p := &parser{grammar: a, dialect: dialects[string(a.Parser)], program: program, rest: words}
	p.Flags = map[string][]string{}
	p.Values = map[string]string{}
	if p.loose {
		p.enterEarly()
	}
	for len(p.rest) > 0 {
		switch word := p.next(); {
		case word == "--":
			p.Arguments = append(p.Arguments, p.rest...)
			p.rest = nil
		case p.trailing && p.command().Passes && len(p.Arguments) >= len(strings.Fields(p.command().Takes)):
			p.Arguments = append(p.Arguments, word)
		case isFlag(word):
			p.readFlag(word)
		case !p.loose && p.mayEnter() && p.enter(word):
		default:
			p.Arguments = append(p.Arguments, word)
		}
	}
	p.checkConflicts()
	p.checkArguments()
	if !p.inOrder && p.onlyAsks() {
		p.Refusal = ""
	}
	return p.Line
}

func (p *parser) command() Command { return p.grammar.command(p.path) }

func (p *parser) next() string {
	word := p.rest[0]
	p.rest = p.rest[1:]
	return word
}

// onlyAsks reports whether the line asks for help or the version, and so for nothing else.
func (p *parser) onlyAsks() bool { return p.Values["--help"] != "" || p.Values["--version"] != "" }

func (p *parser) complain(c complaint) {
	if p.Refusal == "" && !p.onlyAsks() {
		p.Refusal = p.spell(c, p.grammar.usage(p.program, p.path))
	}
}

// mayEnter reports whether the next word may be a subcommand.
func (p *parser) mayEnter() bool {
	return len(p.Arguments) == 0 && (!p.exact || p.path != "" || len(p.seen) == 0)
}

// enter reports whether a word is a subcommand, and goes on in it.
func (p *parser) enter(word string) bool {
	c := p.command()
	child, has := p.grammar.child(p.path, word)
	_, lacks := find(c.lacked(), word)
	switch {
	case has:
		p.checkConflicts()
		p.seen = nil
		p.path = child
		p.Command = strings.Fields(child)
	case slices.Contains(p.grammar.Commands, word):
		p.Command = append(p.Command, word)
	case lacks:
		p.Lacked = cmp.Or(p.Lacked, word)
		p.Command = append(p.Command, word)
		p.Arguments = p.rest // nothing is known of its flags
		p.rest = nil
	case p.helpCommand && word == "help" && p.grammar.children(p.path) != nil:
		p.Values["--help"] = Switched
	default:
		return false
	}
	return true
}

// enterEarly takes the subcommands out of the line before any flag is read. An unknown flag is taken to have a value.
func (p *parser) enterEarly() {
	var flags []string
	for len(p.rest) > 0 && p.rest[0] != "--" {
		word := p.next()
		if !isFlag(word) && !p.enter(word) {
			flags = append(flags, word)
			break
		}
		if isFlag(word) {
			flags = append(flags, word)
			f, _, known := p.lookUp(word)
			if (!known || f.value != "") && !strings.Contains(word, "=") && p.valueFollows() {
				flags = append(flags, p.next())
			}
		}
	}
	p.rest = append(flags, p.rest...)
}

func (p *parser) valueFollows() bool { return len(p.rest) > 0 && !isFlag(p.rest[0]) }

// lookUp finds one of the current command's flags.
func (p *parser) lookUp(spelling string) (f flag, lacked, known bool) {
	c := p.command()
	if usage, found := find(slices.Concat(c.Flags, p.grammar.Global, c.Hidden), spelling); found {
		return parseFlag(usage), false, true
	}
	usage, lacked := find(c.lacked(), spelling)
	if !lacked && (p.path == "" || spelling != "--version") {
		usage, known = find(everyFakeHas, spelling)
	}
	return parseFlag(usage), lacked, lacked || known
}

func (p *parser) readFlag(word string) {
	spelling, value, joined := strings.Cut(word, "=")
	f, lacked, known := p.lookUp(spelling)
	switch {
	case p.exact:
		known = known && !joined
	case known:
	case word[1] != '-' && len(word) > 2: // a short flag runs on into its value, or into the next short flag
		f, lacked, known = p.lookUp(word[:2])
		value = word[2:]
		joined = f.value != ""
		if known && !joined {
			p.rest = append([]string{"-" + value}, p.rest...)
		}
	case p.loose:
		positive, negated := strings.CutPrefix(kebab(spelling), "--no-")
		if _, _, has := p.lookUp("--" + positive); negated && has {
			return
		}
		f, lacked, known = p.lookUp(kebab(spelling))
	}
	switch {
	case !known && p.command().Passes:
		p.Arguments = append(p.Arguments, word)
	case !known:
		p.UnknownFlag = cmp.Or(p.UnknownFlag, spelling)
		p.complain(complaint{fault: unknownFlag, word: spelling})
	case f.value == "":
		p.readSwitch(f, value, joined)
	default:
		p.readValues(f, spelling, value, joined)
	}
	if lacked && p.Flags[f.name()] != nil {
		p.Lacked = cmp.Or(p.Lacked, spelling)
	}
}

// kebab turns --outputFormat into --output-format.
func kebab(spelling string) string {
	hump := regexp.MustCompile(`[a-z][A-Z]`)
	return hump.ReplaceAllStringFunc(spelling, func(pair string) string {
		return pair[:1] + "-" + strings.ToLower(pair[1:])
	})
}

func (p *parser) readSwitch(f flag, value string, joined bool) {
	if p.loose && !joined && len(p.rest) > 0 && (p.rest[0] == "true" || p.rest[0] == "false") {
		value = p.next()
		joined = true
	}
	switch {
	case joined && p.loose && value != "true":
		return
	case !joined || p.loose:
		value = Switched
	case p.bareSwitches:
		p.complain(complaint{fault: unwantedValue, word: value, flag: f})
	}
	p.keep(f, value)
	p.Values[f.name()] = value
}

func (p *parser) readValues(f flag, spelling, value string, joined bool) {
	given := true
	switch {
	case joined:
	case p.valueFollows() || len(p.rest) > 0 && !f.optional && !p.shyValues:
		value = p.next()
	case f.optional:
		given = false
		value = Switched
	default:
		given = false
		p.MissingValue = spelling
		if !p.loose {
			p.complain(complaint{fault: missingValue, word: spelling, flag: f})
		}
	}
	if given {
		p.checkValue(f, value)
	}
	values := []string{value}
	for f.variadic && (!joined || p.loose) && p.valueFollows() {
		values = append(values, p.next())
	}
	p.keep(f, values...)
	p.Values[f.name()] = strings.Join(p.Flags[f.name()], "\n")
}

func (p *parser) checkValue(f flag, value string) {
	if !f.allows(value) {
		p.complain(complaint{fault: badChoice, word: value, flag: f})
	}
	if _, err := strconv.ParseFloat(value, 64); err != nil && slices.Contains(p.grammar.Numbers, f.name()) {
		p.complain(complaint{fault: badNumber, word: value, flag: f})
	}
}

func (p *parser) keep(f flag, values ...string) {
	again := slices.ContainsFunc(p.seen, func(other flag) bool { return other.name() == f.name() })
	if p.once && !f.variadic && !slices.Contains(p.grammar.Repeats, f.name()) {
		delete(p.Flags, f.name()) // a subcommand's value replaces the program's
		if again {
			p.complain(complaint{fault: repeated, flag: f})
		}
	}
	if !again {
		p.seen = append(p.seen, f)
	}
	p.Flags[f.name()] = append(p.Flags[f.name()], values...)
}

func (p *parser) checkConflicts() {
	for _, group := range p.command().Conflicts {
		given := slices.DeleteFunc(slices.Clone(p.seen), func(f flag) bool {
			return !slices.Contains(strings.Fields(group), f.name())
		})
		if len(given) > 1 {
			p.complain(complaint{fault: conflict, flag: given[0], other: given[1]})
		}
	}
}

func (p *parser) checkArguments() {
	takes := p.command().Takes
	wanted := strings.Fields(takes)
	given := len(p.Arguments)
	switch {
	case takes == "" || p.Lacked != "" || p.path == "" && p.Command != nil:
	case strings.Trim(takes, "[]") == takesSubcommand && given > 0:
		p.complain(complaint{fault: unknownCommand, word: p.Arguments[0]})
	case takes == takesSubcommand:
		p.complain(complaint{fault: missingCommand})
	case takes == takesNothing && given > 0:
		p.complain(complaint{fault: extraArgument, word: p.Arguments[0]})
	case takes == takesNothing:
	case given < len(wanted) && wanted[given][0] != '[':
		p.complain(complaint{fault: missingArgument, word: strings.TrimRight(wanted[given], ".")})
	case given > len(wanted) && !strings.Contains(takes, "..."):
		p.complain(complaint{fault: extraArgument, word: p.Arguments[len(wanted)]})
	}
}
