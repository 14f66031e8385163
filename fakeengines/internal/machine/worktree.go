package machine

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
)

// mainWorktree is the top of the repository that the engine was launched in, also from a linked worktree.
func (m *Machine) mainWorktree() string {
	folder := m.launch.Dir
	for !m.sys.Exists(path.Join(folder, ".git")) {
		if folder == path.Dir(folder) {
			return ""
		}
		folder = path.Dir(folder)
	}
	gitDir, isLink := strings.CutPrefix(string(m.read(path.Join(folder, ".git"))), "gitdir: ")
	main, _, isWorktree := strings.Cut(gitDir, "/.git/worktrees/")
	switch {
	case !isLink || !isWorktree:
		return folder
	case path.IsAbs(main):
		return main
	}
	return path.Join(folder, main)
}

// git has a shell run git commands in the launch's directory. $1 is the worktree's folder, and $2 its branch.
func (m *Machine) git(script string, b batch, done func(driver.Result)) {
	command := &driver.Command{
		Purpose: "the worktree " + m.cwd(),
		Argv:    []string{"/bin/sh", "-ec", script, "sh", m.cwd(), m.Value("worktree-branch")},
		Env:     m.launch.Env,
		Dir:     m.launch.Dir,
	}
	m.start(driver.Job{Command: command}, b, func(r driver.Result) {
		if r.Err != nil {
			r.Stderr = r.Err.Error() + "\n"
			r.Status = 1
		}
		done(r)
	})
}

// What git does for a worktree. It is locked while an engine works in it.
const (
	addWorktree    = `exec git worktree add --quiet --lock -B "$2" -- "$1"`
	lockWorktree   = `git worktree lock -- "$1" || true`
	unlockWorktree = `exec git worktree unlock -- "$1"`
	removeWorktree = `cd "$1/.."; git worktree remove --force --force -- "$1"; exec git branch --quiet -D -- "$2"`
	// listChanges prints how many commits were made since the branch's first, and then a line for each changed file.
	listChanges = `cd "$1"; git rev-list --count HEAD "$2" --not "$2@{1971-01-01}" --; exec git status --porcelain`
)

// makeWorktree has git make the worktree that the command line asks for, unless it is there.
func (m *Machine) makeWorktree(then func()) {
	folder := m.cwd() // first, since every other fact is read from within it
	if m.Value("worktree-branch") == "" {
		then()
		return
	}
	script := addWorktree
	if m.sys.Exists(folder) {
		script = lockWorktree
	}
	m.git(script, lifeBatch, func(r driver.Result) {
		if r.Status != 0 {
			m.quit(tty.Exit{Status: 1}, "Error creating worktree: "+r.Stderr)
			return
		}
		then()
	})
}

// inspectWorktree finds what would be lost with the worktree, for the moment `inspected` to decide.
func (m *Machine) inspectWorktree() {
	m.git(listChanges, lifeBatch, func(r driver.Result) {
		count, files, _ := strings.Cut(r.Output, "\n")
		commits, err := strconv.Atoi(count)
		changes := slices.Concat(counted(strings.Count(files, "\n"), "uncommitted file"), counted(commits, "commit"))
		if err != nil || r.Status != 0 {
			changes = []string{"changes that git cannot list"}
		}
		m.values["worktree-changes"] = strings.Join(changes, " and ")
		m.reach("inspected")
	})
}

// counted is a number with its noun, or nothing for none.
func counted(n int, noun string) []string {
	switch n {
	case 0:
		return nil
	case 1:
		return []string{"1 " + noun}
	}
	return []string{strconv.Itoa(n) + " " + noun + "s"}
}

// leaveWorktree does with the worktree what was decided, if anything was.
func (m *Machine) leaveWorktree(then func()) {
	if m.worktreeFate == "" {
		then()
		return
	}
	m.git(m.worktreeFate, exitBatch, func(r driver.Result) {
		if r.Status != 0 && m.worktreeFate == removeWorktree {
			m.quit(tty.Exit{Status: 1}, "Error removing worktree: "+r.Stderr)
			return
		}
		then()
	})
}
