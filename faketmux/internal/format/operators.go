package format

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/style"
)

// operators are the modifiers that decide what the body means, strongest first.
// Of those in one row, the last that was written wins.
var operators = [...][]string{
	{"l"}, {"a"}, {"c"}, {"S"}, {"W"}, {"P"}, {"L"}, {"N"}, {"C"}, {"R"}, {"!"}, {"!!"},
	{"||", "&&"}, {"==", "!=", "<", ">", "<=", ">=", "m"},
}

func (e expander) evaluate(mods modifiers, body string) (string, bool) {
	for i := 0; i < len(operators) && len(mods) > 0; i++ {
		if m, ok := mods.last(0, operators[i]...); ok {
			return e.operate(m, body)
		}
	}
	if rest, ok := strings.CutPrefix(body, "?"); ok {
		return e.choose(mods, rest)
	}
	if m, ok := mods.last(1, "e"); ok && len(m.args) <= 3 {
		return e.calculate(m, body), true
	}
	if strings.Contains(body, "#{") {
		return e.expand(body), true
	}
	value, found := e.variable(mods, body)
	if found {
		e.log("format '", body, "' found: ", value)
	} else {
		e.log("format '", body, "' not found")
	}
	return value, true
}

func (e expander) operate(m modifier, body string) (string, bool) {
	switch m.name {
	case "l":
		if e.has(quirk.RawLiterals) {
			return body, true
		}
		return unescape(body), true
	case "a":
		if n, err := libc.Number(e.expand(body), ' ', '~'); err == nil {
			return string(rune(n)), true
		}
		return "", true
	case "c":
		if colour, ok := style.ParseColour(e.expand(body)); ok {
			return colour.Hex(), true
		}
		return "", true
	case "S", "W", "P", "L":
		return e.loop(m, body)
	case "N":
		return e.exists(m, e.expand(body))
	case "C":
		return strconv.Itoa(e.search(m, e.expand(body))), true
	case "!", "!!":
		return Bool(True(e.expand(body)) == (m.name == "!!")), true
	case "||", "&&":
		if !e.has(quirk.BinaryLogic) {
			return e.logic(body, m.name == "||"), true
		}
	}
	left, right, ok := cut(body)
	if !ok {
		return "", false
	}
	return e.binary(m, e.expand(left), e.expand(right)), true
}

func (e expander) binary(m modifier, left, right string) string {
	switch m.name {
	case "||":
		return Bool(True(left) || True(right))
	case "&&":
		return Bool(True(left) && True(right))
	case "m":
		return Bool(e.matcher(m, left)(right))
	case "R":
		if n, err := libc.Number(right, 1, 10000); err == nil && e.spend(n*len(left)) {
			return strings.Repeat(left, n)
		}
		return ""
	}
	holds, _ := compare(m.name, strings.Compare(left, right))
	return Bool(holds)
}

// compare applies a comparison to the sign of a difference.
func compare(operator string, sign int) (holds, ok bool) {
	switch operator {
	case "==", "!=":
		return (sign == 0) == (operator == "=="), true
	case "<", ">=":
		return (sign < 0) == (operator == "<"), true
	case ">", "<=":
		return (sign > 0) == (operator == ">"), true
	}
	return false, false
}

// logic evaluates operands until one has the truth that settles the result.
func (e expander) logic(body string, settles bool) string {
	for more := true; more; {
		var operand string
		operand, body, more = cut(body)
		if True(e.expand(operand)) == settles {
			return Bool(settles)
		}
	}
	return Bool(!settles)
}

func (e expander) choose(mods modifiers, body string) (string, bool) {
	binary := e.has(quirk.BinaryLogic)
	for {
		condition, rest, ok := cut(body)
		if !ok {
			return e.expand(body), !binary
		}
		value, found := e.variable(mods, condition)
		if !found {
			value = e.expand(condition)
			if value == condition {
				value = ""
			}
		}
		then, otherwise, ok := cut(rest)
		switch {
		case binary && !ok:
			return "", false
		case True(value):
			return e.expand(then), true
		case binary:
			return e.expand(otherwise), true
		}
		body = otherwise
	}
}

func (e expander) loop(m modifier, body string) (string, bool) {
	usual, forActive, twoForms := cut(body)
	if m.name == "L" || m.name == "S" && e.has(quirk.UnsortedLoops) {
		usual = body
		twoForms = false
	}
	scopes, active, ok := e.Loop(m.name[0], m.arg(0), twoForms)
	var b strings.Builder
	for i := 0; i < len(scopes) && e.spend(0); i++ {
		e.Scope = scopes[i]
		if twoForms && i == active {
			b.WriteString(e.expand(forActive))
		} else {
			b.WriteString(e.expand(usual))
		}
	}
	return b.String(), ok
}

// exists looks for a window or a session by its name.
func (e expander) exists(m modifier, name string) (string, bool) {
	kind := byte('W')
	variable := "window_name"
	if m.flag(0, "s") && !m.flag(0, "w") {
		kind = 'S'
		variable = "session_name"
	}
	scopes, _, ok := e.Loop(kind, "", false)
	for _, s := range scopes {
		if has, _ := s.Lookup(variable); has == name {
			return "1", true
		}
	}
	return "0", ok
}

func (e expander) regexp(pattern string, fold bool) *regexp.Regexp {
	if !e.spend(100 * len(pattern)) {
		return nil
	}
	re, err := libc.Regexp(pattern, fold)
	if errors.Is(err, libc.ErrBackReference) {
		e.Refuse(err.Error())
	}
	return re
}

