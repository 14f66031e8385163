package proc

import (
	"errors"
	"fmt"
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	zombie  = 5 // SZOMB in sys/proc.h
	launchd = 1 // its pid, and its unique id
)

// Processes implements System.
func (OS) Processes() ([]Info, error) { return query("kern.proc.all") }

// Process implements System.
func (OS) Process(pid int) (Info, error) {
	found, err := query("kern.proc.pid", pid)
	if err != nil {
		return Info{}, err
	}
	if len(found) == 0 {
		return Info{}, ErrGone
	}
	return found[0], nil
}

func query(name string, args ...int) ([]Info, error) {
	rows, err := unix.SysctlKinfoProcSlice(name, args...)
	if err != nil {
		return nil, fmt.Errorf("sysctl %s: %w", name, err)
	}
	var table []Info
	for i := range rows {
		p := &rows[i].Proc
		if p.P_stat == zombie {
			continue
		}
		session, _ := unix.Getsid(int(p.P_pid)) // the table holds no session id
		table = append(table, Info{
			ID:      ID{Pid: int(p.P_pid), Start: fmt.Sprintf("%d.%06d", p.P_starttime.Sec, p.P_starttime.Usec)},
			Parent:  int(rows[i].Eproc.Ppid),
			Session: session,
			Name:    unix.ByteSliceToString(p.P_comm[:]),
			Veiled: rows[i].Eproc.Ppid == launchd && int(rows[i].Eproc.Ucred.Uid) == os.Getuid() &&
				isOrphan(int(p.P_pid)) && len(Environ(int(p.P_pid))) == 0,
		})
	}
	return table, nil
}

// isOrphan tells a process that launchd has adopted from one that it started, by the unique id of its first parent.
func isOrphan(pid int) bool {
	const (
		callPidInfo = 2  // PROC_INFO_CALL_PIDINFO
		identifiers = 17 // PROC_PIDUNIQIDENTIFIERINFO
	)
	var info struct { // proc_uniqidentifierinfo
		_      [16]byte
		_      uint64
		parent uint64
		_      [3]uint64
	}
	_, _, errno := syscall.Syscall6(syscall.SYS_PROC_INFO, callPidInfo, uintptr(pid), identifiers, 0,
		uintptr(unsafe.Pointer(&info)), unsafe.Sizeof(info))
	return errno == 0 && info.parent != launchd
}

// Signal implements System.
func (s OS) Signal(id ID, sig syscall.Signal) error {
	if err := CheckTarget(id); err != nil {
		return err
	}
	if err := s.verify(id); err != nil {
		return err
	}
	if err := unix.Kill(id.Pid, sig); !errors.Is(err, unix.ESRCH) {
		return err
	}
	return ErrGone
}

// Environ returns the environment that a process started with, if it can be read.
func Environ(pid int) []string {
	_, env, _ := parseProcArgs(procArgs(pid))
	return env
}

// Argv returns a process's arguments, if they can be read.
func Argv(pid int) []string {
	argv, _, _ := parseProcArgs(procArgs(pid))
	return argv
}

// Executable returns the path that a process was executed from, if it can be read.
func Executable(pid int) string {
	data := procArgs(pid)
	return unix.ByteSliceToString(data[min(len(data), 4):])
}

func procArgs(pid int) []byte {
	data, _ := unix.SysctlRaw("kern.procargs2", pid)
	return data
}
