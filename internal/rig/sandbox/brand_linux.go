package sandbox

import (
	"math/rand/v2"

	"golang.org/x/sys/unix"
)

// brand sets a process's limit on file locks, which Linux has not enforced
// since 2.4, to a random huge number. Unlike the environment or a session, no
// descendant sheds it, and another process can read it.
func brand(pid int) uint64 {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_LOCKS, &limit) != nil {
		return 0
	}
	limit.Cur = 1<<40 + rand.Uint64N(1<<50)
	if unix.Prlimit(pid, unix.RLIMIT_LOCKS, &limit, nil) != nil {
		return 0
	}
	return limit.Cur
}

func brandOf(pid int) uint64 {
	var limit unix.Rlimit
	_ = unix.Prlimit(pid, unix.RLIMIT_LOCKS, nil, &limit) // another user's process has none of ours
	return limit.Cur
}
