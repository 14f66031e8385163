package conversation

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The files in testdata were written by the real engines, against a mock model API. They keep the rows
// and keys that concern a turn, with long texts cut short. opencode.db has two of the real store's tables.

// A disk is files in memory, and a count of the bytes read from them.
type disk struct {
	files map[string][]byte
	open  map[int][]string // by pid
	read  int
}

func (d *disk) ReadPart(name string, offset int64, limit int) ([]byte, int64, error) {
	data, ok := d.files[name]
	if !ok {
		return nil, 0, fs.ErrNotExist
	}
	rest := data[min(offset, int64(len(data))):]
	rest = rest[:min(limit, len(rest))]
	d.read += len(rest)
	return rest, int64(len(data)), nil
}

func (d *disk) ListDir(dir string) (names []string) {
	for name := range d.files {
		if path.Dir(name) == dir {
			names = append(names, path.Base(name))
		}
	}
	slices.Sort(names)
	return names
}

func (d *disk) OpenFiles(pid int) []string { return d.open[pid] }

func recorded(t testing.TB, names ...string) *disk {
	d := &disk{files: map[string][]byte{}}
	for _, name := range names {
		data, err := os.ReadFile("testdata/" + name)
		require.NoError(t, err)
		d.files[name] = data
	}
	return d
}

func follow(d *disk, file, prompt string) *Follower {
	source, _, _ := strings.Cut(strings.TrimSuffix(file, path.Ext(file)), "-")
	isPrompt := func(text string) bool { return strings.Contains(text, prompt) }
	return Follow(Named(source), d, Ref{Path: file}, Want{IsPrompt: isPrompt})
}

func TestTheRealEnginesRecords(t *testing.T) {
	for _, c := range []struct {
		file, prompt string
		ending       Ending
		says         string // the text, or a part of the error
	}{
		{"claude.jsonl", "hello", Completed, "Mock reply 1."},
		{"claude.jsonl", "RIG:err", Failed, "400 The request was refused."},
		{"claude.jsonl", "RIG:stream", Interrupted, ""},
		{"claude.jsonl", "RIG:wait=20", Interrupted, ""},
		{"claude.jsonl", "tool yes", Completed, "Mock reply 9."},
		{"claude.jsonl", "tool no", Denied, ""},
		{"claude.jsonl", "queued", Completed, "Mock reply 20."},
		{"claude.jsonl", "call=sub", Completed, "Mock reply 24."},
		{"claude-commands.jsonl", "!echo hi", Completed, "Mock reply 10."},
		{"claude-commands.jsonl", "a secret", Rejected, "blocked by hook"},
		{"claude-commands.jsonl", "call=sh", Interrupted, ""},
		{"claude-commands.jsonl", "steer me", Completed, "Mock reply 15."},
		// Releases 2.1.310 and 2.1.198 wrote these first answers before their prompts.
		{"claude-overtaken.jsonl", "first", Completed, "Done."},
		{"claude-overtaken-error.jsonl", "refused", Failed, "400"},
		{"claude-overtaken-error.jsonl", "second", Completed, "Done."},
		{"codex.jsonl", "hello", Completed, "Mock reply 1."},
		{"codex.jsonl", "RIG:err", Failed, "The request was refused."},
		{"codex.jsonl", "RIG:stream", Interrupted, ""},
		{"codex.jsonl", "tool yes", Completed, "Mock reply 7."},
		{"codex.jsonl", "tool no", Denied, ""},
		{"codex-commands.jsonl", "a secret", Rejected, ""},
		{"gemini.jsonl", "hello", Completed, "Mock reply 1."},
		{"gemini.jsonl", "RIG:err", Failed, "API Error"},
		{"gemini.jsonl", "RIG:stream", Interrupted, ""},
		{"gemini.jsonl", "tool yes", Completed, "Mock reply 6."},
		{"gemini.jsonl", "tool no", Denied, ""},
		{"qwen.jsonl", "hello", Completed, "Mock reply 1."},
		{"qwen.jsonl", "RIG:err", Failed, "400 The request was refused."},
		{"qwen.jsonl", "RIG:wait=20", Interrupted, ""},
		{"qwen.jsonl", "tool no", Denied, ""},
		{"copilot.jsonl", "one", Completed, "Mock reply 1."},
		{"copilot.jsonl", "RIG:call", Completed, "Mock reply 5."},
		{"copilot.jsonl", "RIG:err", Failed, "400 The request was refused."},
		{"pi.jsonl", "RIG:call", Completed, "Mock reply 5."},
		{"pi.jsonl", "RIG:stream", Interrupted, ""},
		{"pi.jsonl", "RIG:err", Failed, "The request was refused."},
		{"kimi.jsonl", "hello", Completed, "Mock reply 1."},
		{"kimi.jsonl", "RIG:stream", Interrupted, ""},
		{"opencode.db", "hello", Completed, "Mock reply 2."},
		{"opencode.db", "RIG:err", Failed, "The request was refused."},
		{"opencode.db", "paste 200", Completed, "Mock reply 3."},
		{"opencode.db", "RIG:stream", Interrupted, ""},
	} {
		turn, err := follow(recorded(t, c.file, "opencode.db-wal"), c.file, c.prompt).Update()
		require.NoError(t, err, c)
		assert.Equal(t, c.ending, turn.Ending, c)
		assert.False(t, turn.Damaged, c)
		if c.ending == Completed {
			assert.Equal(t, c.says, turn.Text, c)
		} else {
			assert.Contains(t, turn.Error, c.says, c)
		}
	}
}

