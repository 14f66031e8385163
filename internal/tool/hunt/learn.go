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

// A sample is some calm runs, with what they have in common.
type sample struct {
	runs []*trial.Trial
	calm *trial.Calm
}

// learn runs the program calmly, and lists the troubles that suit what it did.
func (h *Hunt) learn(ctx context.Context) error {
	first, err := h.runCalmly(ctx)
	if err != nil {
		return err
	}
	s, err := h.sampleUndisturbed(ctx, first)
	if err != nil {
		return err
	}
	jobs := h.Jobs
	if h.summary.Serial {
		jobs = 1
	}
	h.pace = newPace(jobs, first)
	h.calm = s.calm
	h.wording = callWording(s.runs)
	for _, t := range s.runs {
		for _, c := range distinctCalls(t, h.wording) {
			h.calls[c.shape] = true
		}
	}
	h.troubles = slices.Concat(engineTroubles(s.runs), strangers(first, h.wording))
	for _, c := range distinctCalls(first, h.wording) {
		h.troubles = append(h.troubles, c.troubles(h.wording)...)
	}
	slices.SortStableFunc(h.troubles, func(a, b *trouble) int { return a.rank - b.rank })
	return nil
}

// sampleUndisturbed adds two runs at once. If those fail or differ, it adds two in turn instead,
// and notes whether that was the cure.
func (h *Hunt) sampleUndisturbed(ctx context.Context, first *trial.Trial) (sample, error) {
	together, failure := h.sample(ctx, first, true)
	if failure == nil && together.calm.IsExact(together.runs) {
		return together, nil
	}
	inTurn, err := h.sample(ctx, first, false)
	if err != nil {
		return sample{}, err
	}
	h.summary.Serial = failure != nil || inTurn.calm.IsExact(inTurn.runs)
	return inTurn, nil
}

// sample makes two more calm runs, together or in turn.
func (h *Hunt) sample(ctx context.Context, first *trial.Trial, together bool) (sample, error) {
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
		return sample{}, err
	}
	calm, err := trial.Learn(runs)
	if err != nil {
		return sample{}, fmt.Errorf("%w: %w", ErrNotCalm, err)
	}
	return sample{runs: runs, calm: calm}, nil
}

func (h *Hunt) runCalmly(ctx context.Context) (*trial.Trial, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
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
