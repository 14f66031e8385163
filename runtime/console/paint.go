package console

import (
	"fmt"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
	"github.com/tmuxsim/tmuxsim/runtime"
)

// paint draws the last rows of a view's history and then its screen from the top, which scrolls those rows off.
func paint(out []byte, v runtime.View, history int) []byte {
	// A style in a capture runs on to the next row, so the rows go through a screen to stand by themselves.
	text := strings.TrimSuffix(v.History+v.Capture, "\n")
	rows := strings.Count(text, "\n") + 1
	s := screen.New(screen.Options{Cols: v.Cols, Rows: rows})
	_, _ = s.Write([]byte(strings.ReplaceAll(text, "\n", "\r\n")))

	// Erasing from the very top would scroll the old picture into the history.
	out = append(out, "\x1b[?25l\x1b[m\x1b[2H\x1b[J\x1b[H\x1b[2K"...)
	wraps := wrapsOf(s, v.Joined)
	first := rows - v.Rows - history
	for y := first; y < rows; y++ {
		cells := s.Row(y)
		continues := y > first && wraps[y-1]
		if y > first && !continues {
			out = append(out, "\r\n"...)
		}
		switch trimmed := screen.TrimBlanks(cells); {
		case wraps[y] && y+1 < rows && s.Row(y + 1)[0].Width == 2 && len(trimmed) == len(cells)-1:
			cells = trimmed // the next row's wide character found no room here
		case !wraps[y] && continues:
			cells = cells[:max(len(trimmed), 1)] // only a character makes the row above wrap
		case !wraps[y]:
			cells = trimmed
		}
		out = screen.PaintCells(out, cells)
	}
	out = fmt.Appendf(out, "\x1b[%d;%dH\x1b]2;%s\a", v.CursorY+1, v.CursorX+1, v.Title)
	// Pastes are always asked for in brackets. tmux takes them off for a program that wants none.
	for _, mode := range []struct {
		numbers string
		on      bool
	}{{"1", v.AppCursor}, {"1000;1006", v.Mouse}, {"2004", true}, {"25", !v.CursorHidden}} {
		final := 'l'
		if mode.on {
			final = 'h'
		}
		out = fmt.Appendf(out, "\x1b[?%s%c", mode.numbers, final)
	}
	return out
}

// wrapsOf says for each row whether its line goes on in the next. tmux tells that only by joining them, so the rows
// are measured against the joined lines. If the two do not add up, no row wraps.
func wrapsOf(s *screen.Screen, joined string) []bool {
	ink := func(text string) int { return len(strings.Join(strings.Fields(text), "")) }
	rows := strings.Split(strings.TrimSuffix(s.Text(), "\n"), "\n")
	wraps := make([]bool, len(rows))
	cols, _ := s.Size()
	y := 0
	for line := range strings.Lines(joined) {
		left := ink(line)
		for width := screen.StringWidth(strings.TrimSuffix(line, "\n")); y < len(rows); width -= cols {
			left -= ink(rows[y])
			wraps[y] = left > 0 || width > cols
			y++
			if !wraps[y-1] {
				break
			}
		}
		if left != 0 {
			break
		}
	}
	if y != len(rows) {
		clear(wraps)
	}
	return wraps
}
