package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
	"github.com/tmuxsim/tmuxsim/internal/tmux/cmdline"
)

const sweepLimit = 10 * time.Second

// Runs reports whether a pid is one of the sandbox's shims.
func (d *Dir) Runs(pid int) bool { return strings.HasPrefix(proc.Executable(pid), d.Root+"/") }

// Started finds what the sandbox started: by executable, by environment, by brand and by descent.
func (d *Dir) Started() ([]proc.Info, error) {
	table, err := proc.OS{}.Processes()
	if err != nil {
		return nil, err
	}
	var o owner
	var brands []uint64
	for i, line := range ReadJSON[owner](d.Path(ownerFile)) {
		if i == 0 {
			o = line
		}
		if line.Brand != 0 {
			brands = append(brands, line.Brand)
		}
	}
	var roots []proc.ID
	for i, p := range table {
		if p.Session == d.Session {
			table[i].Session = 0
		}
		if p.ID == o.ID || p.Pid == os.Getpid() {
			continue
		}
		// A lasting sandbox's variables are in the user's own shell, so there the mark counts only on tmux.
		marked := (!d.Lasting || strings.HasPrefix(p.Name, "tmux")) && slices.Contains(proc.Environ(p.Pid), Var+"="+d.Root)
		if marked || d.Runs(p.Pid) || brands != nil && slices.Contains(brands, brandOf(p.Pid)) {
			roots = append(roots, p.ID)
		}
	}
	return slices.DeleteFunc(proc.Family(table, roots...),
		func(p proc.Info) bool { return p.Pid == os.Getpid() || p.ID == o.ID }), nil
}

// Halt kills all that the sandbox started, and leaves its files.
func (d *Dir) Halt() error {
	var firstKill time.Time
	for ; ; time.Sleep(time.Millisecond) {
		// A census is slow on a busy machine, so only one that began after the limit can be the last.
		last := !firstKill.IsZero() && time.Since(firstKill) > sweepLimit
		left, err := d.Started()
		if err != nil {
			return err
		}
		if len(left) == 0 {
			return nil
		}
		if last {
			return fmt.Errorf("cannot end %s (pid %d), which the sandbox %s started", left[0].Name, left[0].Pid, d.Root)
		}
		for _, p := range left {
			_ = proc.OS{}.Signal(p.ID, syscall.SIGKILL) // the next census tells
		}
		if firstKill.IsZero() {
			firstKill = time.Now()
		}
	}
}

// Remove kills all that the sandbox started, and deletes it.
func (d *Dir) Remove() error {
	if err := d.Halt(); err != nil {
		return err
	}
	if strings.HasPrefix(filepath.Base(d.Sockets), tempPrefix+"sockets") {
		if err := os.RemoveAll(d.Sockets); err != nil {
			return err
		}
	}
	if !d.Lasting {
		return RemoveTree(d.Root)
	}
	// The user chose this folder, and may have put files of their own in it.
	var errs []error
	folders := []string{"bin", "libexec", "home", cmdline.SocketDir(".", os.Getuid())}
	for _, name := range append(folders, journalFile, wholeFile, faultsFile, enginesFile, environFile, configFile) {
		errs = append(errs, RemoveTree(d.Path(name)))
	}
	_ = os.Remove(d.Root)
	return errors.Join(errs...)
}

// RemoveTree also removes read-only folders, such as a module cache has.
func RemoveTree(root string) error {
	if os.RemoveAll(root) == nil {
		return nil
	}
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(root)
}
