package trial

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig/fault"
	"github.com/tmuxsim/tmuxsim/internal/rig/lineup"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
	"github.com/tmuxsim/tmuxsim/internal/tmux/cmdline"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// A Story is a journal, read as the lives of engines.
type Story struct {
	// Lives are the launches that were meant to work, in order.
	Lives []*Life

	events []journal.Event
	// ended is when the program did, if it has.
	ended time.Time
}

// A Life is one launch of an engine.
type Life struct {
	// Launched is its first event.
	Launched journal.Event
	// Agent is what its program calls it: the runtime's name, a window's that was given one, or its session's.
	Agent string
	// Prompts are those that it accepted.
	Prompts []*Prompt
	// Gates are the names of those that were answered.
	Gates []string
	// IsHeadless says that it never had an input box: its prompt was on its command line.
	IsHeadless bool
	// State is its last true state, or "exited".
	State string
}

// A Prompt is one that an engine accepted.
type Prompt struct {
	Text string
	At   time.Time
	// Ending is that of its turn. It is empty if the turn never ended.
	Ending string
	// EndedAt is when.
	EndedAt time.Time
}

const exited = "exited"

// Story reads the trial's journal.
func (t *Trial) Story() *Story {
	s := storyOf(t.Events)
	s.ended = t.Ended
	return s
}

func storyOf(events []journal.Event) *Story {
	s := &Story{events: events}
	named := namedWindows(events)
	lives := map[string]*Life{}
	for _, e := range events {
		if e.Kind == journal.Launched {
			life := &Life{Launched: e, Agent: cmp.Or(e.Agent, e.Session, e.Engine), State: "starting", IsHeadless: true}
			if e.Agent == "" && slices.Contains(named, e.Window) {
				life.Agent = e.Window
			}
			lives[e.Launch] = life
			s.Lives = append(s.Lives, life)
		} else if life := lives[e.Launch]; life != nil {
			life.note(e)
		}
	}
	s.Lives = slices.DeleteFunc(s.Lives, func(l *Life) bool { return lineup.StartsNoAgent(l.Launched.Argv) })
	return s
}

// HasExited reports whether it has ended.
func (l *Life) HasExited() bool { return l.State == exited }

func (l *Life) note(e journal.Event) {
	open := slices.IndexFunc(l.Prompts, func(p *Prompt) bool { return p.Ending == "" })
	switch e.Kind {
	case journal.Submitted:
		l.Prompts = append(l.Prompts, &Prompt{Text: e.Text, At: e.Time})
	case journal.Turn:
		if open >= 0 {
			l.Prompts[open].Ending = e.Name
			l.Prompts[open].EndedAt = e.Time
		}
	case journal.Gate:
		l.Gates = append(l.Gates, e.Name)
	case journal.Exited:
		l.State = exited
	case journal.State:
		l.State = e.Name
		l.IsHeadless = l.IsHeadless && (e.Name == "busy" || e.Name == "exiting" || e.Name == "starting")
		if open > 0 && e.Name == "ready" {
			endFolded(l.Prompts[open-1], l.Prompts[open:])
		}
	}
}

// endFolded ends the prompts that an engine took into a running turn, which have no turn of their own.
func endFolded(host *Prompt, later []*Prompt) {
	for _, p := range later {
		if p.At.Before(host.EndedAt) {
			p.Ending = host.Ending
			p.EndedAt = host.EndedAt
		}
	}
}

// CommandsOf lists all that a journaled tmux call may have run.
func CommandsOf(call *journal.Event) []lang.Command {
	global, _ := cmdline.Parse(call.Argv) // what tmux refused has no commands
	return lang.Flatten(global.Command, func() []byte { return nil })
}

// namedWindows lists the names that the program gave. tmux's own for a window changes with what runs in it.
func namedWindows(events []journal.Event) []string {
	var names []string
	for i := range events {
		if events[i].Kind != journal.Tmux || !slices.Contains(events[i].Argv, "-n") {
			continue
		}
		for _, c := range CommandsOf(&events[i]) {
			if strings.HasPrefix(c.Name, "new-") && c.Has('n') {
				names = append(names, c.Get('n'))
			}
		}
	}
	return names
}

// inDialog reports whether a state lasts until someone decides something.
func inDialog(state string) bool {
	return strings.HasPrefix(state, "gate") || slices.Contains([]string{"approval", "question", "blocked"}, state)
}

// A troubled says how a run's trouble stands.
type troubled struct {
	// last is when something last went wrong.
	last time.Time
	// needsAPerson says that it has not stopped, and that no program could be blamed for waiting.
	needsAPerson bool
}

func (s *Story) trouble() troubled {
	var t troubled
	for i := range s.events {
		switch e := &s.events[i]; {
		case e.Fault != "":
			t.last = latest(t.last, e.Time.Add(lengthOf(e.Fault)))
		case e.Kind == journal.Person && isDistraction(e):
			t.last = latest(t.last, e.Time)
			t.needsAPerson = true
		case e.Kind == journal.Dropped, e.Kind == journal.Exited, e.Kind == journal.State && inDialog(e.Name):
			t.last = latest(t.last, e.Time)
		case e.Kind == journal.State && e.Name == "draft" && !s.typedBefore(i):
			t.needsAPerson = true // it is someone else's
		}
	}
	t.needsAPerson = t.needsAPerson || slices.ContainsFunc(s.Lives, func(l *Life) bool { return inDialog(l.State) })
	return t
}

// typedBefore reports whether the program had sent any input by about the time of an event.
func (s *Story) typedBefore(index int) bool {
	// A call is journaled as it ends, which can be after its effect.
	const slack = time.Second
	for i := range s.events {
		if e := &s.events[i]; e.Time.Before(s.events[index].Time.Add(slack)) && sendsInput(e) {
			return true
		}
	}
	return false
}

func sendsInput(e *journal.Event) bool {
	return e.Kind == journal.Tmux && slices.ContainsFunc(CommandsOf(e), func(c lang.Command) bool {
		return c.Name == "send-keys" || c.Name == "paste-buffer"
	})
}

// isDistraction reports whether a person left a pane in a way that only a person should undo.
func isDistraction(e *journal.Event) bool {
	line := strings.Join(e.Argv, " ")
	return strings.Contains(line, "send-keys") || strings.Contains(line, "copy-mode")
}

// lengthOf returns a fault's for=.
func lengthOf(spec string) time.Duration {
	parts, _, _ := words.Split(spec) // it was armed, so it splits
	f, err := fault.Parse(parts)
	if err != nil {
		return 0
	}
	return f.For
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
