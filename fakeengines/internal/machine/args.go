package machine

import (
	"cmp"
	"slices"
	"strings"
)

// parseArgs sets a variable for each flag, and command, args, arg1, arg2, bad-flag and missing-value.
// A flag that is given again adds a line to its value.
func (m *Machine) parseArgs(args []string) {
	var commands, positional []string
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		switch {
		case arg == "--":
			positional = append(positional, args...)
			args = nil
		case isFlag(arg):
			args = m.parseFlag(arg, args)
		case len(positional) == 0 && slices.Contains(m.Args.Commands, arg):
			commands = append(commands, arg)
		default:
			positional = append(positional, arg)
		}
	}
	m.values["command"] = strings.Join(commands, "-")
	m.values["args"] = strings.Join(positional, " ")
	positional = append(positional, "", "")
	m.values["arg1"] = positional[0]
	m.values["arg2"] = positional[1]
}

func isFlag(arg string) bool { return len(arg) > 1 && arg[0] == '-' }

func (m *Machine) parseFlag(arg string, rest []string) []string {
	spelling, value, joined := strings.Cut(arg, "=")
	flag, known := m.Args.Flag(spelling)
	if !known && arg[1] != '-' && len(arg) > 2 {
		// A short flag runs on into its value, or into the next short flag.
		flag, known = m.Args.Flag(arg[:2])
		if known && flag.Value {
			value = arg[2:]
			joined = true
		} else if known {
			joined = false
			rest = append([]string{"-" + arg[2:]}, rest...)
		}
	}
	if !known {
		m.values["bad-flag"] = cmp.Or(m.values["bad-flag"], spelling)
		return rest
	}
	switch {
	case joined:
	case flag.Value && len(rest) > 0 && (!flag.Optional || !isFlag(rest[0])):
		value = rest[0]
		rest = rest[1:]
	case flag.Value && !flag.Optional:
		m.values["missing-value"] = spelling
	default:
		value = yes
	}
	values := append(m.flags[flag.Name], value)
	for flag.Any && !joined && len(rest) > 0 && !isFlag(rest[0]) {
		values = append(values, rest[0])
		rest = rest[1:]
	}
	m.flags[flag.Name] = values
	if flag.Value {
		value = strings.Join(values, "\n")
	}
	m.values[flag.Name] = value
	return rest
}
