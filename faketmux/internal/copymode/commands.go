package copymode

import (
	"errors"
	"regexp"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
)

// maxTimes bounds a repeat count, well past where any move has reached an end.
const maxTimes = 10_000

// A Result is what a command leaves for the server to do.
type Result struct {
	Exit   bool   // leave the mode
	Text   string // that was copied
	Copy   bool   // put Text in a buffer, whose name starts with Prefix if that is set
	Append bool   // add Text to the top buffer
	Pipe   bool   // give Text to the shell command Command, or to copy-command

	Command string
	Prefix  string
}

// Unsupported is the commands that Do refuses.
var Unsupported = []string{"next-prompt", "previous-prompt", "scroll-to-mouse", "selection-mode"}

// moves is the commands that take no argument and are repeated by a count.
func moves(m *Mode) map[string]func() {
	row := func(n int) func() { return func() { m.at = Point{0, m.top + n} } }
	align := func(n int) func() { return func() { m.align(n) } }
	all := map[string]func(){
		"back-to-indentation":       m.backToIndentation,
		"begin-selection":           m.begin,
		"bottom-line":               row(m.rows() - 1),
		"clear-selection":           func() { m.selection = nil },
		"cursor-centre-horizontal":  func() { m.at.X = m.cols() / 2 },
		"cursor-centre-vertical":    func() { m.at.Y = m.top + m.rows()/2 },
		"cursor-down":               func() { m.step(1) },
		"cursor-left":               func() { m.moveTo(m.left(m.at)) },
		"cursor-right":              func() { m.moveTo(m.right(m.at)) },
		"cursor-up":                 func() { m.step(-1) },
		"end-of-line":               m.endOfLine,
		"halfpage-down":             func() { m.page(1, true) },
		"halfpage-up":               func() { m.page(-1, true) },
		"history-bottom":            func() { m.moveTo(Point{m.length(m.last()), m.last()}) },
		"history-top":               func() { m.moveTo(Point{}) },
		"jump-again":                func() { m.jumpTo(false) },
		"jump-reverse":              func() { m.jumpTo(true) },
		"jump-to-mark":              m.jumpToMark,
		"middle-line":               row((m.rows() - 1) / 2),
		"next-matching-bracket":     func() { m.matchingBracket(true) },
		"next-paragraph":            func() { m.paragraph(1) },
		"next-space":                func() { m.nextWord("") },
		"next-space-end":            func() { m.nextWordEnd("") },
		"next-word":                 func() { m.nextWord(m.Separators) },
		"next-word-end":             func() { m.nextWordEnd(m.Separators) },
		"other-end":                 m.otherEnd,
		"page-down":                 func() { m.page(1, false) },
		"page-up":                   func() { m.page(-1, false) },
		"previous-matching-bracket": func() { m.matchingBracket(false) },
		"previous-paragraph":        func() { m.paragraph(-1) },
		"previous-space":            func() { m.previousWord("") },
		"previous-word":             func() { m.previousWord(m.Separators) },
		"rectangle-off":             func() { m.rectangle = false },
		"rectangle-on":              func() { m.rectangle = true },
		"rectangle-toggle":          func() { m.rectangle = !m.rectangle },
		"scroll-bottom":             align(m.rows() - 1),
		"scroll-down":               func() { m.scroll(1, false) },
		"scroll-middle":             align((m.rows() - 1) / 2),
		"scroll-top":                align(0),
		"scroll-up":                 func() { m.scroll(-1, false) },
		"search-again":              func() { m.find(m.search.backward) },
		"search-reverse":            func() { m.find(!m.search.backward) },
		"select-line":               m.selectLine,
		"select-word":               m.selectWord,
		"set-mark":                  func() { m.mark = m.at },
		"start-of-line":             func() { m.moveTo(Point{0, m.lineStart(m.at.Y)}) },
		"stop-selection": func() {
			if m.selection != nil {
				m.selection.moving = nil
			}
		},
		"toggle-position": func() { m.HidePosition = !m.HidePosition },
		"top-line":        row(0),
	}
	if !m.has(quirk.RefreshKeepsBottom) {
		all["recentre-top-bottom"] = m.recentre
		all["scroll-exit-on"] = func() { m.ExitAtBottom = true }
		all["scroll-exit-off"] = func() { m.ExitAtBottom = false }
		all["scroll-exit-toggle"] = func() { m.ExitAtBottom = !m.ExitAtBottom }
	}
	return all
}

