package hunt

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/tool/trial"
)

func TestAPollingLoopIsOneCallAndEachIsAimedAtExactly(t *testing.T) {
	run := new(trial.Trial)
	for call := range strings.SplitSeq(`new -d -s a claude
capturep -p -t a
has -t a
capturep -p -t a
capturep -p -t a
send-keys -t a Enter
send-keys -t a Enter
capturep -p -t a
send-keys -t a -l hello
capturep -p -t b`, "\n") {
		run.Events = append(run.Events, journal.Event{Kind: journal.Tmux, Argv: strings.Fields(call)})
	}
	wording := callWording([]*trial.Trial{run})
	var first []string
	for _, c := range distinctCalls(run, wording) {
		first = append(first, c.troubles(wording)[0].spec())
	}
	assert.Equal(t, []string{
		"fault new-session fail",
		"fault capture-pane fail after=new-session:1",
		"fault has-session fail after=new-session:1",
		"fault send-keys fail when=after",
		"fault capture-pane fail after=send-keys:1",
		"fault send-keys fail when=after nth=3",
		"fault capture-pane fail after=send-keys:3",
	}, first)
}

func TestOneEnginesTroublesShareALineWithItsTurnsLast(t *testing.T) {
	head := []string{"engine", "claude", "agent=(a)", "launches=1"}
	p := plan{
		{line: head, settings: []string{"on=^", "error=400"}, prompts: 1},
		{line: []string{"fault", "send-keys", "fail"}},
		{line: head, settings: []string{`draft=say "no"`}},
	}
	found := Finding{Lines: p.lines()}
	assert.Equal(t,
		[]string{"fault send-keys fail", `engine claude agent=(a) launches=1 'draft=say "no"' on=^ error=400`},
		found.Trouble())
	assert.Equal(t,
		`tmuxsim.engine("claude", "agent=(a)", "launches=1", "draft=say \"no\"", "on=^", "error=400")`,
		found.Snippets()[0].Lines[1])
}

func TestAStrangerIsTriedWithEachTroubleThatTakesASessionAway(t *testing.T) {
	run := &trial.Trial{Events: []journal.Event{{Kind: journal.Tmux, Argv: strings.Fields("new -d -s a claude")}}}
	wording := callWording([]*trial.Trial{run})
	h := Hunt{Shards: 1, troubles: append(strangers(run, wording), distinctCalls(run, wording)[0].troubles(wording)...)}
	plans := h.systematic()
	assert.Len(t, plans, len(h.troubles)+1)
	last := Finding{Lines: plans[len(plans)-1].lines()}
	assert.Equal(t, []string{"tmux new-session -d -s a-notes cat", "fault new-session fail"}, last.Trouble())
}

func TestEveryKindHasARemedy(t *testing.T) {
	kinds := []string{typing.kind, "startup-dialog", "not-ours"}
	for _, f := range append(families, reading, changing) {
		for _, e := range f.effects {
			kinds = append(kinds, e.kind)
		}
	}
	for _, m := range append(misbehaviours, badTurns...) {
		kinds = append(kinds, m.kind)
	}
	for _, kind := range kinds {
		assert.NotEmpty(t, remedies[kind], kind)
	}
}
