package proc

import "slices"

// OS is this machine's process table.
type OS struct{}

// Marked implements System. A process whose environment cannot be read belongs
// to another user, or has ended.
func (OS) Marked(among []Info, entry string) []int {
	var pids []int
	for _, p := range among {
		if slices.Contains(Environ(p.Pid), entry) {
			pids = append(pids, p.Pid)
		}
	}
	return pids
}

// verify returns nil if id may be signalled now.
func (s OS) verify(id ID) error {
	alive, err := Alive(s, id)
	if err == nil && !alive {
		return ErrGone
	}
	return err
}
