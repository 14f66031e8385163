package hunt

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/rig/fault"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
	"github.com/tmuxsim/tmuxsim/internal/tmux/cmdline"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
	"github.com/tmuxsim/tmuxsim/internal/tool/trial"
)

// An effect is one way for a call to go wrong.
type effect struct {
	// words follow the fault's target. TARGET stands for the call's own.
	words []string
	// kind is the known kind of failure that it leads to.
	kind string
	// traits are its trouble's.
	traits trait
}

// A family is tmux commands that suit the same effects.
type family struct {
	commands []string
	effects  []effect
	// advances says that the program has moved on when it makes such a call. Between those it polls.
	advances bool
}

// families are in the order in which a call with several commands is known by one of them.
var families = []family{
	{
		commands: []string{"new-session", "new-window", "split-window", "respawn-pane", "respawn-window"},
		advances: true,
		effects: []effect{
			{words: []string{"fail"}, kind: "probe-fails", traits: vacates},
			{words: []string{"fail", "when=after"}, kind: "create-races"},
			{words: []string{"delay", "for=2s"}, kind: "create-races"},
		},
	},
	{
		commands: []string{"paste-buffer", "send-keys"},
		advances: true,
		effects: []effect{
			{words: []string{"fail", "when=after"}, kind: "duplicate-or-queued"},
			{words: []string{"fail"}, kind: "probe-fails"},
			{words: []string{"race", "do=copy-mode TARGET"}, kind: "copy-mode"},
			{words: []string{"ignore"}, kind: "enter-swallowed"},
			{words: []string{"crash"}, kind: "early-exit"},
			{words: []string{"delay", "for=2s", "when=after"}, kind: "duplicate-or-queued"},
		},
	},
	{
		commands: []string{"kill-pane", "kill-window", "kill-session", "kill-server"},
		advances: true,
		effects: []effect{
			{words: []string{"fail"}, kind: "orphans"},
			{words: []string{"fail", "when=after"}, kind: "prefix-target", traits: vacates},
			{words: []string{"ignore"}, kind: "orphans"},
		},
	},
}

// The families of all other commands.
var (
	reading = family{effects: []effect{
		{words: []string{"fail"}, kind: "probe-fails"},
		{words: []string{"garble"}, kind: "probe-fails"},
		{words: []string{"fail", "for=2s"}, kind: "probe-fails"},
		{words: []string{"hang", "for=2s"}, kind: "probe-fails"},
	}}
	changing = family{effects: []effect{
		{words: []string{"fail"}, kind: "probe-fails"},
		{words: []string{"fail", "when=after"}, kind: "probe-fails"},
	}}
)

// typing is a person's, once a call has put text in the input. Typed any later, no program could see it in time.
var typing = effect{
	words:  []string{"race", "when=after", "do=send-keys TARGET -l ' and also'"},
	kind:   "draft-collision",
	traits: surprises,
}

// A call is one that differs from those before it, or that comes after the program has moved on.
type call struct {
	// command is the one that it is known by.
	command lang.Command
	family  family
	// shape is the command with a wildcard for each word that varies.
	shape string
	// after is the last call that advanced, as a fault's after= names it. It is empty at the start.
	after string
	// nth counts the calls with its command since then, itself included.
	nth int
	// repeats is how many times a call of this shape has been listed before.
	repeats int
}

func callWording(runs []*trial.Trial) trial.Wording {
	var texts [][]string
	for _, t := range runs {
		var argvs []string
		for _, e := range t.Events {
			if e.Kind == journal.Tmux {
				argvs = append(argvs, e.Argv...)
			}
		}
		texts = append(texts, argvs)
	}
	return trial.LearnWording(texts)
}

