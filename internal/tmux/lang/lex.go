package lang

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

type tokenKind uint8

const (
	tokEnd tokenKind = iota
	tokError
	tokNewline
	tokSemicolon
	tokOpen
	tokClose
	tokWord
	tokFormat // #{...} after %if or %elif
	tokHidden
	tokIf
	tokElif
	tokElse
	tokEndif
)

const eof = -1

// A lexer cuts a script into tokens, expanding quotes, escapes, $NAME and ~.
type lexer struct {
	*Parser
	src         string
	pos         int // in src
	line        int
	backslashes int // how many come directly before pos
	tokens      int // how many have been read

	kind    tokenKind // of the current token
	text    string    // of the current token
	problem string    // why kind is tokError, if it is more than a syntax error

	lineEnded bool
	srcEnded  bool
	buf       []byte // room for a word
}

// peek returns the next byte, stepping over a backslash that continues the line.
func (l *lexer) peek() int {
	for l.pos+1 < len(l.src) && l.src[l.pos] == '\\' && l.src[l.pos+1] == '\n' && l.backslashes%2 == 0 {
		l.pos += 2
		l.line++
	}
	if l.pos == len(l.src) {
		return eof
	}
	return int(l.src[l.pos])
}

func (l *lexer) take() int {
	c := l.peek()
	if c != eof {
		l.pos++
	}
	l.backslashes++
	if c != '\\' {
		l.backslashes = 0
	}
	return c
}

// takeUntil returns the bytes before the first of stops.
func (l *lexer) takeUntil(stops string) string {
	var b []byte
	for c := l.peek(); c != eof && strings.IndexByte(stops, byte(c)) < 0; c = l.peek() {
		b = append(b, byte(l.take()))
	}
	return string(b)
}

func (l *lexer) atCRLF() bool { return strings.HasPrefix(l.src[l.pos:], "\r\n") }

// maxTokens bounds the memory that a script takes, which is far more than its text.
const maxTokens = 2_000_000

// advance reads the next token into kind and text.
func (l *lexer) advance() {
	l.tokens++
	if l.tokens > maxTokens {
		l.kind = tokError
		l.problem = "more than 2 million words"
		return
	}
	if l.lineEnded {
		l.line++
		l.lineEnded = false
	}
	l.kind = l.scan(l.kind >= tokHidden)
}

func (l *lexer) scan(afterDirective bool) tokenKind {
	for l.peek() == ' ' || l.peek() == '\t' || l.atCRLF() {
		l.take()
	}
	switch c := l.peek(); c {
	case eof:
		if l.srcEnded {
			return tokEnd
		}
		l.srcEnded = true
		return tokNewline
	case '\n', ';', '{', '}':
		l.lineEnded = l.take() == '\n'
		return tokNewline + tokenKind(strings.IndexByte("\n;{}", byte(c)))
	case '#':
		if afterDirective && strings.HasPrefix(l.src[l.pos:], "#{") {
			return l.format()
		}
		l.takeUntil("\n")
		if l.take() == eof {
			return l.scan(false)
		}
		l.line++
		return tokNewline
	case '%':
		return l.directive()
	}
	return l.word()
}

func (l *lexer) directive() tokenKind {
	l.text = l.takeUntil(" \t\n")
	for i, name := range [...]string{"%hidden", "%if", "%elif", "%else", "%endif"} {
		if l.text == name {
			return tokHidden + tokenKind(i)
		}
	}
	if strings.Trim(l.text, "%0123456789") == "" {
		return tokWord
	}
	return tokError
}

func (l *lexer) format() tokenKind {
	l.buf = l.buf[:0]
	for depth, hash := 0, false; ; {
		c := l.take()
		if c == eof || c == '\n' {
			return tokError
		}
		l.buf = append(l.buf, byte(c))
		if hash && c == '{' {
			depth++
		} else if !hash && c == '}' {
			depth--
			if depth == 0 {
				l.text = string(l.buf)
				return tokFormat
			}
		}
		hash = c == '#' && !hash
	}
}

// plainRun counts the bytes ahead that mean nothing special, within a quote or (for 0) outside one.
func (l *lexer) plainRun(quote int) (n int) {
	for ; l.pos+n < len(l.src); n++ {
		switch c := l.src[l.pos+n]; c {
		case '\\', '\n', 0:
			return n
		case '$', '~':
			if quote != '\'' {
				return n
			}
		case '\'', '"', ' ', '\t', '\r', ';', '}':
			if quote == 0 || quote == int(c) {
				return n
			}
		}
	}
	return n
}

