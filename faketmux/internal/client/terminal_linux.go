package client

import (
	"os"
	"syscall"
)

const (
	getTermios = syscall.TCGETS
	setTermios = syscall.TCSETS
)

func selectOn(count int, readable, writable *syscall.FdSet) error {
	_, err := syscall.Select(count, readable, writable, nil, nil)
	return err
}

func terminalName() string {
	if name, err := os.Readlink("/proc/self/fd/0"); err == nil {
		return name
	}
	return "/dev/tty"
}
