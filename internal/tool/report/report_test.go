package report

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/redact"
)

func at(ms int) time.Time { return time.Unix(1e9, 0).Add(time.Duration(ms) * time.Millisecond) }

// write returns the page's data, and every file by its path.
func write(t *testing.T, runs ...Run) (p page, files map[string]string) {
	dir := t.TempDir()
	_, err := Write(dir, runs)
	require.NoError(t, err)
	casts, err := filepath.Glob(filepath.Join(dir, "casts", "*"))
	require.NoError(t, err)
	files = map[string]string{}
	for _, path := range append(casts, filepath.Join(dir, "index.html")) {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		files[strings.TrimPrefix(path, dir+"/")] = string(data)
	}
	_, data, _ := strings.Cut(files["index.html"], `id="data">`)
	data, _, _ = strings.Cut(data, "</script>")
	require.NoError(t, json.Unmarshal([]byte(data), &p))
	return p, files
}

func TestTimeline(t *testing.T) {
	call := journal.Event{
		Time: at(2),
		Kind: journal.Tmux,
		Argv: []string{"-u", "-S", "/socket", "capture-pane"},
		Exit: new(0),
	}
	p, _ := write(t, Run{Name: "good", Outcome: Passed}, Run{
		Name: "bad", Outcome: Failed, Message: "bad.txtar:3: </script>\nmore", Ended: at(5),
		Events: []journal.Event{
			{Time: at(0), Kind: journal.Step, Name: "bad.txtar:3", Argv: []string{"send coder 'two words'"}},
			call, call,
			{Time: at(3), Kind: journal.Tmux, Argv: []string{"send-keys"}, Exit: new(1), Fault: "@keys fail"},
			{Time: at(4), Kind: journal.Submitted, Agent: "coder", Text: "a\nb"},
			{Time: at(9), Kind: journal.Exited, Engine: "codex", Status: new(0)},
		},
	})
	require.Len(t, p.Runs, 2)
	assert.Equal(t, []entry{
		{0, "script", "line 3", "send coder 'two words'", 0},
		{2, "call", "tmux", "capture-pane", 1},
		{3, "fault", "fault", "@keys fail: tmux send-keys exit=1", 0},
		{4, "engine", "submitted", `coder text=a\nb`, 0},
		{5, "failed", "failed", "bad.txtar:3: </script>", 0},
		{9, "engine", "exited", "codex status=0", 0},
	}, p.Runs[0].Entries)
}

func TestAsciicast(t *testing.T) {
	terminal := journal.Terminal{Name: "../Coder", Changes: []journal.Change{
		{Time: at(1000), Cols: 20, Rows: 5}, {Time: at(1250), Output: []byte("a\xe2\x94")},
		{Time: at(1500), Output: []byte("\x80\r\n")}, {Time: at(2000), Cols: 30, Rows: 6},
	}}
	_, files := write(t, Run{Name: "run", Terminals: []journal.Terminal{terminal, terminal}})
	assert.Equal(t, `{"height":5,"title":"run: ../Coder","version":2,"width":20}
[0.25,"o","a"]
[0.5,"o","─\r\n"]
[1,"r","30x6"]
`, files["casts/run----coder.cast"])
	assert.Contains(t, files, "casts/run----coder-2.cast")
}

func TestLongRunStaysSmallAndKeepsItsFailure(t *testing.T) {
	run := Run{Outcome: Failed, Ended: at(12345), Terminals: []journal.Terminal{{}}}
	for i := range 20_000 {
		run.Events = append(run.Events, journal.Event{Time: at(i), Kind: journal.Submitted, Text: fmt.Sprint(i)})
		run.Terminals[0].Changes = append(run.Terminals[0].Changes,
			journal.Change{Time: at(i), Output: fmt.Appendf(nil, "\rframe %d.", i)})
	}
	_, files := write(t, run)
	assert.Less(t, len(files["index.html"]), 300_000)
	assert.Contains(t, files["index.html"], "frame 12345.")
	assert.Contains(t, files["index.html"], "frame 19999.")
}

func TestSecretsAreLeftOut(t *testing.T) {
	t.Setenv("SOME_API_KEY", "inherited-hush")
	run := Run{
		Name:    "run",
		Outcome: Failed,
		Message: "> env TOKEN=hush7\nthe screen showed first-hush",
		Terminals: []journal.Terminal{{Name: "coder", Changes: []journal.Change{
			{Output: []byte("shown: first-hu")}, {Output: []byte("sh inherited-hush second hush filed-hush")},
		}}},
	}
	run.Secrets = new(redact.Redactor)
	run.Secrets.Learn("filed-hush")
	run.Secrets.Line("env TOKEN=hush7")
	for _, line := range [][]string{
		{"spawn", "coder", "--env", "A_KEY=first-hush", "--env=b=hush", "--env", "TERM=xterm"},
		{"new-session", "-e", "token=second hush", "env", "-i", "d=hush", "e=hush", "claude", "x=kept"},
		{"setenv", "-g", "F", "hush", ";", "set-environment", "-u", "kept"},
		{"exec", "sh", "-c", "G='hush hush' H=hush claude"},
	} {
		run.Events = append(run.Events, journal.Event{Kind: journal.Tmux, Argv: line})
	}
	run.Events = append(run.Events, journal.Event{Kind: journal.Submitted, Text: "my key is first-hush"},
		journal.Event{Kind: journal.Step, Argv: []string{"spawn a --env 'i=hush hush' --env j='hush'"}})
	_, files := write(t, run)
	for path, content := range files {
		assert.NotContains(t, content, "hush", path)
		assert.NotContains(t, content, "first-hu", path)
	}
	for _, kept := range []string{"A_KEY=[redacted]", "TERM=xterm", "x=kept", "-u kept", "shown: **********"} {
		assert.Contains(t, files["index.html"], kept)
	}
	assert.Equal(t, "A_KEY=first-hush", run.Events[0].Argv[3], "the caller's run is left alone")
}

func TestAReusedFolderKeepsNoOldCast(t *testing.T) {
	dir := t.TempDir()
	terminal := journal.Terminal{Name: "coder", Changes: []journal.Change{{Output: []byte("hush")}}}
	_, err := Write(dir, []Run{{Name: "first", Terminals: []journal.Terminal{terminal}}})
	require.NoError(t, err)
	own := filepath.Join(dir, "casts", "own.cast")
	require.NoError(t, os.WriteFile(own, []byte(`{"version": 2}`), 0o600))
	_, err = Write(dir, []Run{{Name: "second"}})
	require.NoError(t, err)
	left, _ := filepath.Glob(filepath.Join(dir, "casts", "*"))
	assert.Equal(t, []string{own}, left)
}

func TestUnwritableFolder(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(file, nil, 0o600))
	_, err := Write(file, nil)
	assert.ErrorContains(t, err, "not a directory")
}