// Each prefix of a record is what a reader can meet while the engine writes.
func TestARecordReadWhileItGrows(t *testing.T) {
	d := recorded(t, "claude.jsonl")
	whole := d.files["claude.jsonl"]
	f := follow(d, "claude.jsonl", "call=sub")
	waited := false
	for size := 0; size <= len(whole); size += 7 {
		d.files["claude.jsonl"] = whole[:size]
		turn, err := f.Update()
		require.NoError(t, err)
		require.False(t, turn.Damaged, "half a row is no damage")
		waited = waited || turn.Background
		if turn.Sure {
			require.Equal(t, "Mock reply 24.", turn.Text, "the reply before the subagent's end is not the last")
		}
	}
	assert.True(t, waited)
	assert.LessOrEqual(t, d.read, len(whole), "no row is read twice")
}

func TestADamagedRowIsNeverPassedOver(t *testing.T) {
	d := recorded(t, "claude.jsonl")
	d.files["claude.jsonl"] = bytes.Replace(d.files["claude.jsonl"], []byte(`"Mock reply 9."`), []byte(`"Mock`), 1)
	turn, _ := follow(d, "claude.jsonl", "tool yes").Update()
	assert.True(t, turn.Damaged)
}

// Codex 0.144 ends a failed turn with the same row as one whose answer was empty.
func TestAnEndRowThatHidesAnErrorIsNotBelieved(t *testing.T) {
	const rollout = `{"type":"event_msg","payload":{"type":"task_started"}}
{"type":"event_msg","payload":{"type":"user_message","message":"a refused task"}}
{"type":"event_msg","payload":{"type":"task_complete","last_agent_message":null}}
`
	turn, err := follow(&disk{files: map[string][]byte{"codex.jsonl": []byte(rollout)}}, "codex.jsonl", "refused").Update()
	require.NoError(t, err)
	assert.True(t, turn.Sure, "the turn is over")
	assert.True(t, turn.Damaged, "the screen has to say how")
}

func TestAReplayOfTheHistoryIsNoTurn(t *testing.T) {
	const chat = `{"id":"1","timestamp":"2026-09-08T10:00:00Z","type":"user","content":[{"text":"a task"}]}
{"id":"2","type":"gemini","toolCalls":[{"status":"cancelled","result":"User denied"}]}
{"id":"3","timestamp":"2026-09-08T10:00:02Z","type":"info","content":"Request cancelled."}
{"id":"4","timestamp":"2026-09-08T10:00:02Z","type":"user","content":[{"text":"<session_context>"}]}
{"$set":{"lastUpdated":"2026-09-08T10:00:02Z"}}
{"id":"5","timestamp":"2026-09-08T10:00:02Z","type":"user","content":[{"text":"a task"}]}
{"id":"6","timestamp":"2026-09-08T10:00:02Z","type":"gemini","content":[{"text":"an earlier answer"}]}
{"$set":{"messages":[]}}
{"id":"7","timestamp":"2026-09-08T10:00:02Z","type":"user","content":[{"text":"the next"}]}
{"id":"8","timestamp":"2026-09-08T10:00:02Z","type":"gemini","content":"its answer"}
`
	d := &disk{files: map[string][]byte{"gemini.jsonl": []byte(chat)}}
	turn, err := follow(d, "gemini.jsonl", "a task").Update()
	require.NoError(t, err)
	assert.Equal(t, Denied, turn.Ending)
	turn, err = follow(d, "gemini.jsonl", "the next").Update()
	require.NoError(t, err)
	assert.Equal(t, "its answer", turn.Text)
}

