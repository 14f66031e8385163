package sandbox

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
)

const ownerFile = "owner"

// An owner is the process that a temporary sandbox lasts as long as. Later lines of its file have only a brand.
type owner struct {
	proc.ID
	// Brand is a resource limit that all its descendants inherit, or 0.
	Brand uint64 `json:"brand,omitempty"`
}

// Guard ties the sandbox to this process: however that ends, a janitor removes
// the sandbox and all that it started. Release dismisses the janitor.
//
// With all set, every later descendant of this process counts as the sandbox's.
func (d *Dir) Guard(all bool) (release func(), err error) {
	self, err := proc.OS{}.Process(os.Getpid())
	o := owner{ID: self.ID}
	// The janitor is a shell waiting for the end of a pipe, until it has work to do.
	janitor := exec.Command("/bin/sh", "-c", `read _; exec "$0"`, d.Helper(Janitor))
	janitor.Dir = "/"
	janitor.Env = []string{}
	janitor.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	lifeline, pipeErr := janitor.StdinPipe()
	if err := errors.Join(err, pipeErr); err != nil {
		return nil, err
	}
	if err := janitor.Start(); err != nil {
		return nil, err
	}
	dismiss := func() {
		_ = janitor.Process.Kill()
		_ = janitor.Wait()
		_ = lifeline.Close()
	}
	if all {
		o.Brand = brand(os.Getpid())
	}
	lock, err := d.own(o)
	if err != nil {
		dismiss()
		return nil, err
	}
	return func() {
		dismiss()
		_ = lock.Close()
	}, nil
}

// own writes the owner's file, which has its name only once it is locked.
func (d *Dir) own(o owner) (*os.File, error) {
	// outfile.Replace would not do: the lock must be on the file before it has its name.
	draft := d.Path(ownerFile + ".new")
	if err := AppendJSON(draft, o); err != nil {
		return nil, err
	}
	lock, err := os.Open(draft)
	if err != nil {
		return nil, err
	}
	return lock, errors.Join(syscall.Flock(int(lock.Fd()), syscall.LOCK_EX), os.Rename(draft, d.Path(ownerFile)))
}

// RemoveAbandoned removes this user's temporary sandboxes whose owner and janitor were both killed.
func RemoveAbandoned() {
	roots, _ := filepath.Glob(filepath.Join(tempRoot(), tempPrefix+"box*"))
	for _, root := range roots {
		info, err := os.Lstat(root)
		if err != nil || !info.IsDir() || int(info.Sys().(*syscall.Stat_t).Uid) != os.Getuid() {
			continue
		}
		if d, err := Open(root); err == nil && !d.Lasting && d.unowned() {
			_ = d.Remove() // the next run tries again
		}
	}
}

// unowned reports whether the lock that an owner holds for its whole life is free.
func (d *Dir) unowned() bool {
	f, err := os.Open(d.Path(ownerFile))
	if err != nil {
		return false
	}
	defer f.Close()
	return syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil
}

// OwnedBy reports whether the sandbox lasts as long as that process.
func (d *Dir) OwnedBy(pid int) bool {
	owners := ReadJSON[owner](d.Path(ownerFile))
	return len(owners) > 0 && owners[0].Pid == pid
}
