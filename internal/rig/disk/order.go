package disk

import (
	"fmt"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// orderLimit is how long an engine may take to obey, on a loaded machine.
const orderLimit = 30 * time.Second

// Order gives an order, and waits until each running engine that it is for has obeyed.
func (b *Backend) Order(o sandbox.Order) error {
	id, err := b.Give(o)
	if err != nil {
		return err
	}
	events, err := b.Events() // an engine that is not among these finds the order as it starts
	if err != nil {
		return err
	}
	for _, launch := range journal.LaunchesIn(events) {
		if o.Launch != "" && o.Launch != launch.Launch || !b.Runs(launch.Pid) {
			continue
		}
		if err := b.awaitObedience(launch, id); err != nil {
			return err
		}
	}
	return nil
}

func (b *Backend) awaitObedience(launch journal.Event, id string) error {
	info, err := b.Process(launch.Pid)
	if err != nil || b.Signal(info.ID, sandbox.OrderSignal) != nil {
		return nil // it has just ended
	}
	for deadline := time.Now().Add(orderLimit); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		ended := !b.Runs(launch.Pid)
		if obeyed, refusal := b.Obeyed(launch.Launch, id); obeyed || ended {
			return refusal
		}
	}
	return fmt.Errorf("%s took no notice in %v", launch.Who(), orderLimit)
}
