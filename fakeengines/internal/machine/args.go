package machine

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// parseArgs sets a variable for each flag, and those that describe the rest of the command line.
func (m *Machine) parseArgs(args []string) {
	m.line = m.Args.Parse(m.Name, args)
	maps.Copy(m.values, m.line.Values)
	m.values["command"] = strings.Join(m.line.Command, "-")
	m.values["args"] = strings.Join(m.line.Arguments, " ")
	m.values["arg1"] = m.argument(0)
	m.values["arg2"] = m.argument(1)
	m.values["bad-flag"] = m.line.UnknownFlag
	m.values["missing-value"] = m.line.MissingValue
	m.values["usage-error"] = m.line.Refusal
	m.values["lacked"] = m.line.Lacked
}

func (m *Machine) argument(i int) string {
	if i < len(m.line.Arguments) {
		return m.line.Arguments[i]
	}
	return ""
}

func (m *Machine) quotedArguments() string {
	words := slices.Clone(m.line.Arguments)
	for i, word := range words {
		if strings.Contains(word, " ") {
			words[i] = `"` + strings.ReplaceAll(word, `"`, `\"`) + `"`
		}
	}
	return strings.Join(words, " ")
}

// anchorFiles keeps the files that flags name in reach of an engine that moves to another directory.
func (m *Machine) anchorFiles() {
	for _, flag := range m.Args.Files {
		names := m.line.Flags[flag]
		for i, name := range names {
			if file := path.Join(m.launch.Dir, name); !path.IsAbs(name) && m.Value("chdir") != "" && m.sys.Exists(file) {
				names[i] = file
				m.values[flag] = strings.Join(names, "\n")
			}
		}
	}
}

// missingFile finds the first flag that names a file which must exist and does not. JSON is no file's name.
func (m *Machine) missingFile() (flag, file string) {
	for _, flag := range m.Args.Files {
		for _, name := range m.line.Flags[flag] {
			text := strings.TrimSpace(name)
			isJSON := strings.HasPrefix(text, "{") && strings.HasSuffix(text, "}")
			if file := m.path(name); file != "" && !isJSON && !m.sys.Exists(file) {
				return flag, file
			}
		}
	}
	return "", ""
}
