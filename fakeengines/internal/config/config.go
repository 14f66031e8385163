// Package config reads and edits the JSON and TOML files in which engines keep their settings.
package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// A Syntax is a language of settings.
type Syntax int

const (
	// JSON is a JSON document.
	JSON Syntax = iota
	// TOML is a TOML document.
	TOML
	// Overrides are lines of KEY=VALUE, as Codex's -c takes them. A value that is not TOML is a string.
	Overrides
)

// Parse reads a document into maps, lists and scalars. An empty one is an empty map.
func Parse(data []byte, syntax Syntax) (doc any, err error) {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	switch {
	case syntax == Overrides:
		return parseOverrides(string(data)), nil
	case syntax == TOML || len(bytes.TrimSpace(data)) == 0:
		return parseTOML(data)
	}
	err = json.Unmarshal(data, &doc)
	return doc, err
}

func parseTOML(data []byte) (map[string]any, error) {
	doc := map[string]any{}
	err := toml.Unmarshal(data, &doc)
	if invalid, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := invalid.Position()
		err = fmt.Errorf("%d:%d: %s", line, column, strings.TrimPrefix(invalid.Error(), "toml: "))
	}
	return doc, err
}

func parseOverrides(text string) map[string]any {
	if whole, err := parseTOML([]byte(text)); err == nil { // which allows a value of several lines
		return whole
	}
	all := map[string]any{}
	for line := range strings.Lines(text) {
		Merge(all, ParseOverride(line))
	}
	return all
}

// ParseOverride reads one KEY=VALUE. A value that is not TOML is a string.
func ParseOverride(text string) map[string]any {
	if doc, err := parseTOML([]byte(text)); err == nil {
		return doc
	}
	key, value, _ := strings.Cut(text, "=")
	keys := strings.Split(strings.TrimSpace(key), ".")
	last := len(keys) - 1
	doc := map[string]any{}
	table(doc, keys[:last])[keys[last]] = strings.TrimSpace(value)
	return doc
}

// Merge lays one document over another, table by table.
func Merge(base, top map[string]any) {
	for key, value := range top {
		if inner, isTable := value.(map[string]any); isTable {
			Merge(table(base, []string{key}), inner)
		} else {
			base[key] = value
		}
	}
}

// Lookup follows keys, and indexes of lists, into a document. It returns nil if they lead nowhere.
func Lookup(doc any, keys ...string) any {
	for _, key := range keys {
		switch node := doc.(type) {
		case map[string]any:
			doc = node[key]
		case []any:
			i, err := strconv.Atoi(key)
			if err != nil || i < 0 || i >= len(node) {
				return nil
			}
			doc = node[i]
		default:
			return nil
		}
	}
	return doc
}

// String returns a string as it is, nil as nothing, and any other value as JSON.
func String(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	}
	data, _ := json.Marshal(value) // it came from Parse
	return string(data)
}

// SetJSON returns a JSON document with one value changed. A value that is not JSON is a string.
func SetJSON(data []byte, keys []string, value string) ([]byte, error) {
	doc, err := Parse(data, JSON)
	if err != nil {
		return nil, err
	}
	root, ok := doc.(map[string]any)
	if !ok {
		return nil, fmt.Errorf("want a JSON object, not %T", doc)
	}
	var v any
	if json.Unmarshal([]byte(value), &v) != nil {
		v = value
	}
	last := len(keys) - 1
	table(root, keys[:last])[keys[last]] = v
	return json.MarshalIndent(root, "", "  ")
}

// SetTOML returns a TOML document with one string changed. A new table is appended, which keeps the rest as written.
func SetTOML(data []byte, keys []string, value string) ([]byte, error) {
	doc, err := parseTOML(data)
	if err != nil || Lookup(doc, keys...) == value {
		return data, err
	}
	last := len(keys) - 1
	if last > 0 && Lookup(doc, keys[:last]...) == nil {
		header := keys[0]
		for _, key := range keys[1:last] {
			header += "." + strconv.Quote(key)
		}
		longer := fmt.Appendf(bytes.Clone(data), "\n[%s]\n%s = %q\n", header, keys[last], value)
		if _, err := parseTOML(longer); err == nil {
			return longer, nil
		}
	}
	table(doc, keys[:last])[keys[last]] = value
	return toml.Marshal(doc)
}

// SyntaxOf is that of a file, by its name.
func SyntaxOf(file string) Syntax {
	if strings.HasSuffix(file, ".toml") {
		return TOML
	}
	return JSON
}

// Put returns a document with the table at keys replaced, or removed if it is nil.
// A new table is appended to TOML, which keeps the rest as written.
func Put(data []byte, syntax Syntax, keys []string, value map[string]any) ([]byte, error) {
	doc, err := Parse(data, syntax)
	if err != nil {
		return nil, err
	}
	root, ok := doc.(map[string]any)
	if !ok {
		return nil, fmt.Errorf("want a JSON object, not %T", doc)
	}
	last := len(keys) - 1
	if syntax == TOML && value != nil {
		alone := map[string]any{}
		table(alone, keys[:last])[keys[last]] = value
		added, _ := toml.Marshal(alone)               // it holds strings, lists and tables
		_, added, _ = bytes.Cut(added, []byte("]\n")) // the parent's header, which the file may have already
		longer := slices.Concat(data, []byte("\n"), added)
		if _, err := Parse(longer, TOML); err == nil {
			return longer, nil
		}
	}
	parent := table(root, keys[:last])
	delete(parent, keys[last])
	if value != nil {
		parent[keys[last]] = value
	}
	if syntax == TOML {
		return toml.Marshal(root)
	}
	return json.MarshalIndent(root, "", "  ")
}

// Strings returns the strings of a list, or a lone string as a list.
func Strings(value any) (list []string) {
	items, isList := value.([]any)
	if !isList && value != nil {
		items = []any{value}
	}
	for _, item := range items {
		list = append(list, String(item))
	}
	return list
}

// Table returns the map that keys lead to, or nil.
func Table(doc any, keys ...string) map[string]any {
	found, _ := Lookup(doc, keys...).(map[string]any)
	return found
}

// Text returns the value that keys lead to, as String spells it.
func Text(doc any, keys ...string) string { return String(Lookup(doc, keys...)) }

// table returns the map at keys, making it if need be.
func table(root map[string]any, keys []string) map[string]any {
	for _, key := range keys {
		next, ok := root[key].(map[string]any)
		if !ok {
			next = map[string]any{}
			root[key] = next
		}
		root = next
	}
	return root
}