func TestAResumedGeminiWritesOnInItsFirstFile(t *testing.T) {
	const first = "/h/tmp/demo/chats/session-2026-09-08T10-00-9f218e16.jsonl"
	d := &disk{files: map[string][]byte{
		"/h/projects.json": []byte(`{"projects":{"/work":"demo"}}`),
		first:              nil,
		"/h/tmp/demo/chats/session-2026-09-08T10-05-9f218e16.jsonl": nil,
	}}
	resumed := Launch{Home: "/h", Dir: "/work", ID: "9f218e16-b8b7", Resumed: true}
	assert.Equal(t, first, gemini{}.Present(d, resumed).Path)
}

func TestTheStoreIsReadThroughItsLog(t *testing.T) {
	d := recorded(t, "opencode.db", "opencode.db-wal")
	log := d.files["opencode.db-wal"]
	f := follow(d, "opencode.db", "tool yes")
	var turn Turn
	for size := 0; size < len(log)+100; size += 100 {
		d.files["opencode.db-wal"] = log[:min(size, len(log))]
		var err error
		turn, err = f.Update()
		require.NoError(t, err, "a transaction that is cut short has not happened")
		require.False(t, size == 0 && turn.Taken)
	}
	require.Len(t, turn.Pending, 1)
	assert.Equal(t, "bash", turn.Pending[0].Tool)
	assert.Regexp(t, "^ses_", turn.Conversation)
}

func FuzzStore(f *testing.F) {
	f.Add(600, byte(0xff))
	f.Add(16, byte(0))
	d := recorded(f, "opencode.db", "opencode.db-wal")
	whole := d.files["opencode.db"]
	f.Fuzz(func(_ *testing.T, at int, value byte) {
		broken := &disk{files: map[string][]byte{"opencode.db": slices.Clone(whole)}}
		broken.files["opencode.db"][uint(at)%uint(len(whole))] = value
		_, _ = follow(broken, "opencode.db", "paste 200").Update() // any answer will do, but no panic
	})
}

func TestALookAtALongRecordReadsOnlyItsEnd(t *testing.T) {
	d := recorded(t, "claude.jsonl")
	d.files["claude.jsonl"] = bytes.Repeat(d.files["claude.jsonl"], 1000)
	turn, err := FollowLast(Named("claude"), d, Ref{Path: "claude.jsonl"}, 0).Update()
	require.NoError(t, err)
	assert.Equal(t, "Mock reply 26.", turn.Text)
	assert.LessOrEqual(t, d.read, tailSize+1)
}

func TestARecordIsTiedToItsProcess(t *testing.T) {
	started := time.UnixMilli(1e12)
	status := func(id string, at time.Time) []byte {
		return fmt.Appendf(nil, `{"sessionId":%q,"cwd":"/a b","startedAt":%d,"status":"busy"}`, id, at.UnixMilli())
	}
	const older, newer = "01a2c29b-6e54-7710-8433-674c230a8b0d", "01a2c29c-0747-71b0-90f4-df4ef3902578"
	d := &disk{
		files: map[string][]byte{
			"/h/sessions/10.json": status("left-by-a-killed-process", started.Add(-time.Hour)),
			"/h/sessions/11.json": status("ours", started),
			"/h/sessions/12.json": status("a-neighbour's", started),
		},
		open: map[int][]string{
			10: {"/dev/pts/1"},
			11: {"/h/rollout-2026-" + older + ".jsonl", "/h/thread-writer-locks/" + newer + ".lock"},
		},
	}
	launch := Launch{Home: "/h", Started: started, Pid: 10, Family: func() []int { return []int{10, 11} }}
	p := claude{}.Present(d, launch)
	assert.Equal(t, Ref{ID: "ours", Path: "/h/projects/-a-b/ours.jsonl"}, p.Ref)
	assert.Equal(t, Busy, p.Activity)
	assert.Equal(t, Ref{ID: newer}, codex{}.Present(d, launch).Ref, "/new has begun one that has no rollout yet")
}
