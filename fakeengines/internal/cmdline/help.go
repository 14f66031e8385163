package cmdline

import (
	"slices"
	"strings"
)

// usage is the first line of a command's help.
func (a *Args) usage(program, path string) string {
	takes := a.command(path).Takes
	if takes == takesNothing {
		takes = ""
	}
	return strings.Join(strings.Fields("Usage: "+program+" "+path+" [options] "+takes), " ")
}

// Help lists the flags and subcommands that the real engine's --help does, without their descriptions.
func (a *Args) Help(program string, command []string) string {
	path := strings.Join(command, " ")
	if _, known := a.Subcommands[path]; !known {
		path = ""
	}
	c := a.command(path)
	var flags, commands []string
	for _, usage := range slices.Concat(c.Flags, a.Global, c.Lacks) {
		if strings.HasPrefix(usage, "-") {
			flags = append(flags, parseFlag(usage).help())
		} else {
			commands = append(commands, strings.Join(strings.Fields(usage), "|"))
		}
	}
	if !slices.Contains(flags, parseFlag(helpFlag).help()) {
		flags = append(flags, parseFlag(helpFlag).help())
	}
	for _, word := range a.children(path) {
		child, _ := a.child(path, word)
		commands = append(commands, strings.Join(append([]string{word}, a.Subcommands[child].Aliases...), "|"))
	}
	if path == "" {
		commands = append(commands, a.Commands...)
	}
	ownHelp := slices.Contains(c.lacked(), "help")
	if dialects[string(a.Parser)].helpCommand && commands != nil && !ownHelp {
		commands = append(commands, "help")
	}
	slices.Sort(commands)
	return a.usage(program, path) + "\n" + section("Options", flags) + section("Commands", commands)
}

func section(title string, rows []string) string {
	if rows == nil {
		return ""
	}
	return "\n" + title + ":\n  " + strings.Join(rows, "\n  ") + "\n"
}

func (f flag) help() string {
	row := strings.Join(f.spellings, ", ")
	value := f.value
	if f.variadic {
		value += "..."
	}
	switch {
	case f.optional:
		row += " [" + value + "]"
	case f.value != "":
		row += " <" + value + ">"
	}
	if f.choices != nil {
		row += "  (choices: " + strings.Join(f.choices, ", ") + ")"
	}
	return row
}
