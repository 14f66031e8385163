package tty

import "syscall"

// The ioctls that read and change a terminal's modes.
const (
	GetModes = syscall.TCGETS
	SetModes = syscall.TCSETS
)
