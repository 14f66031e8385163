package launch

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/client"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
	"github.com/tmuxsim/tmuxsim/internal/tmux/cmdline"
)

// A socket is where a server is, or is to be.
type socket struct {
	path string
	mode uint32 // its permissions, if it has to be made
}

// findSocket works out the socket, and makes its folder if it goes by a label.
func (cfg Config) findSocket(plan Plan) (socket, error) {
	if path := plan.NamedSocket(os.Getenv); path != "" {
		return socket{path: path, mode: 0o600}, nil
	}
	tempDir := firstThatExists(os.Getenv("TMUX_TMPDIR"), cfg.TempDir)
	if tempDir == "" {
		return socket{}, errors.New("no suitable socket path")
	}
	dir := cmdline.SocketDir(tempDir, os.Getuid())
	reason := syscall.Mkdir(dir, 0o700)
	exists := reason == nil || errors.Is(reason, syscall.EEXIST)
	if exists {
		reason = checkFolder(dir)
	}
	switch {
	case reason == nil:
		return socket{path: dir + "/" + plan.SocketName(), mode: 0o660}, nil
	case quirk.SilentSocketError.In(cfg.Version):
		return socket{}, fmt.Errorf("error creating %s (%s)", dir, libc.Reason(reason))
	case !exists:
		return socket{}, fmt.Errorf("couldn't create directory %s (%s)", dir, libc.Reason(reason))
	case errors.Is(reason, syscall.ENOTDIR):
		return socket{}, fmt.Errorf("%s is not a directory", dir)
	}
	return socket{}, fmt.Errorf("directory %s has unsafe permissions", dir)
}

// firstThatExists returns the real path of the first folder that has one.
func firstThatExists(folders ...string) string {
	for _, folder := range folders {
		absolute, _ := filepath.Abs(folder)
		if resolved, err := filepath.EvalSymlinks(absolute); err == nil && folder != "" {
			return resolved
		}
	}
	return ""
}

// checkFolder refuses a folder of sockets that is not this user's alone.
func checkFolder(dir string) error {
	var info syscall.Stat_t
	switch {
	case syscall.Lstat(dir, &info) != nil || info.Mode&syscall.S_IFMT != syscall.S_IFDIR:
		return syscall.ENOTDIR
	case int(info.Uid) != os.Getuid() || info.Mode&0o007 != 0:
		return syscall.EACCES
	}
	return nil
}

func isVacant(err error) bool {
	return errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, syscall.ENOENT)
}

// connect reaches the server, or starts one. Of clients that start at once, a lock picks one.
// For -D it returns a handover instead, with which this process is to become the server.
func (cfg Config) connect(plan Plan, at socket) (fd int, handover string, err error) {
	fd, err = client.Dial(at.path, cfg.TempDir)
	if !isVacant(err) || !plan.StartsServer() {
		return fd, "", err
	}
	lock := takeLock(at.path + ".lock")
	defer syscall.Close(lock)
	fd, err = client.Dial(at.path, cfg.TempDir)
	if !isVacant(err) {
		_ = syscall.Unlink(at.path + ".lock") // it is only litter
		return fd, "", err
	}
	if plan.Foreground {
		kept, _ := syscall.Dup(lock)
		return -1, fmt.Sprintf(wire.Handover, -1, kept, at.mode, at.path), nil
	}
	fd, err = cfg.startServer(at, lock)
	return fd, "", err
}

// takeLock returns -1 if the file cannot be made, and then the socket cannot be either.
func takeLock(path string) int {
	for {
		fd, err := syscall.Open(path, syscall.O_WRONLY|syscall.O_CREAT, 0o600)
		if err != nil {
			return -1
		}
		var held, named syscall.Stat_t
		// The holder before may have removed the file.
		switch err := syscall.Flock(fd, syscall.LOCK_EX); {
		case errors.Is(err, syscall.EINTR):
		case err != nil, syscall.Fstat(fd, &held) == nil && syscall.Stat(path, &named) == nil && held.Ino == named.Ino:
			return fd
		}
		syscall.Close(fd)
	}
}

// startServer returns a connection to a new server, which inherits the lock and makes the socket.
func (cfg Config) startServer(at socket, lock int) (int, error) {
	executable, err := os.Executable()
	if err != nil {
		return -1, err
	}
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return -1, err
	}
	defer null.Close()
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return -1, err
	}
	defer syscall.Close(pair[1])
	syscall.CloseOnExec(pair[0])
	handover := fmt.Sprintf(wire.Handover, pair[1], lock, at.mode, at.path)
	_, err = syscall.ForkExec(executable, cfg.Argv, &syscall.ProcAttr{
		Env:   append(os.Environ(), wire.ServerVariable+"="+handover),
		Files: []uintptr{null.Fd(), null.Fd(), null.Fd()},
		Sys:   &syscall.SysProcAttr{Setsid: true},
	})
	return pair[0], err
}
