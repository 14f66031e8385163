package cmdline

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A Parser names the library that reads a real engine's command line.
type Parser string

// Words lists the values of the type.
func (Parser) Words() []string { return slices.Sorted(maps.Keys(dialects)) }

// A fault is a way in which a command line can be wrong.
type fault int

const (
	unknownFlag fault = iota
	missingValue
	unwantedValue
	badChoice
	badNumber
	repeated
	conflict
	missingArgument
	extraArgument
	unknownCommand
	missingCommand
)

// A dialect is the habits of one parser.
type dialect struct {
	shyValues    bool // a word that begins with a dash is never a flag's value
	bareSwitches bool // --switch=value is a fault
	once         bool // a flag may be given once, unless it repeats
	inOrder      bool // a fault counts even if --help or --version follows it
	trailing     bool // a command that passes unknown flags passes all, once its last argument has begun
	helpCommand  bool // `help COMMAND` is `COMMAND --help`
	exact        bool // flags are whole words: there is no --flag=value, and no run of short ones
	// loose is yargs. A flag may come before its subcommand, in camel case, or negated. A switch may have the value
	// true or false, and any other flag may lack its value.
	loose bool

	// wording has {word} for what was given, {bare} for that without dashes, {flag} for a flag's usage,
	// {other} for a second flag, {choices} and {usage}. What it lacks is as in plainWording.
	wording map[fault]string
}

var plainWording = map[fault]string{
	unknownFlag:     "unknown option {word}",
	missingValue:    "option {word} needs a value",
	unwantedValue:   "option {flag} takes no value",
	badChoice:       "invalid value '{word}' for {flag}; the choices are {choices}",
	badNumber:       "invalid value '{word}' for {flag}; it must be a number",
	repeated:        "option {flag} is given twice",
	conflict:        "{flag} cannot be combined with {other}",
	missingArgument: "missing argument {word}",
	extraArgument:   "unexpected argument '{word}'",
	unknownCommand:  "unknown command '{word}'",
	missingCommand:  "{usage}",
}

const clapAdvice = "\n\nFor more information, try '--help'."

var dialects = map[string]dialect{
	"plain": {},
	"exact": {exact: true, wording: map[fault]string{
		unknownFlag:  "Unknown option: {word}",
		missingValue: "Unknown option: {word}",
	}},
	"commander": {bareSwitches: true, wording: map[fault]string{
		unknownFlag:     "unknown option '{word}'",
		missingValue:    "option '{flag}' argument missing",
		unwantedValue:   "unknown option '{flag}={word}'",
		badChoice:       "option '{flag}' argument '{word}' is invalid. Allowed choices are {choices}.",
		badNumber:       "option '{flag}' argument '{word}' is invalid. must be a number",
		missingArgument: "missing required argument '{word}'",
		extraArgument:   "too many arguments",
		conflict:        "Cannot combine {flag} with {other}.",
	}},
	"clap": {shyValues: true, bareSwitches: true, once: true, inOrder: true, trailing: true, helpCommand: true,
		wording: map[fault]string{
			unknownFlag: "unexpected argument '{word}' found\n\n  tip: to pass '{word}' as a value, use '-- {word}'" +
				"\n\n{usage}" + clapAdvice,
			missingValue:    "a value is required for '{flag}' but none was supplied" + clapAdvice,
			unwantedValue:   "unexpected value '{word}' for '{flag}' found; no more were expected" + clapAdvice,
			badChoice:       "invalid value '{word}' for '{flag}'\n  [possible values: {choices}]" + clapAdvice,
			badNumber:       "invalid value '{word}' for '{flag}': invalid digit found in string" + clapAdvice,
			repeated:        "the argument '{flag}' cannot be used multiple times\n\n{usage}" + clapAdvice,
			conflict:        "the argument '{flag}' cannot be used with '{other}'\n\n{usage}" + clapAdvice,
			missingArgument: "the following required arguments were not provided:\n  <{word}>\n\n{usage}" + clapAdvice,
			extraArgument:   "unexpected argument '{word}' found\n\n{usage}" + clapAdvice,
			unknownCommand:  "unrecognized subcommand '{word}'\n\n{usage}" + clapAdvice,
		}},
	"yargs": {shyValues: true, loose: true, wording: map[fault]string{
		unknownFlag:     "Unknown argument: {bare}\n{usage}",
		badChoice:       "Invalid values:\n  Argument: {flag}, Given: \"{word}\", Choices: {choices}\n{usage}",
		missingArgument: "Not enough non-option arguments\n{usage}",
		extraArgument:   "Unknown argument: {word}\n{usage}",
		conflict:        "Cannot use both --{flag} and --{other} together\n{usage}",
		missingCommand:  "You need at least one command before continuing.\n{usage}",
		unknownCommand:  "Unknown argument: {word}\n{usage}",
	}},
}

// A complaint is a fault, and what its wording may mention.
type complaint struct {
	fault fault
	word  string
	flag  flag
	other flag
}

func (d dialect) spell(c complaint, usage string) string {
	return strings.NewReplacer(
		"{word}", c.word,
		"{bare}", strings.TrimLeft(c.word, "-"),
		"{flag}", d.mention(c.flag),
		"{other}", d.mention(c.other),
		"{choices}", strings.Join(c.flag.choices, ", "),
		"{usage}", usage,
	).Replace(cmp.Or(d.wording[c.fault], plainWording[c.fault]))
}

// mention is a flag as a complaint names it.
func (d dialect) mention(f flag) string {
	switch {
	case f.spellings == nil:
		return ""
	case d.loose:
		return strings.TrimLeft(f.name(), "-")
	case f.value == "" || d.exact:
		return f.name()
	}
	return f.name() + " <" + f.value + ">"
}
