package client

import (
	"fmt"

	"golang.org/x/sys/unix"
)

const getTermios, setTermios = unix.TIOCGETA, unix.TIOCSETA

func terminalName() string {
	var stdin, named unix.Stat_t
	if unix.Fstat(0, &stdin) == nil {
		name := fmt.Sprintf("/dev/ttys%03d", unix.Minor(uint64(stdin.Rdev)))
		if unix.Stat(name, &named) == nil && named.Rdev == stdin.Rdev {
			return name
		}
	}
	return "/dev/tty"
}
