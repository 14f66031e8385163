package memory

import (
	"strings"
	"sync"

	"github.com/tmuxsim/tmuxsim/faketmux/hosted"
	"github.com/tmuxsim/tmuxsim/internal/rig/lineup"
	"github.com/tmuxsim/tmuxsim/internal/rig/shim"
	"github.com/tmuxsim/tmuxsim/internal/rig/sim"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
)

// AddEngine adds an `engine` line for later launches.
func (b *Backend) AddEngine(l lineup.Line) error {
	b.lineup.Add(l)
	return nil
}

// Lineup returns the `engine` lines.
func (b *Backend) Lineup() (lineup.Lineup, error) { return b.lineup, nil }

// ChangeLineup changes them.
func (b *Backend) ChangeLineup(change func(*lineup.Lineup)) error {
	change(&b.lineup)
	return nil
}

// LastScreen returns what a launch last showed.
func (b *Backend) LastScreen(launch string) string {
	for _, e := range b.engines {
		if e.launch == launch {
			return e.last.Text()
		}
	}
	return ""
}

// A start is a process as the start of an engine: where it is, and which lines it gets.
type start struct {
	process *sim.Process
	lines   []lineup.Line
	// place returns the names of its session and window.
	place func() (string, string)
}

// launchEngine runs a program's fake, with the lines that are for this launch.
func (b *Backend) launchEngine(p *sim.Process, program string) {
	s := &start{process: p, place: sync.OnceValues(func() (string, string) { return b.askPlace(p) })}
	s.lines = b.lineup.For(lineup.Launch{Program: program, Cwd: p.Dir, Names: func() []string {
		session, window := s.place()
		return []string{host.Getenv(p.Env, "TMUXSIM_AGENT_NAME"), session, window}
	}})
	if !lineup.StartsNoAgent(p.Argv) {
		s.lines = b.lineup.Claim(s.lines, []int{p.Pid})
	}
	fake, err := lineup.Load(program, s.lines)
	if err != nil {
		_ = b.Note(journal.Event{Kind: journal.Broken, Reason: err.Error()})
		p.Exit(tty.Exit{Status: shim.OwnFailure})
		return
	}
	b.lineup.Reach(s.lines, p.Argv)
	b.runEngine(p, fake, s)
}

// askPlace takes no time, so the pane cannot change meanwhile.
func (b *Backend) askPlace(p *sim.Process) (session, window string) {
	query := hosted.Call{Args: lineup.PlaceQuery(host.Getenv(p.Env, "TMUX_PANE")), Env: p.Env}
	b.tmux.Call(query, func(reply hosted.Reply) {
		session, window, _ = strings.Cut(strings.TrimSuffix(string(reply.Stdout), "\n"), ":")
	})
	return session, window
}

// locate adds the engine's place in tmux to its `launched` event.
func (s *start) locate(launched *journal.Event) {
	launched.PanePid = s.process.Session
	if launched.Agent == "" {
		launched.Session, launched.Window = s.place()
	}
}
