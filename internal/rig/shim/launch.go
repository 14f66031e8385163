package shim

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/rig/lineup"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
)

// A Launch is this process as the start of an engine: where it is, and which `engine` lines it gets.
type Launch struct {
	// Fake is the engine with those lines applied.
	Fake *fakeengines.Fake

	dir   *sandbox.Dir
	lines []lineup.Line
	place func() (session, window string)
}

// NewLaunch finds the lines for a program that this process is about to be.
func NewLaunch(d *sandbox.Dir, program string) (*Launch, error) {
	all, err := d.Lineup()
	if err != nil {
		return nil, err
	}
	l := &Launch{dir: d, place: sync.OnceValues(func() (string, string) { return askPlace(d) })}
	cwd, _ := unix.Getwd() // a directory that has gone matches no line
	l.lines = all.For(lineup.Launch{Program: program, Cwd: cwd, Names: l.names})
	if slices.ContainsFunc(l.lines, lineup.Line.IsLimited) && !lineup.StartsNoAgent(os.Args) {
		family := ownFamily()
		if err := d.ChangeLineup(func(u *lineup.Lineup) { l.lines = u.Claim(l.lines, family) }); err != nil {
			return nil, err
		}
	}
	l.Fake, err = lineup.Load(program, l.lines)
	return l, err
}

// ownFamily returns this process's pid, and then those of the copies of its program above it.
func ownFamily() []int {
	family := []int{os.Getpid()}
	for pid := os.Getppid(); pid > 1 && proc.Executable(pid) == proc.Executable(os.Getpid()); {
		family = append(family, pid)
		info, _ := proc.OS{}.Process(pid) // one that has gone has no parent
		pid = info.Parent
	}
	return family
}

func (l *Launch) names() []string {
	session, window := l.place()
	return []string{os.Getenv("TMUXSIM_AGENT_NAME"), session, window}
}

// askPlace asks tmux for the names of this pane's session and window. Outside a pane it has none.
func askPlace(d *sandbox.Dir) (session, window string) {
	pane := os.Getenv("TMUX_PANE")
	if pane == "" {
		return "", ""
	}
	out, _ := exec.Command(d.BareTmux(), lineup.PlaceQuery(pane)...).Output()
	session, window, _ = strings.Cut(strings.TrimSuffix(string(out), "\n"), ":")
	return session, window
}

// Announce journals the `launched` event, with the engine's place in tmux, and notes that its lines reached a launch.
func (l *Launch) Announce(launched journal.Event) error {
	if launched.Agent == "" {
		launched.Session, launched.Window = l.place()
	}
	if err := l.dir.SealSecrets(os.Environ()); err != nil {
		return err
	}
	// tmux makes each pane's first process the leader of a session.
	launched.PanePid, _ = unix.Getsid(0)
	if slices.ContainsFunc(l.lines, func(line lineup.Line) bool { return line.Owed != nil }) {
		err := l.dir.ChangeLineup(func(u *lineup.Lineup) { u.Reach(l.lines, launched.Argv) })
		if err != nil {
			return err
		}
	}
	return l.dir.Note(launched)
}
