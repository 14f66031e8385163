//go:build unix

package host

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

func takeLock(f *os.File) error {
	err := unix.Flock(int(f.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	if errors.Is(err, unix.EWOULDBLOCK) {
		return errHeld
	}
	return err
}

func dropLock(f *os.File) error { return unix.Flock(int(f.Fd()), unix.LOCK_UN) }
