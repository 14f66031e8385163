package fault

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"
)

// A Set is the faults that are armed, oldest first.
type Set []*Fault

// Add arms a fault, which takes the run's seed unless it has its own.
func (s *Set) Add(f *Fault, seed uint64) {
	if f.Seed == nil {
		f.Seed = &seed
	}
	*s = append(*s, f)
}

// Take counts a call against every fault that it matches, and returns the first that is due, if any.
func (s Set) Take(subject Subject, now time.Time) (taken *Fault) {
	for place, f := range s {
		if subject.cues(f) {
			f.CuesLeft--
			continue
		}
		if f.spent(now) || f.CuesLeft > 0 || !subject.matches(f) {
			continue
		}
		f.Seen++
		if taken == nil && f.Seen >= f.Nth && f.drawn(place) {
			f.Fired++
			if f.Fired == 1 {
				f.FirstFired = now
			}
			taken = f
		}
	}
	return taken
}

// drawn reports whether chance picks the latest matching call. That depends only on the seed, the fault's place in
// its Set and the count of such calls, so it is the same on every backend and in every process.
func (f *Fault) drawn(place int) bool {
	if f.Chance == 0 {
		return true
	}
	return rand.New(rand.NewPCG(*f.Seed, uint64(place)<<40|uint64(f.Seen))).Float64() < f.Chance
}

// Pass counts a call as Take does, unless a fault is due. Then it changes nothing, and reports false.
func (s Set) Pass(subject Subject, now time.Time) bool {
	trial := make(Set, len(s))
	for i, f := range s {
		trial[i] = new(*f)
	}
	if trial.Take(subject, now) != nil {
		return false
	}
	copy(s, trial)
	return true
}

func (f *Fault) spent(now time.Time) bool {
	over := f.Fired > 0 && f.For > 0 && !effects[f.Effect].lasts && now.Sub(f.FirstFired) > f.For
	return over || f.Times != allTimes && f.Fired >= f.Times
}

// Live reports whether any fault can still fire. If none can, a call need not be parsed.
func (s Set) Live(now time.Time) bool {
	return slices.ContainsFunc(s, func(f *Fault) bool { return !f.spent(now) })
}

// Concerns reports whether a call counts against any fault.
func (s Set) Concerns(subject Subject, now time.Time) bool {
	return slices.ContainsFunc(s, func(f *Fault) bool { return subject.cues(f) || !f.spent(now) && subject.matches(f) })
}

// Unfired returns an error for each fault that never fired, since it tested nothing.
func (s Set) Unfired() error {
	var errs []error
	for _, f := range s {
		if f.Fired == 0 {
			errs = append(errs, fmt.Errorf("the fault `%s` never fired: %d calls matched it", f.Spec, f.Seen))
		}
	}
	return errors.Join(errs...)
}
