package machine

import (
	"path"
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

// makeWorktree has git make the worktree that the command line asks for, unless it is there.
func (m *Machine) makeWorktree(then func()) {
	folder := m.cwd() // first, since every other fact is read from within it
	branch := m.Value("worktree-branch")
	if branch == "" || m.sys.Exists(folder) {
		then()
		return
	}
	command := &driver.Command{
		Purpose: "the worktree " + folder,
		Argv:    []string{"git", "worktree", "add", "--quiet", "--lock", "-B", branch, "--", folder},
		Env:     m.launch.Env,
		Dir:     m.launch.Dir,
		Merged:  true,
	}
	m.start(driver.Job{Command: command}, lifeBatch, func(r driver.Result) {
		if r.Err != nil {
			r.Output = r.Err.Error() + "\n"
		}
		if r.Err != nil || r.Status != 0 {
			m.quit(tty.Exit{Status: 1}, "Error creating worktree: "+r.Output)
			return
		}
		then()
	})
}
