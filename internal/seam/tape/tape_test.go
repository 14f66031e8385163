package tape

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

func TestAFloodKeepsItsStartItsEndAndWhatStoodStill(t *testing.T) {
	shelf := Memory{}
	now := time.Unix(0, 0)
	live := screen.New(screen.Options{Cols: 20, Rows: 3})
	w := NewWriter(shelf, "a", func() time.Time { return now }, func() *screen.Screen { return live })
	truth := map[time.Time]string{now: live.Text()}
	show := func(text string, stands time.Duration) {
		w.Output([]byte(text))
		live.WriteString(text)
		truth[now] = live.Text()
		now = now.Add(stands)
	}
	now = now.Add(time.Millisecond)
	bulk := strings.Repeat("\x00", reelSize/8)
	for i := range 200 {
		show(fmt.Sprintf("%sline %d\r\n", bulk, i), time.Millisecond)
		if i == 150 {
			show("a dialog", 5*time.Second)
		}
	}

	terminals := ReadAll(shelf)
	require.Len(t, terminals, 1)
	var replayed *screen.Screen
	var seen []string
	size := 0
	for _, c := range terminals[0].Changes {
		size += len(c.Output)
		switch c.Kind {
		case Gap:
			replayed = nil // output that followed a gap would panic
			seen = append(seen, "gap")
			continue
		case Still:
			replayed = screen.New(screen.Options{Cols: c.Cols, Rows: c.Rows})
		}
		_, _ = replayed.Write(c.Output)
		require.Equal(t, truth[c.Time], replayed.Text())
		seen = append(seen, replayed.Text())
	}
	assert.Less(t, size, 4*reelSize)
	assert.Regexp(t, `(?s)line 0\n.*gap.*a dialog\n\|gap.*line 199\n+$`, strings.Join(seen, "|"))
}

func TestADamagedLineIsAGap(t *testing.T) {
	shelf := Folder(t.TempDir())
	f := Follower{Shelf: shelf, Name: "a"}
	f.Resize(20, 3)
	f.Output([]byte("one\ntwo"))
	file, err := os.OpenFile(shelf.path(wholeOf("a", 0)), os.O_WRONLY|os.O_APPEND, 0)
	require.NoError(t, err)
	_, err = file.WriteString(`{"time":`)
	require.NoError(t, err)
	require.NoError(t, file.Close())
	f.Output([]byte("three"))

	changes := ReadAll(shelf)[0].Changes
	require.Len(t, changes, 3)
	assert.Equal(t, "one\r\ntwo", string(changes[1].Output))
	assert.Equal(t, Gap, changes[2].Kind)
}
