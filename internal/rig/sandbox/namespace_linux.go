package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// DiesWithParent ties a child to this process, where the system can.
func DiesWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }

// Namespace starts a child in a new namespace, with the capability to set that up.
// A user who is not root gets both by way of a user namespace.
func Namespace(kind, capability uintptr) *syscall.SysProcAttr {
	attr := &syscall.SysProcAttr{Cloneflags: kind}
	if uid, gid := os.Getuid(), os.Getgid(); uid != 0 {
		attr.Cloneflags |= syscall.CLONE_NEWUSER
		attr.UidMappings = []syscall.SysProcIDMap{{ContainerID: uid, HostID: uid, Size: 1}}
		attr.GidMappings = []syscall.SysProcIDMap{{ContainerID: gid, HostID: gid, Size: 1}}
		attr.AmbientCaps = []uintptr{capability}
	}
	return attr
}

// Isolate changes cmd to run in a mount namespace of its own, with those mounts.
// If the system allows none, it returns why, and leaves cmd as it was.
func (d *Dir) Isolate(cmd *exec.Cmd, mounts Mounts) error {
	helper := d.Helper(Isolator)
	if err := os.Link(d.Helper(Janitor), helper); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	plan, err := json.Marshal(mounts)
	if err != nil {
		return err
	}
	attr := Namespace(syscall.CLONE_NEWNS, unix.CAP_SYS_ADMIN)
	trial := &exec.Cmd{Path: helper, Args: []string{helper, string(plan)}, Env: cmd.Env, SysProcAttr: attr}
	if out, err := trial.CombinedOutput(); err != nil {
		said := strings.TrimSpace(err.Error() + " " + string(out))
		return fmt.Errorf("this system or container allows no mount namespace (%s)", said)
	}
	cmd.Args = append([]string{helper, string(plan), cmd.Path}, cmd.Args...)
	cmd.SysProcAttr = attr
	cmd.Path = helper
	return nil
}

// EnterIsolation is the helper that Isolate starts. Its arguments are the Mounts, and then
// the path and the argv of a command, if it is to become one.
func (d *Dir) EnterIsolation(args []string) error {
	var mounts Mounts
	if len(args) == 0 || json.Unmarshal([]byte(args[0]), &mounts) != nil {
		return errors.New("only tmuxsim itself runs this")
	}
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return fmt.Errorf("making mounts private: %w", err)
	}
	for i, path := range mounts.Hide {
		if err := hide(path, d.Helper("hidden-"+strconv.Itoa(i))); err != nil {
			return fmt.Errorf("hiding %s: %w", path, err)
		}
	}
	if mounts.Strict {
		if err := d.coverPrograms(); err != nil {
			return err
		}
	}
	if err := unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0); err != nil || len(args) == 1 {
		return err
	}
	return syscall.Exec(args[1], args[2:], os.Environ())
}

// hide puts an empty folder or file of the sandbox's in the place of one of the user's.
func hide(path, standIn string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist): // its server has just ended
		return nil
	case err != nil:
		return err
	case info.IsDir():
		err = os.MkdirAll(standIn, 0o700)
	default:
		err = os.WriteFile(standIn, nil, 0o600)
	}
	if err != nil {
		return err
	}
	return unix.Mount(standIn, path, "", unix.MS_BIND, "")
}