// distinctCalls lists a run's calls, and treats the repeats of a polling loop as one.
func distinctCalls(run *trial.Trial, wording trial.Wording) []call {
	var found []call
	after := ""
	total := map[string]int{}
	since := map[string]int{}
	listed := map[string]int{}
	polled := map[string]bool{}
	for i := range run.Events {
		commands := trial.CommandsOf(&run.Events[i])
		if run.Events[i].Kind != journal.Tmux || len(commands) == 0 {
			continue
		}
		for _, name := range namesOf(commands) {
			total[name]++
			since[name]++
		}
		c := classify(commands)
		c.shape = shapeOf(c.command, wording)
		c.after = after
		c.nth = since[c.command.Name]
		c.repeats = listed[c.shape]
		if polled[c.shape] {
			continue
		}
		if c.family.advances {
			c.after = ""
			c.nth = total[c.command.Name]
			after = c.command.Name + ":" + strconv.Itoa(c.nth)
			clear(since)
			clear(polled)
		}
		polled[c.shape] = true
		listed[c.shape]++
		found = append(found, c)
	}
	return found
}

func namesOf(commands []lang.Command) []string {
	var names []string
	for _, c := range commands {
		names = append(names, c.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// classify picks the command that matters most in a call.
func classify(commands []lang.Command) call {
	for _, f := range families {
		for _, c := range commands {
			if slices.Contains(f.commands, c.Name) {
				return call{command: c, family: f}
			}
		}
	}
	if at := slices.IndexFunc(commands, fault.Changes); at >= 0 {
		return call{command: commands[at], family: changing}
	}
	at := slices.IndexFunc(commands, func(c lang.Command) bool { return c.Name == "capture-pane" })
	return call{command: commands[max(at, 0)], family: reading}
}

func shapeOf(c lang.Command, wording trial.Wording) string {
	return c.Name + " " + wording.Pattern(strings.Join(append([]string{c.Get('t')}, c.Operands()...), " "))
}

// carriesText reports whether a call puts text in an input, and does not submit it.
func (c call) carriesText() bool {
	return c.command.Name == "paste-buffer" || c.command.Name == "send-keys" && c.command.Has('l')
}

func (c call) troubles(wording trial.Wording) []*trouble {
	effects := c.family.effects
	if c.carriesText() {
		effects = append(slices.Clone(effects), typing)
	}
	// A race finds a target that varies as tmux finds one that is left out: the pane that was last active.
	target := ""
	if given := c.command.Get('t'); given != "" && (given[0] == '%' || wording.IsSteady(given)) {
		target = " " + words.Line("-t", given)
	}
	var troubles []*trouble
	for i, e := range effects {
		line := []string{"fault", c.command.Name}
		for _, word := range e.words {
			line = append(line, strings.Replace(word, " TARGET", target, 1))
		}
		if c.after != "" {
			line = append(line, "after="+c.after)
		}
		if c.nth > 1 {
			line = append(line, "nth="+strconv.Itoa(c.nth))
		}
		troubles = append(troubles, &trouble{
			line:   line,
			label:  fmt.Sprint(c.shape, " ", c.repeats, " ", e.words),
			kind:   e.kind,
			rank:   i + 3*c.repeats,
			call:   fmt.Sprint(c.shape, " ", c.repeats),
			traits: e.traits,
		})
	}
	return troubles
}

// strangers are sessions of the user's own, whose names begin as the program's do.
func strangers(run *trial.Trial, wording trial.Wording) []*trouble {
	var troubles []*trouble
	for i := range run.Events {
		e := &run.Events[i]
		// A server that the program names for itself holds nobody else's sessions.
		if global, _ := cmdline.Parse(e.Argv); e.Kind != journal.Tmux || global.Label != "" || isOwnSocket(global.Socket) {
			continue
		}
		for _, c := range trial.CommandsOf(e) {
			if c.Name != "new-session" {
				continue
			}
			t := stranger(c.Get('s'), wording)
			t.rank = len(troubles)
			if !slices.ContainsFunc(troubles, func(other *trouble) bool { return other.label == t.label }) {
				troubles = append(troubles, t)
			}
		}
	}
	return troubles
}

// stranger returns one whose name is like that of a session, unless that varies.
func stranger(session string, wording trial.Wording) *trouble {
	name := "notes"
	if session != "" && wording.IsSteady(session) {
		name = session + "-notes"
	}
	t := &trouble{line: []string{"tmux", "new-session", "-d", "-s", name, "cat"}, kind: "not-ours", traits: standsBy}
	t.label = t.spec()
	return t
}

func isOwnSocket(path string) bool { return path != "" && !strings.HasSuffix(path, "/default") }
