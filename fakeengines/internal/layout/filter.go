package layout

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"path"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
)

// A Filter changes a value on its way into a template, as in {cwd|base}.
type Filter struct {
	Name  string
	Help  string
	sized bool // it takes a number, as in first:32
	apply func(s string, n int) string
}

// Filters lists every filter.
var Filters = []Filter{
	{"base", "The last part of a path.", false, func(s string, _ int) string { return path.Base(s) }},
	{"parent", "A path without its last part.", false, func(s string, _ int) string { return path.Dir(s) }},
	{"json", "The value as a JSON string, with its quotes.", false, quote},
	{"slug", "A dash for all but ASCII letters and digits.", false, slug},
	{"project", "A directory as Claude Code names its folder: a slug, cut to 200 characters and a hash.", false, project},
	{"flat", "A plus sign for each slash.", false, func(s string, _ int) string {
		return strings.ReplaceAll(s, "/", "+")
	}},
	{"sha256", "The value's digest in hexadecimal.", false, func(s string, _ int) string {
		sum := sha256.Sum256([]byte(s))
		return hex.EncodeToString(sum[:])
	}},
	{"first", "The first N characters, on one line: `first:N`.", true, func(s string, n int) string {
		runes := []rune(s[:min(len(s), 4*n)])
		return strings.ReplaceAll(string(runes[:min(len(runes), n)]), "\n", " ")
	}},
	{"last", "The last N characters: `last:N`.", true, func(s string, n int) string {
		runes := []rune(s[max(0, len(s)-4*n):])
		return string(runes[max(0, len(runes)-n):])
	}},
	{"pad", "Spaces after the value, up to N columns: `pad:N`.", true, func(s string, n int) string {
		return s + strings.Repeat(" ", max(0, n-Width(s)))
	}},
	{"bare", "A flag without its dashes.", false, func(s string, _ int) string { return strings.TrimLeft(s, "-") }},
	{"line", "The first line.", false, func(s string, _ int) string {
		line, _, _ := strings.Cut(s, "\n")
		return line
	}},
	{"word", "The first word.", false, func(s string, _ int) string {
		word, _, _ := strings.Cut(s, " ")
		return word
	}},
	{"rest", "What follows the first word.", false, func(s string, _ int) string {
		_, rest, _ := strings.Cut(s, " ")
		return rest
	}},
}

func parseFilter(word string) (func(string) string, error) {
	name, size, _ := strings.Cut(word, ":")
	var names []string
	for _, f := range Filters {
		if f.Name != name {
			names = append(names, f.Name)
			continue
		}
		n, err := strconv.ParseUint(size, 10, 12)
		if f.sized && err != nil {
			return nil, fmt.Errorf("filter %q: want a size below 4096, as in %s:20", word, name)
		}
		return func(s string) string { return f.apply(s, int(n)) }, nil
	}
	return nil, fmt.Errorf("unknown filter %q%s", name, suggest.Hint(name, names))
}

func quote(s string, _ int) string {
	var b strings.Builder
	e := json.NewEncoder(&b)
	e.SetEscapeHTML(false)
	_ = e.Encode(s) // a string always encodes
	return strings.TrimSuffix(b.String(), "\n")
}

func slug(s string, _ int) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return '-'
	}, s)
}

func project(dir string, _ int) string {
	const longest = 200
	var name strings.Builder
	var hash int32
	for _, unit := range utf16.Encode([]rune(dir)) { // as JavaScript counts characters
		name.WriteString(slug(string(rune(unit)), 0))
		hash = hash*31 + int32(unit)
	}
	if name.Len() <= longest {
		return name.String()
	}
	return name.String()[:longest] + "-" + strings.TrimPrefix(strconv.FormatInt(int64(hash), 36), "-")
}
