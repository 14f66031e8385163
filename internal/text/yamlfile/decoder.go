package yamlfile

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp/syntax"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
)

// Aliases can make a small file expand without end, so the expansion is capped.
const (
	maxValues = 200_000
	maxDepth  = 64
	maxText   = 1 << 20 // bytes
	maxErrors = 50
)

// A decoder walks the nodes itself, because only then does every kind of
// mistake have a position.
type decoder struct {
	file    string
	root    *yaml.Node
	values  int
	depth   int
	text    int
	stopped bool
	errs    []error
	fields  map[reflect.Type]map[string][]int // what fieldsOf has found
}

func (d *decoder) fail(at *yaml.Node, format string, args ...any) {
	d.errs = append(d.errs, fmt.Errorf("%s:%d:%d: %w", d.file, at.Line, at.Column, fmt.Errorf(format, args...)))
	d.stopped = d.stopped || len(d.errs) >= maxErrors
}

// enter counts one more value against the limits. The caller lowers depth again.
func (d *decoder) enter(n *yaml.Node) bool {
	d.values++
	d.depth++
	if !d.stopped && (d.values > maxValues || d.depth > maxDepth) {
		d.fail(n, "%w of %d values or %d levels, counting what aliases repeat", ErrLimit, maxValues, maxDepth)
		d.stopped = true
	}
	return !d.stopped
}

func (d *decoder) decode(n *yaml.Node, v reflect.Value) {
	defer func() { d.depth-- }()
	if !d.enter(n) {
		return
	}
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	if isNull(n) {
		return
	}
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	d.text += weight(n.Value, v)
	if d.text > maxText {
		d.fail(n, "%w of %d bytes of text, counting what aliases and regular expressions repeat", ErrLimit, maxText)
		d.stopped = true
		return
	}
	before := len(d.errs)
	d.fill(n, v)
	if checker, ok := v.Addr().Interface().(Checker); ok && len(d.errs) == before {
		d.report(n, checker.Check())
	}
}

// weight is how much of maxText it takes to put text in v.
func weight(text string, v reflect.Value) int {
	if _, ok := v.Addr().Interface().(Regexp); ok && strings.Contains(text, "{") {
		if re, err := syntax.Parse(text, syntax.Perl); err == nil {
			return len(text) + unrolled(re)
		}
	}
	return len(text)
}

func unrolled(re *syntax.Regexp) int {
	size := 1 + len(re.Rune)
	for _, sub := range re.Sub {
		size += unrolled(sub)
	}
	return size * max(1, re.Min, re.Max)
}

func (d *decoder) fill(n *yaml.Node, v reflect.Value) {
	switch target := v.Addr().Interface().(type) {
	case *time.Duration:
		var err error
		*target, err = time.ParseDuration(strings.ToLower(n.Value))
		if err != nil || *target < 0 {
			d.fail(n, "want a duration such as 150ms or 2s, not %s", describe(n))
		}
		return
	case yaml.Unmarshaler:
		d.report(n, target.UnmarshalYAML(n))
		return
	case encoding.TextUnmarshaler:
		// A struct may have a short form as text, and its fields as the long one.
		if n.Kind != yaml.MappingNode || len(d.fieldsOf(v.Type())) == 0 {
			if d.isText(n) {
				d.report(n, target.UnmarshalText([]byte(n.Value)))
			}
			return
		}
	}
	switch v.Kind() {
	case reflect.Struct:
		d.fillStruct(n, v)
	case reflect.Map:
		d.fillMap(n, v)
	case reflect.Slice:
		items := n.Content
		if n.Kind != yaml.SequenceNode {
			items = []*yaml.Node{n}
		}
		v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
		for i, item := range items {
			d.decode(item, v.Index(i))
		}
	case reflect.String:
		if d.isText(n) {
			v.SetString(n.Value)
		}
	case reflect.Bool:
		truth, ok := truths[strings.ToLower(n.Value)]
		v.SetBool(truth)
		if !ok {
			d.fail(n, "want true or false, not %s", describe(n))
		}
	default:
		if n.Decode(v.Addr().Interface()) != nil {
			d.fail(n, "want a number, not %s", describe(n))
		}
	}
}

