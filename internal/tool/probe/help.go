package probe

import (
	"regexp"
	"slices"
	"strings"
)

// listedInHelp returns the flags, with any choices, and the subcommands in the output of `COMMAND --help`, sorted.
// It reads the layouts of commander, clap, yargs and cobra.
func listedInHelp(help, command string) (listed []string) {
	help = regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(help, "")
	for _, entry := range helpEntries(help) {
		if strings.HasPrefix(entry.text, "-") {
			listed = append(listed, listedFlags(entry.text)...)
		} else if strings.Contains(strings.ToLower(entry.heading), "commands") {
			listed = append(listed, listedCommands(entry.text, command)...)
		}
	}
	slices.Sort(listed)
	return slices.Compact(listed)
}

// A helpEntry is a flag or a subcommand, with the rows that describe it.
type helpEntry struct {
	heading string
	text    string
}

func helpEntries(help string) (entries []helpEntry) {
	isHeading := regexp.MustCompile(`^(?:[A-Z][^:]*:|  [A-Z ]+)\s*$`).MatchString
	isFlag := regexp.MustCompile(`^ {1,8}--?\w`).MatchString
	isCommand := regexp.MustCompile(`^(?:  |    )[a-z]`).MatchString
	var heading string
	indent := 0 // of the section's first entry
	for line := range strings.Lines(help) {
		text := strings.TrimLeft(line, " ")
		switch depth := len(line) - len(text); {
		case isHeading(line):
			heading = line
			indent = 0
		case isFlag(line), isCommand(line) && (indent == 0 || depth == indent):
			entries = append(entries, helpEntry{heading, text})
			indent = depth
		case entries != nil:
			entries[len(entries)-1].text += text
		}
	}
	return entries
}

// head is the part of an entry before its description.
func head(entry string) string {
	first, _, _ := strings.Cut(entry, "\n")
	first, _, _ = strings.Cut(first, "  ")
	return first
}

func listedFlags(entry string) (flags []string) {
	var choices []string
	if m := regexp.MustCompile(`(?:choices|possible\svalues):([^\])]*)`).FindStringSubmatch(entry); m != nil {
		list := regexp.MustCompile(`(?s)(?:default|preset):.*`).ReplaceAllString(m[1], "")
		choices = regexp.MustCompile(`[\w-]+`).FindAllString(list, -1)
	}
	if _, list, has := strings.Cut(entry, "Possible values:"); has {
		for _, m := range regexp.MustCompile(`(?m)^- ([\w-]+)`).FindAllStringSubmatch(list, -1) {
			choices = append(choices, m[1])
		}
	}
	for _, m := range regexp.MustCompile(`(?:^|[ ,])(--?\w[\w-]*)`).FindAllStringSubmatch(head(entry), -1) {
		flags = append(flags, strings.Join(append(m[1:], choices...), " "))
	}
	return flags
}

func listedCommands(entry, command string) []string {
	words := strings.Fields(strings.TrimPrefix(head(entry), command+" "))
	if len(words) == 0 || strings.ContainsAny(words[0], "[<") { // the program's own arguments
		return nil
	}
	names := strings.Split(words[0], "|")
	if m := regexp.MustCompile(`\[aliases: ([^\]]*)\]`).FindStringSubmatch(entry); m != nil {
		names = append(names, strings.Split(m[1], ", ")...)
	}
	return names
}
