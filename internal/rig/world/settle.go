package world

import (
	"context"
	"fmt"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

const (
	// busyPatience is how long a pane that is merely at work is given, in case it is about to start an engine.
	busyPatience = 2 * time.Second
	// typingPatience is how long keys may take to show in their pane.
	typingPatience = time.Second
)

// processes is what a Machine of real processes adds. On a simulated one, a drain sees every start.
type processes interface {
	// Active reports whether a process is running or in the kernel, and not waiting for something.
	Active(pid int) bool
	// SocketsInUse lists those of the servers that have a pane.
	SocketsInUse() []string
}

// Settle waits for the engines that are starting, lets all drain their input, and returns the journal after that.
func (w *World) Settle() ([]journal.Event, error) { return w.settle(context.Background(), w.Timeout) }

func (w *World) settle(ctx context.Context, timeout time.Duration) ([]journal.Event, error) {
	if err := w.awaitStarts(ctx, timeout); err != nil {
		return nil, err
	}
	w.mutex.Lock()
	starting := w.starting
	w.starting = nil
	w.mutex.Unlock()
	if err := w.Drain(starting); err != nil {
		return nil, err
	}
	return w.Events()
}

// awaitStarts waits until every engine that was asked for has journaled its launch, or no longer can.
// Until then the journal's silence says nothing.
func (w *World) awaitStarts(ctx context.Context, timeout time.Duration) error {
	machine, isReal := w.Machine.(processes)
	if !isReal {
		return nil
	}
	began := w.Now()
	var awaited string
	_, err := w.eventually(ctx, max(timeout, busyPatience), func() (bool, error) {
		c, err := w.takeCensus(machine)
		if err != nil {
			return false, err
		}
		awaited = c.awaited()
		mayStart := c.justTyped(w.Now()) || w.Now().Sub(began) < busyPatience && c.anyBusy()
		return awaited == "" && !mayStart, nil
	})
	if err == nil && awaited != "" {
		return fmt.Errorf("nothing can be said of what did not happen: %s", awaited)
	}
	return err
}
