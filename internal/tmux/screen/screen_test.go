package screen_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

func TestWrappedTextJoinsAndReflows(t *testing.T) {
	s := screen.New(screen.Options{Cols: 5, Rows: 3, HistoryLimit: 10})
	s.WriteString("one\r\n\x1b[1;31mabcdefg\x1b[m\r\n日本")
	assert.Equal(t, "abcde\nfg\n日本\n", s.Text())
	all := screen.CaptureOptions{Start: screen.FirstRow, End: screen.LastRow, Join: true, Escapes: true}
	assert.Equal(t, "one\n\x1b[1m\x1b[31mabcdefg\n\x1b[0m日本\n", string(s.Capture(nil, all)))
	s.Resize(10, 3)
	assert.Equal(t, "one\nabcdefg\n日本\n", s.Text())
}

func TestCallbacks(t *testing.T) {
	var events []string
	note := func(event string) func() { return func() { events = append(events, event) } }
	s := screen.New(screen.Options{
		Cols: 10, Rows: 2,
		Bell: note("bell"), TitleChanged: note("title"), PathChanged: note("path"),
		Rename:    func(name string) { note("rename " + name)() },
		Copy:      func(data []byte) { note("copy " + string(data))() },
		Reply:     func(p []byte) { note(string(p))() },
		Clipboard: func() ([]byte, bool) { return []byte("ho"), true },
		Colors:    func(fg, _ screen.Color) (screen.Color, screen.Color) { return fg, screen.Indexed(231) },
	})
	s.WriteString(
		"\a\x1b]2;t\a\x1b]7;file:///tmp\a\x1bkw\x1b\\\x1b]52;c;aGk=\a\x1b]52;c;?\a\x1b]10;?\a\x1b]11;?\a\x1b[?996n")
	assert.Equal(t, []string{
		"bell", "title", "path", "rename w", "copy hi", "\x1b]52;;aG8=\a", "\x1b]11;rgb:ffff/ffff/ffff\a", "\x1b[?997;2n",
	}, events)
	assert.Equal(t, "file:///tmp", s.Path())
}

func TestOptions(t *testing.T) {
	options := map[string]string{
		"alternate-screen": "off",
		"allow-set-title":  "off",
		"scroll-on-clear":  "off",
		"extended-keys":    "on",
	}
	s := screen.New(
		screen.Options{Cols: 10, Rows: 2, HistoryLimit: 9, Option: func(name string) string { return options[name] }})
	s.WriteString("text\x1b[2J\x1b[?1049h\x1b]2;t\a\x1b[>4;2m")
	assert.Equal(t, screen.CursorVisible|screen.Wrap|screen.ExtendedKeys2, s.Mode())
	assert.Empty(t, s.Title())
	assert.Zero(t, s.HistorySize())
}

func TestBannerAndReset(t *testing.T) {
	s := screen.New(screen.Options{Cols: 8, Rows: 2, HistoryLimit: 9})
	s.WriteString("\x1b[?2004h\x1b[31mfirst\r\n")
	s.Banner("Pane is dead")
	assert.Equal(t, "\nPane is\n", string(s.Capture(nil, screen.CaptureOptions{End: screen.LastRow, Escapes: true})))
	assert.False(t, s.Mode().Has(screen.CursorVisible))

	s.Reset()
	s.WriteString("new")
	assert.Equal(t, "first\nnew\n\n",
		string(s.Capture(nil, screen.CaptureOptions{Start: screen.FirstRow, End: screen.LastRow})))
	assert.Equal(t, screen.CursorVisible|screen.Wrap, s.Mode())
}

func TestPending(t *testing.T) {
	s := screen.New(screen.Options{Cols: 8, Rows: 1})
	s.WriteString("a\x1b[1m\x1b]0;ti")
	s.WriteString("tle")
	assert.Equal(t, "\x1b]0;title", string(s.Pending()))
	assert.True(t, s.InString())
	s.AbandonSequence()
	s.WriteString("b")
	assert.Equal(t, "ab\n", s.Text())
}

func TestRow(t *testing.T) {
	s := screen.New(screen.Options{Cols: 5, Rows: 1, HistoryLimit: 1})
	s.WriteString("\x1b[1m日\x1b[m\x1b(0q\t\n")
	bold := screen.Style{Attr: screen.Bold}
	blank := screen.Cell{Text: " ", Width: 1}
	assert.Equal(t, []screen.Cell{{"日", 2, bold}, {"", 0, bold}, {Text: "─", Width: 1}, blank, blank}, s.Row(-1))
	assert.Equal(t, "\x1b[0;1m \x1b[0m─", string(screen.PaintCells(nil, s.Row(-1)[1:3])))
}

func TestWidths(t *testing.T) {
	assert.Equal(t, 6, screen.StringWidth("a日e\u0301☝"))
	assert.Equal(t, 1, screen.StringWidth("❤\ufe0f"))
}

// everything describes all that a viewer could see of a screen.
func everything(s *screen.Screen) string {
	var out []byte
	_, rows := s.Size()
	for y := -s.HistorySize(); y < rows; y++ {
		out = append(screen.PaintCells(out, s.Row(y)), '\n')
	}
	x, y := s.Cursor()
	return fmt.Sprint(string(out), x, y, s.Mode(), s.Title())
}

