package trial

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/internal/rig/lineup"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
)

// loanVariable names the sandbox of the trial that a program is in.
const loanVariable = "TMUXSIM_TRIAL"

// ErrCrowded is a run in which two fixtures wanted the sandbox at once. Which of them got it is chance,
// so the run cannot be compared with another.
var ErrCrowded = errors.New("two of its fixtures were open at once; choose one test, or have its tests take turns")

// A Loan is a trial's sandbox while a test's fixture has it. A sandbox of the test's own would meet no trouble.
type Loan struct {
	*rig.Sandbox
	// lock keeps other tests from it.
	lock *os.File
	// lines and faults are what the trial had set up.
	lines  lineup.Lineup
	faults int
	// home is what its HOME held.
	home []os.DirEntry
}

// Borrow returns the sandbox of the trial that this process is in, with no trace of earlier tests.
// It returns nil if there is none, or if another test has it.
func Borrow() (*Loan, error) {
	root := os.Getenv(loanVariable)
	if root == "" {
		return nil, nil
	}
	folder, err := sandbox.Open(root)
	if err != nil {
		return nil, err
	}
	lock, err := os.Open(folder.Helper(sceneFile))
	if err != nil {
		return nil, err
	}
	if syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != nil {
		return nil, errors.Join(os.WriteFile(folder.Helper(crowdedFile), nil, 0o600), lock.Close())
	}
	l := &Loan{lock: lock}
	if err := l.begin(folder); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return l, nil
}

func (l *Loan) begin(folder *sandbox.Dir) (err error) {
	if err := folder.ForgetPast(); err != nil {
		return err
	}
	l.Sandbox, err = rig.Attach(folder.Root)
	if err != nil {
		return err
	}
	lines, linesErr := l.World.Lineup()
	faults, faultsErr := l.World.Faults()
	home, homeErr := os.ReadDir(folder.Home())
	l.lines = lines
	l.faults = len(faults)
	l.home = home
	return errors.Join(linesErr, faultsErr, homeErr)
}

// Return notes what the test left, and then clears the sandbox for the next, as the end of its own would.
func (l *Loan) Return() error {
	defer l.lock.Close()
	var s scene
	if err := json.NewDecoder(l.lock).Decode(&s); err != nil {
		return err
	}
	// The test runner's own processes are the sandbox's too, so only the engines' count here.
	isEngine := func(p proc.Info) bool { return l.Folder.Runs(p.Pid) && !strings.HasPrefix(p.Name, "tmux") }
	left, err := s.awaitLeft(l.Sandbox, isEngine)
	if err != nil {
		return err
	}
	noted := sandbox.AppendJSON(l.Folder.Helper(leftFile), left)
	cleared := l.clear(&s, isEngine)
	l.tidyHome()
	return errors.Join(noted, cleared, l.forgetSetUp())
}

// tidyHome removes what the test added, such as an engine's trust in a folder.
func (l *Loan) tidyHome() {
	now, _ := os.ReadDir(l.Folder.Home()) // the test may have removed it
	for _, entry := range now {
		if !slices.ContainsFunc(l.home, func(old os.DirEntry) bool { return old.Name() == entry.Name() }) {
			_ = os.RemoveAll(filepath.Join(l.Folder.Home(), entry.Name())) // what stays goes with the sandbox
		}
	}
}

func (l *Loan) clear(s *scene, isEngine func(proc.Info) bool) error {
	panes, err := l.World.Panes()
	for _, p := range panes {
		if !s.isStranger(p) {
			p.Kill()
		}
	}
	started, tableErr := l.Folder.Started()
	for _, p := range started {
		if isEngine(p) {
			_ = proc.OS{}.Signal(p.ID, syscall.SIGKILL) // it may have ended
		}
	}
	return errors.Join(err, tableErr)
}

// forgetSetUp removes the test's own faults and engine lines, and keeps how far the trial's have come.
func (l *Loan) forgetSetUp() error {
	faults, err := l.World.Faults()
	errs := []error{err, l.World.Disarm()}
	for _, f := range faults[:min(l.faults, len(faults))] {
		errs = append(errs, l.World.Arm(f))
	}
	return errors.Join(append(errs, l.World.ChangeLineup(func(u *lineup.Lineup) {
		for _, now := range u.Lines {
			if at := slices.IndexFunc(l.lines.Lines, func(then lineup.Line) bool { return then.ID == now.ID }); at >= 0 {
				now.Replaced = false
				l.lines.Lines[at] = now
			}
		}
		u.Lines = l.lines.Lines
	}))...)
}