func (l *lexer) word() tokenKind {
	const wordStart = -1
	if end := l.pos + l.plainRun(0); end == len(l.src) || l.src[end] == ' ' { // most words need no copy
		l.text = l.src[l.pos:end]
		l.pos = end
		l.backslashes = 0
		return tokWord
	}
	if quote := l.src[l.pos]; quote == '"' || quote == '\'' {
		l.pos++
		if end := l.pos + l.plainRun(int(quote)); end < len(l.src) && l.src[end] == quote &&
			(end+1 == len(l.src) || l.src[end+1] == ' ') {
			l.text = l.src[l.pos:end]
			l.pos = end + 1
			l.backslashes = 0
			return tokWord
		}
		l.pos--
	}
	l.buf = slices.Grow(l.buf[:0], min(len(l.src)-l.pos, 256))
	quote := 0
	lastQuote := wordStart // the quote now open, and the one around the previous byte
	for {
		if n := l.plainRun(quote); n > 0 {
			l.buf = append(l.buf, l.src[l.pos:l.pos+n]...)
			l.pos += n
			l.backslashes = 0
			lastQuote = quote
		}
		c := l.peek()
		if c == eof || quote == 0 && (strings.IndexByte(" \t\n;}", byte(c)) >= 0 || l.atCRLF()) {
			break
		}
		l.take()
		ok := true
		switch {
		case c == '\n':
			l.quotedNewline()
			continue
		case c == quote && c != 0:
			quote = 0
			continue
		case quote == 0 && (c == '\'' || c == '"'):
			quote = c
			continue
		case c == '\\' && quote != '\'':
			ok = l.escape()
		case c == '$' && quote != '\'':
			ok = l.variable()
		case c == '~' && quote != '\'' && quote != lastQuote:
			ok = l.tilde()
		default:
			l.buf = append(l.buf, byte(c))
		}
		if !ok {
			return tokError
		}
		lastQuote = quote
	}
	l.text, _, _ = strings.Cut(string(l.buf), "\x00") // tmux's strings end at a NUL
	return tokWord
}

// quotedNewline keeps the newline, but drops the next line's indentation or comment.
func (l *lexer) quotedNewline() {
	l.line++
	l.buf = append(l.buf, '\n')
	for l.peek() == ' ' || l.peek() == '\t' {
		l.take()
	}
	if l.peek() == '#' && l.pos+1 < len(l.src) && strings.IndexByte(",#{}:", l.src[l.pos+1]) < 0 {
		l.takeUntil("\n")
	}
}

func (l *lexer) escape() bool {
	const names, named = "abefnrstv", "\a\b\x1b\f\n\r \t\v"
	c := l.take()
	switch {
	case c == eof:
		return false
	case isOctal(byte(c)):
		mid := byte(l.take())
		low := byte(l.take())
		if c > '3' || !isOctal(mid) || !isOctal(low) {
			l.problem = "invalid octal escape"
			return false
		}
		c = (c&7)<<6 | int(mid&7)<<3 | int(low&7)
	case c == 'u':
		return l.unicode("u", 4)
	case c == 'U':
		return l.unicode("U", 8)
	default:
		if i := strings.IndexByte(names, byte(c)); i >= 0 {
			c = int(named[i])
		}
	}
	l.buf = append(l.buf, byte(c))
	return true
}

func (l *lexer) unicode(letter string, digits int) bool {
	var r uint64
	for range digits {
		c := l.take()
		if c == eof || c == '\n' {
			return false
		}
		digit, err := strconv.ParseUint(string(rune(c)), 16, 8)
		r = r<<4 | digit
		if err != nil {
			r = utf8.MaxRune + 1
			break
		}
	}
	if !utf8.ValidRune(rune(r)) {
		l.problem = `invalid \` + letter + " argument"
		return false
	}
	l.buf = utf8.AppendRune(l.buf, rune(r))
	return true
}

func (l *lexer) variable() bool {
	braced := l.peek() == '{'
	switch {
	case l.peek() == eof:
		return false
	case braced:
		l.take()
	case !isNameStart(byte(l.peek())):
		l.buf = append(l.buf, '$')
		return true
	}
	var name []byte
	for isNameByte(byte(l.peek())) {
		name = append(name, byte(l.take()))
	}
	if braced && l.take() != '}' {
		l.problem = "invalid environment variable"
		return false
	}
	if l.Host != nil {
		l.buf = append(l.buf, l.Host.Getenv(string(name))...)
	}
	return true
}

func (l *lexer) tilde() bool {
	user := l.takeUntil("/ \t\n\"'")
	home := "~" + user
	if l.Host != nil {
		home = l.Host.Home(user)
	}
	l.buf = append(l.buf, home...)
	return home != ""
}

// syntaxError is the error for the current token.
func (l *lexer) syntaxError() error {
	return l.errorAt(l.line, syntaxError(cmp.Or(l.problem, "syntax error")))
}

type syntaxError string

func (e syntaxError) Error() string { return string(e) }
