package report

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/text/redact"
)

func at(ms int) time.Time { return time.Unix(1e9, 0).Add(time.Duration(ms) * time.Millisecond) }

// write returns the replay of the first run, and every file by its path.
func write(t *testing.T, runs ...Run) (r replay, files map[string]string) {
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
	_, data, _ := strings.Cut(files["index.html"], `id="block-0">`)
	data, _, _ = strings.Cut(data, "</script>")
	require.NoError(t, json.Unmarshal([]byte(data), &r))
	return r, files
}

// terminal is a pane of 80 by 5 that opens at 0.
func terminal(place tape.Place, changes ...tape.Change) tape.Terminal {
	return tape.Terminal{
		Changes: append([]tape.Change{{Time: at(0), Kind: tape.Still, Cols: 80, Rows: 5}}, changes...),
		Facts:   []tape.Change{{Time: at(0), Kind: tape.Placed, Place: &place}},
	}
}

func printed(ms int, text string) tape.Change { return tape.Change{Time: at(ms), Output: []byte(text)} }

// lines gives each entry as its time in milliseconds, its pane, its label and its text.
func (r *replay) lines() (lines []string) {
	for _, e := range r.Entries {
		if e.Pane != nil {
			e.Who = r.Panes[*e.Pane].Name
		}
		lines = append(lines, fmt.Sprintf("%d|%s|%s|%s", e.Time/1000, e.Who, e.Label, e.Text))
	}
	return lines
}

// screenAt is what the page shows of a pane at a moment.
func (r *replay) screenAt(name string, when moment) string {
	var rows []string
	for _, f := range r.Panes[slices.IndexFunc(r.Panes, func(p *pane) bool { return p.Name == name })].Frames {
		if f.Time > when {
			break
		}
		rows = append(rows, make([]string, f.Rows)...)[:f.Rows]
		for pair := range slices.Chunk(f.Changed, 2) {
			rows[pair[0]] = ""
			for _, span := range r.Rows[pair[1]] {
				rows[pair[0]] += strings.Repeat(span.Text, max(span.Copies, 1))
			}
			rows[pair[0]] = strings.TrimRight(rows[pair[0]], " ")
		}
	}
	return strings.TrimRight(strings.Join(rows, "\n"), "\n")
}

func TestTimeline(t *testing.T) {
	look := journal.Event{Time: at(2), Kind: journal.Tmux, Argv: strings.Fields("-u capture-pane -pt cod"), Exit: new(0)}
	run := Run{Name: "bad", Outcome: Failed, Message: "bad.txtar:3: </script>\nmore"}
	run.Ended = at(7)
	run.Terminals = []tape.Terminal{terminal(tape.Place{Session: "coder", Socket: "/default"})}
	run.Events = []journal.Event{
		{Time: at(0), Kind: journal.Step, Name: "bad.txtar:3", Argv: []string{"send coder 'two words'"}},
		look, look,
		{Time: at(4), Kind: journal.Submitted, Agent: "coder", Text: "a\nb"},
		{Began: at(3), Time: at(5), Kind: journal.Tmux, Argv: []string{"send-keys"}, Exit: new(1), Fault: "@keys fail"},
		{Time: at(9), Kind: journal.Exited, Engine: "codex", Status: new(0)},
	}
	r, _ := write(t, run)
	assert.Equal(t, []string{
		"0|coder|line 3|send coder 'two words'",
		"2|coder|tmux|capture-pane -pt cod",
		"3|coder|fault|@keys fail: tmux send-keys → exit 1",
		"4|coder|prompt|a\nb",
		"7|coder|failed|bad.txtar:3: </script>",
		"9|codex|exited|codex, status 0",
	}, r.lines())
	assert.Equal(t, 1, r.Entries[1].Repeats)
}

