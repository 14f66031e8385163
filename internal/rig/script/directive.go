package script

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
	"github.com/tmuxsim/tmuxsim/internal/text/textfile"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
)

// A nearMiss is a comment that was meant as a directive. As a comment it would run less than its writer thinks.
type nearMiss struct {
	// form is how the directive is written.
	form string
	// shape matches a comment that has a keyword, which it captures, and then the directive's operands.
	shape *regexp.Regexp
	// keywords are what that keyword is, or nearly is.
	keywords []string
}

var nearMisses = sync.OnceValue(func() []nearMiss {
	const keyword = `(?i)^#+\s*((?:for[ _-]?)?[a-z]+)(?:\s*[:;=]\s*|\s+)`
	return []nearMiss{
		{
			form: "# each: NAME=A,B",
			shape: regexp.MustCompile(
				keyword + `\$?\w+\s*(?:=\s*[^\s,]+(?:\s*,\s*[^\s,]+)*|(?:in|:)\s+[^\s,]+(?:,[^\s,]+)+)\s*$`),
			keywords: []string{"each", "foreach", "for each", "every"},
		},
		{
			form:     "# options: KEY=VALUE",
			shape:    regexp.MustCompile(keyword + `(?:[\w-]+=\S+\s*)+$`),
			keywords: []string{"options", "opts"},
		},
	}
})

// checkNearMiss refuses a comment that looks like a directive and is none.
func checkNearMiss(l line) error {
	if l.comment == "" || isDirective(l.text) {
		return nil
	}
	for _, miss := range nearMisses() {
		match := miss.shape.FindStringSubmatch(l.comment)
		if match == nil {
			continue
		}
		keyword := strings.ToLower(match[1])
		// Prose such as `# cache TTL=5` is near a keyword too, but has neither a colon nor a list.
		misspelt := suggest.Nearest(keyword, miss.keywords) != "" && strings.ContainsAny(l.comment, ":,")
		if misspelt || slices.Contains(miss.keywords, keyword) {
			return fmt.Errorf("this is only a comment; for it to count, write `%s` on a line of its own", miss.form)
		}
	}
	return nil
}

var eachLine = sync.OnceValue(
	func() *regexp.Regexp { return regexp.MustCompile(`(?i)^\s*#\s*each:\s*(?:([a-z_]\w*)\s*=(.*\S))?`) })

func multiply(variants []Scenario, text string) (product []Scenario, err error) {
	match := eachLine().FindStringSubmatch(text)
	if match == nil {
		return variants, nil
	}
	if slices.ContainsFunc(variants[0].variables,
		func(entry string) bool { return strings.HasPrefix(entry, match[1]+"=") }) {
		return variants, fmt.Errorf("a second `# each:` line for %.80s; give all its values on one", match[1])
	}
	for _, variant := range variants {
		for value := range strings.FieldsFuncSeq(match[2], func(r rune) bool { return r == ',' || r == ' ' || r == '\t' }) {
			if len(product) == maxVariants {
				return variants, fmt.Errorf("more than %d combinations", maxVariants)
			}
			if len(variant.Name)+len(match[1])+len(value) > maxName {
				return variants, fmt.Errorf("a combination is longer than the limit of %d bytes", maxName)
			}
			product = append(product,
				Scenario{Name: variant.Name + "/" + value, variables: append(slices.Clip(variant.variables), match[1]+"="+value)})
		}
	}
	if product == nil {
		return variants, errors.New("want `# each: NAME=A,B`")
	}
	return product, nil
}

// directive returns what follows `# NAME:` on a line.
func directive(text, name string) (string, bool) {
	directive := name + ":"
	text, isComment := strings.CutPrefix(strings.TrimSpace(text), "#")
	text = strings.TrimSpace(text)
	if !isComment || !strings.HasPrefix(strings.ToLower(text), directive) {
		return "", false
	}
	return text[len(directive):], true
}

// include reads the files that an `# include: A B` line names, which lie beside the scenario.
func (s *Scenario) include(text string) error {
	list, _ := directive(text, "include")
	names, _, err := words.Split(list)
	for _, name := range names {
		data, err := textfile.Read(filepath.Join(filepath.Dir(s.File), name), MaxSize)
		if err != nil {
			return err
		}
		if s.size+len(data) > MaxSize || len(s.archive.Files)+len(s.included) == maxFiles {
			return fmt.Errorf("with %s, the scenario is past the limit of %d bytes or %d files", name, MaxSize, maxFiles)
		}
		s.included = append(s.included, txtar.File{Name: filepath.Base(name), Data: data})
		s.size += len(data)
	}
	return err
}

func summary(lines []line) string {
	var sentences []string
	for _, l := range lines {
		text, isComment := strings.CutPrefix(strings.TrimSpace(l.text), "#")
		text = strings.TrimSpace(text)
		if text == "" && sentences == nil {
			continue
		} else if !isComment || text == "" || isDirective(l.text) {
			break
		}
		sentences = append(sentences, text)
	}
	return strings.Join(sentences, " ")
}

func isDirective(text string) bool {
	return slices.ContainsFunc([]string{"each", "include", "options"}, func(name string) bool {
		_, ok := directive(text, name)
		return ok
	})
}

// Defaults are how a scenario asks to be run, on a line such as `# options: backend=memory seed=7`.
type Defaults struct {
	Backend     string
	TmuxVersion string
	Seed        uint64
}

func (d *Defaults) read(text string) (err error) {
	list, _ := directive(text, "options")
	for word := range strings.FieldsSeq(strings.ToLower(list)) {
		switch key, value, _ := strings.Cut(word, "="); key {
		case "backend":
			d.Backend = value
		case "tmux-version":
			d.TmuxVersion = value
		case "seed":
			d.Seed, err = strconv.ParseUint(value, 10, 64)
			if err != nil {
				return fmt.Errorf("bad seed %q", value)
			}
		default:
			return fmt.Errorf("unknown option %q (known: backend, seed, tmux-version)", key)
		}
	}
	return nil
}
