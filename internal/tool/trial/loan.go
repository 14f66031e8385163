package trial

import (
	"encoding/json"
	"errors"
	"os"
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

// A Loan is a trial's sandbox while a test's fixture has it. A sandbox of the test's own would meet no trouble.
type Loan struct {
	*rig.Sandbox
	// lock keeps other tests from it.
	lock *os.File
	// lines and faults are what the trial had set up.
	lines  lineup.Lineup
	faults int
}

// Borrow returns the sandbox of the trial that this process is in.
// It returns nil if there is none, or if another test has it.
func Borrow() (*Loan, error) {
	root := os.Getenv(loanVariable)
	if root == "" {
		return nil, nil
	}
	box, err := rig.Attach(root)
	if err != nil {
		return nil, err
	}
	lock, err := os.Open(box.Folder.Helper(sceneFile))
	if err != nil {
		return nil, err
	}
	if syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != nil {
		return nil, lock.Close()
	}
	lines, err := box.World.Lineup()
	faults, faultsErr := box.World.Faults()
	return &Loan{Sandbox: box, lock: lock, lines: lines, faults: len(faults)}, errors.Join(err, faultsErr)
}

// Return notes what the test left, and then clears the sandbox for the next, as the end of its own would.
func (l *Loan) Return() error {
	defer l.lock.Close()
	var s scene
	if err := json.NewDecoder(l.lock).Decode(&s); err != nil {
		return err
	}
	if err := awaitRest(l.Sandbox); err != nil {
		return err
	}
	// The test runner's own processes are the sandbox's too, so only the engines' count here.
	isEngine := func(p proc.Info) bool { return l.Folder.Runs(p.Pid) && !strings.HasPrefix(p.Name, "tmux") }
	left, err := s.awaitLeft(l.Sandbox, isEngine)
	if err != nil {
		return err
	}
	return errors.Join(sandbox.AppendJSON(l.Folder.Helper(leftFile), left), l.clear(&s, isEngine), l.forgetSetUp())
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
