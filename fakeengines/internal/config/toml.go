package config

import (
	"fmt"
	"strconv"
	"strings"
)

// A tomlParser reads enough TOML to look settings up. Numbers, dates and booleans
// stay as written, and of an array of tables only the last is kept.
type tomlParser struct {
	source string
	rest   string
	err    error
}

func parseTOML(source string) (any, error) {
	p := &tomlParser{source: source, rest: source}
	root := map[string]any{}
	for section := root; p.more(); {
		switch {
		case p.eat("[["):
			section = table(root, p.keys())
			p.need("]]")
		case p.eat("["):
			section = table(root, p.keys())
			p.need("]")
		default:
			p.pair(section)
		}
	}
	return root, p.err
}

// more skips blanks and comments, and reports whether there is anything left to read.
func (p *tomlParser) more() bool {
	for {
		p.rest = strings.TrimLeft(p.rest, " \t\r\n")
		if !strings.HasPrefix(p.rest, "#") {
			return p.rest != "" && p.err == nil
		}
		_, p.rest, _ = strings.Cut(p.rest, "\n")
	}
}

func (p *tomlParser) eat(token string) (ok bool) {
	p.rest, ok = strings.CutPrefix(strings.TrimLeft(p.rest, " \t"), token)
	return ok
}

func (p *tomlParser) need(token string) {
	if !p.eat(token) {
		p.fail("`" + token + "`")
	}
}

func (p *tomlParser) fail(expected string) {
	if p.err == nil {
		read := p.source[:len(p.source)-len(p.rest)]
		p.err = fmt.Errorf("%d:%d: expected %s",
			strings.Count(read, "\n")+1, len(read)-strings.LastIndex(read, "\n"), expected)
	}
}

func (p *tomlParser) keys() []string {
	keys := []string{p.word(" \t\r\n.=]")}
	for p.eat(".") {
		keys = append(keys, p.word(" \t\r\n.=]"))
	}
	return keys
}

func (p *tomlParser) pair(into map[string]any) {
	keys := p.keys()
	p.need("=")
	last := len(keys) - 1
	table(into, keys[:last])[keys[last]] = p.value()
}

func (p *tomlParser) value() any {
	switch {
	case p.eat("["):
		list := []any{}
		p.items("]", func() { list = append(list, p.value()) })
		return list
	case p.eat("{"):
		inline := map[string]any{}
		p.items("}", func() { p.pair(inline) })
		return inline
	}
	return p.word("\r\n,]}#")
}

func (p *tomlParser) items(closer string, item func()) {
	for p.more() && !strings.HasPrefix(p.rest, closer) {
		item()
		p.more()
		p.eat(",")
	}
	p.need(closer)
}

// word reads a quoted string, or bare text up to one of stops.
func (p *tomlParser) word(stops string) string {
	for _, quote := range []string{`"""`, `'''`, `"`, `'`} {
		if p.eat(quote) {
			return p.quoted(quote)
		}
	}
	end := strings.IndexAny(p.rest, stops)
	if end < 0 {
		end = len(p.rest)
	}
	if end == 0 {
		p.fail("a key or a value")
	}
	word := p.rest[:end]
	p.rest = p.rest[end:]
	return strings.TrimSpace(word)
}

func (p *tomlParser) quoted(quote string) string {
	escapes := quote[0] == '"'
	for i := 0; i < len(p.rest); i++ {
		if escapes && p.rest[i] == '\\' {
			i++
		} else if strings.HasPrefix(p.rest[i:], quote) {
			text := p.rest[:i]
			p.rest = p.rest[i+len(quote):]
			if plain, err := strconv.Unquote(`"` + text + `"`); escapes && err == nil {
				return plain
			}
			return text
		}
	}
	p.fail("`" + quote + "`")
	return ""
}