var truths = map[string]bool{"true": true, "yes": true, "on": true, "false": false, "no": false, "off": false}

func (d *decoder) isText(n *yaml.Node) bool {
	const unquoted = 0
	switch {
	case n.Kind != yaml.ScalarNode:
		d.fail(n, "want text, not %s; quote text that starts with { or [", describe(n))
	case n.Style == unquoted && (strings.HasPrefix(n.Value, "“") || strings.HasPrefix(n.Value, "‘")):
		d.fail(n, "curly quotes are not quotes in YAML; use straight ones, or put straight ones around them")
	default:
		return true
	}
	return false
}

func (d *decoder) fillStruct(n *yaml.Node, v reflect.Value) {
	fields := d.fieldsOf(v.Type())
	d.eachPair(n, strings.ToLower, func(name string, key, value *yaml.Node) {
		if field, ok := fields[name]; ok {
			d.decode(value, v.FieldByIndex(field))
		} else if n != d.root || name != "format" {
			d.fail(key, "unknown key %.80q%s", key.Value, suggest.Hint(name, slices.Sorted(maps.Keys(fields))))
		}
	})
}

func (d *decoder) fillMap(n *yaml.Node, v reflect.Value) {
	v.Set(reflect.MakeMap(v.Type()))
	d.eachPair(n, strings.Clone, func(_ string, key, value *yaml.Node) {
		k := reflect.New(v.Type().Key()).Elem()
		item := reflect.New(v.Type().Elem()).Elem()
		d.decode(key, k)
		d.decode(value, item)
		v.SetMapIndex(k, item)
	})
}

// eachPair visits a mapping's own pairs, then those of `<<` that they do not override.
func (d *decoder) eachPair(n *yaml.Node, fold func(string) string, visit func(name string, key, value *yaml.Node)) {
	seen := map[string]int{}
	var walk func(n *yaml.Node, merged bool)
	walk = func(n *yaml.Node, merged bool) {
		defer func() { d.depth-- }()
		if !d.enter(n) {
			return
		}
		if n.Kind == yaml.AliasNode {
			n = n.Alias
		}
		if n.Kind != yaml.MappingNode {
			d.fail(n, "want `key: value` pairs, not %s", describe(n))
			return
		}
		var merges []*yaml.Node
		for pair := range slices.Chunk(n.Content, 2) {
			key, value := pair[0], pair[1]
			name := fold(key.Value)
			switch line, repeated := seen[name]; {
			case d.stopped:
			case name == "<<" && value.Kind == yaml.SequenceNode:
				merges = append(merges, value.Content...)
			case name == "<<":
				merges = append(merges, value)
			case !repeated:
				seen[name] = key.Line
				visit(name, key, value)
			case !merged:
				d.fail(key, "key %q was already given on line %d", key.Value, line)
			}
		}
		for _, merge := range merges {
			walk(merge, true)
		}
	}
	walk(n, false)
}

func (d *decoder) report(n *yaml.Node, err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, err := range joined.Unwrap() {
			d.report(n, err)
		}
		return
	}
	var keyed keyError
	if errors.As(err, &keyed) && valueOf(n, keyed.key) != nil {
		n = valueOf(n, keyed.key)
	}
	if err != nil {
		d.fail(n, "%.1000s", err) // it may quote the value
	}
}

// fieldsOf maps keys to the indexes of a struct's settable fields, inlined structs included.
func (d *decoder) fieldsOf(t reflect.Type) map[string][]int {
	fields, known := d.fields[t]
	if known || t.Kind() != reflect.Struct {
		return fields
	}
	fields = map[string][]int{}
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		switch {
		case strings.Contains(options, "inline"):
			for key, index := range d.fieldsOf(field.Type) {
				fields[key] = slices.Concat(field.Index, index)
			}
		case field.IsExported() && name != "-":
			fields[strings.ToLower(cmp.Or(name, field.Name))] = field.Index
		}
	}
	d.fields[t] = fields
	return fields
}

func describe(n *yaml.Node) string {
	switch n.Kind {
	case yaml.MappingNode:
		return "a mapping"
	case yaml.SequenceNode:
		return "a list"
	}
	return fmt.Sprintf("%.40q", n.Value)
}
