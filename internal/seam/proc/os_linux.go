package proc

import (
	"errors"
	"io/fs"
	"os"
	"strconv"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

var bootID = sync.OnceValue(func() string {
	id, _ := os.ReadFile("/proc/sys/kernel/random/boot_id")
	return string(id[:min(len(id), 8)])
})

func procFile(pid int, name string) string { return "/proc/" + strconv.Itoa(pid) + "/" + name }

// Processes implements System.
func (s OS) Processes() ([]Info, error) {
	dir, err := os.Open("/proc")
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	names, err := dir.Readdirnames(0)
	if err != nil {
		return nil, err
	}
	table := make([]Info, 0, len(names))
	for _, name := range names {
		if name[0] > '9' {
			continue
		}
		pid, _ := strconv.Atoi(name)
		switch info, err := s.Process(pid); {
		case err == nil:
			table = append(table, info)
		case !errors.Is(err, ErrGone) && !errors.Is(err, fs.ErrPermission): // hidepid hides other users' processes
			return nil, err
		}
	}
	return table, nil
}

// Process implements System.
func (OS) Process(pid int) (Info, error) {
	// Bare system calls: os.ReadFile would double the cost of reading the whole table.
	var buf [1024]byte
	path := procFile(pid, "stat")
	n := 0
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err == nil {
		n, err = unix.Read(fd, buf[:])
		_ = unix.Close(fd)
	}
	switch {
	case errors.Is(err, unix.ESRCH), errors.Is(err, unix.ENOENT) && unix.Access("/proc/self", unix.F_OK) == nil:
		return Info{}, ErrGone
	case err != nil:
		return Info{}, &fs.PathError{Op: "read", Path: path, Err: err}
	}
	return ParseStat(string(buf[:n]), bootID())
}

// Signal implements System. A pidfd pins the process between the check and the signal.
func (s OS) Signal(id ID, sig syscall.Signal) error {
	if err := CheckTarget(id); err != nil {
		return err
	}
	send := func() error { return unix.Kill(id.Pid, sig) }
	if fd, err := unix.PidfdOpen(id.Pid, 0); err == nil {
		defer func() { _ = unix.Close(fd) }()
		send = func() error { return unix.PidfdSendSignal(fd, sig, nil, 0) }
	}
	if err := s.verify(id); err != nil {
		return err
	}
	if err := send(); !errors.Is(err, unix.ESRCH) {
		return err
	}
	return ErrGone
}

// Environ returns the environment that a process started with, if it can be read.
func Environ(pid int) []string {
	data, _ := os.ReadFile(procFile(pid, "environ"))
	return splitNul(data)
}

// Argv returns a process's arguments, if they can be read.
func Argv(pid int) []string {
	data, _ := os.ReadFile(procFile(pid, "cmdline"))
	return splitNul(data)
}

// Executable returns the path that a process was executed from, if it can be read.
func Executable(pid int) string {
	path, _ := os.Readlink(procFile(pid, "exe"))
	return path
}
