package fakeengines_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// An excerpt is some rows of a real engine's screen, and how to bring its fake to the same point.
type excerpt struct {
	Capture  string // NAME.COLSxROWS
	Dir      string
	Settings []string
	Args     []string
	Keys     []string
	Top      *int  // the first row's place, unless that depends on paragraphs above it
	Cursor   []int // its column, and its row counted from the first
	Cols     int   // if not zero, only so many columns are compared
	Rows     []string
}

// The excerpts hold the input box, menus and footers of real screens, as `capture-pane -e` printed them.
func TestScreensMatchTheRealEngines(t *testing.T) {
	eachBuiltin(t, func(t *testing.T, engine string) {
		if strings.HasPrefix(engine, "nanobot") {
			t.Skip("nanobot was never run, so there are no captures")
		}
		data, err := os.ReadFile(filepath.Join("testdata", "captures", engine+".yaml"))
		require.NoError(t, err)
		var excerpts []excerpt
		require.NoError(t, yaml.Unmarshal(data, &excerpts))
		require.NotEmpty(t, excerpts)
		for _, e := range excerpts {
			t.Run(e.Capture, func(t *testing.T) { e.compare(t, engine) })
		}
	})
}

func (e excerpt) compare(t *testing.T, engine string) {
	l := launch{engine: engine, settings: e.Settings, args: e.Args, dir: e.Dir}
	_, err := fmt.Sscanf(filepath.Ext(e.Capture), ".%dx%d", &l.cols, &l.rows)
	require.NoError(t, err)
	fake := l.settle(t).keys(e.Keys...).screen
	captured := screen.New(screen.Options{Cols: l.cols, Rows: l.rows})
	captured.WriteString(strings.Join(e.Rows, "\x1b[0m\r\n"))

	top := 0
	if e.Top != nil {
		top = *e.Top
	} else {
		for y, best := 0, -1; y+len(e.Rows) <= l.rows; y++ {
			if n := sameRows(captured, fake, y, len(e.Rows)); n > best {
				top = y
				best = n
			}
		}
	}
	for y := range e.Rows {
		cols := cmp.Or(e.Cols, l.cols)
		want := screen.TrimBlanks(captured.Row(y)[:cols])
		assert.Equal(t, describe(want, len(want)), describe(fake.Row(top + y)[:cols], len(want)), "row %d", top+y)
	}
	if x, y := fake.Cursor(); e.Cursor != nil {
		assert.Equal(t, e.Cursor, []int{x, y - top}, "the cursor")
	}
}

func sameRows(captured, fake *screen.Screen, top, rows int) (n int) {
	for y := range rows {
		if describe(captured.Row(y), 0) == describe(fake.Row(top+y), 0) {
			n++
		}
	}
	return n
}

// describe spells out a row's text and styles. Of a space only what shows counts,
// and not even that past the columns that the capture kept.
func describe(row []screen.Cell, kept int) string {
	var b strings.Builder
	var ink, paper string
	for x, cell := range row {
		s := cell.Style
		if x < kept || cell.Text != " " {
			if now := fmt.Sprintf("<on %x %x>", s.Bg, s.Attr&(screen.Reverse|screen.Underline)); now != paper {
				paper = now
				b.WriteString(paper)
			}
		}
		if now := fmt.Sprintf("<%x %x>", s.Fg, s.Attr); now != ink && strings.Trim(cell.Text, " \u00a0") != "" {
			ink = now
			b.WriteString(ink)
		}
		b.WriteString(cell.Text)
	}
	return strings.TrimRight(b.String(), " ")
}
