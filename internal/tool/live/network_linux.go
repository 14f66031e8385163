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

// sharedAlias is a second address of the loopback interface, which marks a network
// that a command shares with its engines. It is seen from any sandbox and with any environment.
const sharedAlias = "lo:tmuxsim"

// controlInterface makes one request about a network interface.
func controlInterface(name string, request uint, fill func(*unix.Ifreq) error) error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	details, err := unix.NewIfreq(name)
	if err != nil {
		return err
	}
	if err := errors.Join(fill(details), unix.IoctlIfreq(socket, request, details)); err != nil {
		return fmt.Errorf("setting up %s in a private network: %w", name, err)
	}
	return nil
}

// enterNetwork brings up the loopback interface, which in a new network is down.
func enterNetwork() error {
	return controlInterface("lo", unix.SIOCSIFFLAGS, func(details *unix.Ifreq) error {
		details.SetUint16(unix.IFF_UP | unix.IFF_RUNNING)
		return nil
	})
}

func markShared() error {
	return controlInterface(sharedAlias, unix.SIOCSIFADDR, func(details *unix.Ifreq) error {
		return details.SetInet4Addr([]byte{127, 0, 0, 254})
	})
}

func inSharedNetwork() bool {
	return controlInterface(sharedAlias, unix.SIOCGIFADDR, func(*unix.Ifreq) error { return nil }) == nil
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
