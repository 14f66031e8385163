package sandbox

import (
	"slices"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig/fault"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

const tenantsFile = "tenants.jsonl"

// Arm adds a fault.
func (d *Dir) Arm(f *fault.Fault) error {
	return update(d.Path(faultsFile), func(set *fault.Set) { set.Add(f, d.Seed) })
}

// Disarm forgets every fault.
func (d *Dir) Disarm() error {
	return update(d.Path(faultsFile), func(set *fault.Set) { *set = nil })
}

// Faults returns every fault that was armed.
func (d *Dir) Faults() (fault.Set, error) { return read[fault.Set](d.Path(faultsFile)) }

// TakeFault returns the fault that hits a call, if any. Unless one can still fire, it does not ask what the call is.
func (d *Dir) TakeFault(subject func() fault.Subject) (f *fault.Fault, err error) {
	armed, err := d.Faults()
	if err != nil || !armed.Live(time.Now()) {
		return nil, err
	}
	call := subject().Locate(armed, time.Now()) // outside the lock, since it may wait for input or for tmux
	err = update(d.Path(faultsFile), func(set *fault.Set) { f = set.Take(call, time.Now()) })
	return f, err
}

// PassFaults counts a tmux call against the faults if it is plain that none hits it. Otherwise it changes nothing and
// reports false, which leaves the call to TakeFault.
func (d *Dir) PassFaults(args []string) (passed bool) {
	armed, err := d.Faults()
	if err != nil || !armed.Live(time.Now()) {
		return err == nil
	}
	var missing unknowns
	call := fault.Tmux(args, missing.stdin, &missing).Locate(armed, time.Now())
	if missing.needed {
		return false
	}
	if !armed.Concerns(call, time.Now()) {
		return true
	}
	err = update(d.Path(faultsFile), func(set *fault.Set) { passed = set.Pass(call, time.Now()) })
	return passed && err == nil
}

// unknowns stands in for what only a caller's own process can find out.
type unknowns struct {
	needed bool // a fault asked for it
}

func (u *unknowns) stdin() []byte {
	u.needed = true
	return nil
}

func (u *unknowns) Ask(...string) string {
	u.needed = true
	return ""
}

func (*unknowns) Launched(string) []string { return nil }

// A tenant is an engine that started in a pane. They are kept apart from the journal, which may be long.
type tenant struct {
	Pane  string   `json:"pane"`
	Names []string `json:"names"`
}

func (d *Dir) noteTenant(launched journal.Event) error {
	return AppendJSON(d.Helper(tenantsFile), tenant{Pane: launched.Pane, Names: launched.Names()})
}

// Launched returns the names of the engine that last started in a pane.
func (d *Dir) Launched(pane string) []string {
	for _, t := range slices.Backward(ReadJSON[tenant](d.Helper(tenantsFile))) {
		if t.Pane == pane {
			return t.Names
		}
	}
	return nil
}
