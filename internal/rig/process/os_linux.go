package process

import (
	"os"
	"strings"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	getTermios = unix.TCGETS
	setTermios = unix.TCSETS
)

func poll(fds []unix.PollFd, timeout time.Duration) error {
	var limit *unix.Timespec
	if timeout >= 0 {
		limit = new(unix.NsecToTimespec(timeout.Nanoseconds()))
	}
	_, err := unix.Ppoll(fds, limit, nil)
	return err
}

// rename makes the process show another name to tmux and ps, and returns its arguments as they were.
// The kernel shows the memory that os.Args points into, so the name is cut to the room there.
func rename(name string) (argv []string) {
	for _, arg := range os.Args {
		argv = append(argv, strings.Clone(arg))
	}
	if name != "" {
		room := unsafe.Slice(unsafe.StringData(os.Args[0]), len(os.Args[0]))
		clear(room[copy(room, name):])
		os.Args = argv
		_ = os.WriteFile("/proc/self/comm", []byte(name), 0) // only ps reads this one
	}
	return argv
}

// ownGroup starts a command in a process group of its own. It does not outlive an engine that is killed.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
