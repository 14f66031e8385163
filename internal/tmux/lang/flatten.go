package lang

import (
	"slices"
	"sync"
)

// Flatten lists every command that a call may run: its chain, the bodies of
// if-shell and run-shell -C, and the script of `source-file -`, for which alone
// stdin is called. A command with bad flags is listed by its name, and a script
// with bad syntax or an unknown command is left out.
func Flatten(words []string, stdin func() []byte) []Command {
	f := flattener{stdin: stdin}
	f.statements(split(Strings(words)), 0)
	return f.commands
}

// A flattener gathers the commands of a call.
type flattener struct {
	commands []Command
	stdin    func() []byte
	once     sync.Once // standard input can be read only once
}

func (f *flattener) script(src string, depth int) {
	if statements, err := (&Parser{Version: Latest}).read(src); err == nil && depth < maxNesting {
		f.statements(statements, depth+1)
	}
}

func (f *flattener) statements(statements []statement, depth int) {
	for _, s := range statements {
		if len(s.words) == 0 {
			continue
		}
		c, _ := Latest.command(s.words)
		if c.Name == "" {
			continue
		}
		f.commands = append(f.commands, c)
		for i, w := range c.Args {
			if c.Name == "if-shell" && i > 0 || c.Name == "run-shell" && c.Has('C') {
				f.script(w.Text, depth)
				f.statements(s.blocks[len(s.words)-len(c.Args)+i], depth)
			}
		}
		if c.Name == "source-file" && f.stdin != nil && slices.Contains(c.Operands(), "-") {
			var src []byte
			f.once.Do(func() { src = f.stdin() })
			f.script(string(src), depth)
		}
	}
}
