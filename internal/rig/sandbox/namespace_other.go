//go:build !linux

package sandbox

import (
	"errors"
	"os/exec"
	"syscall"
)

var errNoNamespaces = errors.New("only Linux has mount namespaces")

// DiesWithParent ties a child to this process, where the system can.
func DiesWithParent() *syscall.SysProcAttr { return nil }

// Isolate is refused on this system.
func (*Dir) Isolate(*exec.Cmd, Mounts) error { return errNoNamespaces }

// EnterIsolation is refused on this system.
func (*Dir) EnterIsolation([]string) error { return errNoNamespaces }
