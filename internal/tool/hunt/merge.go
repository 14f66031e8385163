package hunt

import (
	"cmp"
	"slices"

	"github.com/tmuxsim/tmuxsim/internal/tool/trial"
)

// merged returns copies of the findings, with one for each cause, in the order in which they are shown.
// It depends only on their kinds and rules, and not on which was found first.
func merged(findings []*Finding) []*Finding {
	slices.SortFunc(findings, func(a, b *Finding) int {
		ours, theirs := rulesOf(a.Violations), rulesOf(b.Violations)
		return cmp.Or(len(theirs)-len(ours), cmp.Compare(a.Kind, b.Kind), slices.Compare(ours, theirs))
	})
	var kept []*Finding
	for _, f := range findings {
		if at := slices.IndexFunc(kept, f.isPartOf); at >= 0 {
			kept[at].absorb(f)
		} else {
			kept = append(kept, new(*f))
		}
	}
	spreadOverRules(kept)
	slices.SortStableFunc(kept, func(a, b *Finding) int {
		return cmp.Or(cmp.Compare(a.Rule(), b.Rule()), cmp.Compare(a.Kind, b.Kind))
	})
	return kept
}

// isPartOf reports whether another finding is the same failure, with the same or more consequences.
func (f *Finding) isPartOf(other *Finding) bool {
	isNew := func(rule string) bool { return !slices.Contains(rulesOf(other.Violations), rule) }
	return f.Kind == other.Kind && f.Rule() == other.Rule() && !slices.ContainsFunc(rulesOf(f.Violations), isNew)
}

// spreadOverRules lists each finding under its gravest rule that no other is listed under, if it has one.
// Those with the fewest rules, which are last, have the least choice and go first.
func spreadOverRules(findings []*Finding) {
	listed := map[string]bool{}
	for _, f := range slices.Backward(findings) {
		all := f.Violations
		if at := slices.IndexFunc(all, func(v trial.Violation) bool { return !listed[v.Rule] }); at > 0 {
			f.Violations = slices.Concat(all[at:at+1], all[:at], all[at+1:])
		}
		listed[f.Rule()] = true
	}
}
