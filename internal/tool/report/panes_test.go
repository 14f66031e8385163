package report

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
)

// listed is a pane that is first known at a time, with a process.
func listed(ms, pid int, place tape.Place, later ...tape.Change) tape.Terminal {
	return tape.Terminal{
		Changes: []tape.Change{{Time: at(ms), Kind: tape.Still, Cols: 80, Rows: 5}},
		Facts: append([]tape.Change{
			{Time: at(ms), Kind: tape.Placed, Place: &place},
			{Time: at(ms), Kind: tape.Started, Pid: pid},
		}, later...),
	}
}

// onRealTmux is the place of the only pane of the session coder.
func onRealTmux(paneID string) tape.Place {
	return tape.Place{Socket: "/default", Session: "coder", PaneID: paneID, Sampled: true}
}

func closedAt(ms int) tape.Change { return tape.Change{Time: at(ms), Kind: tape.Closed} }

// launch is an engine that starts in the session coder. Its id is its pane's.
func launch(ms int, paneID string, panePid int) journal.Event {
	return journal.Event{
		Time: at(ms), Kind: journal.Launched, Engine: "claude", Argv: []string{"claude"},
		Launch: paneID, Pane: paneID, PanePid: panePid, Session: "coder", Env: map[string]string{"TMUX": "/default,1,0"},
	}
}

func exit(ms int, launch string, status int) journal.Event {
	return journal.Event{Time: at(ms), Kind: journal.Exited, Engine: "claude", Launch: launch, Status: &status}
}

func (r *replay) paneNames() (names []string) {
	for _, p := range r.Panes {
		names = append(names, p.Name)
	}
	return names
}

func (p *pane) lastState() label { return p.States[len(p.States)-1] }

func TestASuccessorThatASampleFindsLateSharesItsLane(t *testing.T) {
	var run Run
	run.Terminals = []tape.Terminal{
		listed(0, 10, onRealTmux("%0"), closedAt(901)),
		listed(900, 11, onRealTmux("%1")),
	}
	early := journal.Event{Time: at(590), Kind: journal.Tmux, Argv: []string{"send-keys", "-t", "%1"}}
	run.Events = []journal.Event{launch(10, "%0", 10), exit(500, "%0", 0), early, launch(600, "%1", 11)}
	r, _ := write(t, run)
	assert.Equal(t, []string{
		"10|coder|launched|claude",
		"500|coder|exited|claude, status 0",
		"590|coder|tmux|send-keys -t %1",
		"599|coder|closed|the pane has gone",
		"599|coder|respawned|the pane has a new process",
		"600|coder|relaunched|claude",
		"900|coder||",
	}, r.lines())
	assert.Equal(t, "running", r.Panes[0].lastState().Text)
	assert.Equal(t, label{Time: 599_999, Text: "coder:0.0 %1"}, r.Panes[0].Places[1])
}

func TestExactTimesAreNotMoved(t *testing.T) {
	var run Run
	run.Terminals = []tape.Terminal{listed(0, 10, tape.Place{Socket: "/default", Session: "coder", PaneID: "%0"})}
	run.Events = []journal.Event{{Time: at(0), Kind: journal.Tmux, Argv: []string{"new-session"}}, launch(0, "%0", 10)}
	r, _ := write(t, run)
	assert.Equal(t, "0|coder|tmux|new-session", r.lines()[0])
	assert.Equal(t, []label{{Text: "running", Tone: idle, Detail: "claude"}}, r.Panes[0].States)
}

func TestLaunchesThatNoSampleSawShareTheirLane(t *testing.T) {
	var run Run
	run.Events = []journal.Event{launch(0, "%0", 10), exit(20, "%0", 1), launch(40, "%1", 11)}
	r, _ := write(t, run)
	assert.Equal(t, []string{"coder"}, r.paneNames())
}

func TestAPaneIDThatALaterServerUsesAgainIsAnotherPane(t *testing.T) {
	on := func(serverPid, agent string, e journal.Event) journal.Event {
		e.Agent = agent
		e.Launch = agent
		e.Env["TMUX"] = "/default," + serverPid + ",0"
		return e
	}
	var run Run
	run.Terminals = []tape.Terminal{listed(900, 12, onRealTmux("%0"))}
	run.Terminals[0].Name = tape.PaneName(3, at(0), 0)
	run.Events = []journal.Event{
		on("1", "first", launch(0, "%0", 10)),
		on("2", "second", launch(100, "%0", 11)),
	}
	r, _ := write(t, run)
	assert.Equal(t, []string{"coder:0.0", "first", "second"}, r.paneNames())
}

func TestNamesakesThatWereSeenTogetherStayApart(t *testing.T) {
	var run Run
	run.Terminals = []tape.Terminal{
		listed(0, 10, onRealTmux("%0"), closedAt(1050)),
		listed(900, 11, onRealTmux("%1")),
	}
	r, _ := write(t, run)
	assert.Len(t, r.Panes, 2)
}

func TestAPaneClosesOnce(t *testing.T) {
	var run Run
	run.Terminals = []tape.Terminal{
		listed(0, 10, tape.Place{Socket: "/one", Session: "work"}, closedAt(10), closedAt(30)),
		listed(20, 11, tape.Place{Socket: "/two", Session: "work"}),
	}
	r, _ := write(t, run)
	assert.Equal(t, "running", r.Panes[0].lastState().Text)
}

func TestASuccessorJoinsTheNamesakeOnItsOwnServer(t *testing.T) {
	var run Run
	run.Terminals = []tape.Terminal{
		listed(0, 10, tape.Place{Socket: "/one", Session: "work"}, closedAt(20)),
		listed(10, 11, tape.Place{Socket: "/two", Session: "work"}),
		listed(30, 12, tape.Place{Socket: "/one", Session: "work"}),
	}
	r, _ := write(t, run)
	assert.Equal(t, []string{"work", "work (2)"}, r.paneNames())
	assert.Contains(t, r.lines(), "30|work|respawned|the pane has a new process")
}

func TestAPaneThatFailsAfterItsEngineIsMarked(t *testing.T) {
	place := tape.Place{Socket: "/default", Session: "coder", PaneID: "%0"}
	respawned := tape.Change{Time: at(30), Kind: tape.Started, Pid: 11}
	died := tape.Change{Time: at(40), Kind: tape.Exited, Status: 4}
	for name, c := range map[string]struct {
		engineStatus int
		facts        []tape.Change
		want         string
	}{
		"the next command fails":      {0, []tape.Change{died}, "exited 4"},
		"a respawned command fails":   {1, []tape.Change{respawned, died}, "exited 4"},
		"the engine's failure stands": {1, []tape.Change{died}, "exited 1"},
	} {
		var run Run
		run.Terminals = []tape.Terminal{listed(0, 10, place, c.facts...)}
		run.Events = []journal.Event{launch(10, "%0", 10), exit(20, "%0", c.engineStatus)}
		r, _ := write(t, run)
		assert.Equal(t, c.want, r.Panes[0].lastState().Text, name)
		assert.Equal(t, bad, r.Panes[0].lastState().Tone, name)
	}
}
