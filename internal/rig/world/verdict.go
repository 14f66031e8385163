package world

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/rig/lineup"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// Finish waits for the verbs in the background, and gives the verdict on a run that came to its end.
// That is a Skip only if the backend lacked something and nothing else is wrong.
func (w *World) Finish() error {
	background := w.join(new(call))
	skip := w.lacks()
	if skip != nil {
		background = nil // what was lacking explains it
	}
	return w.Hide(cmp.Or(errors.Join(background, w.harm(), w.unmet()), skip))
}

// Interrupt gives the verdict on a run that was skipped part of the way through.
// Trouble that was still to come is no fault of it, but what went wrong until then stands.
func (w *World) Interrupt() error {
	var background error
	if w.lacks() == nil {
		background = w.failedJobs()
	}
	return w.Hide(errors.Join(background, w.harm()))
}

// StartAfresh readies the sandbox for another test. The faults go, and no later verdict repeats this one.
func (w *World) StartAfresh() error {
	events, _ := w.Events() // damage is for every verdict
	w.mutex.Lock()
	w.judged = len(events)
	w.mutex.Unlock()
	excuse := func(u *lineup.Lineup) { u.Settle(func(l lineup.Line) bool { return l.Lent == 0 }) }
	return errors.Join(w.Disarm(), w.ChangeLineup(excuse))
}

// harm is what no run may hold: a damaged journal, an unsupported call, or set-up that could not be carried out.
func (w *World) harm() error {
	events, damage := w.Events()
	errs := []error{damage}
	w.mutex.Lock()
	events = events[min(w.judged, len(events)):]
	w.mutex.Unlock()
	for i := range events {
		switch e := &events[i]; e.Kind {
		case journal.Unsupported:
			errs = append(errs, unsupported(e))
		case journal.Broken:
			errs = append(errs, Broken(strings.TrimPrefix(e.Who()+": "+e.Reason, ": ")))
		}
	}
	return errors.Join(errs...)
}

func unsupported(e *journal.Event) error {
	return fmt.Errorf("the sandbox's %s does not support `%.500s`: %s",
		cmp.Or(e.Engine, "tmux"), strings.Join(e.Argv, " "), e.Reason)
}

// unmet is the trouble that was asked for and never happened.
func (w *World) unmet() error {
	faults, err := w.Faults()
	return errors.Join(err, faults.Unfired(), w.unreached())
}

func (w *World) unreached() error {
	lines, err := w.Lineup()
	if err != nil || lines.Unreached() == nil {
		return err
	}
	// Its launch may be under way.
	if _, err := w.Settle(); err != nil && !errors.Is(err, journal.ErrTorn) {
		return err
	}
	lines, err = w.Lineup()
	return errors.Join(err, lines.Unreached())
}