// matcher makes a test from a pattern, and from the r and i in a modifier's argument.
func (e expander) matcher(m modifier, pattern string) func(string) bool {
	match := func(s string) bool { return libc.Match(pattern, s) }
	if m.flag(0, "r") {
		re := e.regexp(pattern, m.flag(0, "i"))
		match = func(s string) bool { return re != nil && re.MatchString(s) }
	} else if m.flag(0, "i") {
		match = func(s string) bool { return libc.Match(strings.ToLower(pattern), strings.ToLower(s)) }
	}
	return func(s string) bool { return e.spend(len(s)*len(pattern)/8) && match(s) }
}

// search gives the number of the pane's first line that matches, or 0.
func (e expander) search(m modifier, pattern string) int {
	if !m.flag(0, "r") {
		pattern = "*" + pattern + "*"
	}
	match := e.matcher(m, pattern)
	for i, line := range e.Lines() {
		if match(line) {
			return i + 1
		}
	}
	return 0
}

func (e expander) substitute(text, pattern, with string, fold bool) string {
	re := e.regexp(pattern, fold)
	if re == nil || text == "" || !e.spend(len(text)*len(pattern)/8) {
		return text
	}
	var b strings.Builder
	done := 0
	for _, at := range re.FindAllStringSubmatchIndex(text, -1) {
		if at[1] == 0 && strings.HasPrefix(pattern, "^") {
			return text[1:] // tmux steps over an empty match, and loses that byte
		} else if at[1] == 0 {
			continue
		}
		b.WriteString(text[done:at[0]])
		done = at[1]
		for i := 0; i < len(with) && e.spend(at[1]-at[0]); i++ {
			if with[i] == '\\' && i+1 < len(with) {
				i++
				if n := 2 * int(with[i]-'0'); n < min(len(at), 20) && at[n] != at[n+1] {
					b.WriteString(text[at[n]:at[n+1]])
					continue
				}
			}
			b.WriteByte(with[i])
		}
	}
	return b.String() + text[done:]
}

// calculate does arithmetic, in whole numbers unless the second argument has an f.
func (e expander) calculate(m modifier, body string) string {
	left, right, ok := cut(body)
	x, xOK := libc.Float(e.expand(left))
	y, yOK := libc.Float(e.expand(right))
	round := whole
	digits := 0
	if m.flag(1, "f") {
		round = func(f float64) float64 { return f }
		digits = 2
	}
	var err error
	if len(m.args) == 3 {
		digits, err = e.bounded(m.args[2], maxPrecision)
	}
	if digits < 0 {
		digits = 6
	}
	result, known := arithmetic(m.args[0], round(x), round(y))
	if !ok || !xOK || !yOK || !known || err != nil || !e.spend(digits) {
		return ""
	}
	text := strconv.FormatFloat(round(result), 'f', digits, 64)
	return strings.NewReplacer("+Inf", "inf", "Inf", "inf", "NaN", "-nan").Replace(text)
}

// whole converts to a 64-bit integer as x86 does.
func whole(f float64) float64 {
	if !(math.Abs(f) < math.MaxInt64) {
		return math.MinInt64
	}
	return float64(int64(f))
}

func arithmetic(operator string, x, y float64) (float64, bool) {
	switch operator {
	case "+":
		return x + y, true
	case "-":
		return x - y, true
	case "*":
		return x * y, true
	case "/":
		return x / y, true
	case "%", "m":
		return math.Mod(x, y), true
	}
	sign := 0
	if math.Abs(x-y) >= 1e-9 {
		sign = int(math.Copysign(1, x-y))
	}
	holds, ok := compare(operator, sign)
	if holds {
		return 1, ok
	}
	return 0, ok
}

// variable looks a name up, and applies the modifiers that only work on a name.
func (e expander) variable(mods modifiers, name string) (string, bool) {
	value, ok := e.Lookup(name)
	if !ok || len(mods) == 0 {
		return value, ok
	}
	if m, ok := mods.last(0, "t"); ok {
		seconds, _ := libc.Number(value, 0, math.MaxInt)
		if seconds == 0 {
			return "", false
		}
		return e.timeText(m, time.Unix(int64(seconds), 0).In(e.Now().Location())), true
	}
	if mods.has("b") {
		value = libc.Base(value)
	}
	if mods.has("d") {
		value = libc.Dir(value)
	}
	for _, m := range mods {
		if m.name == "q" && m.args == nil {
			value = prefixEach(value, "|&;<>()$`\\\"'*?[# =%", '\\')
		} else if m.name == "q" && (m.flag(0, "e") || m.flag(0, "h")) {
			value = prefixEach(value, "#", '#')
		} else if m.name == "q" && m.flag(0, "a") && !e.has(quirk.UnboundedFormats) {
			value = e.Version().Quote(value)
		}
		if !e.spend(len(value)) {
			break
		}
	}
	return value, true
}

func prefixEach(s, bytes string, prefix byte) string {
	var b strings.Builder
	for i := range len(s) {
		if strings.IndexByte(bytes, s[i]) >= 0 {
			b.WriteByte(prefix)
		}
		b.WriteByte(s[i])
	}
	return b.String()
}

func (e expander) timeText(m modifier, t time.Time) string {
	if !m.flag(0, "p") {
		if m.flag(0, "f") && len(m.args) >= 2 {
			return libc.Strftime(unescape(m.args[1]), t)
		}
		return t.Format(time.ANSIC)
	}
	const day = 24 * time.Hour
	now := e.Now()
	switch months := 12*(now.Year()-t.Year()) + int(now.Month()-t.Month()); {
	case now.Sub(t) < day:
		return t.Format("15:04")
	case months == 0 || now.Sub(t) < 28*day:
		return t.Format("Mon02")
	case months < 12:
		return t.Format("02Jan")
	}
	return t.Format("Jan06")
}
