package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

// systemPath is where programs look with no PATH, and what they hard-code.
var systemPath = []string{
	"/usr/local/sbin",
	"/usr/local/bin",
	"/usr/sbin",
	"/usr/bin",
	"/sbin",
	"/bin",
	"/snap/bin",
	"/home/linuxbrew/.linuxbrew/bin",
}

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

// MakeStrict changes cmd to run in a mount namespace where every installed tmux and engine is covered by its shim.
func (d *Dir) MakeStrict(cmd *exec.Cmd) error {
	helper := d.Helper(Strict)
	if err := os.Link(d.Helper(Janitor), helper); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	attr := Namespace(syscall.CLONE_NEWNS, unix.CAP_SYS_ADMIN)
	trial := &exec.Cmd{Path: helper, Env: cmd.Env, SysProcAttr: attr}
	if out, err := trial.CombinedOutput(); err != nil {
		return fmt.Errorf("--strict needs a mount namespace, and this system or container does not allow one: %w %s",
			err, out)
	}
	cmd.Args = append([]string{helper, cmd.Path}, cmd.Args...)
	cmd.SysProcAttr = attr
	cmd.Path = helper
	return nil
}

// EnterStrict makes the mounts, and then becomes the command: its path and its argv.
func (d *Dir) EnterStrict(command []string) error {
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return fmt.Errorf("making mounts private: %w", err)
	}
	covers := d.Path("covers")
	names, err := writeCovers(d, covers)
	if err != nil {
		return err
	}
	spared, err := setRealTmuxAside(d)
	if err != nil {
		return err
	}
	// An overlay also supplies the names that are not installed. Without one, they stay missing, which is as safe.
	_ = unix.Mount("overlay", "/usr/bin", "overlay", unix.MS_RDONLY, "lowerdir="+covers+":/usr/bin")
	for _, folder := range append(filepath.SplitList(os.Getenv("PATH")), systemPath...) {
		for _, name := range names {
			installed, err := filepath.EvalSymlinks(filepath.Join(folder, name))
			if err != nil || folder == d.Bin() || installed == spared {
				continue
			}
			if err := unix.Mount(filepath.Join(covers, name), installed, "", unix.MS_BIND, ""); err != nil {
				return fmt.Errorf("covering %s: %w", installed, err)
			}
		}
	}
	if err := unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0); err != nil || len(command) == 0 {
		return err
	}
	return syscall.Exec(command[0], command[1:], os.Environ())
}

// writeCovers makes a script for each shim. The shim itself would not find its sandbox from another path.
func writeCovers(d *Dir, covers string) (names []string, err error) {
	shims, err := os.ReadDir(d.Bin())
	errs := []error{err, os.MkdirAll(covers, 0o755)}
	for _, shim := range shims {
		if name := shim.Name(); name != "ps" && name != "tmuxsim" {
			script := "#!/bin/sh\nexec " + host.Quote(d.Path("bin", name)) + ` "$@"` + "\n"
			names = append(names, name)
			errs = append(errs, os.WriteFile(filepath.Join(covers, name), []byte(script), 0o755))
		}
	}
	return names, errors.Join(errs...)
}

// setRealTmuxAside keeps the real backend's tmux within reach. One outside the
// system's folders may find its libraries by its own path, so it is left uncovered.
func setRealTmuxAside(d *Dir) (spared string, err error) {
	installed, _ := filepath.EvalSymlinks(d.Tmux)
	if d.Tmux == "" || !slices.Contains(systemPath, filepath.Dir(installed)) {
		return installed, nil
	}
	if info, err := os.Lstat(d.RealTmux()); err == nil && !info.Mode().IsRegular() {
		if err := errors.Join(os.Remove(d.RealTmux()), copyExecutable(installed, d.RealTmux())); err != nil {
			return "", err
		}
	}
	return "", nil
}
