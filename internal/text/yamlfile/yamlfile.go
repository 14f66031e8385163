// Package yamlfile reads the YAML files that people write, strictly. It reports
// every mistake at once, each with its file, line and column.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/tmuxsim/tmuxsim/internal/text/textfile"
)

// MaxSize is the largest file that Decode accepts, in bytes.
const MaxSize = 256 << 10

const currentFormat = "1"

// ErrLimit is a file that expands too far, and so was read only in part.
var ErrLimit = errors.New("past the limit")

// A Checker is a struct with rules of its own. Decode calls Check once the
// struct is filled, and reports the error, or each of several joined ones, at
// the struct's place. Wrap an error with At to point at one of its keys.
type Checker interface{ Check() error }

// A Regexp is text that is compiled as a regular expression, where a{1000} costs as much as a thousand letters.
type Regexp interface{ IsRegexp() }

// At ties a Checker's error to one of its keys.
func At(key string, err error) error { return keyError{key, err} }

type keyError struct {
	key string
	error
}

// Decode fills the struct that v points to from a file that has `format: 1`.
// Keys are `yaml` tags, in any letter case. A lone value may stand for a list
// of one. Types may implement encoding.TextUnmarshaler, yaml.Unmarshaler or Checker.
func Decode(name string, data []byte, v any) error {
	root, err := parse(name, data)
	if err != nil {
		return err
	}
	d := decoder{file: name, root: root, fields: map[reflect.Type]map[string][]int{}}
	switch format := valueOf(root, "format"); {
	case format == nil:
		d.fail(root, "missing `format: %s`", currentFormat)
	case format.Value != currentFormat:
		d.fail(format, "format %q is not one that this release reads; it reads format %s", format.Value, currentFormat)
		return d.errs[0]
	}
	d.decode(root, reflect.ValueOf(v).Elem())
	return errors.Join(d.errs...)
}

func parse(name string, data []byte) (*yaml.Node, error) {
	if len(data) > MaxSize {
		return nil, textfile.TooLarge(name, MaxSize)
	}
	data, err := textfile.Clean(name, data)
	if err != nil {
		return nil, err
	}
	var document, extra yaml.Node
	stream := yaml.NewDecoder(bytes.NewReader(data))
	if err := stream.Decode(&document); errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s:1:1: the file is empty; it should start with `format: %s`", name, currentFormat)
	} else if err != nil {
		return nil, syntaxError(name, data, err)
	}
	if err := stream.Decode(&extra); err == nil && !isNull(extra.Content[0]) {
		return nil, fmt.Errorf("%s:%d:1: a second YAML document; a file holds one", name, extra.Line)
	} else if err != nil && !errors.Is(err, io.EOF) {
		return nil, syntaxError(name, data, err)
	}
	root := document.Content[0]
	if root.Kind != yaml.MappingNode {
		return nil, fmt.Errorf("%s:%d:%d: want `key: value` lines, starting with `format: %s`",
			name, root.Line, root.Column, currentFormat)
	}
	return root, nil
}

func syntaxError(name string, data []byte, err error) error {
	var load *yaml.LoadError
	if !errors.As(err, &load) {
		return fmt.Errorf("%s: %w", name, err)
	}
	line := max(load.Mark.Line, 1)
	hint := ""
	if lines := strings.Split(string(data), "\n"); line <= len(lines) {
		switch text := lines[line-1]; {
		case strings.HasPrefix(strings.TrimLeft(text, " "), "\t"):
			hint = "; YAML is indented with spaces, not tabs"
		case strings.HasPrefix(text, "```"):
			hint = "; leave out the Markdown fence"
		case strings.ContainsRune(text+lines[max(line-2, 0)], '\u00a0'):
			hint = "; a no-break space on this line or the one before is no space in YAML"
		case strings.ContainsAny(text, "“”‘’"):
			hint = "; curly quotes are not quotes in YAML"
		}
	}
	return fmt.Errorf("%s:%d:%d: %s%s", name, line, max(load.Mark.Column, 1), load.Message, hint)
}

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		if strings.EqualFold(mapping.Content[i].Value, key) {
			return mapping.Content[i+1]
		}
	}
	return nil
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }
