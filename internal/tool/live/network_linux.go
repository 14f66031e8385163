package live

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
)

// privateNetwork starts a process in a network of its own.
func privateNetwork() *syscall.SysProcAttr {
	return sandbox.Namespace(syscall.CLONE_NEWNET, unix.CAP_NET_ADMIN)
}

// Isolation returns why real engines cannot be cut off from the network, or nil if they can.
func Isolation() error {
	trial := exec.Command("/bin/sh", "-c", ":")
	trial.SysProcAttr = privateNetwork()
	if err := trial.Run(); err != nil {
		return fmt.Errorf("this system or container allows no network namespace: %w", errors.Unwrap(err))
	}
	return nil
}

// enterNetwork brings up the loopback interface, which in a new network is down.
func enterNetwork() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	loopback, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	loopback.SetUint16(unix.IFF_UP | unix.IFF_RUNNING)
	if err := unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, loopback); err != nil {
		return fmt.Errorf("bringing up the loopback interface of a private network: %w", err)
	}
	return nil
}

// startPlain starts a command without the capability that this process was given, which is kept per thread.
func startPlain(cmd *exec.Cmd) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0); err != nil {
		return err
	}
	return cmd.Start()
}

// withPrivateNetwork adds a network of its own to whatever namespaces a process already gets.
func withPrivateNetwork(attr *syscall.SysProcAttr) *syscall.SysProcAttr {
	network := privateNetwork()
	if attr == nil {
		return network
	}
	attr.Cloneflags |= network.Cloneflags
	attr.AmbientCaps = append(attr.AmbientCaps, network.AmbientCaps...)
	attr.UidMappings = network.UidMappings
	attr.GidMappings = network.GidMappings
	return attr
}

// become executes a program in the place of this one.
func become(program string, argv []string, keepCapabilities bool) error {
	runtime.LockOSThread()
	if !keepCapabilities {
		if err := unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0); err != nil {
			return err
		}
	}
	return syscall.Exec(program, argv, os.Environ())
}
