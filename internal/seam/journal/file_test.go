package journal

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestManyWritersKeepLinesWholeAndInOrder(t *testing.T) {
	const writers, each = 50, 10
	path := filepath.Join(t.TempDir(), "journal")
	var group sync.WaitGroup
	for writer := range writers {
		group.Go(func() {
			for range each {
				assert.NoError(t,
					Append(path, Event{Kind: Submitted, Pid: writer, Text: strings.Repeat("\n{\"seq\":7,", writer*50)}))
			}
		})
	}
	group.Wait()
	events, err := (&Reader{Path: path}).Next()
	require.NoError(t, err)
	require.Len(t, events, writers*each)
	for i, e := range events {
		assert.EqualValues(t, i+1, e.Seq)
		assert.Len(t, e.Text, e.Pid*500)
		assert.False(t, e.Time.Before(events[max(i-1, 0)].Time))
	}
}

func TestATornLineIsReportedAndTheRestIsRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "journal")
	require.NoError(t, os.WriteFile(path,
		[]byte("\ufeff"+`{"seq":1,"kind":"from-the-future","new":1}`+"\r\n\n"+`{"seq":2,"kind":"tm`), 0o600))
	reader := &Reader{Path: path}
	events, err := reader.Next()
	assert.ErrorContains(t, err, "journal:3: a torn")
	assert.Equal(t, []Event{{Seq: 1, Kind: "from-the-future"}}, events)

	require.NoError(t, Append(path, Event{Kind: Updated}))
	events, err = reader.Next()
	assert.ErrorContains(t, err, "journal:3: a torn", "the damage stays, whoever looked first")
	require.Len(t, events, 1)
	assert.EqualValues(t, 3, events[0].Seq)
}

func TestAJournalThatShrinksIsAnError(t *testing.T) {
	path := filepath.Join(t.TempDir(), "journal")
	require.NoError(t, Append(path, Event{Kind: Updated}))
	reader := &Reader{Path: path}
	_, err := reader.Next()
	require.NoError(t, err)
	require.NoError(t, os.Truncate(path, 0))
	_, err = reader.Next()
	assert.ErrorContains(t, err, "cut short")
}

func TestAHugeJournalIsRefusedAtItsLimits(t *testing.T) {
	path := filepath.Join(t.TempDir(), "journal")
	require.NoError(t, Append(path, Event{Kind: Updated}))
	require.NoError(t, os.Truncate(path, 1<<30)) // a hole, which takes no room
	_, err := (&Reader{Path: path}).Next()
	assert.ErrorContains(t, err, "larger than the limit of 128 MB")

	visited := 0
	err = (&Reader{Path: path}).Each(func(Event) error {
		visited++
		return nil
	})
	assert.ErrorContains(t, err, "journal:2: longer than the limit of 64 MB for a line")
	assert.Equal(t, 1, visited)
}
