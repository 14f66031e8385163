package lang

import (
	"fmt"
	"slices"
	"strings"
)

// maxNesting bounds braces and conditions inside one another.
const maxNesting = 100

// A Host is the server state that a script reads and writes as it is parsed.
type Host interface {
	Getenv(name string) string
	Setenv(name, value string, hidden bool)
	// Home is a user's home directory, or "". The user "" is the server's.
	Home(user string) string
	// Alias returns the commands that a command-alias entry stands for.
	Alias(name string) (string, bool)
	// True expands a format and tests the result.
	True(format string) bool
}

// A Parser turns scripts and argument lists into commands.
type Parser struct {
	Version   Version
	Host      Host   // if nil, variables are empty and every branch of a %if is taken
	File      string // named in errors
	FirstLine int    // if not 1
	OneGroup  bool   // do not start a group on each line
	// Parsed, if set, is told of each group.
	Parsed func(line int, group List)

	inAlias bool // an alias is being expanded, and cannot name another
}

// A statement is a command's words, before they are checked.
type statement struct {
	words  []Word
	blocks map[int][]statement // by index in words
	line   int
}

// reportedLine is where tmux says that a statement is: at the last command in its braces, if it has any.
func (p *Parser) reportedLine(s statement) int {
	for i := range slices.Backward(s.words) {
		if body := s.blocks[i]; len(body) > 0 && !dialects[p.Version].textBlocks {
			return p.reportedLine(body[len(body)-1])
		}
	}
	return s.line
}

// Script parses the text of a file, a hook, a binding or a control-mode line.
func (p *Parser) Script(src string) (List, error) {
	statements, err := p.read(src)
	if err != nil {
		return nil, err
	}
	return p.build(statements)
}

// Words parses a command line, in which a word that ends in ";" ends a command. It keeps the words, and changes them.
func (p *Parser) Words(words []Word) (List, error) { return p.build(split(words)) }

