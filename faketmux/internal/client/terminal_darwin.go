package client

import (
	"strconv"
	"syscall"
)

const (
	getTermios = syscall.TIOCGETA
	setTermios = syscall.TIOCSETA
	minorMask  = 0xffffff // of a device's number
)

func selectOn(count int, readable, writable *syscall.FdSet) error {
	return syscall.Select(count, readable, writable, nil, nil)
}

// terminalName is ttyname for a pseudo-terminal, which is /dev/ttys and its minor number in at least three digits.
func terminalName() string {
	var stdin, named syscall.Stat_t
	if syscall.Fstat(syscall.Stdin, &stdin) != nil {
		return "/dev/tty"
	}
	minor := strconv.Itoa(int(stdin.Rdev & minorMask))
	name := "/dev/ttys" + "000"[min(len(minor), 3):] + minor
	if syscall.Stat(name, &named) != nil || named.Rdev != stdin.Rdev {
		return "/dev/tty"
	}
	return name
}
