package protocol

import (
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/config"
)

// A shelf is a table of MCP servers in one of an engine's files, which its subcommand `mcp` edits.
type shelf struct {
	scope string // the engine's word for it
	file  string
	keys  []string // that lead to the table
}

func (s *scribe) serversOn(on shelf) map[string]any {
	return config.Table(Document(s, on.file), on.keys...)
}

// put adds a server, or with nil for its entry removes it. It returns the outcome: done, or why the file refused.
func (s *scribe) put(on shelf, name string, entry object, done string) (text string, status int) {
	data, err := config.Put(s.read(on.file), config.SyntaxOf(on.file), append(slices.Clone(on.keys), name), entry)
	if err == nil {
		err = s.Save(on.file, data)
	}
	if err != nil {
		return failure("Error: %s: %v", s.Path(on.file), err)
	}
	return done, 0
}

// commandArguments are those of a server's command, which follows its name.
func (s *scribe) commandArguments() []string {
	return append([]string{}, s.Arguments()[min(2, len(s.Arguments())):]...)
}

// pairs reads the values of a flag such as --env KEY=VALUE.
func (s *scribe) pairs(flag, separator string) object {
	table := object{}
	for _, pair := range s.Flag(flag) {
		key, value, _ := strings.Cut(pair, separator)
		if separator == ":" { // a header
			value = strings.TrimSpace(value)
		}
		table[key] = value
	}
	return table
}

// withGiven adds those of some fields that are not empty.
func (o object) withGiven(fields object) object {
	for key, value := range fields {
		if !slices.Contains([]string{`""`, "{}", "[]", "null", "false"}, spell(value)) {
			o[key] = value
		}
	}
	return o
}

// target is a server's address, or its command line.
func target(entry any) string {
	if url := config.Text(entry, "url") + config.Text(entry, "httpUrl"); url != "" {
		return url
	}
	words := slices.Concat(config.Strings(config.Lookup(entry, "command")), config.Strings(config.Lookup(entry, "args")))
	return strings.Join(words, " ")
}

// connected reports whether a server was started, and answered.
func (s *scribe) connected(name string) bool {
	result := s.Connection(name)
	return result != nil && result.Err == nil
}

// isServerName reports whether a name has only letters, digits and the marks that an engine allows.
func isServerName(name, marks string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return slug(string(r)) == "-" && !strings.ContainsRune(marks, r)
	})
}
