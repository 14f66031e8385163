package probe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// template turns a capture into the indented lines of a fake's screen, which draws the same.
func template(capture string, cols, rows, cursorX, cursorY int) string {
	grid := screen.New(screen.Options{Cols: cols, Rows: rows})
	grid.WriteString(strings.ReplaceAll(strings.TrimSuffix(capture, "\n"), "\n", "\r\n"))
	lines := make([]string, rows)
	for y := range lines {
		row := grid.Row(y)
		cursor := -1
		cells := screen.TrimBlanks(row)
		if y == cursorY {
			cursor = min(cursorX, cols-1)
			cells = row[:max(len(cells), cursor)]
		}
		lines[y] = templateLine(cells, cols, cursor)
	}
	return "    " + strings.ReplaceAll(strings.TrimRight(strings.Join(lines, "\n"), "\n"), "\n", "\n    ") + "\n"
}

func templateLine(cells []screen.Cell, cols, cursor int) string {
	if len(cells) == cols && cursor < 0 && !slices.ContainsFunc(cells, func(c screen.Cell) bool { return c != cells[0] }) {
		cells = []screen.Cell{{Text: "{fill " + cells[0].Text + "}", Style: cells[0].Style}} // a rule, at any width
	}
	var b strings.Builder
	open := ""
	restyle := func(words string) {
		if words != open && open != "" {
			b.WriteString("</>")
		}
		if words != open && words != "" {
			b.WriteString("<" + words + ">")
		}
		open = words
	}
	for x, cell := range cells {
		if x == cursor {
			b.WriteString("{cursor}")
		}
		restyle(styleWords(cell.Style))
		if cell.Text == "{" || cell.Text == "<" {
			b.WriteByte('\\')
		}
		b.WriteString(cell.Text)
	}
	restyle("")
	if cursor == len(cells) {
		b.WriteString("{cursor}")
	}
	return b.String()
}

func styleWords(s screen.Style) string {
	var words []string
	for _, a := range []struct {
		attr screen.Attr
		word string
	}{
		{screen.Bold, "bold"},
		{screen.Dim, "dim"},
		{screen.Italic, "italic"},
		{screen.AnyUnderline, "underline"},
		{screen.Reverse, "reverse"},
		{screen.Strike, "strike"},
	} {
		if s.Attr&a.attr != 0 {
			words = append(words, a.word)
		}
	}
	if s.Fg != screen.Default {
		words = append(words, colourWord(s.Fg))
	}
	if s.Bg != screen.Default {
		words = append(words, "on", colourWord(s.Bg))
	}
	return strings.Join(words, " ")
}

func colourWord(c screen.Color) string {
	n, indexed := c.Index()
	switch {
	case !indexed:
		r, g, b := c.RGB()
		return fmt.Sprintf("#%02x%02x%02x", r, g, b)
	case c == screen.Indexed(n):
		return fmt.Sprint(n)
	}
	return strings.Repeat("bright-", int(n/8)) + strings.Fields("black red green yellow blue magenta cyan white")[n%8]
}
