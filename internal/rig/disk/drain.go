package disk

import (
	"errors"
	"slices"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

const drainLimit = 30 * time.Second

// Drain waits until every fake has dealt with all its input. Starting holds
// the pids of those that may have been executed and not yet said so.
func (b *Backend) Drain(starting []int) error {
	deadline := time.Now().Add(drainLimit)
	// tmux may hold more than a terminal takes at once, so it goes on until a round brings nothing new.
	for before := int64(-1); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		events, err := b.Events()
		if err != nil {
			return err
		}
		var running []journal.Event
		for _, e := range events {
			if e.Kind == journal.Launched && b.Runs(e.Pid) {
				running = append(running, e)
			}
		}
		if slices.ContainsFunc(starting, func(pid int) bool { return b.Runs(pid) && !b.hasLaunched(pid, running) }) {
			continue
		}
		read := int64(0)
		for _, e := range running {
			read += b.drainOne(e, deadline)
		}
		if read == before || running == nil {
			return nil
		}
		before = read
		_, _ = b.Tmux([]string{"-N", "has-session"}, b.env, "") // only to let the server take a turn
	}
	return errors.New("an engine is still busy with its input")
}

// hasLaunched allows for wrappers between the process that was executed and the one that journals.
func (b *Backend) hasLaunched(pid int, running []journal.Event) bool {
	return slices.ContainsFunc(running, func(e journal.Event) bool {
		for p := e.Pid; b.Runs(p); {
			if p == pid {
				return true
			}
			info, _ := b.Process(p)
			p = info.Parent
		}
		return false
	})
}

// drainOne returns how many bytes the engine has read.
func (b *Backend) drainOne(launched journal.Event, deadline time.Time) int64 {
	answers := func() []int64 { return sandbox.ReadJSON[int64](b.LaunchFile(launched.Launch, "drained")) }
	asked := len(answers())
	info, err := b.Process(launched.Pid)
	if err != nil || b.Signal(info.ID, syscall.SIGUSR2) != nil {
		return 0
	}
	for ; b.Runs(launched.Pid) && time.Now().Before(deadline); time.Sleep(500 * time.Microsecond) {
		if all := answers(); len(all) > asked {
			return all[len(all)-1]
		}
	}
	return 0
}
