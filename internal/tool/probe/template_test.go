package probe

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

func TestARecordedScreenDrawsTheSameFromAFake(t *testing.T) {
	capture := "\n  \x1b[1;91mred\x1b[0m {cwd} <b> \x1b[38;5;9;48;2;1;2;3m日本\x1b[0m\n\x1b[2m" + strings.Repeat("─",
		30) + "\x1b[0m\n>>>\n\n"
	text := template(capture, 30, 5, 4, 3)
	assert.Contains(t, text, "<dim>{fill ─}</>")
	fake, err := fakeengines.Parse("x.yaml", []byte("format: 1\nname: x\nstart: {delay: 0s}\nscreens:\n  main: |2\n"+text))
	require.NoError(t, err)
	_, step := fake.Start(time.Now(), driver.Launch{Cols: 30, Rows: 5, Terminal: true}, nil)

	want := screen.New(screen.Options{Cols: 30, Rows: 5})
	got := screen.New(screen.Options{Cols: 30, Rows: 5})
	want.WriteString(strings.ReplaceAll(strings.TrimSuffix(capture, "\n"), "\n", "\r\n"))
	got.WriteString(string(step.Output))
	for y := range 5 {
		assert.Equal(t, want.Row(y), got.Row(y))
	}
	x, y := got.Cursor()
	assert.Equal(t, []int{4, 3}, []int{x, y})
}
