//go:build !linux

package live

import (
	"errors"
	"os/exec"
	"syscall"
)

// Isolation returns why real engines cannot be cut off from the network.
func Isolation() error { return errors.New("only Linux has network namespaces") }

func privateNetwork() *syscall.SysProcAttr { return nil }
func enterNetwork() error                  { return Isolation() }
func startPlain(cmd *exec.Cmd) error       { return cmd.Start() }
func become(string, []string, bool) error  { return Isolation() }

func withPrivateNetwork(attr *syscall.SysProcAttr) *syscall.SysProcAttr { return attr }

func markShared() error     { return Isolation() }
func inSharedNetwork() bool { return false }