// OnlyLooks reports whether a read-only client may run a command.
// It may not select, copy, search or jump to a character.
func OnlyLooks(name string) bool {
	changes := `selection|^(copy|pipe|rectangle|search|select)|^jump-(again|reverse|.*ward)$|^other-end$`
	return !regexp.MustCompile(changes).MatchString(name)
}

// copyCommand takes apart names such as copy-pipe-end-of-line-and-cancel.
func copyCommand(name string) []string {
	const parts = `^(copy-pipe|copy|pipe|append)(|-selection|-line|-end-of-line)(|-no-clear|-and-cancel)$`
	return regexp.MustCompile(parts).FindStringSubmatch(name)
}

// Do runs a command of send-keys -X. Like tmux, it ignores one that it has not heard of.
func (m *Mode) Do(name string, args []string, times int) (r Result, err error) {
	flags := ""
	isFlag := func(arg string) bool { return arg == "--" || arg != "-" && strings.TrimRight(arg, "CP") == "-" }
	for len(args) > 0 && isFlag(args[0]) && !strings.HasSuffix(flags, "--") {
		flags += args[0]
		args = args[1:]
	}
	args = append(args[:len(args):len(args)], "", "")
	times = min(times, maxTimes)
	base, orCancel := strings.CutSuffix(name, "-and-cancel")
	before := m.at
	switch move := moves(m)[base]; {
	case move != nil:
		for range times {
			move()
			if m.Vi && !m.rectangle && !m.has(quirk.ViReachesLineEnd) {
				m.at.X = min(m.at.X, m.reach(m.at.Y))
			}
			m.extend()
		}
		atBottom := strings.HasSuffix(base, "-down") && m.scrolled() == 0
		r.Exit = atBottom && (orCancel || m.ExitAtBottom)
		if base == "cursor-down" {
			r.Exit = atBottom && orCancel && m.at.Y == before.Y
		}
	case name == "cancel":
		r.Exit = true
	case strings.HasPrefix(name, "search-forward") || strings.HasPrefix(name, "search-backward"):
		err = m.searchCommand(name, args[0], times)
	case strings.HasPrefix(name, "jump-") && strings.HasSuffix(name, "ward"):
		m.jump.command = name
		m.jump.char = args[0]
		return m.Do("jump-again", nil, times)
	case name == "goto-line":
		if n, err := libc.Number(args[0], -1, libc.IntMax); err == nil {
			row := m.at.Y - m.top
			if m.CountsFromTop {
				m.scrollTo(n - 1)
			} else {
				m.scrollTo(m.Screen.HistorySize() - n&libc.IntMax)
			}
			m.at.Y = m.top + row
		}
	default:
		if parts := copyCommand(name); parts != nil {
			r = m.copy(parts[1], parts[2], parts[3], args, times)
			r.Copy = r.Copy && !strings.Contains(flags, "P")
		}
	}
	m.extend()
	if !strings.HasPrefix(name, "search-") && (!m.Vi || m.at == before) {
		m.search.shown = false
		m.search.origin = nil
	}
	return r, err
}

func (m *Mode) searchCommand(name, pattern string, times int) (err error) {
	backward := strings.Contains(name, "backward")
	if strings.HasSuffix(name, "-incremental") {
		return m.findIncrementally(pattern, backward)
	}
	if pattern == "" {
		return nil
	}
	err = m.setPattern(pattern, strings.HasSuffix(name, "-text"))
	if !errors.Is(err, libc.ErrBackReference) {
		err = nil // a bad pattern finds nothing
	}
	m.search.backward = backward
	for range times {
		m.find(backward)
	}
	return err
}

func (m *Mode) copy(verb, what, then string, args []string, times int) Result {
	r := Result{
		Exit:   then == "-and-cancel",
		Copy:   strings.HasPrefix(verb, "copy"),
		Append: verb == "append",
		Pipe:   strings.HasSuffix(verb, "pipe"),
		Prefix: args[0],
	}
	if r.Pipe {
		r.Command = args[0]
		r.Prefix = args[1]
	}
	if strings.HasSuffix(what, "-line") {
		defer func(at Point, top int) {
			m.at = at
			m.top = top
		}(m.at, m.top)
		if what == "-line" {
			m.at = Point{0, m.lineStart(m.at.Y)}
		}
		m.begin()
		m.at.Y = min(m.at.Y+times-1, m.last())
		m.endOfLine()
		m.extend()
	}
	r.Text = m.selectedText()
	if then != "-no-clear" {
		m.selection = nil
	}
	return r
}