func TestACallIsShownWithThePaneOfItsTarget(t *testing.T) {
	place := func(socket, session, window, id string, windowIndex, paneIndex int) tape.Terminal {
		return terminal(tape.Place{
			Socket: socket, Session: session, Window: window, WindowNamed: window != "sh", PaneID: id,
			WindowID: fmt.Sprint("@", windowIndex), WindowIndex: windowIndex, PaneIndex: paneIndex,
			WindowActive: windowIndex == 0, PaneActive: paneIndex == 0,
		})
	}
	var run Run
	run.Terminals = []tape.Terminal{
		place("/default", "team", "sh", "%0", 0, 0),
		place("/default", "team", "coder", "%1", 1, 0),
		place("/default", "team", "coder", "%2", 1, 1),
		place("/default", "team-two", "sh", "%3", 0, 0),
		place("/other", "solo", "sh", "%0", 0, 0),
	}
	for line, want := range map[string]string{
		"send-keys -t team":          "team:0",
		"send-keys -t =team:":        "team:0",
		"send-keys -t team-t":        "team-two",
		"send-keys -t coder":         "team:coder.0",
		"send-keys -t team:1.1":      "team:coder.1",
		"send-keys -t @1":            "team:coder.0",
		"send-keys -t %0":            "team:0",
		"-L other send-keys -t %0":   "solo",
		"-S /other send-keys":        "solo",
		"send-keys -t =team-t":       "",
		"-L other send-keys -t team": "",
		"list-sessions":              "",
	} {
		run.Events = []journal.Event{{Time: at(1), Kind: journal.Tmux, Argv: strings.Fields(line)}}
		r, _ := write(t, run)
		assert.Equal(t, want, strings.Split(r.lines()[0], "|")[1], line)
	}
}

func TestCallsNameTheirServerWhereThereAreSeveral(t *testing.T) {
	texts := func(lines ...string) (texts []string) {
		var run Run
		for _, line := range lines {
			run.Events = append(run.Events, journal.Event{Time: at(0), Kind: journal.Tmux, Argv: strings.Fields(line)})
		}
		r, _ := write(t, run)
		for _, e := range r.Entries[:len(r.Entries)-1] {
			texts = append(texts, e.Text)
		}
		return texts
	}
	assert.Equal(t, []string{"on one: kill-server", "on two: kill-server", "kill-server"},
		texts("-L one kill-server", "-S /run/two kill-server", "kill-server"))
	assert.Equal(t, []string{"-V", "ls", "kill-server"}, texts("-V", "-L one ls", "-L one kill-server"))
}

func TestAFailedCommandOpensAtItsLastAssertion(t *testing.T) {
	run := Run{Outcome: Failed, Message: "exit status 1"}
	run.Output = []tape.Change{{Time: at(0), Kind: tape.Still, Cols: 80, Rows: 2}, printed(3, "tmux new -s logs")}
	run.Terminals = []tape.Terminal{
		terminal(tape.Place{Session: "coder", PaneID: "%0"}),
		terminal(tape.Place{Session: "logs", PaneID: "%1"}),
	}
	run.Remarks = []journal.Event{
		{Time: at(1), Kind: journal.Step, Argv: []string{"received coder hi"}},
		{Time: at(2), Kind: world.Unmet, Text: "coder got nothing\nexpected: hi"},
	}
	r, _ := write(t, run)
	assert.Contains(t, r.lines(), "3|coder|failed|exit status 1: coder got nothing")

	run.Remarks = append(run.Remarks, journal.Event{Time: at(3), Kind: journal.Step, Argv: []string{"calm"}})
	r, _ = write(t, run)
	assert.Contains(t, r.lines(), "3|logs|failed|exit status 1: tmux new -s logs", "the command went on after it")
}

func TestAsciicast(t *testing.T) {
	pane := terminal(tape.Place{Session: "../Coder"}, printed(250, "a\xe2\x94"), printed(500, "\x80\r\n"),
		tape.Change{Time: at(1000), Kind: tape.Resized, Cols: 30, Rows: 6}, tape.Change{Time: at(2000), Kind: tape.Gap})
	namesake := terminal(tape.Place{Session: "../Coder", Socket: "/other"})
	_, files := write(t, Run{Name: "run", Recording: world.Recording{Terminals: []tape.Terminal{pane, namesake}}})
	assert.Equal(t, `{"height":5,"title":"run: ../Coder","version":2,"width":80}
[0.25,"o","a"]
[0.5,"o","─\r\n"]
[1,"r","30x6"]
[2,"m","gap"]
[2,"o","\u001bc[not recorded]"]
`, files["casts/run----coder.cast"])
	assert.Len(t, files, 3, "a namesake has a file of its own")
}