func TestPaintLetsOutputContinue(t *testing.T) {
	const output = "one\r\n\x1b[1;44m日本語 wraps around\x1b[m\r\n\ta\x1b[2;3r\x1b[3H\n" +
		"\x1b]2;title\a\x1b[?2004h\x1b[?25l\x1b7" +
		"\x1b[?1049h\x1b[H\x1b(0lqk\x1b(B\x1b[4:3me\u0301123456X\x1b[?1049l\x1b8end"
	options := screen.Options{Cols: 10, Rows: 4, HistoryLimit: 100}
	for cut := range len(output) {
		early := screen.New(options)
		late := screen.New(options)
		early.WriteString(output[:cut])
		late.WriteString(string(early.Paint(nil, 100)))
		early.WriteString(output[cut:])
		late.WriteString(output[cut:])
		require.Equal(t, everything(early), everything(late), "joined after %q", output[:cut])
	}
}

func TestMemoryIsBounded(t *testing.T) {
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	long := strings.Repeat("x", 100)
	for name, output := range map[string]func(i int) string{
		"colours":  func(i int) string { return fmt.Sprintf("\x1b[38;2;%d;%d;%dmx", i>>16, i>>8&255, i&255) },
		"clusters": func(i int) string { return string([]rune{rune(0x4e00 + i/100), rune(0x300 + i%100)}) },
		"links":    func(i int) string { return fmt.Sprintf("\x1b]8;id=%d;%s\ax", i, long[:20]) },
		"titles":   func(i int) string { return fmt.Sprintf("\x1b]2;%d%s\a\x1b[22;0t", i, long[:20]) },
		"string":   func(i int) string { return map[bool]string{true: "\x1b]", false: long[:40]}[i == 0] },
	} {
		before := heap()
		s := screen.New(screen.Options{Cols: 80, Rows: 24, HistoryLimit: 20})
		for i := range 200_000 {
			s.WriteString(output(i))
		}
		assert.Less(t, heap()-before, 4<<20, name)
		runtime.KeepAlive(s)
	}
}

func TestStylesSurviveBeingRenumbered(t *testing.T) {
	s := screen.New(screen.Options{Cols: 10, Rows: 2})
	s.WriteString("\x1b[31me\u0301\x1b[?1049h\x1b[32mo\u0308\r\n")
	for i := range 20_000 {
		s.WriteString(fmt.Sprintf("\r\x1b[38;2;0;%d;%dmx", i>>8, i&255))
	}
	assert.Equal(t, "\x1b[32mo\u0308", string(s.Capture(nil, screen.CaptureOptions{Escapes: true})[1:9]))
	s.WriteString("\x1b[?1049l")
	assert.Equal(t, screen.Cell{Text: "e\u0301", Width: 1, Style: screen.Style{Fg: screen.Named(1)}}, s.Row(0)[0])
}

// FuzzWrite checks that nothing panics, and that it does not matter where output is split.
func FuzzWrite(f *testing.F) {
	for seed := range uint64(50) {
		f.Add(randomStream(seed).merged()[0].output, uint8(seed), uint8(seed/3), uint16(seed*37))
	}
	f.Fuzz(func(t *testing.T, output string, cols, rows uint8, choice uint16) {
		version := []string{"3.2a", "3.4", "3.5a", "3.6a"}[choice%4] // 3.3a forgets a joiner between writes
		alwaysWraps := true
		play := func(chunk int) string {
			s := screen.New(screen.Options{
				Cols:         int(cols),
				Rows:         int(rows % 16),
				HistoryLimit: int(choice % 7),
				Quirks:       screen.QuirksOf(version),
			})
			for round := range 3 {
				for part := range slices.Chunk([]byte(output), chunk) {
					s.WriteString(string(part))
					alwaysWraps = alwaysWraps && s.Mode().Has(screen.Wrap)
				}
				s.Resize(int(choice>>(3*round))%23, int(choice>>(4*round))%7)
			}
			s.Paint(s.Capture(nil, captures[1].options), 5)
			x, y := s.Cursor()
			return fmt.Sprint(s.Text(), x, y, s.Mode(), s.Title(), s.HistorySize())
		}
		// With wrapping off, tmux skips a space past a row's storage, whose size depends on the splits.
		if whole, split := play(len(output)+1), play(1); alwaysWraps {
			require.Equal(t, whole, split)
		}
	})
}

func TestPaintCopiesRandomScreens(t *testing.T) {
	// A character that joins its neighbour when drawn again cannot be copied.
	joining := func(st step) bool { return slices.Contains(fragments[4], st.output) }
	for seed := range uint64(2000) {
		st := randomStream(seed)
		st.steps = slices.DeleteFunc(st.steps, func(st step) bool { return st.cols > 0 || joining(st) })
		copied := func(st stream) (original, painted string) {
			options := screen.Options{Cols: st.cols, Rows: st.rows, HistoryLimit: 2000}
			a := screen.New(options)
			b := screen.New(options)
			for _, step := range st.steps {
				a.WriteString(step.output)
			}
			b.WriteString(string(a.Paint(nil, 2000)))
			return everything(a), everything(b)
		}
		if original, painted := copied(st); original != painted {
			st = st.shrink(func(st stream) bool { a, b := copied(st); return a != b })
			original, painted = copied(st)
			assert.Equal(t, original, painted, st.String())
		}
	}
}
