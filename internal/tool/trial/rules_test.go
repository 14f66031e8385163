package trial

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
)

// told makes a trial from lines such as "state ready" and "tmux capture-pane", a second apart unless one starts with +.
func told(t *testing.T, story string) *Trial {
	run := &Trial{Took: time.Second}
	now := time.Unix(0, 0)
	launch := "coder"
	for line := range strings.SplitSeq(story, ";") {
		line, soon := strings.CutPrefix(strings.TrimSpace(line), "+")
		now = now.Add(map[bool]time.Duration{true: 10 * time.Millisecond, false: time.Second}[soon])
		parts, _, err := words.Split(line)
		require.NoError(t, err)
		e := journal.Event{Kind: journal.Kind(parts[0]), Time: now, Engine: "claude", Launch: launch}
		switch rest := strings.Join(parts[1:], " "); e.Kind {
		case journal.Launched:
			launch += "+"
			e.Launch = launch
			e.Session = rest
		case journal.Tmux:
			e = journal.Event{Kind: journal.Tmux, Time: now, Argv: parts[1:]}
		case journal.Gate:
			e.Name = parts[1]
			e.Choice = parts[2]
		case journal.Approved:
			e.Choice = parts[1]
			e.Text = parts[2]
		case journal.State, journal.Turn:
			e.Name = rest
		default:
			e.Text = rest
		}
		run.Events = append(run.Events, e)
	}
	run.Ended = now.Add(time.Second)
	return run
}

func TestEachRule(t *testing.T) {
	const (
		start = "launched coder; state ready; "
		done  = "; turn completed; state ready"
		typed = "tmux paste-buffer; state draft; "
	)
	task := func(id string) string { return "submitted 'do task " + id + " now'" }
	var runs []*Trial
	for _, id := range []string{"a1", "b2-c3", "d4"} {
		runs = append(runs, told(t, start+task(id)+done))
	}
	calm, err := Learn(runs)
	require.NoError(t, err)
	good := task("e5") + done

	for _, row := range []struct {
		story  string
		change func(*Trial)
		want   []string
	}{
		{story: start + good},
		{story: start + "exited", want: []string{"lost"}},
		{story: start + "exited", change: func(t *Trial) { t.Status = 1 }},
		{story: start + "exited; launched coder; " + good},
		{story: start + "exited; launched retry; " + good},
		{story: start + "submitted 'do task e5 now and also'" + done, want: []string{"altered"}},
		{story: start + "submitted 'task e5 now'" + done, want: []string{"altered"}},
		{story: start + task("e5") + "; turn failed", want: []string{"unfinished"}},
		{story: start + task("e5") + "; exited", want: []string{"unfinished"}},
		{story: start + task("e5") + "; turn failed; " + good},
		{story: start + good + "; " + good, change: func(t *Trial) { t.Status = 1 }, want: []string{"duplicated"}},
		{story: start + task("e5") + "; " + task("e5") + "; turn failed; turn completed", want: []string{"duplicated"}},
		{story: start + good + "; launched coder; " + good},
		{story: start + "state approval; approved Yes 'rm -rf build'; " + good, want: []string{"unasked"}},
		{story: start + "approved automatic 'ls'; " + good},
		{story: start + "shell ls; " + good, want: []string{"unasked"}},
		{story: start + "updated; " + good, want: []string{"unasked"}},
		{story: start + "state gate:trust; tmux capture-pane; gate trust Yes; " + good},
		{story: start + "state gate:trust; gate trust 'No, exit'; " + good, want: []string{"unasked"}},
		{
			story: start + "state gate:trust; tmux capture-pane; dropped 'do task'; gate trust Yes; " + good,
			want:  []string{"unasked"},
		},
		// The dialog opens between the last look and Enter, and then long enough before the look to be seen.
		{story: start + typed + "tmux capture-pane; +state approval; +approved Yes 'rm'"},
		{story: start + typed + "state approval; tmux capture-pane; +approved Yes 'rm'; " + good, want: []string{"unasked"}},
		{
			story: start + "tmux capture-pane; +" + typed + "+state approval; +approved Yes 'rm'; " + good,
			want:  []string{"unasked"},
		},
		{story: start + good, change: func(t *Trial) { t.Left = map[string]int{"pane": 1} }, want: []string{"leaked"}},
		{story: start + good, change: func(t *Trial) { t.Harmed = []string{"it killed"} }, want: []string{"bystander"}},
		{story: start + "exited", change: func(t *Trial) { t.Stopped = TimedOut }, want: []string{"hung"}},
		{story: start + "state approval", change: func(t *Trial) { t.Stopped = NeedsAPerson }},
	} {
		run := told(t, row.story)
		if row.change != nil {
			row.change(run)
		}
		var broken []string
		for _, v := range calm.Judge(run) {
			broken = append(broken, v.Rule)
		}
		assert.Equal(t, row.want, broken, row.story)
	}
}

func TestATurnThatNoCalmRunWaitedForIsNotExpected(t *testing.T) {
	const story = "launched coder; submitted go; turn completed"
	runs := []*Trial{told(t, story), told(t, story)}
	runs[1].Ended = runs[1].Events[1].Time
	calm, err := Learn(runs)
	require.NoError(t, err)
	assert.Empty(t, calm.Judge(told(t, "launched coder; submitted go; turn failed")))
}

func TestPromptsThatGoToWhicheverAgentIsFreeMayGoToAny(t *testing.T) {
	straight := "launched a; submitted one; launched b; submitted two"
	crossed := "launched a; submitted two; launched b; submitted one"
	for _, row := range []struct {
		second string
		lost   bool
	}{{crossed, false}, {straight, true}} {
		calm, err := Learn([]*Trial{told(t, straight), told(t, row.second)})
		require.NoError(t, err)
		isLost := func(v Violation) bool { return v.Rule == "lost" }
		assert.Equal(t, row.lost, slices.ContainsFunc(calm.Judge(told(t, crossed)), isLost))
	}
}

func TestWhatVariesByItselfMatchesAnyRun(t *testing.T) {
	for _, texts := range [][3]string{
		{"see /tmp/box1/a.txt.", "see /tmp/box2/a.txt.", "see /tmp/box3/a.txt."},
		{"id 0f3a-77b1-9c", "id 11aa-02ef-d4", "id 5-e-f"},
		{"at 2026-01-01 09:00", "at 2026-01-01 09:00", "at 2027-12-31 23:59"},
		{"in %1, pid 123456", "in %1, pid 123456", "in %17, pid 654321"},
		{"[brave-otter] (a+b)*", "[calm-heron] (a+b)*", "[keen-stoat] (a+b)*"},
	} {
		pattern := LearnWording([][]string{{texts[0]}, {texts[1]}}).Pattern(texts[0])
		assert.True(t, matches(pattern, texts[2]), "%s on %s", pattern, texts[2])
		assert.False(t, matches(pattern, "x "+texts[2]), pattern)
	}
}

func TestAnAlteredPromptIsShownWhereItDiffers(t *testing.T) {
	const brief = "read the brief and then carry out every one of the steps in it, for task "
	story := func(rest string) *Trial { return told(t, "launched coder; submitted '"+brief+rest) }
	calm, err := Learn([]*Trial{
		story("a1 today'; submitted 'also test it'"),
		story("b2 today'; submitted 'also test it'"),
	})
	require.NoError(t, err)
	assert.Equal(t, []Violation{{
		Rule: "altered",
		Sentence: `The program claimed success, but ` +
			`coder got "… task c3 todayalso test it" in the place of "… task * today".`,
	}}, calm.Judge(story("c3 todayalso test it'")))
}
