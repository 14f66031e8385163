package tty

import "syscall"

// The ioctls that read and change a terminal's modes.
const (
	GetModes = syscall.TIOCGETA
	SetModes = syscall.TIOCSETA
)