func split(words []Word) []statement {
	var statements []statement
	start := 0
	for i, w := range words {
		text, ends := strings.CutSuffix(w.Text, ";")
		if !ends || w.Block != nil {
			continue
		}
		if text, escaped := strings.CutSuffix(text, `\`); escaped {
			words[i].Text = text + ";"
			continue
		}
		end := i
		words[i].Text = text
		if text != "" {
			end++
		}
		statements = append(statements, statement{words: words[start:end:end]})
		start = i + 1
	}
	return append(statements, statement{words: words[start:]})
}

func (p *Parser) errorAt(line int, err error) error {
	if p.File == "" {
		return err
	}
	return fmt.Errorf("%s:%d: %w", p.File, line, err)
}

func (p *Parser) build(statements []statement) (List, error) {
	list := make(List, 0, len(statements))
	group := 0
	start := 0
	for i, s := range statements {
		var err error
		list, err = p.appendStatement(list, s)
		if err != nil {
			return nil, err
		}
		if i+1 < len(statements) && (p.OneGroup || statements[i+1].line == s.line) {
			continue
		}
		for j := start; j < len(list); j++ {
			list[j].Group = group
		}
		if p.Parsed != nil {
			p.Parsed(p.reportedLine(s), list[start:])
		}
		group++
		start = len(list)
	}
	return list, nil
}

func (p *Parser) appendStatement(list List, s statement) (List, error) {
	if len(s.words) == 0 || s.words[0].Block != nil {
		return list, nil
	}
	for i := range s.words {
		if body, ok := s.blocks[i]; ok {
			var err error
			s.words[i], err = p.block(body)
			if err != nil {
				return nil, err
			}
		}
	}
	if p.Host != nil && !p.inAlias {
		if alias, ok := p.Host.Alias(s.words[0].Text); ok {
			return p.appendAlias(list, alias, s)
		}
	}
	c, err := p.Version.command(s.words)
	if err != nil {
		return nil, p.errorAt(p.reportedLine(s), err)
	}
	c.File = p.File
	c.Line = s.line
	return append(list, c), nil
}

func (p *Parser) block(body []statement) (Word, error) {
	if !dialects[p.Version].textBlocks {
		list, err := p.build(body)
		return Word{Text: p.Version.PrintList(list, ";"), Block: list}, err
	}
	commands := make([]string, len(body))
	for i, s := range body {
		for at, inner := range s.blocks {
			s.words[at], _ = p.block(inner) // text cannot fail
		}
		commands[i] = p.Version.QuoteAll(Command{Args: s.words}.Operands())
	}
	return Word{Text: strings.Join(commands, " ; ")}, nil
}

// appendAlias gives a statement's arguments to the last command of an alias.
func (p *Parser) appendAlias(list List, alias string, s statement) (List, error) {
	statements, err := p.read(alias)
	if err != nil || len(statements) == 0 {
		return list, err
	}
	last := &statements[len(statements)-1]
	last.words = append(last.words, s.words[1:]...)
	inner := *p
	inner.inAlias = true
	for _, a := range statements {
		a.line = s.line
		list, err = inner.appendStatement(list, a)
		if err != nil {
			return nil, err
		}
	}
	return list, nil
}

// A reader applies the grammar of scripts to a lexer's tokens.
type reader struct {
	lexer
	depth   int
	skipped bool // in a branch that is not taken
}

func (p *Parser) read(src string) ([]statement, error) {
	r := reader{lexer: lexer{Parser: p, src: src, line: max(1, p.FirstLine)}}
	r.advance()
	statements, err := r.statements(false)
	if err == nil && r.kind != tokEnd {
		err = r.syntaxError()
	}
	return statements, err
}

// statements reads up to a token that closes a construct, or with oneLine, to the line's end.
func (r *reader) statements(oneLine bool) ([]statement, error) {
	if r.depth > maxNesting {
		return nil, r.errorAt(r.line, syntaxError("too deeply nested"))
	}
	r.depth++
	defer func() { r.depth-- }()
	var all []statement
	for started := false; ; {
		var err error
		switch {
		case r.kind == tokNewline && !oneLine, r.kind == tokSemicolon && started:
			started = r.kind == tokSemicolon
			r.advance()
			continue
		case r.kind == tokHidden && !started:
			r.advance()
			if !r.assignment(true) {
				return nil, r.syntaxError()
			}
		case r.kind == tokIf:
			all, err = r.condition(all)
		case r.kind == tokWord:
			all, err = r.statement(all)
		default:
			return all, nil
		}
		if err != nil {
			return nil, err
		}
		if r.kind == tokWord || r.kind == tokIf {
			return nil, r.syntaxError()
		}
		started = true
	}
}

// assignment takes a NAME=VALUE word, if that is the current token.
func (r *reader) assignment(hidden bool) bool {
	name, value, ok := r.splitAssignment()
	if ok {
		if r.Host != nil && !r.skipped {
			r.Host.Setenv(name, value, hidden)
		}
		r.advance()
	}
	return ok
}

func (r *reader) splitAssignment() (name, value string, ok bool) {
	name, value, ok = strings.Cut(r.text, "=")
	ok = ok && r.kind == tokWord && name != "" && isNameStart(name[0])
	for i := 0; ok && i < len(name); i++ {
		ok = isNameByte(name[i])
	}
	return name, value, ok
}

func (r *reader) statement(all []statement) ([]statement, error) {
	if r.assignment(false) {
		if _, _, again := r.splitAssignment(); again || r.kind != tokWord {
			return all, nil
		}
	}
	s := statement{words: make([]Word, 0, 6)}
	for ; r.kind == tokWord || r.kind == tokOpen; r.advance() {
		if r.kind == tokWord {
			s.words = append(s.words, Word{Text: r.text})
			continue
		}
		r.advance()
		body, err := r.statements(false)
		if err != nil {
			return nil, err
		}
		if r.kind != tokClose {
			return nil, r.syntaxError()
		}
		if s.blocks == nil {
			s.blocks = map[int][]statement{}
		}
		s.blocks[len(s.words)] = body
		s.words = append(s.words, Word{})
	}
	s.line = r.line
	return append(all, s), nil
}

// condition reads from %if to %endif, and adds the branch that is taken.
func (r *reader) condition(taken []statement) ([]statement, error) {
	outer := r.skipped
	for decided, last := false, false; r.kind != tokEndif; {
		last = r.kind == tokElse
		holds := true
		r.advance()
		if !last {
			if r.kind != tokWord && r.kind != tokFormat {
				return nil, r.syntaxError()
			}
			holds = r.Host == nil || r.Host.True(r.text)
			r.advance()
		}
		r.skipped = outer || decided || !holds
		branch, err := r.statements(r.kind != tokNewline)
		if err != nil {
			return nil, err
		}
		if !r.skipped {
			taken = append(taken, branch...)
			decided = r.Host != nil
		}
		if r.kind != tokEndif && (last || r.kind != tokElif && r.kind != tokElse) {
			return nil, r.syntaxError()
		}
	}
	r.skipped = outer
	r.advance()
	return taken, nil
}
