package spec

import (
	"fmt"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/tmuxsim/tmuxsim/internal/text/textfile"
)

// A locator finds where in a file a path of keys and indexes leads.
type locator struct {
	File
	lines    []string // nil until the first search
	document yaml.Node
}

type place struct {
	file   string
	line   int
	column int
}

func (p place) String() string { return fmt.Sprintf("%s:%d:%d", p.file, p.line, p.column) }

// find goes as far along the path as the file does. In a block of text it goes on to the given line.
func (l *locator) find(path []any, line int) place {
	if l.lines == nil {
		// Decoding has reported any error in these.
		text, _ := textfile.Clean(l.Name, l.Data)
		_ = yaml.Unmarshal(text, &l.document)
		l.lines = strings.Split(string(text), "\n")
	}
	if len(l.document.Content) == 0 {
		return place{l.Name, 1, 1}
	}
	node := l.document.Content[0]
	lines := l.lines
	for _, step := range path {
		node = child(node, step)
	}
	if at := node.Line + line; node.Style&yaml.LiteralStyle != 0 && at < len(lines) {
		return place{l.Name, at + 1, len(lines[at]) - len(strings.TrimLeft(lines[at], " ")) + 1}
	}
	return place{l.Name, node.Line, node.Column}
}

func child(n *yaml.Node, step any) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	if i, ok := step.(int); ok && n.Kind == yaml.SequenceNode && i < len(n.Content) {
		return n.Content[i]
	}
	for i := 0; n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
		if key, ok := step.(string); ok && strings.EqualFold(n.Content[i].Value, key) {
			return n.Content[i+1]
		}
	}
	return n
}
