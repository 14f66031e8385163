package client

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
	"github.com/tmuxsim/tmuxsim/internal/tmux/wire"
)

var errRealServer = errors.New("that socket belongs to a server that was not started here, such as a real tmux")

// findSocket works out the socket's path and permissions, and makes its folder if it goes by a label.
func (c *client) findSocket() (err error) {
	c.socket = c.NamedSocket(os.Getenv)
	c.mode = 0o600
	if c.socket != "" {
		return nil
	}
	tmp := ""
	for _, candidate := range [...]string{os.Getenv("TMUX_TMPDIR"), c.cfg.TempDir} {
		if abs, _ := filepath.Abs(candidate); tmp == "" && candidate != "" {
			tmp, _ = filepath.EvalSymlinks(abs)
		}
	}
	if tmp == "" {
		return errors.New("no suitable socket path")
	}
	dir := lang.SocketDir(tmp, os.Getuid())
	c.socket = dir + "/" + c.SocketName()
	c.mode = 0o660
	var info syscall.Stat_t
	what := "couldn't create directory %s (%s)"
	reason := syscall.Mkdir(dir, 0o700)
	switch {
	case reason != nil && !errors.Is(reason, syscall.EEXIST):
	case syscall.Lstat(dir, &info) != nil || info.Mode&syscall.S_IFMT != syscall.S_IFDIR:
		what = "%[1]s is not a directory"
		reason = syscall.ENOTDIR
	case int(info.Uid) != os.Getuid() || info.Mode&0o007 != 0:
		what = "directory %[1]s has unsafe permissions"
		reason = syscall.EACCES
	default:
		return nil
	}
	if quirk.SilentSocketError.In(c.cfg.Version) {
		what = "error creating %s (%s)"
	}
	return fmt.Errorf(what, dir, libc.Reason(reason))
}

func (c *client) dial() (fd int, err error) {
	path := c.socket
	if len(path) >= len(syscall.RawSockaddrUnix{}.Path) {
		return -1, syscall.ENAMETOOLONG
	}
	if strings.HasPrefix(path, "@") { // not an abstract address
		path = "./" + path
	}
	fd, err = syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return -1, err
	}
	syscall.CloseOnExec(fd)
	err = syscall.EINTR
	for errors.Is(err, syscall.EINTR) {
		err = syscall.Connect(fd, &syscall.SockaddrUnix{Name: path})
	}
	if err == nil {
		peer, unknown := syscall.Getpeername(fd)
		if address, ok := peer.(*syscall.SockaddrUnix); unknown != nil ||
			ok && strings.HasPrefix(address.Name, wire.Brand(c.cfg.TempDir)) {
			return fd, unknown
		}
		err = errRealServer
	}
	syscall.Close(fd)
	return -1, err
}

func isVacant(err error) bool {
	return errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, syscall.ENOENT)
}

// connect reaches the server, or starts one. Of clients that start at once, a lock picks one.
func (c *client) connect() (fd int, err error) {
	fd, err = c.dial()
	if !isVacant(err) || !c.StartsServer() {
		return fd, err
	}
	lock := takeLock(c.socket + ".lock")
	defer syscall.Close(lock)
	fd, err = c.dial()
	if !isVacant(err) {
		_ = syscall.Unlink(c.socket + ".lock") // it is only litter
		return fd, err
	}
	if c.Foreground {
		lock, _ = syscall.Dup(lock)
		c.handover = fmt.Sprintf(wire.Handover, -1, lock, c.mode, c.socket)
		return -1, nil
	}
	return c.startServer(lock)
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
func (c *client) startServer(lock int) (int, error) {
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
	_, err = syscall.ForkExec(executable, c.cfg.Argv, &syscall.ProcAttr{
		Env:   append(os.Environ(), wire.ServerVariable+"="+fmt.Sprintf(wire.Handover, pair[1], lock, c.mode, c.socket)),
		Files: []uintptr{null.Fd(), null.Fd(), null.Fd()},
		Sys:   &syscall.SysProcAttr{Setsid: true},
	})
	return pair[0], err
}
