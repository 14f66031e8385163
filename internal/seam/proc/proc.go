// Package proc reads the process table and signals processes by identity. A pid
// alone is no identity, because the kernel hands the number out again.
package proc

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"syscall"
)

// ErrGone is the clear answer that a process does not exist. Any other error
// means that nothing is known.
var ErrGone = errors.New("no such process")

// An ID names one process for all time.
type ID struct {
	Pid int `json:"pid"`
	// Start is the kernel's own record of when the process began. It depends on
	// no locale, time zone or clock setting.
	Start string `json:"start"`
}

// StartedAfter reports whether the process began later than another of the same machine and boot.
func (id ID) StartedAfter(other ID) bool {
	return cmp.Or(cmp.Compare(len(id.Start), len(other.Start)), cmp.Compare(id.Start, other.Start)) > 0
}

// Info describes a live process. A zombie has ended, so it is never reported.
type Info struct {
	ID
	Parent  int
	Session int
	Name    string // of the executable, cut short by the kernel
	// Veiled says that it has lost its parent and the system hides its environment, so that nothing tells whose it is.
	// macOS hides that of its own programs.
	Veiled bool
}

// A System is a process table: this machine's, WSL's or a simulated one.
type System interface {
	Processes() ([]Info, error)
	Process(pid int) (Info, error)
	// Marked returns the pids whose environment holds the entry KEY=VALUE.
	Marked(among []Info, entry string) []int
	// Signal checks the identity and then signals. It returns ErrGone if the process has ended.
	Signal(ID, syscall.Signal) error
}

// Alive reports whether that very process still runs.
func Alive(s System, id ID) (bool, error) {
	info, err := s.Process(id.Pid)
	if errors.Is(err, ErrGone) {
		return false, nil
	}
	return err == nil && info.ID == id, err
}

// CheckTarget refuses the pids that kill(2) reads as a group, as everyone, or as init.
func CheckTarget(id ID) error {
	if id.Pid <= 1 {
		return fmt.Errorf("refusing to signal pid %d", id.Pid)
	}
	return nil
}

// Descendants returns those of roots that are in the table and all below them,
// parents before children.
func Descendants(table []Info, roots ...ID) []Info { return gather(table, roots, false) }

// Family is Descendants plus the members of their sessions, which finds orphans
// too. A session that a stranger leads is left out.
func Family(table []Info, roots ...ID) []Info { return gather(table, roots, true) }

func gather(table []Info, roots []ID, bySession bool) []Info {
	wanted := make(map[ID]bool, len(roots))
	for _, id := range roots {
		wanted[id] = true
	}
	var found []Info
	pids := map[int]bool{}
	sessions := map[int]bool{}
	for grew := true; grew; {
		grew = false
		for _, p := range table {
			if p.Pid > 1 && !pids[p.Pid] && (wanted[p.ID] || pids[p.Parent] || sessions[p.Session]) {
				found = append(found, p)
				grew = true
				pids[p.Pid] = true
				if bySession && p.Session > 1 && !sessions[p.Session] {
					sessions[p.Session] = pids[p.Session] ||
						!slices.ContainsFunc(table, func(q Info) bool { return q.Pid == p.Session })
				}
			}
		}
	}
	return found
}