func TestEveryMomentHasItsOwnScreen(t *testing.T) {
	var run Run
	var changes []tape.Change
	for ms := range 20_000 {
		changes = append(changes, printed(ms, fmt.Sprintf("\rframe %d.", ms)))
		if ms%137 == 1 {
			run.Events = append(run.Events, journal.Event{Time: at(ms), Kind: journal.Step, Argv: []string{"elapse"}})
		}
	}
	run.Terminals = []tape.Terminal{terminal(tape.Place{Session: "a"}, changes...)}
	r, files := write(t, run)
	assert.Less(t, len(files["index.html"]), 300_000)
	moments := []moment{}
	for _, e := range r.Entries {
		moments = append(moments, e.Time+e.Shows)
	}
	for when := moment(0); when < r.End; when += tick {
		moments = append(moments, when)
	}
	for _, when := range moments {
		require.Equal(t, fmt.Sprintf("frame %d.", when/1000), r.screenAt("a", when))
	}
}

func TestRepeatsThatPassTakeNoRoom(t *testing.T) {
	r := New(t.TempDir())
	for seed := range 1000 {
		r.Add(Run{Name: "same", Seed: fmt.Sprint(seed), Outcome: Passed})
	}
	r.Add(Run{Name: "same", Seed: "1000", Outcome: Failed})
	assert.Len(t, r.listed, mostRepeats+2)
	assert.Len(t, r.replays, mostRepeats+1)
	assert.Equal(t, 1000-mostRepeats, r.listed[mostRepeats].Count)
}

func TestSecretsAreLeftOut(t *testing.T) {
	t.Setenv("SOME_API_KEY", "inherited-hush")
	run := Run{
		Name:      "run",
		Outcome:   Failed,
		Message:   "> env TOKEN=hush7\nthe screen showed first-hush",
		Repeat:    "again with first-hush",
		Situation: "about first-hush",
		Output:    []tape.Change{{Time: at(0), Kind: tape.Still, Cols: 20, Rows: 2}, printed(1, "it said: inherited-hush")},
	}
	run.Terminals = []tape.Terminal{terminal(tape.Place{Session: "filed-hush", Window: "first-hush", WindowNamed: true},
		printed(0, "shown: first-hu"), printed(0, "sh inherited-hush second hush filed-hush"))}
	run.Remarks = []journal.Event{{Time: at(1), Kind: world.Unmet, Text: "no filed-hush"}}
	run.Secrets = new(redact.Redactor)
	run.Secrets.Learn("filed-hush")
	run.Secrets.Line("env TOKEN=hush7")
	for _, line := range [][]string{
		{"spawn", "coder", "--env", "A_KEY=first-hush", "--env=b=hush", "--env", "TERM=xterm"},
		{"new-session", "-e", "token=second hush", "env", "-i", "d=hush", "e=hush", "claude", "x=kept"},
		{"setenv", "-g", "F", "hush", ";", "set-environment", "-u", "kept"},
		{"exec", "sh", "-c", "G='hush hush' H=hush claude"},
	} {
		run.Events = append(run.Events, journal.Event{Time: at(1), Kind: journal.Tmux, Argv: line})
	}
	run.Events = append(run.Events, journal.Event{Time: at(1), Kind: journal.Submitted, Text: "my key is first-hush"},
		journal.Event{Time: at(1), Kind: journal.Step, Argv: []string{"spawn a --env 'i=hush hush' --env j='hush'"}})
	_, files := write(t, run)
	for path, content := range files {
		assert.NotContains(t, path+content, "hush", path)
		assert.NotContains(t, content, "first-hu", path)
	}
	for _, kept := range []string{"A_KEY=[redacted]", "TERM=xterm", "x=kept", "-u kept", "shown: **********"} {
		assert.Contains(t, files["index.html"], kept)
	}
	assert.Equal(t, "A_KEY=first-hush", run.Events[0].Argv[3], "the caller's run is left alone")
}

func TestAReusedFolderKeepsNoOldCast(t *testing.T) {
	dir := t.TempDir()
	first := Run{Name: "first"}
	first.Terminals = []tape.Terminal{terminal(tape.Place{Session: "coder"}, printed(1, "hush"))}
	_, err := Write(dir, []Run{first})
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
