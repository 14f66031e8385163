package disk

import (
	"context"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/tmux/screen"
)

// The pause between samples grows while nothing happens.
const (
	shortestPause = 150 * time.Millisecond
	longestPause  = time.Second
	// sampleLimit is how long a server may take to answer.
	sampleLimit = 2 * time.Second
)

// A sampler records the panes of real tmux by capturing them now and then, beside the run's own calls.
// A pipe or a control client would see every byte, but the program under test could see those too.
// It leaves alone a pane in which a fake engine runs, since that records itself.
type sampler struct {
	backend *Backend

	mutex    sync.Mutex
	read     int  // how many events it has seen
	happened bool // since the last round began
	unsure   bool // a server may have started that it does not know
	sockets  []string
	engines  []journal.Event     // the launches that may still run
	panes    map[string]*sampled // by the name of their tape
}

// A sampled is a pane as it was last seen.
type sampled struct {
	writer *tape.Writer
	socket string
	pid    int
	dead   bool
	last   tape.Change
}

func (s *sampler) start() (stop func()) {
	stopped := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		for pause := shortestPause; ; {
			select {
			case <-stopped:
				return
			case <-time.After(pause):
			}
			pause = min(2*pause, longestPause)
			if s.round(false) {
				pause = shortestPause
			}
		}
	})
	return func() {
		close(stopped)
		running.Wait()
	}
}

// round samples every server, and reports whether anything has happened since the last round.
// Unless it is thorough, it looks for new servers only after a call that may have started one.
func (s *sampler) round(thorough bool) (active bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.catchUp()
	if thorough || s.unsure {
		s.unsure = false
		s.sockets = append(s.sockets, s.backend.SocketsInUse()...)
		slices.Sort(s.sockets)
		s.sockets = slices.Compact(s.sockets)
	}
	active = s.happened
	s.happened = false
	for _, socket := range s.sockets {
		if _, stranger := s.backend.Stranger([]string{"-S", socket}); socket != "" && !stranger {
			active = s.sampleServer(socket) || active
		}
	}
	return active
}

// catchUp reads the journal's new events.
func (s *sampler) catchUp() {
	events, _ := s.backend.Events() // the verdict says if it is damaged
	fresh := events[s.read:]
	s.read = len(events)
	s.happened = s.happened || len(fresh) > 0
	s.unsure = s.unsure || slices.ContainsFunc(fresh, mayStartServer)
	if s.backend.Backend != "live" {
		s.engines = append(s.engines, journal.LaunchesIn(fresh)...)
	}
	s.engines = slices.DeleteFunc(s.engines, func(e journal.Event) bool { return !s.backend.Runs(e.Pid) })
}

func (s *sampler) recordsItself(p *sampled) bool {
	return slices.ContainsFunc(s.engines, func(e journal.Event) bool { return e.PanePid == p.pid })
}

func mayStartServer(e journal.Event) bool {
	starts := func(word string) bool { return strings.HasPrefix(word, "new") || strings.HasPrefix(word, "source") }
	return e.Kind == journal.Launched || slices.ContainsFunc(e.Argv, starts)
}

// ask calls tmux with nothing that marks it as the sandbox's. It reports whether the server had time to answer.
func (s *sampler) ask(socket string, args ...string) (stdout string, answered bool) {
	ctx, cancel := context.WithTimeout(context.Background(), sampleLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, s.backend.Dir.Tmux, append([]string{"-u", "-N", "-S", socket}, args...)...)
	cmd.Env = []string{"LANG=C.UTF-8"}
	cmd.WaitDelay = host.PipeGrace
	out, _ := cmd.Output() // a server that has gone has no panes
	return string(out), ctx.Err() == nil
}

func (s *sampler) sampleServer(socket string) (changed bool) {
	list, answered := s.ask(socket, "list-panes", "-a", "-F", listingFormat)
	if !answered {
		return false
	}
	listed := map[string]bool{}
	var wanted []*sampled
	var captures []string
	for line := range strings.Lines(list) {
		l, ok := parseListing(line, socket)
		if !ok || listed[l.name] {
			continue
		}
		listed[l.name] = true
		p := s.note(l)
		if !s.recordsItself(p) {
			wanted = append(wanted, p)
			captures = append(captures, captureOf(l.place.PaneID)...)
		}
	}
	for name, p := range s.panes {
		if p.socket == socket && !listed[name] {
			p.writer.Fact(tape.Change{Kind: tape.Closed})
			delete(s.panes, name)
		}
	}
	const batch = 40 // tmux takes a command line of 16 kB
	words := len(captureOf(""))
	for start := 0; start < len(wanted); start += batch {
		end := min(start+batch, len(wanted))
		answer, _ := s.ask(socket, captures[start*words:end*words]...)
		s.catchUp() // an engine that has started meanwhile may have drawn since
		for i, sample := range parseCaptures(answer) {
			if p := wanted[min(start+i, end-1)]; !s.recordsItself(p) {
				changed = p.take(sample) || changed
			}
		}
	}
	return changed
}

// note records what a listing says of a pane.
func (s *sampler) note(l listing) *sampled {
	p := s.panes[l.name]
	if p == nil {
		p = &sampled{socket: l.place.Socket, last: tape.Change{Cols: l.cols, Rows: l.rows}}
		p.writer = tape.NewWriter(s.backend.Shelf(), l.name, time.Now, p.screen)
		s.panes[l.name] = p
	}
	p.writer.Place(l.place)
	if p.pid != l.pid {
		p.writer.Fact(tape.Change{Kind: tape.Started, Pid: l.pid})
	}
	if l.exit != nil && (!p.dead || p.pid != l.pid) {
		p.writer.Fact(*l.exit)
	}
	p.pid = l.pid
	p.dead = l.exit != nil
	return p
}

func (p *sampled) take(sample tape.Change) (changed bool) {
	changed = sample.Cols != p.last.Cols || string(sample.Output) != string(p.last.Output)
	if changed {
		p.writer.Change(sample)
		p.last = sample
	}
	return changed
}

func (p *sampled) screen() *screen.Screen {
	s := screen.New(screen.Options{Cols: p.last.Cols, Rows: p.last.Rows, HistoryLimit: tape.Context})
	_, _ = s.Write(p.last.Output) // it never fails
	return s
}
