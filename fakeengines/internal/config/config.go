// Package config reads and edits the JSON and TOML files in which engines keep their settings.
package config

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
)

// Parse reads a document into maps, lists and scalars. An empty one is an empty map.
func Parse(data []byte, toml bool) (doc any, err error) {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if toml || len(bytes.TrimSpace(data)) == 0 {
		return parseTOML(string(data))
	}
	err = json.Unmarshal(data, &doc)
	return doc, err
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
	doc, err := Parse(data, false)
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
