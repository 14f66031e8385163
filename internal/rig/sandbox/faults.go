package sandbox

import (
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig/fault"
)

// Arm adds a fault.
func (d *Dir) Arm(f *fault.Fault) error {
	return update(d.Path(faultsFile), func(set *fault.Set) { *set = append(*set, f) })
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
	call := subject() // outside the lock, since it may wait for input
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
	readsScript := false
	call := fault.Tmux(args, func() []byte {
		readsScript = true
		return nil
	})
	if readsScript || !armed.Concerns(call, time.Now()) {
		return !readsScript
	}
	err = update(d.Path(faultsFile), func(set *fault.Set) { passed = set.Pass(call, time.Now()) })
	return passed && err == nil
}
