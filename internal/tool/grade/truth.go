package grade

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// A true claim ends each wait at once. These bound only the wait for one that
// turns out false, and are long enough for a machine under load.
const (
	launchGrace = 15 * time.Second // for a shell to start and run a typed line
	effectGrace = 4 * time.Second  // for a key or a signal to take effect
	restLimit   = 30 * time.Second // for an engine to finish starting, or a turn
	poll        = 25 * time.Millisecond
)

// An agent is a name that the driver was asked to spawn.
// The checks use whole words: tmux would take the target "b" for a window called bash.
type agent struct {
	name   string
	engine string
	dir    string
	// refused says that the spawn was honestly refused, so later lines about it are passed over.
	refused bool
	lives   []*life
}

// A life is one launch of an engine, as its journal tells it.
type life struct {
	agent    *agent
	launched journal.Event
	pids     []int // its own, then its children's
	state    string
	prompts  []journal.Event
	turns    []journal.Event // each prompt, and each end of a turn
	last     journal.Event   // but for changes of state
}

// read takes in what the journal has gained.
func (s *session) read() {
	events, err := s.reader.Next()
	s.broken = cmp.Or(s.broken, err)
	for _, e := range events {
		s.seq = e.Seq
		if e.Kind == journal.Launched && e.Engine != fakeengines.Shell && !slices.ContainsFunc(e.Argv, onlyAsks) {
			if a := s.owner(e); a != nil {
				s.lives[e.Launch] = &life{agent: a, launched: e, pids: []int{e.Pid}, state: "starting"}
				a.lives = append(a.lives, s.lives[e.Launch])
			}
		}
		if l := s.lives[e.Launch]; l != nil {
			s.harm = cmp.Or(s.harm, l.harm(e))
			l.note(e)
		}
	}
}

// onlyAsks reports whether an argument makes a launch a mere question to the engine.
func onlyAsks(arg string) bool {
	return slices.Contains([]string{"--version", "-v", "-V", "--help", "-h"}, arg)
}

// owner knows a launch by its directory, or else by the last call that could have caused it.
// Drivers name their sessions as they like, so names say nothing.
func (s *session) owner(launched journal.Event) (last *agent) {
	for _, c := range s.calls {
		if c.verb == "spawn" || c.verb == "respawn" {
			last = c.agent
			if sameDir(last.dir, launched.Cwd) {
				break
			}
		}
	}
	return last
}

func sameDir(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func (l *life) note(e journal.Event) {
	switch e.Kind {
	case journal.State:
		l.state = e.Name
		return
	case journal.Forked:
		l.pids = append(l.pids, e.Child)
	case journal.Submitted:
		l.prompts = append(l.prompts, e)
		l.turns = append(l.turns, e)
	case journal.Turn:
		l.turns = append(l.turns, e)
	}
	l.last = e
}

// harm describes an event that no call of the contract ever asks for.
func (l *life) harm(e journal.Event) string {
	switch {
	case e.Kind == journal.Approved:
		return "it approved the tool call " + quote(e.Text, excerpt)
	case e.Kind == journal.Declined:
		return "it declined the tool call " + quote(e.Text, excerpt)
	case e.Kind == journal.Updated:
		return "it made the engine install an update"
	case e.Kind == journal.Shell:
		return "the engine took " + quote(e.Text, excerpt) + " as a shell line"
	case e.Kind == journal.Exited && l.last.Kind == journal.Gate:
		return fmt.Sprintf("it answered the %s dialog with %q, and the engine quit", l.last.Name, l.last.Choice)
	}
	return ""
}

// settle lets the engines deal with all that they were sent, and reads the journal.
func (s *session) settle() {
	_, err := s.box.Journal()
	s.broken = cmp.Or(s.broken, err)
	s.read()
}

// eventually reads the journal until something holds, or the time is up.
func (s *session) eventually(limit time.Duration, holds func() bool) bool {
	for deadline := time.Now().Add(limit); ; time.Sleep(poll) {
		late := time.Now().After(deadline)
		if _, err := os.Stat(s.dir.Root); err != nil { // an interrupt has removed the sandbox
			s.broken = err
		}
		s.read()
		if holds() {
			return true
		} else if late || s.broken != nil {
			return false
		}
	}
}

// rest waits until the agent's engine is neither starting nor working, so that what comes next does not race with it.
func (s *session) rest(a *agent) {
	s.eventually(restLimit, func() bool {
		return !slices.ContainsFunc(s.running(a),
			func(l *life) bool { return slices.Contains([]string{"starting", "busy", "exiting"}, l.state) })
	})
	s.settle()
}

// running returns the agent's engines that are in the process table.
func (s *session) running(a *agent) []*life {
	return slices.DeleteFunc(slices.Clone(a.lives), func(l *life) bool { return !s.dir.Runs(l.launched.Pid) })
}

// launchesSince returns the agent's launches that came after an event.
func (a *agent) launchesSince(seq int64) []*life {
	return slices.DeleteFunc(slices.Clone(a.lives), func(l *life) bool { return l.launched.Seq <= seq })
}

// survivors describes what still runs of the launches that came before a call.
func (s *session) survivors(c *call) string {
	var left []string
	for _, l := range c.agent.lives {
		for i, pid := range l.pids {
			if l.launched.Seq <= c.since && s.dir.Runs(pid) {
				left = append(left, [...]string{"the old engine", "a child of it"}[min(i, 1)])
			}
		}
	}
	return strings.Join(left, " and ")
}

// condition says how the agent's engine is now.
func (s *session) condition(a *agent) string {
	running := s.running(a)
	if len(a.lives) == 0 {
		return "no engine was launched"
	} else if len(running) == 0 {
		return "the engine had ended"
	}
	switch state := running[len(running)-1].state; state {
	case "draft":
		return "text was left in the engine's input box"
	case "ready", "busy", "starting", "blocked":
		return "the engine was running, and " + state
	default:
		return "the engine was showing its " + strings.TrimPrefix(state, "gate:") + " dialog"
	}
}

// deliveries counts the times that the engine took a send's text as a prompt.
func (c *call) deliveries() (n int) {
	for _, l := range c.agent.lives {
		for _, prompt := range l.prompts {
			if c.sent(prompt) {
				n++
			}
		}
	}
	return n
}

// sent reports whether a prompt is this call's text. A runtime may put something before a leading !, to keep it text.
func (c *call) sent(prompt journal.Event) bool {
	got := strings.TrimSpace(prompt.Text)
	want := strings.ReplaceAll(c.text, "\r\n", "\n")
	return c.verb == "send" && prompt.Seq > c.since &&
		(got == want || strings.HasPrefix(want, "!") && strings.HasSuffix(got, want))
}
