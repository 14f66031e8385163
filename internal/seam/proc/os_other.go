//go:build !linux && !darwin

package proc

import (
	"errors"
	"syscall"
)

// Processes implements System.
func (OS) Processes() ([]Info, error) { return nil, errors.ErrUnsupported }

// Process implements System.
func (OS) Process(int) (Info, error) { return Info{}, errors.ErrUnsupported }

// Signal implements System.
func (s OS) Signal(id ID, _ syscall.Signal) error { return s.verify(id) }

// Environ returns nothing on this system.
func Environ(int) []string { return nil }

// Argv returns nothing on this system.
func Argv(int) []string { return nil }

// Executable returns nothing on this system.
func Executable(int) string { return "" }
