package trial

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// The limits on what each trial copies.
const (
	maxCopyBytes = 512 << 20
	maxCopyFiles = 50_000
)

// A copier makes a private copy of a folder.
type copier struct {
	// from and to are the two folders.
	from string
	to   string
	// bytes and files count what was copied.
	bytes int64
	files int
}

// copyDir copies dir into parent, and returns the copy. Inside a git repository it copies all of that.
func copyDir(dir, parent string) (string, error) {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return "", err
	}
	top := repositoryOf(dir)
	c := &copier{from: top, to: filepath.Join(parent, filepath.Base(top))}
	if err := os.MkdirAll(c.to, 0o700); err != nil {
		return "", err
	}
	if err := c.tree(c.from, c.to); err != nil {
		return "", err
	}
	return c.to + strings.TrimPrefix(dir, top), c.detachWorktree()
}

// reachOutside makes a word such as ../run.sh absolute, if it names a file that the copy of dir does not lead to.
func reachOutside(argv []string, dir, copied string) []string {
	argv = slices.Clone(argv)
	for i, word := range argv {
		if !strings.HasPrefix(word, "../") {
			continue
		}
		original, err := os.Stat(dir + "/" + word)
		if _, missing := os.Stat(copied + "/" + word); missing != nil && err == nil && original.Mode().IsRegular() {
			argv[i] = dir + "/" + word // not cleaned, since dir may be a link
		}
	}
	return argv
}

// repositoryOf returns the top of the git repository that dir is in, or else dir.
// One of a home directory's settings is not what a program below it works on.
func repositoryOf(dir string) string {
	home, _ := os.UserHomeDir() // without one there is nothing to leave out
	for top := dir; top != home && top != filepath.Dir(top); top = filepath.Dir(top) {
		if _, err := os.Lstat(filepath.Join(top, ".git")); err == nil {
			return top
		}
	}
	return dir
}

func (c *copier) tree(from, to string) error {
	return filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		target := to + strings.TrimPrefix(path, from)
		switch {
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission): // the program could not read it either
			return nil
		case err != nil:
			return err
		case entry.IsDir():
			return c.folder(path, target)
		case entry.Name() == ".git": // it leads to a repository outside the copy
			return c.gitFile(path, target)
		case entry.Type() == fs.ModeSymlink:
			return c.link(path, target)
		case entry.Type().IsRegular():
			return c.file(path, target)
		}
		return nil
	})
}

func (c *copier) folder(path, target string) error {
	_, notVenv := os.Stat(filepath.Join(path, "pyvenv.cfg"))
	switch {
	case path == c.from:
		return nil
	case strings.HasSuffix(path, "/.git/worktrees"): // through these the copy could remove the user's own
		return fs.SkipDir
	case strings.HasPrefix(filepath.Base(path), "tmuxsim-box"): // the temporary folder is inside the directory
		return fs.SkipDir
	case filepath.Base(path) == "node_modules", notVenv == nil: // installed packages are large, and only read
		if err := os.Symlink(path, target); err != nil {
			return err
		}
		return fs.SkipDir
	}
	return os.MkdirAll(target, 0o700)
}

// gitFile keeps a submodule's pointer, which stays inside the copy, and leaves out a worktree's.
func (c *copier) gitFile(path, target string) error {
	text, err := os.ReadFile(path)
	gitDir := strings.TrimSpace(strings.TrimPrefix(string(text), "gitdir:"))
	inside := !filepath.IsAbs(gitDir) && strings.HasPrefix(filepath.Join(filepath.Dir(path), gitDir), c.from+"/")
	if err != nil || !inside {
		return nil
	}
	return os.WriteFile(target, text, 0o600)
}

// link makes one that led into the folder lead into the copy.
func (c *copier) link(path, target string) error {
	to, err := os.Readlink(path)
	if err != nil {
		return err
	}
	if !filepath.IsAbs(to) {
		to = filepath.Join(filepath.Dir(path), to)
	}
	if rest, inside := strings.CutPrefix(to+"/", c.from+"/"); inside {
		to = filepath.Join(c.to, rest)
	}
	return os.Symlink(to, target)
}

func (c *copier) file(path, target string) error {
	// Git never changes an object, so the copy can share them.
	if strings.Contains(path, "/.git/objects/") && os.Link(path, target) == nil {
		return nil
	}
	source, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return nil
	} else if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	c.files++
	c.bytes += info.Size()
	if c.files > maxCopyFiles || c.bytes > maxCopyBytes {
		return fmt.Errorf("%s is past the limit of %d files or %d MB for a copy; run in a smaller folder, or with --in-place",
			c.from, maxCopyFiles, maxCopyBytes>>20)
	}
	// Git, make and Python go by a file's time.
	return errors.Join(write(target, source, info.Mode().Perm()), os.Chtimes(target, info.ModTime(), info.ModTime()))
}

func write(target string, source io.Reader, perm fs.FileMode) error {
	if perm&0o111 != 0 {
		// A child forked meanwhile would hold it open for writing, and then nobody could execute it.
		syscall.ForkLock.RLock()
		defer syscall.ForkLock.RUnlock()
	}
	copied, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, perm)
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, source)
	return errors.Join(err, copied.Close())
}

// detachWorktree gives the copy of a linked worktree, or of a submodule, a repository of its own.
func (c *copier) detachWorktree() error {
	if info, err := os.Lstat(filepath.Join(c.from, ".git")); err != nil || info.IsDir() {
		return nil
	}
	ask := exec.Command("git", "-C", c.from, "rev-parse", "--path-format=absolute", "--git-common-dir", "--git-dir")
	out, err := ask.Output()
	if err != nil {
		return fmt.Errorf("finding the repository of %s: %w", c.from, err)
	}
	common, own, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
	gitDir := filepath.Join(c.to, ".git")
	errs := []error{c.tree(common, gitDir), os.RemoveAll(filepath.Join(gitDir, "worktrees"))}
	for _, name := range []string{"HEAD", "index"} {
		errs = append(errs, c.file(filepath.Join(own, name), filepath.Join(gitDir, name)))
	}
	// These would say that the files are elsewhere.
	for _, setting := range [][]string{{"core.bare", "false"}, {"core.worktree", c.to}} {
		errs = append(errs, exec.Command("git", "config", "-f", gitDir+"/config", setting[0], setting[1]).Run())
	}
	return errors.Join(errs...)
}
