//go:build !linux

package sandbox

import (
	"errors"
	"os/exec"
	"syscall"
)

var errNoStrict = errors.New(
	"--strict needs Linux: this system has no mount namespaces, so a tmux called by its full path cannot be covered")

// DiesWithParent ties a child to this process, where the system can.
func DiesWithParent() *syscall.SysProcAttr { return nil }

// EnterStrict is refused on this system.
func (*Dir) EnterStrict([]string) error { return errNoStrict }

// MakeStrict is refused on this system.
func (*Dir) MakeStrict(*exec.Cmd) error { return errNoStrict }
