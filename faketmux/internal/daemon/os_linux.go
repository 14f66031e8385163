package daemon

import (
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const getTermios, setTermios = unix.TCGETS, unix.TCSETS

func poll(fds []unix.PollFd, timeout time.Duration) {
	limit := unix.NsecToTimespec(int64(timeout))
	_, _ = unix.Ppoll(fds, &limit, nil) // when it is interrupted, nothing is ready
}

// describe gives a process's argv[0] and directory.
func describe(pid int) (command, dir string) {
	proc := "/proc/" + strconv.Itoa(pid)
	argv, _ := os.ReadFile(proc + "/cmdline")
	command, _, _ = strings.Cut(string(argv), "\x00")
	dir, _ = os.Readlink(proc + "/cwd")
	return command, dir
}
