package world

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// steer changes the engines that run under a name. It waits for one that is still starting.
func (w *World) steer(c *call) error {
	if len(c.args) < 2 {
		return errOperands
	}
	settings := c.args[1:]
	events, err := w.settle(c.ctx, w.Timeout) // so that a prompt that was already sent is not the next one
	if err != nil {
		return err
	}
	agent, err := w.resolve(name{text: c.args[0]}, events)
	if err != nil {
		return err
	}
	running := slices.DeleteFunc(agent.launches, func(e journal.Event) bool { return !w.Runs(e.Pid) })
	if len(running) == 0 {
		return fmt.Errorf("%s has no running engine to steer", c.args[0])
	}
	for _, launch := range running {
		err := w.Order(sandbox.Order{Launch: launch.Launch, Settings: settings})
		switch refusal, refused := errors.AsType[*sandbox.Refusal](err); {
		case refused && refusal.OnlyFakes:
			return Skip(refusal.Reason)
		case refused:
			return usage("%v", refusal)
		case err != nil:
			return err
		}
	}
	return nil
}

func (w *World) release(c *call) error {
	if len(c.args) != 1 || c.args[0] == "" {
		return errOperands
	}
	return w.Order(sandbox.Order{Label: c.args[0]})
}
