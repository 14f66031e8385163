package hunt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/tmuxsim/tmuxsim/internal/rig/script"
	"github.com/tmuxsim/tmuxsim/internal/tool/trial"
)

// ErrNotCalm is a program that cannot be explored, since it fails or varies too much with no trouble.
var ErrNotCalm = errors.New("the command cannot be explored")

// learn runs the program once alone and then twice at once, and lists the troubles that suit what it did.
func (h *Hunt) learn(ctx context.Context) error {
	first, err := h.runCalmly(ctx)
	if err != nil {
		return err
	}
	runs, calm, err := h.learnWith(ctx, first, true)
	if failed := err != nil; (failed || !calm.IsExact(runs)) && ctx.Err() == nil {
		runs, calm, err = h.learnWith(ctx, first, false)
		// One that varies when it runs alone too was not disturbed.
		h.summary.Serial = failed || err == nil && calm.IsExact(runs)
	}
	if err != nil {
		return err
	}
	h.calm = calm
	h.pace = newPace(h.Jobs, first)
	if h.summary.Serial {
		h.pace = newPace(1, first)
	}
	h.wording = callWording(runs)
	var ofCalls []*trouble
	for _, t := range runs {
		for _, c := range distinctCalls(t, h.wording) {
			h.calls[c.shape] = true
		}
	}
	for _, c := range distinctCalls(first, h.wording) {
		ofCalls = append(ofCalls, c.troubles(h.wording)...)
	}
	h.troubles = slices.Concat(engineTroubles(runs), strangers(first, h.wording), ofCalls)
	slices.SortStableFunc(h.troubles, func(a, b *trouble) int { return a.rank - b.rank })
	return nil
}

// learnWith makes two more calm runs, together or in turn.
func (h *Hunt) learnWith(ctx context.Context, first *trial.Trial, together bool) ([]*trial.Trial, *trial.Calm, error) {
	runs := []*trial.Trial{first, nil, nil}
	errs := make([]error, len(runs))
	var running sync.WaitGroup
	for i := 1; i < len(runs); i++ {
		running.Go(func() { runs[i], errs[i] = h.runCalmly(ctx) })
		if !together {
			running.Wait()
		}
	}
	running.Wait()
	if err := cmp.Or(errs...); err != nil {
		return nil, nil, err
	}
	calm, err := trial.Learn(runs)
	if err != nil {
		return nil, nil, fmt.Errorf("%w: %w", ErrNotCalm, err)
	}
	return runs, calm, nil
}

func (h *Hunt) runCalmly(ctx context.Context) (*trial.Trial, error) {
	a := h.attempt(ctx, nil, false)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case a.trial.Crowded:
		return nil, fmt.Errorf("%w: %w", ErrNotCalm, trial.ErrCrowded)
	case a.trial.Events == nil:
		return nil, errors.New(a.result.Message)
	case a.result.Outcome != script.Passed:
		return nil, fmt.Errorf("%w: it fails with no trouble at all: %s\n\n%s",
			ErrNotCalm, a.result.Message, a.result.Evidence)
	}
	return a.trial, nil
}
