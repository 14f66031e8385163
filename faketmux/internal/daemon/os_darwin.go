package daemon

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const getTermios, setTermios = unix.TIOCGETA, unix.TIOCSETA

// poll is built on select, because macOS cannot poll a terminal. A descriptor
// that is too high for that is tried on every turn.
func poll(fds []unix.PollFd, timeout time.Duration) {
	var readable, writable unix.FdSet
	highest := 0
	for _, p := range fds {
		if p.Fd >= unix.FD_SETSIZE {
			timeout = min(timeout, 10*time.Millisecond)
			continue
		}
		highest = max(highest, int(p.Fd))
		if p.Events&unix.POLLIN != 0 {
			readable.Set(int(p.Fd))
		}
		if p.Events&unix.POLLOUT != 0 {
			writable.Set(int(p.Fd))
		}
	}
	limit := unix.NsecToTimeval(int64(timeout))
	if _, err := unix.Select(highest+1, &readable, &writable, nil, &limit); err != nil {
		return
	}
	for i, p := range fds {
		if p.Fd >= unix.FD_SETSIZE || p.Fd >= 0 && readable.IsSet(int(p.Fd)) {
			fds[i].Revents |= p.Events & unix.POLLIN
		}
		if p.Fd >= unix.FD_SETSIZE || p.Fd >= 0 && writable.IsSet(int(p.Fd)) {
			fds[i].Revents |= p.Events & unix.POLLOUT
		}
	}
}

// describe gives a process's name and directory.
func describe(pid int) (command, dir string) {
	if info, err := unix.SysctlKinfoProc("kern.proc.pid", pid); err == nil {
		command = unix.ByteSliceToString(info.Proc.P_comm[:])
	}
	// This is proc_pidinfo's PROC_PIDVNODEPATHINFO, whose library wrapper would need cgo.
	const pidInfo, vnodePathInfo = 2, 9
	var paths [2]struct {
		vnode [152]byte
		path  [1024]byte
	}
	_, _, errno := syscall.Syscall6(syscall.SYS_PROC_INFO, pidInfo, uintptr(pid), vnodePathInfo, 0,
		uintptr(unsafe.Pointer(&paths)), unsafe.Sizeof(paths))
	if errno == 0 {
		dir = unix.ByteSliceToString(paths[0].path[:])
	}
	return command, dir
}
